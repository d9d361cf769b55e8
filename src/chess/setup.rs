//! An unchecked description of a position, and the checks that it must pass.

use super::{Bitboard, Board, Color, Piece, PieceKind, Rank, Square};

/// What a FEN says, before `Position::new` has judged it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub board: Board,
    pub side_to_move: Color,
    /// The rooks that may still castle.
    pub castling_rooks: Bitboard,
    /// The square that a pawn has just passed over.
    pub en_passant: Option<Square>,
    pub halfmove_clock: u16,
    pub fullmove_number: u32,
}

/// Why a placement of pieces cannot arise in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalPosition {
    /// A side has no king, or several.
    #[error("{} must have exactly one king", .0.name())]
    KingCount(Color),
    /// A pawn stands on the first or the last rank.
    #[error("a pawn stands on {0}")]
    PawnOnBackRank(Square),
    /// A side has more than eight pawns.
    #[error("{} has more than 8 pawns", .0.name())]
    TooManyPawns(Color),
    /// A side has more pieces than its pawns could have become.
    #[error("{} has more promoted pieces than missing pawns", .0.name())]
    TooManyPromotions(Color),
    /// The king of the side that has just moved could be taken.
    #[error("the side not to move is in check")]
    OpponentInCheck,
}

impl Setup {
    /// A placement with no rights, at the first move.
    pub fn new(board: Board, side_to_move: Color) -> Self {
        let castling_rooks = Bitboard::EMPTY;
        Self { board, side_to_move, castling_rooks, en_passant: None, halfmove_clock: 0, fullmove_number: 1 }
    }

    pub(super) fn check(&self) -> Result<(), IllegalPosition> {
        let board = &self.board;
        if let Some(square) = (board.kind(PieceKind::Pawn) & Bitboard::BACK_RANKS).first() {
            return Err(IllegalPosition::PawnOnBackRank(square));
        }
        for color in Color::ALL {
            let count = |kind| board.pieces(color, kind).count();
            let promoted = [PieceKind::Knight, PieceKind::Bishop, PieceKind::Rook]
                .into_iter()
                .fold(count(PieceKind::Queen).saturating_sub(1), |sum, kind| {
                    sum + count(kind).saturating_sub(2)
                });
            if count(PieceKind::King) != 1 {
                return Err(IllegalPosition::KingCount(color));
            } else if count(PieceKind::Pawn) > 8 {
                return Err(IllegalPosition::TooManyPawns(color));
            } else if count(PieceKind::Pawn) + promoted > 8 {
                return Err(IllegalPosition::TooManyPromotions(color));
            }
        }
        let attacked =
            |king| (board.attackers(king, board.occupied()) & board.color(self.side_to_move)).any();
        if board.pieces(!self.side_to_move, PieceKind::King).into_iter().any(attacked) {
            return Err(IllegalPosition::OpponentInCheck);
        }
        Ok(())
    }

    /// The claimed rooks that are at home with their king: at most one on each side of it.
    pub(super) fn usable_castling_rooks(&self) -> Bitboard {
        let mut usable = Bitboard::EMPTY;
        for color in Color::ALL {
            let home = Bitboard::home_rank(color);
            let Some(king) = (self.board.pieces(color, PieceKind::King) & home).first() else { continue };
            let claimed = self.castling_rooks & self.board.pieces(color, PieceKind::Rook) & home;
            let outermost =
                [claimed.first().filter(|&rook| rook < king), claimed.last().filter(|&rook| rook > king)];
            usable = outermost.into_iter().flatten().fold(usable, |rooks, rook| rooks | rook);
        }
        usable
    }

    /// The claimed en passant square, if a pawn can have just stepped over it.
    pub(super) fn plausible_en_passant(&self) -> Option<Square> {
        let mover = self.side_to_move;
        self.en_passant.filter(|&passed| {
            passed.rank() == Rank::Sixth.relative_to(mover)
                && self.board.piece_at(passed).is_none()
                && self.board.piece_at(passed.offset(mover.forward())).is_none()
                && self.board.piece_at(passed.offset(-mover.forward()))
                    == Some(Piece::new(!mover, PieceKind::Pawn))
        })
    }
}
