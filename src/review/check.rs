//! What must hold of the reports for any input at all. The fuzzer and the tests share it.

use super::entry::{Content, Entry};
use super::evaluation::{Candidate, Evaluation};
use super::input;
use super::report::{Annotated, JsonLines, Page, Report, Text};
use crate::chess::notation::PieceLetters;
use crate::chess::{Color, Game};
use crate::engine::score::Score;

/// Panics unless each report is inert text, the JSON parses, the page gains no markup, and annotating twice
/// equals annotating once.
pub(crate) fn check_reports(bytes: &[u8]) {
    let read = |bytes: &[u8]| input::read(std::io::Cursor::new(bytes.to_vec()), PieceLetters::default());
    let Ok(items) = read(bytes) else { return };
    for mut entry in items.filter_map(|item| item.entry) {
        entry.player = Some(Color::White);
        let text = report(&entry, Text::default());
        let annotated = report(&entry, Annotated);
        let json = report(&entry, JsonLines::new(true));
        let page = report(&entry, Page::continued());
        for output in [&text, &annotated, &json, &page].map(|output| String::from_utf8_lossy(output)) {
            assert!(output.chars().all(|letter| !letter.is_control() || matches!(letter, '\t' | '\n')));
        }
        let objects = serde_json::Deserializer::from_slice(&json).into_iter::<serde_json::Value>();
        assert_eq!(objects.map(Result::unwrap).count(), entry.position_count());

        if entry.position_count() > 0 {
            // Two blocks of data, and the mark of the end.
            assert_eq!(page.iter().filter(|&&byte| byte == b'<').count(), 6);
            let again: Vec<_> = read(&annotated).unwrap().collect();
            let reread = match &again[..] {
                [input::Item { entry: Some(reread), problems }] if problems.is_empty() => reread,
                _ => panic!("{} reads as {again:?}", annotated.escape_ascii()),
            };
            if let Content::Game(_) = entry.content {
                let twice = report(reread, Annotated);
                assert_eq!(twice.escape_ascii().to_string(), annotated.escape_ascii().to_string());
            }
        }
    }
}

fn report(entry: &Entry, mut report: impl Report) -> Vec<u8> {
    let found: Vec<_> = entry.positions().map(|game| arbitrary_evaluation(&game)).collect();
    [report.entry(entry, &found), report.finish()].concat()
}

/// Scores that swing widely but depend only on the position, and cost no search.
fn arbitrary_evaluation(game: &Game) -> Evaluation {
    let position = *game.position();
    let score = Score::Centipawns((position.key() % 801) as i32 - 400);
    let lines = position.generate_moves().into_iter().take(2).map(|mv| Candidate {
        score,
        depth: 1,
        moves: vec![mv],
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
            "(",
            ")",
            " word ",
            "</script>",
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
