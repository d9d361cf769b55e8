//! The rules of chess and Chess960.
//!
//! The public items are the small types that name squares and pieces.

pub(crate) mod attacks;
mod bitboard;
mod board;
mod castling;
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
pub(crate) use game::{Ending, Game};
pub(crate) use movegen::MoveSink;
pub(crate) use movegen::{ALL, NOISY, QUIET};
pub(crate) use moves::{MAX_MOVES, Move, MoveKind, MoveList};
pub use piece::{Color, Piece, PieceKind};
pub(crate) use position::{PieceChanges, Position};
pub(crate) use setup::{IllegalPosition, Setup};
pub use square::{File, Rank, Square};

#[cfg(test)]
mod tests;
