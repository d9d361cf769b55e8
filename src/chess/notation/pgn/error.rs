//! What can be wrong with a game, and the limits on one.

use std::io;

use crate::chess::notation::fen::FenError;
use crate::chess::notation::quote;
use crate::chess::notation::san::SanError;

pub(super) const MAX_GAME_BYTES: usize = 8 << 20;
pub(super) const MAX_TAGS: usize = 1000;
pub(super) const MAX_NESTING: usize = 256;
/// The 75-move rule ends every game before 17,700 plies.
pub(super) const MAX_LINE_PLIES: usize = 20_000;

/// Why a game could not be read. It shows as `game 2, line 4: 'Ke7' is not a legal move for Black`.
#[derive(Debug, thiserror::Error)]
#[error("game {number}, line {line}: {fault}")]
pub struct Error {
    pub(super) number: u64,
    pub(super) line: u64,
    pub(super) fault: Fault,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A move cannot be played.
    Move,
    /// The tags give no position of chess or Chess960 to start from.
    Start,
    /// A bracket is left open, or the text is no game.
    Syntax,
    /// The game is past a limit on size, length or nesting.
    Limit,
    /// The input failed.
    Io,
}

/// A line has a move that is not legal, or is past the limits on length and nesting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line has a move that is not legal, or is too long or too deeply nested")]
#[non_exhaustive]
pub struct BadLine;

impl Error {
    /// The game's place in the input, from 1.
    pub fn game(&self) -> u64 {
        self.number
    }

    /// The line of the input, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        use Fault::*;
        match self.fault {
            Move(_) | Misnumbered(_) | NullMoveInCheck | BadVariation(_) => ErrorKind::Move,
            Fen(_) | NoFen | EmptyBoard | Variant(_) | Contradiction(_) => ErrorKind::Start,
            Stray(_) | Prose(_) | OpenComment | OpenVariation | EarlyVariation | NoGame => ErrorKind::Syntax,
            TooLarge | TooManyTags | TooDeep | TooLong => ErrorKind::Limit,
            Unreadable(_) => ErrorKind::Io,
        }
    }

    /// The word that could not be played, if that is what went wrong.
    pub(crate) fn failed_move(&self) -> Option<&str> {
        if let Fault::Move(error) = &self.fault { Some(error.written()) } else { None }
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Move(#[from] SanError),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("the game is Chess960, but has no FEN tag to give its starting position")]
    NoFen,
    #[error("the text holds no game")]
    NoGame,
    #[error("the board is empty, so this chapter is left out")]
    EmptyBoard,
    #[error("the variant {} is neither chess nor Chess960", quote(.0))]
    Variant(String),
    #[error("the game has two different {0} tags")]
    Contradiction(String),
    #[error("{} closes nothing, and is passed over", quote(.0))]
    Stray(String),
    #[error("{} is not a move, and is kept as a comment", quote(.0))]
    Prose(String),
    #[error("{0}, so its variation is kept as a comment")]
    BadVariation(Box<Fault>),
    #[error("move {0} does not follow from the moves before it")]
    Misnumbered(u32),
    #[error("a null move is played in check")]
    NullMoveInCheck,
    #[error("the comment that starts here is never closed")]
    OpenComment,
    #[error("the variation that starts here is never closed")]
    OpenVariation,
    #[error("a variation comes before any move")]
    EarlyVariation,
    #[error("the game is larger than the limit of {} MiB", MAX_GAME_BYTES >> 20)]
    TooLarge,
    #[error("the game has more than the limit of {MAX_TAGS} tags")]
    TooManyTags,
    #[error("variations nest deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    #[error("a line of play is longer than the limit of {MAX_LINE_PLIES} plies")]
    TooLong,
    #[error("cannot read on: {0}")]
    Unreadable(io::Error),
}
