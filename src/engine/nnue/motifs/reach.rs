//! What one side's pieces attack.

use arrayvec::ArrayVec;

use crate::chess::{Bitboard, Color, PieceKind, Position, attacks};

/// Each knight, bishop, rook and queen, with the squares it attacks. There is room even if every pawn has promoted.
pub(super) type Officers = ArrayVec<(PieceKind, Bitboard), 15>;

pub(super) struct Reach {
    by_kind: [Bitboard; 6],
    pub once: Bitboard,
    /// All the pawns count as one piece here.
    pub twice: Bitboard,
}

impl Reach {
    /// The reach of the knights, bishops, rooks and queens alone.
    #[inline(always)]
    pub fn of_officers(
        [knights, bishops, rooks, queens]: [Bitboard; 4],
        once: Bitboard,
        twice: Bitboard,
    ) -> Self {
        Self { by_kind: [Bitboard::EMPTY, knights, bishops, rooks, queens, Bitboard::EMPTY], once, twice }
    }

    /// Also lists the `officers`.
    #[inline(always)]
    pub fn survey(position: &Position, side: Color, officers: &mut Officers) -> Self {
        let (board, occupied) = (position.board(), position.board().occupied());
        let mut reach = Self::of_officers([Bitboard::EMPTY; 4], Bitboard::EMPTY, Bitboard::EMPTY);
        reach.add_pawns_and_king(position, side);
        for square in board.pieces(side, PieceKind::Knight) {
            officers.push(reach.add(PieceKind::Knight, attacks::knight(square)));
        }
        for square in board.pieces(side, PieceKind::Bishop) {
            officers.push(reach.add(PieceKind::Bishop, attacks::bishop(square, occupied)));
        }
        for square in board.pieces(side, PieceKind::Rook) {
            officers.push(reach.add(PieceKind::Rook, attacks::rook(square, occupied)));
        }
        for square in board.pieces(side, PieceKind::Queen) {
            let attacked = attacks::bishop(square, occupied) | attacks::rook(square, occupied);
            officers.push(reach.add(PieceKind::Queen, attacked));
        }
        reach
    }

    #[inline(always)]
    pub fn of(&self, kind: PieceKind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    #[inline(always)]
    pub fn add_pawns_and_king(&mut self, position: &Position, side: Color) {
        self.add(PieceKind::Pawn, attacks::pawns(side, position.board().pieces(side, PieceKind::Pawn)));
        self.add(PieceKind::King, attacks::king(position.king(side)));
    }

    #[inline(always)]
    fn add(&mut self, kind: PieceKind, attacked: Bitboard) -> (PieceKind, Bitboard) {
        self.by_kind[kind.index()] |= attacked;
        self.twice |= self.once & attacked;
        self.once |= attacked;
        (kind, attacked)
    }
}
