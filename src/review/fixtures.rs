//! Made-up evaluations, so that tests of judging and reporting do not depend on the network.

use super::entry::{Content, Entry};
use super::evaluation::{Candidate, Evaluation};
use crate::chess::notation::{pgn, san};
use crate::chess::{Color, Game, Move, Position};
use crate::engine::score::Score;

/// `line` is in SAN, without numbers.
pub(super) fn moves(start: &Position, line: &str) -> Vec<Move> {
    let mut position = *start;
    let read = |text| {
        let mv = san::parse(&position, text).unwrap();
        position = position.after(mv);
        mv
    };
    line.split_whitespace().map(read).collect()
}

pub(super) fn entry(text: &str) -> Entry {
    Content::Game(pgn::Reader::new(text.as_bytes()).next().unwrap().unwrap()).into()
}

pub(super) fn evaluation(game: &Game, score: Score, line: &str) -> Evaluation {
    let lines = vec![Candidate { score, depth: 5, moves: moves(game.position(), line) }];
    Evaluation { position: *game.position(), ending: game.ending(), lines, nodes: 99 }
}

/// The game in `text`, and an evaluation of each position from White's lead and the best line.
pub(super) fn judged_game(text: impl AsRef<[u8]>, found: &[(i32, &str)]) -> (pgn::Record, Vec<Evaluation>) {
    let record = pgn::Reader::new(text.as_ref()).next().unwrap().unwrap();
    let entry = Entry::from(Content::Game(record.clone()));
    assert_eq!(entry.position_count(), found.len());
    let evaluations = entry.positions().zip(found).map(|(game, &(lead, line))| {
        let lead = if game.position().side_to_move() == Color::White { lead } else { -lead };
        evaluation(&game, Score::Centipawns(lead), line)
    });
    (record, evaluations.collect())
}
