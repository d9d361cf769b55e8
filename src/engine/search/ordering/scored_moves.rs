//! A list of moves with scores, from which the best is taken first.
//!
//! It is a selection sort that stops when the node does. Most nodes want only a few moves, and a vector
//! finds a maximum without the mispredicted branches of a real sort.

use arrayvec::ArrayVec;

use crate::chess::{Bitboard, MAX_MOVES, Move, Piece, Position};
use crate::engine::cpu::Cpu;
#[cfg(target_arch = "x86_64")]
use crate::engine::cpu::I32x16;

/// The keys that `take_best` compares at once.
const CHUNK: usize = 8;
/// A score loses this many bits, to fit 16. So it must lie within 262,144 of zero.
const SCORE_SHIFT: i32 = 3;
const ROOM: &str = "no position has so many moves";

pub(super) struct ScoredMoves {
    /// For each move, its score above its bits, so that one maximum finds both.
    keys: ArrayVec<i32, MAX_MOVES>,
    /// The moves with this key or a greater one have been taken.
    last_taken: i32,
    left: usize,
}

impl ScoredMoves {
    #[inline(always)]
    pub fn new() -> Self {
        Self { keys: ArrayVec::new(), last_taken: i32::MAX, left: 0 }
    }

    /// Replaces the list with the legal moves of one class. The opponent attacks the squares in `attacked`.
    #[inline(always)]
    pub fn generate<const CLASS: u8>(
        &mut self,
        position: &Position,
        attacked: Bitboard,
        score: impl Fn(Piece, Move) -> i32,
    ) {
        self.clear();
        position.for_each_move_under::<CLASS>(
            attacked,
            #[inline(always)]
            |piece, mv| self.push(mv, score(piece, mv)),
        );
        self.close();
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.keys.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, mv: Move, score: i32) {
        debug_assert!(i16::try_from(score >> SCORE_SHIFT).is_ok());
        self.keys.push((score >> SCORE_SHIFT << 16) + i32::from(mv.bits()));
    }

    /// Pushes the first `count` lanes.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn push_lanes(&mut self, moves: I32x16, scores: I32x16, count: usize) {
        let length = self.keys.len();
        self.keys.try_extend_from_slice(&((scores >> SCORE_SHIFT << 16) + moves).lanes()).expect(ROOM);
        self.keys.truncate(length + count);
    }

    /// Ends the pushes.
    #[inline(always)]
    pub fn close(&mut self) {
        (self.left, self.last_taken) = (self.keys.len(), i32::MAX);
        self.keys.try_extend_from_slice(&[i32::MIN; CHUNK - 1]).expect(ROOM);
    }

    #[inline(always)]
    pub fn take_best(&mut self, cpu: Cpu) -> Option<Move> {
        self.left = self.left.checked_sub(1)?;
        self.last_taken = cpu.maximum_below(self.keys.as_chunks::<CHUNK>().0, self.last_taken);
        Move::from_bits(self.last_taken as u16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::ALL;
    use crate::engine::search::ordering::Threats;
    use crate::testing::{position, random_positions};

    #[test]
    fn moves_of_any_number_come_out_once_each_and_best_first() {
        let richest = position("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w");
        let score = |mv: Move| 8 * (i32::from(mv.bits().reverse_bits()) - 32_767);
        let (mut list, cpu) = (ScoredMoves::new(), Cpu::detect());
        for position in random_positions(1).take(3000).chain([richest]) {
            list.generate::<ALL>(
                &position,
                Threats::against_side_to_move(Cpu::detect(), &position).all,
                |piece, mv| {
                    assert_eq!(piece, position.moved_piece(mv));
                    score(mv)
                },
            );
            let mut expected = position.generate_moves();
            expected.sort_by_key(|&mv| -score(mv));
            assert!(std::iter::from_fn(|| list.take_best(cpu)).eq(expected));
        }
    }
}
