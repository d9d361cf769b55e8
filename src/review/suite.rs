//! Scoring the answer to a test position.

use super::evaluation::Evaluation;
use crate::chess::Move;
use crate::chess::notation::{epd, san};
use crate::engine::Score;

/// Whether the search met all that the record asks for, if it asks for anything.
pub(crate) fn is_solved(record: &epd::Record, found: &Evaluation) -> Option<bool> {
    let is_among = |moves: &[Move]| found.best_move().is_some_and(|best| moves.contains(&best));
    let mates_within = |wanted: i32| matches!(found.score(), Score::Mate(moves) if (1..=wanted).contains(&moves) || (wanted..0).contains(&moves));
    let demands = [
        (!record.best_moves.is_empty()).then(|| is_among(&record.best_moves)),
        (!record.moves_to_avoid.is_empty()).then(|| !is_among(&record.moves_to_avoid)),
        record.mate.map(mates_within),
    ];
    demands.into_iter().flatten().reduce(|first, second| first && second)
}

/// The points that the best move earns and the most that any does, if the record gives points.
pub(crate) fn points(record: &epd::Record, found: &Evaluation) -> Option<(u32, u32)> {
    let most = record.points.iter().map(|&(_, worth)| worth).max()?;
    let earned = record.points.iter().find(|&&(mv, _)| found.best_move() == Some(mv));
    Some((earned.map_or(0, |&(_, worth)| worth), most))
}

/// What the record asks for, as in `bm Ra8#; dm 1`.
pub(crate) fn demands(record: &epd::Record) -> String {
    let listed = |opcode: &str, moves: &[Move]| {
        let moves: Vec<_> = moves.iter().map(|&mv| san::write(&record.position, mv)).collect();
        (!moves.is_empty()).then(|| format!("{opcode} {}", moves.join(" ")))
    };
    let mate = record.mate.map(|moves| format!("dm {moves}"));
    let demands = [listed("bm", &record.best_moves), listed("am", &record.moves_to_avoid), mate];
    demands.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::review::fixtures::evaluation;

    #[test]
    fn a_test_is_solved_when_all_its_demands_are_met() {
        for (operations, mate, solved) in [
            ("id \"x\"", 3, None),
            ("bm Kd1 Rh8", 3, Some(true)),
            ("bm Kd1", 3, Some(false)),
            ("am Kd1", 3, Some(true)),
            ("am Rh8", 3, Some(false)),
            ("bm #3", 2, Some(true)),
            ("bm #3", -2, Some(false)),
            ("bm #-3", -3, Some(true)),
            ("bm Rh8; dm 2", 3, Some(false)),
        ] {
            let line = format!("4k3/8/8/8/8/8/8/4K2R w - - {operations}");
            let record = epd::Reader::new(line.as_bytes()).next().unwrap().unwrap();
            let found = evaluation(&crate::chess::Game::new(record.position), Score::Mate(mate), "Rh8");
            assert_eq!(is_solved(&record, &found), solved, "{operations}");
        }
    }
}
