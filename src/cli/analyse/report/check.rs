//! What must hold of the reports for any input at all. The fuzzer and the tests share it.

use super::Report;
use super::jsonl::JsonLines;
use super::page::Page;
use super::pgn_file::PgnFile;
use super::text::Text;
use crate::chess::Game;
use crate::chess::notation::text;
use crate::engine::Score;
use crate::review::evaluation::{Candidate, Evaluation};
use crate::review::study::Study;
use crate::review::verdict::Verdict;
use crate::review::{self, Item, Settings, Subject, header};

/// Panics unless each report is inert text, the JSON parses, the page gains no markup, and annotating twice
/// equals annotating once.
pub(crate) fn check_reports(bytes: &[u8]) {
    for subject in review::read(bytes).filter_map(|item| item.subject) {
        let white = subject.record().and_then(|game| header::known_tag(game, "White"));
        let text = report(&subject, Text::new(white.as_slice()));
        let annotated = report(&subject, PgnFile::default());
        let json = report(&subject, JsonLines::new(true));
        let page = report(&subject, Page { is_begun: true });
        for output in [&text, &annotated, &json, &page] {
            assert_eq!(text::inert(output), *output);
        }
        let objects = serde_json::Deserializer::from_slice(&json).into_iter::<serde_json::Value>();
        assert_eq!(objects.map(Result::unwrap).count(), subject.position_count());
        // Two blocks of data, and the mark of the end.
        assert_eq!(page.iter().filter(|&&byte| byte == b'<').count(), 6);

        let again: Vec<_> = review::read(annotated.as_slice()).collect();
        let reread = match &again[..] {
            [Item { subject: Some(reread), problems, .. }] if problems.is_empty() => reread,
            _ => panic!("{} reads as {again:?}", annotated.escape_ascii()),
        };
        if subject.record().is_some() {
            let twice = report(reread, PgnFile::default());
            assert_eq!(twice.escape_ascii().to_string(), annotated.escape_ascii().to_string());
        }
    }
}

fn report(subject: &Subject, mut report: impl Report) -> Vec<u8> {
    let plies = 0..subject.position_count();
    let evaluations: &[_] =
        &plies.clone().map(|ply| arbitrary_evaluation(&subject.game_at(ply))).collect::<Vec<_>>();
    let verdicts: &[_] =
        &plies.map(|ply| Verdict::unexplained(subject, evaluations, ply)).collect::<Vec<_>>();
    let study = Study { subject, settings: &Settings::default(), evaluations, verdicts, exercise: None };
    [report.entry(&study), report.finish()].concat()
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
        include_str!("../../../../tests/fixtures/analyse/games.pgn"),
        include_str!("../../../../tests/fixtures/analyse/suite.epd"),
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
            "{[%clk 0:00:01]}",
            "{Blunder. e4 was best.}",
        ];
        let mut random = fastrand::Rng::with_seed(8);
        for round in 0..600 {
            let mut text = SAMPLES[round % 2].as_bytes().to_vec();
            for _ in 0..random.usize(..5) {
                let at = random.usize(..text.len());
                text.splice(at..at, random.choice(pieces).unwrap().bytes());
            }
            check_reports(&text);
        }
    }
}
