//! The report for people.

use super::{Report, graph, totals};
use crate::chess::notation::{epd, fen, pgn, san, text};
use crate::chess::{Color, Ending};
use crate::review::clock::{self, Timing};
use crate::review::evaluation::Evaluation;
use crate::review::header::Header;
use crate::review::standing::Standing;
use crate::review::study::Study;
use crate::review::subject::{Content, Subject};
use crate::review::verdict::Verdict;
use crate::review::{Mark, Summary, capitalised, suite};

#[derive(Default)]
pub(super) struct Text {
    players: Vec<String>,
    /// Kept only for the totals of those players.
    games: Vec<Summary>,
    tests: u64,
    /// A line for each test that was not solved.
    misses: Vec<String>,
    points: u64,
    possible_points: u64,
}

impl Report for Text {
    fn entry(&mut self, study: &Study) -> Vec<u8> {
        match &study.subject.content {
            Content::Game(game) => self.game(game, study).into(),
            Content::Position(record) => self.position(study.subject, record, &study.evaluations[0]).into(),
        }
    }

    fn finish(&mut self) -> Vec<u8> {
        let mut text = totals::draw(&self.players, &self.games);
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
    pub fn new(players: &[String]) -> Self {
        Self { players: players.to_vec(), ..Self::default() }
    }

    fn game(&mut self, game: &pgn::Record, study: &Study) -> String {
        if !self.players.is_empty() {
            self.games.push(Summary::of(study));
        }
        let header = Header::of(study.subject);
        let mut text =
            format!("{}: {}, {}\n", capitalised(&study.subject.place()), header.pairing(), header.result);
        let occasion: Vec<_> = [header.event, header.date].into_iter().flatten().collect();
        if !occasion.is_empty() {
            text += &format!("{}\n", occasion.join(", "));
        }
        if let Some(opening) = header.opening {
            text += &format!("{} {}\n", opening.eco, opening.name);
        }
        if let [only] = study.evaluations {
            return format!("{text}No moves. In the starting position:\n{}\n", best_lines(only));
        }

        text += &format!("\n{}\n", graph::draw(&game.start, &study.standings()));
        text.extend(Color::ALL.map(|side| summary(side, study)));
        let timings = clock::timings(game);
        let remarks: String =
            study.verdicts.iter().flatten().map(|verdict| remark(verdict, timings[verdict.ply])).collect();
        if !remarks.is_empty() {
            text += &format!("\n{remarks}");
        }
        text + "\n"
    }

    fn position(&mut self, subject: &Subject, record: &epd::Record, found: &Evaluation) -> String {
        let id = record.id.as_ref().map_or(String::new(), |id| format!(" ({})", text::shown(id.as_bytes())));
        let title = capitalised(&subject.place()) + &id;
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

fn summary(side: Color, study: &Study) -> String {
    let Some(accuracy) = study.accuracy(side, None) else {
        return format!("{}: no moves\n", side.name());
    };
    let counts = Mark::ALL.map(|mark| {
        match study.faults().filter(|&(verdict, found)| verdict.side() == side && found == mark).count() {
            1 => format!("1 {}", mark.name()),
            count => format!("{count} {}", ["inaccuracies", "mistakes", "blunders"][mark as usize]),
        }
    });
    format!("{}: accuracy {accuracy:.1}%, {}\n", side.name(), counts.join(", "))
}

/// Empty unless the move is marked or praised.
fn remark(verdict: &Verdict, timing: Timing) -> String {
    let (position, time) = (&verdict.position, totals::time_taken(timing.spent, timing.pace));
    let played = |symbol| san::write_line(position, &[verdict.played]) + symbol;
    let Some(mark) = verdict.mark else {
        let praise = |share| format!("  {:<15} fine move{time}: {}\n", played("!"), totals::rarity(share));
        return verdict.praise.map(praise).unwrap_or_default();
    };
    let mut lines = vec![format!("{}, {:+} to {:+}{time}", mark.name(), verdict.before, verdict.after)];
    lines.extend(verdict.better_lines().map(|moves| format!("better: {}", san::write_line(position, moves))));
    if let Some(reason) = &verdict.explanation.reason {
        let refutation = san::write_line(&position.after(verdict.played), &verdict.explanation.refutation);
        let is_shown = reason.is_shown_by_refutation && !refutation.is_empty();
        match (is_shown, reason.ends_with_miss) {
            (true, true) => lines.extend([reason.words.clone(), format!("refutation: {refutation}")]),
            (true, false) => lines.push(format!("{}: {refutation}", reason.words)),
            (false, _) => lines.push(reason.words.clone()),
        }
    }
    if verdict.is_for_engines() {
        lines.push("hard to see: a player 200 points stronger would seldom do better".to_owned());
    }
    format!("  {:<15} {}\n", played(mark.symbol()), lines.join(&format!("\n  {:15} ", "")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::review::fixtures::Judged;

    #[test]
    fn a_game_gets_its_names_accuracies_and_faults() {
        let text = "[White \"A \\\"B\\\" \x1b[0m\"][Black \"?\"][Event \"Club\"][Date \"1999.??.??\"] e4 f6 {[%emt 0:00:07]} 1-0";
        let judged = Judged::new(text, &[(15, "e4"), (15, "e5 Nf3"), (400, "d4")]);
        let report = String::from_utf8(Text::default().entry(&judged.study())).unwrap();
        let lines: Vec<_> = report.lines().collect();
        assert_eq!(
            lines[..3],
            ["Game 1: A \"B\" <U+001B>[0m - Black, 1-0", "Club, 1999", "B00 Barnes Defense"]
        );
        let expected = [
            "White: accuracy 100.0%, 0 inaccuracies, 0 mistakes, 0 blunders",
            "Black: accuracy 17.5%, 0 inaccuracies, 0 mistakes, 1 blunder",
            "",
            "  1... f6??       blunder, +0.15 to +4.00, 7 s",
            "                  better: 1... e5 2. Nf3",
            "",
        ];
        assert_eq!(lines[15..], expected);
    }
}
