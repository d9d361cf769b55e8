//! Chess boards and positions in 32 bytes.
//!
//! A record is eight little-endian 32-bit rows, rank 8 first, with file a in the lowest four bits.
//!
//! | Code | Meaning |
//! |---|---|
//! | 0 | Empty |
//! | 1 to 6 | A white pawn, rook, knight, bishop, queen, king |
//! | 7 to 12 | A black pawn, rook, knight, bishop, queen, king |
//! | 13 | A pawn that can legally be captured en passant |
//! | 14 | A rook that still has its castling right |
//! | 15 | The black king, with Black to move |
//!
//! A [`PackedBoard`] is any placement, in codes 0 to 12. A [`PackedPosition`] is a legal position, in all 16.

mod board;
mod error;
mod line;
mod position;
mod rows;

pub use board::PackedBoard;
pub use error::Error;
pub(crate) use line::{read_board, read_position};
pub use position::PackedPosition;
