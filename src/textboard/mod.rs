//! The bordered text board: chess and Chess960 on 10 by 10 characters.
//!
//! `X` is the border, `0` an empty square, and pieces are FEN letters. Cells are numbered from 1 at the bottom
//! left, so a1 is 12, h8 is 89, and one rank up is +10.
//!
//! It has its own rules and its own FEN reader, so that it can referee the engine's move generator.

mod board;
mod cells;
mod fen;
mod rules;

pub use board::{Move, TextBoard};
pub use fen::Error;

#[cfg(test)]
mod tests;
