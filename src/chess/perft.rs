//! Counting moves, and the leaves of the move tree.

use super::movegen::Sink;
use super::{ALL, Bitboard, MoveKind, Position, Square};

struct Count(u32);

impl Sink for Count {
    #[inline(always)]
    fn piece_moves(&mut self, _: Square, targets: Bitboard, _: MoveKind) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawn_moves(&mut self, targets: Bitboard, _: i8, _: MoveKind) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn promotions(&mut self, targets: Bitboard, _: i8, _: bool) {
        self.0 += 4 * targets.count();
    }
}

impl Position {
    pub fn has_legal_move(&self) -> bool {
        self.count_legal_moves() > 0
    }

    #[inline(always)]
    pub fn count_legal_moves(&self) -> u32 {
        let mut count = Count(0);
        self.generate::<ALL>(&mut count);
        count.0
    }

    /// The number of two-ply sequences: where a perft spends its time, so callers compile it for their CPU.
    #[inline(always)]
    pub fn count_two_plies(&self) -> u64 {
        let mut leaves = 0;
        for &legal in &self.legal_moves() {
            leaves += u64::from(self.play(legal).count_legal_moves());
        }
        leaves
    }
}
