//! Made-up evaluations, so that tests of judging and reporting do not depend on the network.

use super::evaluation::{Candidate, Evaluation};
use super::input::Entry;
use crate::chess::{Color, Game};
use crate::notation::{pgn, san};
use crate::score::Shown;

/// `line` is in SAN, without numbers.
pub(super) fn evaluation(game: &Game, score: Shown, line: &str) -> Evaluation {
    let (mut position, mut moves) = (*game.position(), Vec::new());
    for text in line.split_whitespace() {
        moves.push(san::parse(&position, text).unwrap());
        position = position.play(moves[moves.len() - 1]);
    }
    let lines = vec![Candidate { score, depth: 5, moves }];
    Evaluation { position: *game.position(), ending: game.ending(), lines, nodes: 99 }
}

/// The game in `text`, and an evaluation of each position from White's lead and the best line.
pub(super) fn judged_game(text: impl AsRef<[u8]>, found: &[(i32, &str)]) -> (pgn::Record, Vec<Evaluation>) {
    let record = pgn::Reader::new(text.as_ref()).next().unwrap().unwrap();
    let entry = Entry::Game(record.clone());
    assert_eq!(entry.position_count(), found.len());
    let evaluations = entry.positions().zip(found).map(|(game, &(lead, line))| {
        let lead = if game.position().side_to_move() == Color::White { lead } else { -lead };
        evaluation(&game, Shown::Centipawns(lead), line)
    });
    (record, evaluations.collect())
}
