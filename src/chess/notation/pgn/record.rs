//! A game with its tags, notes and variations.

use super::tag::{self, Tag};
use crate::chess::notation::Dialect;
use crate::chess::{Move, Position};

/// One game of a file. Every move in it is legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    /// The game's place in its file, from 1.
    pub number: u64,
    pub tags: Vec<Tag>,
    pub start: Position,
    pub dialect: Dialect,
    pub main_line: Line,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: &'static str,
}

/// The main line or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Line {
    /// The comments before the first move.
    pub preface: Vec<Note>,
    pub plies: Vec<Ply>,
}

/// A move and what is written after it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ply {
    /// `None` is a null move.
    pub played: Option<Move>,
    /// Numeric annotation glyphs, such as 2 for `?`.
    pub glyphs: Vec<u8>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    /// Trimmed, and not empty.
    Comment(Vec<u8>),
    /// Played in place of the move that it follows.
    Variation(Line),
}

impl Record {
    /// The value of the first tag of that name.
    pub fn tag(&self, name: &str) -> Option<Vec<u8>> {
        tag::find(&self.tags, name)
    }

    /// The start, and the position after each move of the main line.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let mut plies = self.main_line.plies.iter();
        std::iter::successors(Some(self.start), move |position| Some(plies.next()?.play(position)))
    }
}

impl Ply {
    pub fn play(&self, position: &Position) -> Position {
        self.played.map_or_else(|| position.null_move(), |mv| position.after(mv))
    }
}
