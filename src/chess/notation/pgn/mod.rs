//! Portable Game Notation: reading and writing games with their tags, comments and variations.
//!
//! A [`Reader`] takes a file of many games, and `str::parse` takes one. A [`Record`] is written by `Display`.
//!
//! ```
//! use tessera::pgn::Record;
//!
//! let mut record: Record = "1. f3 e5 2. g4 {a slip} Qh4# 0-1".parse()?;
//! assert_eq!(record.game().ending(), Some(tessera::Ending::Checkmate));
//!
//! record.set_tag("Event", "Club night");
//! assert_eq!(record.to_string(), "[Event \"Club night\"]\n\n1. f3 e5 2. g4 { a slip } 2... Qh4# 0-1\n\n");
//! # Ok::<(), tessera::pgn::Error>(())
//! ```

// Bytes go through `lexer` (with `words`), `splitter`, `draft` and `reader` to become a `Record`, and `writer`
// turns one back. Names and comments stay bytes, so that any 8-bit encoding survives.

mod draft;
mod error;
mod lexer;
mod line;
mod reader;
mod record;
mod splitter;
pub(crate) mod tag;
mod token;
mod words;
mod writer;

use std::fmt::Display;
use std::io::BufRead;

pub use error::{BadLine, Error, ErrorKind};
pub(crate) use line::Note;
pub use line::{Line, Ply};
pub use reader::Reader;
pub(crate) use reader::Reading;
pub use record::Record;
pub(crate) use tag::Tag;
pub(crate) use writer::{write_afterword, write_game};

use crate::chess::Position;

/// The last position of each game's main line.
pub(crate) fn final_positions(input: impl BufRead) -> impl Iterator<Item = Result<Position, impl Display>> {
    Reader::new(input).map(|game| game.map(|game| game.positions().last().unwrap_or(game.start)))
}

#[cfg(test)]
mod tests;
