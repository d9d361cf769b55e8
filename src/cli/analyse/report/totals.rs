//! A player's totals as tables of text.

use std::collections::HashMap;

use crate::chess::Color;
use crate::review::{Branch, Fault, Overview, Pace, Ref, Summary, Tally};

/// The most moves in each list.
const MOMENTS: usize = 10;
const ASIDES: usize = 5;

/// The names are those of one player, unless two of them met.
pub(super) fn draw(names: &[String], games: &[Summary]) -> String {
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let have_met = games.iter().any(|game| game.sides.iter().all(|side| side.chosen));
    let mut overviews: Vec<_> = names
        .chunks(if have_met { 1 } else { names.len().max(1) })
        .map(|names| Overview::new(names, games))
        .collect();
    overviews.dedup_by(|one, other| one.names == other.names);
    let by_id = games.iter().rev().map(|game| (game.id.as_str(), game)).collect();
    overviews
        .iter()
        .filter(|overview| !overview.all.games.is_empty())
        .map(|overview| tables(overview) + &lists(overview, &by_id))
        .collect()
}

/// How long a move took, as in `, 2 s, in haste`.
pub(super) fn time_taken(seconds: Option<f64>, pace: Option<Pace>) -> String {
    let pace = pace.map_or("", |pace| if pace == Pace::Haste { ", in haste" } else { ", in time trouble" });
    seconds.map_or(String::new(), |seconds| format!(", {seconds} s")) + pace
}

fn tables(overview: &Overview) -> String {
    fn named(tallies: &[Tally]) -> Vec<(String, &Tally)> {
        tallies.iter().map(|tally| (tally.name.clone(), tally)).collect()
    }
    let with_side = |tally: &Tally| format!("{}, as {}", tally.name, tally.side.map_or("", Color::name));
    let mut text = format!("Totals for {}\n\n", overview.names.join(" / "));
    text += &table("By colour", [named(&overview.by_side), vec![("All".to_owned(), &overview.all)]].concat());
    text += &table("By phase", named(&overview.by_phase));
    if overview.by_month.len() > 1 {
        text += &table("By month", named(&overview.by_month));
    }
    text += &table("By opening", overview.by_opening.iter().map(|tally| (with_side(tally), tally)).collect());
    for side in Color::ALL {
        let mut rows = Vec::new();
        tree_rows(&overview.tree[side.index()], 0, "", &mut rows);
        text += &table(&format!("First moves as {}", side.name()), rows);
    }
    text
}

/// Moves that all of a row's games share stay on that row, and each fork is indented.
fn tree_rows<'a>(branches: &'a [Branch], ply: usize, indent: &str, rows: &mut Vec<(String, &'a Tally)>) {
    for first in branches {
        let number =
            |ply: usize| format!("{}{} ", ply / 2 + 1, if ply.is_multiple_of(2) { "." } else { "..." });
        let (mut last, mut next_ply, mut moves) = (first, ply + 1, number(ply) + &first.tally.name);
        while let [only] = &last.branches[..]
            && only.tally.games.len() == first.tally.games.len()
        {
            moves += &format!(
                " {}{}",
                if next_ply.is_multiple_of(2) { number(next_ply) } else { String::new() },
                only.tally.name
            );
            (last, next_ply) = (only, next_ply + 1);
        }
        rows.push((format!("{indent}{moves}"), &first.tally));
        let shared = last.branches.partition_point(|branch| branch.tally.games.len() > 1);
        tree_rows(&last.branches[..shared], next_ply, &format!("{indent}  "), rows);
    }
}

fn table(title: &str, rows: Vec<(String, &Tally)>) -> String {
    let row = |(name, tally): &(String, &Tally)| {
        let [outcomes, marks] =
            [[tally.wins, tally.draws, tally.losses], [tally.inaccuracies, tally.mistakes, tally.blunders]]
                .map(|counts| counts.map(|count| format!(" {count:>5}")).concat());
        let finished = tally.wins + tally.draws + tally.losses;
        let points = (100 * tally.wins + 50 * tally.draws + finished / 2).checked_div(finished);
        let score = points.map_or("-".to_owned(), |points| format!("{points}%"));
        let accuracy = tally.accuracy.map_or("-".to_owned(), |accuracy| format!("{accuracy:.1}%"));
        format!("{:>5}{outcomes} {score:>5} {accuracy:>8}{marks}  {name}\n", tally.games.len())
    };
    let rows: String = rows.iter().map(row).collect();
    if rows.is_empty() {
        rows
    } else {
        format!("Games   Won Drawn  Lost Score Accuracy    ?!     ?    ??  {title}\n{rows}\n")
    }
}

fn lists(overview: &Overview, games: &HashMap<&str, &Summary>) -> String {
    let side = |at: &Ref| &games[at.game.as_str()].sides[at.side.index()];
    let fault = |at: &Ref| side(at).faults.iter().find(|fault| fault.ply == at.ply);
    let place = |at: &Ref| {
        let game = games[at.game.as_str()];
        let opponent = game.sides[(!at.side).index()].name.as_deref().unwrap_or((!at.side).name());
        format!("{}{}, against {opponent}", game.place[..1].to_lowercase(), &game.place[1..])
    };
    let moment = |at: &Ref| {
        let fault = fault(at)?;
        let reason = fault.reason.as_ref().map_or(String::new(), |reason| format!("{reason}; "));
        Some(format!("{:<15} {reason}{} was best ({})", marked(fault), fault.best.san, place(at)))
    };
    let praise = |at: &Ref| {
        let praise = side(at).praise.iter().find(|praise| praise.ply == at.ply)?;
        Some(format!("{:<15} {} ({})", format!("{}!", praise.played), rarity(praise.share), place(at)))
    };
    let topics = overview.by_topic.iter().map(|group| format!("{:>4}  {}", group.moves.len(), group.name));
    let paces = overview.by_pace.iter().filter(|pace| pace.played > 0).map(|pace| {
        let (count, played) = (pace.group.moves.len(), pace.played);
        format!(
            "{count:>4}  {}: {:.0}% of {played} moves",
            pace.group.name,
            100.0 * count as f64 / played as f64
        )
    });
    let repeated = overview.repeated.iter().take(MOMENTS).map(|repeated| {
        let played = repeated
            .moves
            .iter()
            .take(ASIDES)
            .filter_map(|at| Some(format!("\n      {} ({})", marked(fault(at)?), place(at))));
        format!(
            "{} times; {} is better, in {}{}",
            repeated.moves.len(),
            repeated.best,
            repeated.fen,
            played.collect::<String>()
        )
    });
    [
        list("Mistakes and blunders", topics),
        list("Mistakes and blunders by the clock", paces),
        list("Positions that went wrong more than once", repeated),
        list(
            "Worst moments to work on first: a player 200 points stronger avoids these",
            overview.work_on.iter().take(MOMENTS).filter_map(moment),
        ),
        list("Only an engine would see these", overview.engine_only.iter().take(ASIDES).filter_map(moment)),
        list("Fine moves", overview.praise.iter().take(ASIDES).filter_map(praise)),
    ]
    .concat()
}

/// Of a move that this share of its player's peers would match.
pub(super) fn rarity(share: f64) -> String {
    format!("about {:.0}% of players at this rating do as well", (100.0 * share).max(1.0))
}

fn marked(fault: &Fault) -> String {
    format!("{}{}", fault.played, fault.mark.symbol())
}

fn list(title: &str, items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| format!("  {item}\n")).collect();
    if items.is_empty() { items } else { format!("{title}\n{items}\n") }
}
