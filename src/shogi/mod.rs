//! The 60-byte shogi board: forty tokens of 12 bits, one a piece, after T. Gene Davis's `BoardPackUtil`.
//!
//! | Field, from the top bit | Bits | Values |
//! |---|---|---|
//! | Kind | 3 | King 0, rook 1, bishop 2, gold 3, silver 4, lance 5, knight 6, pawn 7 |
//! | Colour | 1 | Black 0, White 1 |
//! | Promoted | 1 | 1 if promoted |
//! | Location | 7 | 0 is 1a, 8 is 9a, 9 is 1b, ... 80 is 9i; 81 is White's hand, 82 is Black's |
//!
//! Tokens are packed most significant bit first, written in ascending order and read in any order.
//! A piece missing from a handicap game is the token `0xfff`.

mod board;
mod error;
mod sfen;
mod token;

pub use board::PackedBoard;
pub use error::Error;
pub use token::{Color, Location, PieceKind, Square, Token};

#[cfg(test)]
mod tests;
