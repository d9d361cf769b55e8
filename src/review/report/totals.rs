//! A player's totals as tables of text.

use std::cmp::Reverse;

use crate::chess::Color;
use crate::review::phase::Phase;
use crate::review::totals::{Tally, Totals};

/// Empty if no game was counted.
pub(super) fn draw(totals: &Totals) -> String {
    if totals.overall.games == 0 {
        return String::new();
    }
    let mut text = format!("Totals for {}\n\n", totals.names.iter().cloned().collect::<Vec<_>>().join(" / "));
    let by_side = Color::ALL.map(|side| (format!("As {}", side.name()), &totals.by_side[side.index()]));
    text += &table("By colour", by_side.into_iter().chain([("All".to_owned(), &totals.overall)]));
    text += &table(
        "By phase",
        Phase::ALL.map(|phase| (phase.name().to_owned(), &totals.by_phase[phase as usize])),
    );
    let mut by_opening: Vec<_> = totals.by_opening.iter().collect();
    by_opening.sort_by_key(|(_, tally)| Reverse(tally.games));
    let by_opening = by_opening
        .into_iter()
        .map(|(&(family, side), tally)| (format!("{family}, as {}", Color::ALL[side].name()), tally));
    text += &table("By opening", by_opening);

    let mut by_theme: Vec<_> = totals.by_theme.iter().collect();
    by_theme.sort_by_key(|&(_, count)| Reverse(count));
    text +=
        &list("Mistakes and blunders", by_theme.iter().map(|(theme, count)| format!("{count:>4}  {theme}")));
    text + &list("Worst moments", totals.worst.iter().map(|(_, moment)| moment.clone()))
}

fn table<'a>(title: &str, rows: impl IntoIterator<Item = (String, &'a Tally)>) -> String {
    let mut text = format!("Games   Won Drawn  Lost Accuracy    ?!     ?    ??  {title}\n");
    for (name, tally) in rows.into_iter().filter(|(_, tally)| tally.games > 0) {
        let [outcomes, marks] =
            [tally.outcomes, tally.marks].map(|counts| counts.map(|count| format!(" {count:>5}")).concat());
        let accuracy = tally.accuracy().map_or("-".to_owned(), |accuracy| format!("{accuracy:.1}%"));
        text += &format!("{:>5}{outcomes} {accuracy:>8}{marks}  {name}\n", tally.games);
    }
    text + "\n"
}

fn list(title: &str, items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| format!("  {item}\n")).collect();
    if items.is_empty() { items } else { format!("{title}\n{items}\n") }
}
