//! The layout that boards and positions share: a four-bit code for each square.

use crate::chess::{Bitboard, Board, Piece, Square};

/// What codes 0 to 12 stand for.
#[rustfmt::skip]
pub(super) const PIECES: [Option<Piece>; 13] = {
    use Piece::*;
    [
        None,
        Some(WhitePawn), Some(WhiteRook), Some(WhiteKnight), Some(WhiteBishop), Some(WhiteQueen), Some(WhiteKing),
        Some(BlackPawn), Some(BlackRook), Some(BlackKnight), Some(BlackBishop), Some(BlackQueen), Some(BlackKing),
    ]
};

/// The inverse of `PIECES`, by `Piece::index`. The last entry is for an empty square, which saves a branch.
const CODES: [u8; 13] = {
    let (mut codes, mut code) = ([0; 13], 1);
    while code < PIECES.len() {
        codes[PIECES[code].unwrap().index()] = code as u8;
        code += 1;
    }
    codes
};

#[inline]
pub(super) fn code_of(piece: Option<Piece>) -> u8 {
    CODES[piece.map_or(12, Piece::index)]
}

/// Eight little-endian rows, rank 8 first: so two squares a byte, the left one in the low half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Rows(pub [u8; 32]);

impl Rows {
    pub fn of(board: &Board) -> Self {
        let code = |place| code_of(board.piece_at(Square::from_index(place).flip_rank()));
        Self(std::array::from_fn(|byte| code(2 * byte) | code(2 * byte + 1) << 4))
    }

    #[inline]
    pub fn code(&self, square: Square) -> u8 {
        let (byte, shift) = Self::place(square);
        self.0[byte] >> shift & 15
    }

    #[inline]
    pub fn set(&mut self, square: Square, code: u8) {
        let (byte, shift) = Self::place(square);
        self.0[byte] = self.0[byte] & !(15 << shift) | code << shift;
    }

    /// The squares whose code is not 0. Visiting only these saves an unpredictable branch a square.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        Bitboard(self.0.as_chunks().0.iter().fold(0, |higher_ranks, &row| {
            let row = u32::from_le_bytes(row);
            // One flag a square, four bits apart; then the flags are drawn together in twos, fours and eights.
            let flags = (row | row >> 1 | row >> 2 | row >> 3) & 0x1111_1111;
            let twos = (flags | flags >> 3) & 0x0303_0303;
            let fours = (twos | twos >> 6) & 0x000f_000f;
            higher_ranks << 8 | u64::from((fours | fours >> 12) as u8)
        }))
    }

    #[inline]
    fn place(square: Square) -> (usize, usize) {
        let index = square.flip_rank().index();
        (index / 2, index % 2 * 4)
    }
}
