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

/// Counts the moves from the king's square a second time.
struct CountWithKing {
    all: Count,
    king: Square,
    by_king: u32,
}

impl MoveSink for CountWithKing {
    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard, kind: MoveKind) {
        self.all.piece_moves(from, targets, kind);
        self.by_king += u32::from(from == self.king) * targets.count();
    }

    #[inline(always)]
    fn pawn_moves(&mut self, targets: Bitboard, step: i8, kind: MoveKind) {
        self.all.pawn_moves(targets, step, kind);
    }

    #[inline(always)]
    fn promotions(&mut self, targets: Bitboard, step: i8, captures: bool) {
        self.all.promotions(targets, step, captures);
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

    /// All the legal moves, and how many of them are the king's.
    #[inline(always)]
    pub(crate) fn count_moves_and_flights(&self) -> (u32, u32) {
        let mut count = CountWithKing { all: Count(0), king: self.king(self.side_to_move()), by_king: 0 };
        self.generate::<ALL>(&mut count);
        (count.all.0, count.by_king)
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

#[cfg(test)]
mod tests {
    use crate::testing::random_positions;

    #[test]
    fn the_counts_are_those_of_the_listed_moves() {
        for position in random_positions(1).take(3000) {
            let (moves, king) = (position.generate_moves(), position.king(position.side_to_move()));
            let flights = moves.iter().filter(|mv| mv.from() == king).count();
            assert_eq!(position.count_moves_and_flights(), (moves.len() as u32, flights as u32));
        }
    }
}
