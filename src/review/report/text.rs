//! The report for people.

use super::{Report, capitalised, graph, totals};
use crate::chess::notation::{epd, fen, pgn, san, text};
use crate::chess::{Color, Ending};
use crate::review::entry::{Content, Entry};
use crate::review::evaluation::Evaluation;
use crate::review::header::Header;
use crate::review::judged::{Performance, Review};
use crate::review::standing::Standing;
use crate::review::suite;
use crate::review::totals::Totals;
use crate::review::verdict::{Severity, Verdict};

#[derive(Default)]
pub(in crate::review) struct Text {
    totals: Totals,
    tests: u64,
    /// A line for each test that was not solved.
    misses: Vec<String>,
    points: u64,
    possible_points: u64,
}

impl Report for Text {
    fn entry(&mut self, entry: &Entry, found: &[Evaluation]) -> Vec<u8> {
        match &entry.content {
            Content::Game(game) => self.game(entry, game, found).into(),
            Content::Position(record) => self.position(entry, record, &found[0]).into(),
            Content::Afterword(_) => Vec::new(),
        }
    }

    fn finish(&mut self) -> Vec<u8> {
        let mut text = totals::draw(&self.totals);
        if !self.misses.is_empty() {
            text += &format!("Missed:\n{}\n", self.misses.concat());
        }
        if self.possible_points > 0 {
            text += &format!("Points: {} of {}\n", self.points, self.possible_points);
        }
        if self.tests > 0 {
            text += &format!("Solved {} of {}\n", self.tests - self.misses.len() as u64, self.tests);
        }
        text.into()
    }
}

impl Text {
    fn game(&mut self, entry: &Entry, game: &pgn::Record, evaluations: &[Evaluation]) -> String {
        let (header, review) = (Header::of(game), Review::new(game, evaluations));
        self.totals.add(entry, &header, &review);
        let mut text = format!("{}: {}, {}\n", capitalised(&entry.place()), header.pairing(), header.result);
        let occasion: Vec<_> = [header.event, header.date].into_iter().flatten().collect();
        if !occasion.is_empty() {
            text += &format!("{}\n", occasion.join(", "));
        }
        if let Some(opening) = header.opening {
            text += &format!("{} {}\n", opening.eco, opening.name);
        }
        if let [only] = evaluations {
            return format!("{text}No moves. In the starting position:\n{}\n", best_lines(only));
        }

        text += &format!("\n{}\n", graph::draw(&game.start, &review.standings));
        text.extend(Color::ALL.map(|side| summary(side, review.performance(side, None))));
        let faults: String =
            review.faults().map(|(verdict, severity)| fault(verdict, severity, &review)).collect();
        if !faults.is_empty() {
            text += &format!("\n{faults}");
        }
        text + "\n"
    }

    fn position(&mut self, entry: &Entry, record: &epd::Record, found: &Evaluation) -> String {
        let id = record.id.as_ref().map_or(String::new(), |id| format!(" ({})", text::shown(id.as_bytes())));
        let title = capitalised(&entry.place()) + &id;
        let mut text =
            format!("{title}: {}\n{}", fen::write(&record.position, record.dialect), best_lines(found));
        if let Some(solved) = suite::is_solved(record, found) {
            let demands = suite::demands(record);
            text += &format!("  {}: {demands}\n", if solved { "solved" } else { "missed" });
            self.tests += 1;
            if !solved {
                let chosen =
                    found.best_move().map_or("no move".to_owned(), |mv| san::write(&record.position, mv));
                self.misses.push(format!("  {title}: chose {chosen}; {demands}\n"));
            }
        }
        if let Some((earned, most)) = suite::points(record, found) {
            text += &format!("  points: {earned} of {most}\n");
            self.points += u64::from(earned);
            self.possible_points += u64::from(most);
        }
        text + "\n"
    }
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

fn summary(side: Color, performance: Option<Performance>) -> String {
    let Some(Performance { accuracy, marks }) = performance else {
        return format!("{}: no moves\n", side.name());
    };
    let counts = Severity::ALL.map(|severity| match marks[severity as usize] {
        1 => format!("1 {}", severity.name()),
        count => format!("{count} {}", ["inaccuracies", "mistakes", "blunders"][severity as usize]),
    });
    format!("{}: accuracy {accuracy:.1}%, {}\n", side.name(), counts.join(", "))
}

fn fault(verdict: &Verdict, severity: Severity, review: &Review) -> String {
    let position = &verdict.position;
    let played = san::write_line(position, &[verdict.played]) + severity.mark();
    let [before, after] = [0, 1].map(|step| review.standings[verdict.ply + step]);
    let mut text = format!("  {played:<15} {}, {before:+} to {after:+}\n", severity.name());
    for moves in &verdict.better_lines {
        text += &format!("  {:15} better: {}\n", "", san::write_line(position, moves));
    }
    if let Some(reason) = verdict.reason {
        let refutation = san::write_line(&position.after(verdict.played), &verdict.refutation);
        let proof = if reason.is_shown_by_refutation() { format!(": {refutation}") } else { String::new() };
        text += &format!("  {:15} {reason}{proof}\n", "");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::review::fixtures::judged_game;

    #[test]
    fn a_game_gets_its_names_accuracies_and_faults() {
        let text =
            "[White \"A \\\"B\\\" \x1b[0m\"][Black \"?\"][Event \"Club\"][Date \"1999.??.??\"] e4 f6 1-0";
        let (record, found) = judged_game(text, &[(0, "e4"), (0, "e5 Nf3"), (400, "d4")]);
        let entry = Entry::from(Content::Game(record));
        let report = String::from_utf8(Text::default().entry(&entry, &found)).unwrap();
        let lines: Vec<_> = report.lines().collect();
        assert_eq!(
            lines[..3],
            ["Game 1: A \"B\" <U+001B>[0m - Black, 1-0", "Club, 1999", "B00 Barnes Defense"]
        );
        let expected = [
            "White: accuracy 100.0%, 0 inaccuracies, 0 mistakes, 0 blunders",
            "Black: accuracy 23.2%, 0 inaccuracies, 0 mistakes, 1 blunder",
            "",
            "  1... f6??       blunder, 0.00 to +4.00",
            "                  better: 1... e5 2. Nf3",
            "",
        ];
        assert_eq!(lines[15..], expected);
    }
}
