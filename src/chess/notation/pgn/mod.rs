//! Portable Game Notation.
//!
//! Bytes go through `lexer` (with `words`), `splitter`, `draft` and `reader` to become a [`Record`], and
//! `writer` turns one back. Names and comments stay bytes, so that any 8-bit encoding survives.

mod draft;
mod error;
mod lexer;
mod reader;
mod record;
mod splitter;
mod tag;
mod token;
mod words;
mod writer;

use std::fmt::Display;
use std::io::BufRead;

pub(crate) use reader::{Reader, Reading};
pub(crate) use record::{Line, Note, Ply, Record};
pub(crate) use tag::Tag;
pub(crate) use writer::{write_afterword, write_game};

use crate::chess::Position;

/// The last position of each game's main line.
pub(crate) fn final_positions(input: impl BufRead) -> impl Iterator<Item = Result<Position, impl Display>> {
    Reader::new(input).map(|game| game.map(|game| game.positions().last().unwrap_or(game.start)))
}

#[cfg(test)]
mod tests;
