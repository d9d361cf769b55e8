//! What must hold of the reports for any input at all. The fuzzer and the tests share it.

use super::evaluation::{Candidate, Evaluation};
use super::{Entry, Format, Report, entries};
use crate::chess::Game;
use crate::score::Shown;

/// Panics unless each report is inert text, the JSON parses, and annotating twice equals annotating once.
pub(crate) fn check_reports(input: &[u8]) {
    let Ok(read) = entries(std::io::Cursor::new(input.to_vec())) else { return };
    for entry in read.flatten() {
        let [text, annotated, json] = [Format::Text, Format::Pgn, Format::JsonLines { with_lines: true }]
            .map(|format| report(&entry, format));
        for output in [&text, &annotated, &json].map(|output| String::from_utf8_lossy(output)) {
            assert!(output.chars().all(|letter| !letter.is_control() || matches!(letter, '\t' | '\n')));
        }
        let objects = serde_json::Deserializer::from_slice(&json).into_iter::<serde_json::Value>();
        assert_eq!(objects.map(Result::unwrap).count(), entry.position_count());

        if entry.position_count() > 0 {
            let again: Vec<_> = entries(std::io::Cursor::new(annotated.clone())).unwrap().collect();
            let [Ok(reread)] = &again[..] else { panic!("{} reads as {again:?}", annotated.escape_ascii()) };
            if let Entry::Game(_) = entry {
                let twice = report(reread, Format::Pgn);
                assert_eq!(twice.escape_ascii().to_string(), annotated.escape_ascii().to_string());
            }
        }
    }
}

fn report(entry: &Entry, format: Format) -> Vec<u8> {
    let mut report = Report::new(format);
    let early = report.add(entry, entry.positions().map(|game| arbitrary_evaluation(&game)).collect());
    [early, report.finish_entry(entry), report.finish()].concat()
}

/// Scores that swing widely but depend only on the position, and cost no search.
fn arbitrary_evaluation(game: &Game) -> Evaluation {
    let position = *game.position();
    let score = Shown::Centipawns((position.key() % 801) as i32 - 400);
    let lines = position.legal_moves().into_iter().take(2).map(|legal| Candidate {
        score,
        depth: 1,
        moves: vec![legal],
    });
    Evaluation { position, ending: game.ending(), lines: lines.collect(), nodes: 1 }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLES: [&str; 2] = [
        include_str!("../../tests/fixtures/analyse/games.pgn"),
        include_str!("../../tests/fixtures/analyse/suite.epd"),
    ];

    #[test]
    fn removing_one_command_leaves_no_other_behind() {
        check_reports(b"e4 {[[%eval 1]%eval %clk 0:05:00]} e5 {[%ev[%tessera $2]al 1] [%eval x [%clk 1]}");
    }

    #[test]
    fn reports_hold_up_on_damaged_files() {
        let pieces = [
            "{",
            "}",
            ";",
            "\n",
            "\"",
            "\\",
            "\u{1b}",
            "\u{9b}",
            "]",
            "[%eval 1]",
            "[%eval ",
            "[%tessera $2]",
            "?",
        ];
        let mut random = fastrand::Rng::with_seed(8);
        for round in 0..1500 {
            let mut text = SAMPLES[round % 2].as_bytes().to_vec();
            for _ in 0..random.usize(..5) {
                let at = random.usize(..text.len());
                text.splice(at..at, random.choice(pieces).unwrap().bytes());
            }
            check_reports(&text);
        }
    }
}
