//! Judging a move that did not come from the generator.

use super::{Bitboard, Castling, Move, MoveKind, PieceKind, Position, Rank, attacks};

/// A move was given for a position in which it cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a legal move in this position")]
pub struct IllegalMove(Move);

impl Position {
    pub(super) fn check_legal(&self, candidate: Move) -> Result<(), IllegalMove> {
        self.is_legal(candidate).then_some(()).ok_or(IllegalMove(candidate))
    }

    /// Whether the generator would yield exactly these bits. Any bits are safe to ask about.
    pub(crate) fn is_legal(&self, candidate: Move) -> bool {
        let (board, us) = (self.board(), self.side_to_move());
        let (from, to) = (candidate.from(), candidate.to());
        let Some(piece) = board.piece_at(from).filter(|piece| piece.color() == us) else { return false };

        if candidate.is(MoveKind::Castle) {
            let castling = Castling { king: from, rook: to };
            return piece.kind() == PieceKind::King
                && (self.castling_rooks() & board.color(us)).contains(to)
                && self.is_ready_for(castling)
                && self.threats_to(castling.king_path()).is_empty();
        }
        if candidate.is(MoveKind::EnPassant) {
            return self.en_passant() == Some(to) && self.en_passant_capturers(to).contains(from);
        }

        let is_plain = candidate.is(MoveKind::Quiet) || candidate.is(MoveKind::Capture);
        let reach = match piece.kind() {
            PieceKind::Pawn => self.pawn_reach(candidate, is_plain),
            _ if is_plain => attacks::of(piece, from, board.occupied()),
            _ => return false,
        };
        let landings = if candidate.is_capture() { board.color(!us) } else { !board.occupied() };
        (reach & landings).contains(to)
            && match piece.kind() {
                PieceKind::King => self.threats_to(to.into()).is_empty(),
                _ => (self.check_answers() & self.pin_line(from)).contains(to),
            }
    }

    /// Where a pawn move with these flags could end.
    fn pawn_reach(&self, candidate: Move, is_plain: bool) -> Bitboard {
        let us = self.side_to_move();
        let ahead = Bitboard::square(candidate.from()).forward(us);
        let single = if candidate.is_capture() { ahead.west() | ahead.east() } else { ahead };
        if is_plain {
            single & !Bitboard::BACK_RANKS
        } else if candidate.promotion().is_some() {
            single & Bitboard::BACK_RANKS
        } else if candidate.is(MoveKind::DoubleStep) {
            (ahead & Bitboard::rank(Rank::Third.relative_to(us)) & !self.board().occupied()).forward(us)
        } else {
            Bitboard::EMPTY
        }
    }
}
