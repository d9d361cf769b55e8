//! Counting moves, and the leaves of the move tree.

use super::movegen::MoveSink;
use super::{ALL, Bitboard, Color, MoveKind, MoveList, Position, Square};

struct Count(u32);

impl MoveSink for Count {
    #[inline(always)]
    fn piece_moves(&mut self, _: Square, targets: Bitboard, _: MoveKind) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn captures_and_steps(&mut self, _: Square, captures: Bitboard, steps: Bitboard) {
        self.0 += (captures | steps).count();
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
    pub(crate) fn has_legal_move(&self) -> bool {
        self.count_legal_moves() > 0
    }

    #[inline(always)]
    pub(crate) fn count_legal_moves(&self) -> u32 {
        let mut count = Count(0);
        self.generate::<ALL>(&mut count);
        count.0
    }

    /// The number of two-ply sequences: where a perft spends its time, so callers compile it for their CPU.
    #[inline(always)]
    pub(crate) fn count_two_plies(&self) -> u64 {
        // A constant colour spares every shift and table of pawns a choice.
        match self.side_to_move() {
            Color::White => self.count_replies(Color::White),
            Color::Black => self.count_replies(Color::Black),
        }
    }

    #[inline(always)]
    fn count_replies(&self, us: Color) -> u64 {
        let (mut moves, mut replies) = (MoveList::new(), 0);
        self.for_each_move::<ALL>(
            #[inline(always)]
            |mv| moves.push(mv),
        );
        for &mv in &moves {
            let mut child = *self;
            child.rearrange(us, mv, &self.changes(mv));
            replies += u64::from(child.count_legal_moves());
        }
        replies
    }
}
