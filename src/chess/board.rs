//! Where the pieces stand: bitboards for sets, a mailbox for single squares.

use super::{Bitboard, Color, Piece, PieceKind, Square, attacks};

/// Any placement of pieces, legal or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    by_kind: [Bitboard; 6],
    by_color: [Bitboard; 2],
    mailbox: [Option<Piece>; 64],
}

impl Board {
    pub const EMPTY: Self =
        Self { by_kind: [Bitboard::EMPTY; 6], by_color: [Bitboard::EMPTY; 2], mailbox: [None; 64] };

    /// Puts a piece on an empty square.
    #[inline(always)]
    pub fn put(&mut self, piece: Piece, square: Square) {
        debug_assert_eq!(self.piece_at(square), None);
        self.by_kind[piece.kind().index()] ^= square;
        self.by_color[piece.color().index()] ^= square;
        self.mailbox[square.index()] = Some(piece);
    }

    /// Takes a piece from the square where it is known to stand.
    #[inline(always)]
    pub fn remove(&mut self, piece: Piece, square: Square) {
        debug_assert_eq!(self.piece_at(square), Some(piece));
        self.by_kind[piece.kind().index()] ^= square;
        self.by_color[piece.color().index()] ^= square;
        self.mailbox[square.index()] = None;
    }

    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.mailbox[square.index()]
    }

    #[inline(always)]
    pub fn kind(&self, kind: PieceKind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    #[inline(always)]
    pub fn color(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    #[inline(always)]
    pub fn pieces(&self, color: Color, kind: PieceKind) -> Bitboard {
        self.color(color) & self.kind(kind)
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.kind(PieceKind::Bishop) | self.kind(PieceKind::Queen)
    }

    #[inline(always)]
    pub fn orthogonal_sliders(&self) -> Bitboard {
        self.kind(PieceKind::Rook) | self.kind(PieceKind::Queen)
    }

    /// Every piece with its square, in ascending order of squares.
    pub fn iter(&self) -> impl Iterator<Item = (Piece, Square)> {
        self.placements(Bitboard::FULL)
    }

    /// `iter`, for some squares only.
    #[inline(always)]
    pub fn placements(&self, squares: Bitboard) -> impl Iterator<Item = (Piece, Square)> {
        (self.occupied() & squares).into_iter().filter_map(|square| Some((self.piece_at(square)?, square)))
    }

    /// The squares that do not hold the same on both boards.
    #[inline(always)]
    pub fn differences(&self, other: &Self) -> Bitboard {
        let by_color = self.color(Color::White) ^ other.color(Color::White);
        self.by_kind
            .iter()
            .zip(other.by_kind)
            .fold(by_color, |squares, (&here, there)| squares | (here ^ there))
    }

    /// The pieces of both colours that would attack `square` if only `occupied` could block them.
    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::pawn(Color::White, square) & self.pieces(Color::Black, PieceKind::Pawn)
            | attacks::pawn(Color::Black, square) & self.pieces(Color::White, PieceKind::Pawn)
            | attacks::knight(square) & self.kind(PieceKind::Knight)
            | attacks::king(square) & self.kind(PieceKind::King)
            | attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.orthogonal_sliders()
    }
}

impl FromIterator<(Piece, Square)> for Board {
    fn from_iter<Pieces: IntoIterator<Item = (Piece, Square)>>(pieces: Pieces) -> Self {
        let mut board = Self::EMPTY;
        pieces.into_iter().for_each(|(piece, square)| board.put(piece, square));
        board
    }
}
