//! The rules of chess and Chess960.
//!
//! All of its types are at the crate's root too.

pub(crate) mod attacks;
mod bitboard;
mod board;
mod castling;
mod chess960;
mod game;
mod legality;
mod movegen;
mod moves;
pub(crate) mod notation;
mod perft;
mod piece;
mod position;
mod reversible;
mod see;
mod setup;
mod sliders;
mod square;
pub(crate) mod zobrist;

pub(crate) use bitboard::Bitboard;
pub(crate) use board::Board;
pub(crate) use castling::Castling;
pub use game::{Ending, Game};
pub use legality::IllegalMove;
pub(crate) use movegen::MoveSink;
pub(crate) use movegen::{ALL, NOISY, QUIET};
pub use moves::Move;
pub(crate) use moves::{MAX_MOVES, MoveKind, MoveList};
pub use notation::fen::FenError;
pub use notation::san::SanError;
pub use piece::{Color, Piece, PieceKind};
pub(crate) use position::PieceChanges;
pub use position::Position;
pub use setup::IllegalPosition;
pub(crate) use setup::Setup;
pub use square::{File, Rank, Square};

#[cfg(test)]
mod tests;
