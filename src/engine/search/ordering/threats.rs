//! Threats: what the opponent attacks.

use crate::chess::{Bitboard, Move, MoveKind, PieceKind, Position, attacks};
use crate::engine::cpu::Cpu;

#[derive(Clone, Copy, Default)]
pub(in crate::engine::search) struct Threats {
    /// For `see`.
    cpu: Cpu,
    pub all: Bitboard,
    /// The mover's pieces that a cheaper one attacks.
    pub endangered: Bitboard,
    by_pawns: Bitboard,
    up_to_minors: Bitboard,
    up_to_rooks: Bitboard,
}

impl Threats {
    #[inline(always)]
    pub fn against_side_to_move(cpu: Cpu, position: &Position) -> Self {
        let (board, them) = (position.board(), !position.side_to_move());
        let occupied = board.occupied();
        let by_pawns = attacks::pawns(them, board.pieces(them, PieceKind::Pawn));
        let mut all = by_pawns;
        for square in board.pieces(them, PieceKind::Knight) {
            all |= attacks::knight(square);
        }
        for square in board.pieces(them, PieceKind::Bishop) {
            all |= attacks::bishop(square, occupied);
        }
        let up_to_minors = all;
        for square in board.pieces(them, PieceKind::Rook) {
            all |= attacks::rook(square, occupied);
        }
        let up_to_rooks = all;
        for square in board.pieces(them, PieceKind::Queen) {
            all |= attacks::bishop(square, occupied) | attacks::rook(square, occupied);
        }
        all |= attacks::king(position.king(them));
        let endangered = board.color(!them)
            & ((board.kind(PieceKind::Knight) | board.kind(PieceKind::Bishop)) & by_pawns
                | board.kind(PieceKind::Rook) & up_to_minors
                | board.kind(PieceKind::Queen) & up_to_rooks);
        Self { cpu, all, endangered, by_pawns, up_to_minors, up_to_rooks }
    }

    /// `Position::see`, with a shortcut for the many moves that nothing can answer.
    #[inline(always)]
    pub fn see(&self, position: &Position, mv: Move, threshold: i32) -> bool {
        let (board, them) = (position.board(), !position.side_to_move());
        // A slider could reach the target through a square that the move empties.
        let behind = attacks::ray(mv.to(), mv.from()) & board.color(them) & !board.kind(PieceKind::Pawn);
        let may_be_uncovered = self.all.contains(mv.from()) & behind.any() | mv.is(MoveKind::EnPassant);
        if self.all.contains(mv.to()) | may_be_uncovered {
            self.cpu.run(
                #[inline(always)]
                move || position.see(mv, threshold),
            )
        } else {
            position.immediate_gain(mv) >= threshold
        }
    }

    /// For each kind of piece, the squares that a cheaper one attacks.
    #[inline(always)]
    pub fn by_cheaper(&self) -> [Bitboard; 6] {
        [Bitboard::EMPTY, self.by_pawns, self.by_pawns, self.up_to_minors, self.up_to_rooks, Bitboard::EMPTY]
    }
}

/// Whether the moved piece itself gives check. Discovered checks are not seen.
#[inline(always)]
pub(in crate::engine::search) fn checks_directly(position: &Position, mv: Move) -> bool {
    let king = position.king(!position.side_to_move());
    attacks::reaches(position.moved_piece(mv), mv.to(), king, position.board().occupied())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::random_positions;

    #[test]
    fn the_shortcut_never_changes_an_exchange() {
        for position in random_positions(1).take(10_000) {
            let threats = Threats::against_side_to_move(Cpu::detect(), &position);
            for mv in position.generate_moves() {
                for threshold in [-100, 0, 1, 200] {
                    let expected = position.see(mv, threshold);
                    assert_eq!(threats.see(&position, mv, threshold), expected);
                }
            }
        }
    }
}
