//! What one side's pieces attack.

use arrayvec::ArrayVec;

use crate::chess::{Bitboard, Color, PieceKind, Position, attacks};

/// Knights, bishops, rooks and queens, even if every pawn has promoted.
const MAX_OFFICERS: usize = 15;

pub(super) struct Reach {
    by_kind: [Bitboard; 6],
    pub once: Bitboard,
    /// All the pawns count as one piece here.
    pub twice: Bitboard,
    /// Each knight, bishop, rook and queen, with the squares it attacks.
    pub officers: ArrayVec<(PieceKind, Bitboard), MAX_OFFICERS>,
}

impl Reach {
    #[inline(always)]
    pub fn new() -> Self {
        let none = Bitboard::EMPTY;
        Self { by_kind: [none; 6], once: none, twice: none, officers: ArrayVec::new() }
    }

    /// Fills in a new reach. Returning it instead would copy the list.
    #[inline(always)]
    pub fn survey(&mut self, position: &Position, side: Color) {
        let (board, occupied) = (position.board(), position.board().occupied());
        self.add(PieceKind::Pawn, attacks::pawns(side, board.pieces(side, PieceKind::Pawn)));
        self.add(PieceKind::King, attacks::king(position.king(side)));
        for square in board.pieces(side, PieceKind::Knight) {
            self.add_officer(PieceKind::Knight, attacks::knight(square));
        }
        for square in board.pieces(side, PieceKind::Bishop) {
            self.add_officer(PieceKind::Bishop, attacks::bishop(square, occupied));
        }
        for square in board.pieces(side, PieceKind::Rook) {
            self.add_officer(PieceKind::Rook, attacks::rook(square, occupied));
        }
        for square in board.pieces(side, PieceKind::Queen) {
            let attacked = attacks::bishop(square, occupied) | attacks::rook(square, occupied);
            self.add_officer(PieceKind::Queen, attacked);
        }
    }

    #[inline(always)]
    pub fn of(&self, kind: PieceKind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    #[inline(always)]
    fn add_officer(&mut self, kind: PieceKind, attacked: Bitboard) {
        self.officers.push((kind, attacked));
        self.add(kind, attacked);
    }

    #[inline(always)]
    fn add(&mut self, kind: PieceKind, attacked: Bitboard) {
        self.by_kind[kind.index()] |= attacked;
        self.twice |= self.once & attacked;
        self.once |= attacked;
    }
}
