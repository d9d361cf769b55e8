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

#[derive(Debug, thiserror::Error)]
#[error("game {number}, line {line}: {fault}")]
pub(crate) struct GameError {
    pub(super) number: u64,
    pub(super) line: u64,
    pub(super) fault: Fault,
}

impl GameError {
    /// The word that could not be played, if that is what went wrong.
    pub fn failed_move(&self) -> Option<&str> {
        if let Fault::Move(error) = &self.fault { Some(error.written()) } else { None }
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Move(#[from] SanError),
    #[error(transparent)]
    Fen(#[from] FenError),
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
