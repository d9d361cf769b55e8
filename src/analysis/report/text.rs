//! The report for people.

use super::graph;
use crate::analysis::evaluation::Evaluation;
use crate::analysis::judge::{Review, Severity, Verdict};
use crate::analysis::standing::Standing;
use crate::chess::{Color, Ending, Move, Position};
use crate::notation::{epd, fen, pgn, san};

pub(super) fn game(game: &pgn::Record, evaluations: &[Evaluation]) -> String {
    let known = |name| {
        game.tag(name).map(|value| shown(&value)).filter(|value| !value.trim_matches(['?', '.']).is_empty())
    };
    let [white, black] = Color::ALL.map(|player| known(player.name()).unwrap_or(player.name().to_owned()));
    let mut text = format!("Game {}: {white} - {black}, {}\n", game.number, game.result);
    let date = known("Date").map(|date| date.trim_end_matches(['?', '.']).to_owned());
    let occasion: Vec<_> = [known("Event"), date].into_iter().flatten().collect();
    if !occasion.is_empty() {
        text += &format!("{}\n", occasion.join(", "));
    }
    if let [only] = evaluations {
        return format!("{text}No moves. In the starting position:\n{}\n", best_lines(only));
    }

    let review = Review::new(game, evaluations);
    text += &format!("\n{}\n", graph::draw(&game.start, &review.standings));
    text.extend(Color::ALL.map(|player| summary(&review, player)));
    let faults: String = review
        .verdicts
        .iter()
        .filter_map(|verdict| fault(verdict, &evaluations[verdict.ply].position, &review))
        .collect();
    if !faults.is_empty() {
        text += &format!("\n{faults}");
    }
    text + "\n"
}

pub(super) fn position(record: &epd::Record, found: &Evaluation, solved: Option<bool>) -> String {
    let id = record.id.as_ref().map_or(String::new(), |id| format!(" ({})", shown(id.as_bytes())));
    let mut text = format!("Line {}{id}: {}\n", record.line, fen::write(&record.position, record.dialect));
    text += &best_lines(found);
    if let Some(solved) = solved {
        let listed = |opcode: &str, moves: &[Move]| {
            let moves: Vec<_> = moves.iter().map(|&legal| san::write(&record.position, legal)).collect();
            (!moves.is_empty()).then(|| format!("{opcode} {}", moves.join(" ")))
        };
        let mate = record.mate.map(|moves| format!("dm {moves}"));
        let demands = [listed("bm", &record.best_moves), listed("am", &record.moves_to_avoid), mate];
        let demands: Vec<_> = demands.into_iter().flatten().collect();
        text += &format!("  {}: {}\n", if solved { "solved" } else { "missed" }, demands.join("; "));
    }
    text + "\n"
}

fn shown(name: &[u8]) -> String {
    String::from_utf8_lossy(&pgn::inert(name)).trim().to_owned()
}

fn best_lines(found: &Evaluation) -> String {
    if found.lines.is_empty() {
        return format!(
            "  {}\n",
            if found.ending == Some(Ending::Checkmate) { "checkmate" } else { "stalemate" }
        );
    }
    let lines = found.lines.iter().map(|line| {
        let standing = format!("{:+}", Standing::new(line.score, found.position.side_to_move()));
        format!("  {standing:>6}  depth {}  {}\n", line.depth, san::write_line(&found.position, &line.moves))
    });
    lines.collect()
}

/// The mark, and the name in the singular and the plural.
fn names(severity: Severity) -> [&'static str; 3] {
    match severity {
        Severity::Inaccuracy => ["?!", "inaccuracy", "inaccuracies"],
        Severity::Mistake => ["?", "mistake", "mistakes"],
        Severity::Blunder => ["??", "blunder", "blunders"],
    }
}

fn summary(review: &Review, player: Color) -> String {
    let Some(accuracy) = review.accuracy(player) else { return format!("{}: no moves\n", player.name()) };
    let counts = Severity::ALL.map(|severity| {
        let count = review.verdicts_on(player).filter(|verdict| verdict.severity == Some(severity)).count();
        let [_, one, many] = names(severity);
        format!("{count} {}", if count == 1 { one } else { many })
    });
    format!("{}: accuracy {accuracy:.1}%, {}\n", player.name(), counts.join(", "))
}

fn fault(verdict: &Verdict, position: &Position, review: &Review) -> Option<String> {
    let [mark, name, _] = names(verdict.severity?);
    let played = san::write_line(position, &[verdict.played]) + mark;
    let [before, after] = [0, 1].map(|step| review.standings[verdict.ply + step]);
    let mut text = format!("  {played:<15} {name}, {before:+} to {after:+}\n");
    for moves in &verdict.better_lines {
        text += &format!("  {:15} better: {}\n", "", san::write_line(position, moves));
    }
    Some(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::fixtures::judged_game;

    #[test]
    fn a_game_gets_its_names_accuracies_and_faults() {
        let text =
            "[White \"A \\\"B\\\" \x1b[0m\"][Black \"?\"][Event \"Club\"][Date \"1999.??.??\"] e4 f6 1-0";
        let (record, found) = judged_game(text, &[(0, "e4"), (0, "e5 Nf3"), (400, "d4")]);
        let report = game(&record, &found);
        let lines: Vec<_> = report.lines().collect();
        assert_eq!(lines[..2], ["Game 1: A \"B\" <U+001B>[0m - Black, 1-0", "Club, 1999"]);
        let expected = [
            "White: accuracy 100.0%, 0 inaccuracies, 0 mistakes, 0 blunders",
            "Black: accuracy 12.5%, 0 inaccuracies, 0 mistakes, 1 blunder",
            "",
            "  1... f6??       blunder, 0.00 to +4.00",
            "                  better: 1... e5 2. Nf3",
            "",
        ];
        assert_eq!(lines[14..], expected);
    }
}
