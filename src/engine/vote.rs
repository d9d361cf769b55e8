//! Thread voting: choosing among the answers of several threads.

use crate::engine::score::{self, Value};
use crate::engine::search::Line;

/// Keeps the weight of the gloomiest thread's vote above zero.
const BASE_WEIGHT: Value = 12;

/// The line to play, given each thread's best. Deeper and more hopeful threads count for more.
pub(super) fn elect(lines: &[Line]) -> Option<&Line> {
    // A proof needs no majority: take the fastest win, or the loss that was seen furthest.
    let fastest_win =
        lines.iter().rev().filter(|line| line.score >= score::WIN).max_by_key(|line| line.score);
    let proven = fastest_win
        .or_else(|| lines.iter().filter(|line| line.score <= -score::WIN).min_by_key(|line| line.score));
    let lowest = lines.iter().map(|line| line.score).min()?;
    let weight = |line: &Line| i64::from(line.score - lowest + BASE_WEIGHT) * i64::from(line.depth);
    let votes =
        |line: &Line| lines.iter().filter(|other| other.moves[0] == line.moves[0]).map(weight).sum::<i64>();
    proven.or_else(|| lines.iter().rev().max_by_key(|line| (votes(line), line.moves.len() > 1, line.depth)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Move;
    use crate::engine::search::Bound;

    fn line(move_bits: u16, score: Value, depth: u32) -> Line {
        Line {
            score,
            bound: Bound::Exact,
            depth,
            selective_depth: depth,
            moves: vec![Move::from_bits(move_bits).unwrap()],
        }
    }

    #[test]
    fn a_majority_wins_but_never_against_a_mate() {
        let mut lines = vec![line(1, 22, 12), line(2, 20, 11), line(2, 20, 12)];
        assert_eq!(elect(&lines), Some(&lines[2]));
        lines.extend([line(3, score::mate_in(9), 3), line(4, score::mate_in(7), 2)]);
        assert_eq!(elect(&lines), Some(&lines[4]));
    }
}
