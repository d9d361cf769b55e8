//! The 32-byte position.

use crate::chess::{Bitboard, Board, Color, IllegalPosition, Piece, PieceKind, Position, Setup, Square};

#[rustfmt::skip]
const PIECES: [Piece; 12] = {
    use Piece::*;
    [
        WhitePawn, WhiteRook, WhiteKnight, WhiteBishop, WhiteQueen, WhiteKing,
        BlackPawn, BlackRook, BlackKnight, BlackBishop, BlackQueen, BlackKing,
    ]
};
const CODES: [u8; 12] = [1, 7, 3, 9, 4, 10, 2, 8, 5, 11, 6, 12];
const EN_PASSANT_PAWN: u8 = 13;
const CASTLING_ROOK: u8 = 14;
const BLACK_KING_TO_MOVE: u8 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PackedPosition([u8; 32]);

impl PackedPosition {
    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    pub fn to_bytes(self) -> [u8; 32] {
        self.0
    }

    pub(crate) fn pack(position: &Position) -> Self {
        let mover = position.side_to_move();
        let mut bytes = [0; 32];
        for (piece, square) in position.board().iter() {
            let code = if position.castling_rooks().contains(square) {
                CASTLING_ROOK
            } else if position.en_passant().is_some_and(|passed| passed.offset(-mover.forward()) == square) {
                EN_PASSANT_PAWN
            } else if piece == Piece::BlackKing && mover == Color::Black {
                BLACK_KING_TO_MOVE
            } else {
                CODES[piece.index()]
            };
            let place = square.flip_rank().index();
            bytes[place / 2] |= code << (place % 2 * 4);
        }
        Self(bytes)
    }

    pub(crate) fn unpack(&self) -> Result<Position, IllegalPosition> {
        let mut setup = Setup::new(Board::EMPTY, Color::White);
        for square in Square::all() {
            let place = square.flip_rank().index();
            let half = if square.index() < 32 { Color::White } else { Color::Black };
            let piece = match self.0[place / 2] >> (place % 2 * 4) & 15 {
                0 => continue,
                EN_PASSANT_PAWN => {
                    setup.en_passant = Some(square.offset(-half.forward()));
                    Piece::new(half, PieceKind::Pawn)
                }
                CASTLING_ROOK => {
                    setup.castling_rooks |= Bitboard::square(square);
                    Piece::new(half, PieceKind::Rook)
                }
                BLACK_KING_TO_MOVE => {
                    setup.side_to_move = Color::Black;
                    Piece::BlackKing
                }
                code => PIECES[usize::from(code) - 1],
            };
            setup.board.put(piece, square);
        }
        Position::new(&setup)
    }
}
