//! A list of moves with scores, from which the best is taken first.
//!
//! It is a selection sort that stops when the node does. Most nodes want only a few moves, and a vector
//! finds a maximum without the mispredicted branches of a real sort.

use arrayvec::ArrayVec;

use crate::chess::{Bitboard, MAX_MOVES, Move, Piece, Position};
use crate::cpu::Cpu;
#[cfg(target_arch = "x86_64")]
use crate::cpu::{I32x16, Wide};

/// The keys that `take_best` compares at once.
const CHUNK: usize = 8;
/// The key of a move that has been taken, and of the padding.
const TAKEN: i32 = i32::MIN;
const ROOM: &str = "no position has so many moves";

pub(super) struct ScoredMoves {
    /// The bits of each move.
    moves: ArrayVec<u16, MAX_MOVES>,
    /// For each move, its score above its index, so that one maximum finds both.
    keys: ArrayVec<i32, MAX_MOVES>,
}

impl ScoredMoves {
    #[inline(always)]
    pub fn new() -> Self {
        Self { moves: ArrayVec::new(), keys: ArrayVec::new() }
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
        self.moves.clear();
        self.keys.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, mv: Move, score: i32) {
        self.keys.push(score << 8 | self.moves.len() as i32);
        self.moves.push(mv.bits());
    }

    /// Pushes the first `count` lanes.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn push_lanes(&mut self, wide: Wide, moves: I32x16, scores: I32x16, count: usize) {
        let length = self.moves.len();
        let indices = wide.i32x16([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]) + length as i32;
        self.keys.try_extend_from_slice(&((scores << 8) + indices).lanes()).expect(ROOM);
        self.moves.try_extend_from_slice(&moves.words()).expect(ROOM);
        self.keys.truncate(length + count);
        self.moves.truncate(length + count);
    }

    /// Ends the pushes.
    #[inline(always)]
    pub fn close(&mut self) {
        self.keys.try_extend_from_slice(&[TAKEN; CHUNK - 1]).expect(ROOM);
    }

    #[inline(always)]
    pub fn take_best(&mut self, cpu: Cpu) -> Option<Move> {
        let best = Some(cpu.maximum(self.keys.as_chunks::<CHUNK>().0)).filter(|&key| key != TAKEN)?;
        let index = (best & 0xff) as usize;
        self.keys[index] = TAKEN;
        Move::from_bits(self.moves[index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::ALL;
    use crate::search::ordering::Threats;
    use crate::testing::{position, random_positions};

    #[test]
    fn moves_of_any_number_come_out_once_each_and_best_first() {
        let richest = position("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w");
        let score = |mv: Move| i32::from(mv.bits().reverse_bits()) - 30_000;
        let (mut list, cpu) = (ScoredMoves::new(), Cpu::detect());
        for position in random_positions(1).take(3000).chain([richest]) {
            list.generate::<ALL>(&position, Threats::against_side_to_move(&position).all, |piece, mv| {
                assert_eq!(piece, position.moved_piece(mv));
                score(mv)
            });
            let mut expected = position.legal_moves();
            expected.sort_by_key(|&mv| -score(mv));
            assert!(std::iter::from_fn(|| list.take_best(cpu)).eq(expected));
        }
    }
}
