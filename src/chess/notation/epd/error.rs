//! Why a line is refused.

use std::io;

use crate::chess::notation::fen::FenError;
use crate::chess::notation::quote;
use crate::chess::notation::san::SanError;

pub(super) const MAX_LINE_BYTES: usize = 64 << 10;

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {fault}")]
pub(crate) struct LineError {
    pub(super) line: u64,
    pub(super) fault: Fault,
}

impl LineError {
    /// Whether the line is a title or the like, which was never meant for a position.
    pub fn is_prose(&self) -> bool {
        matches!(self.fault, Fault::Prose(_))
    }

    /// The word that could not be played, if that is what went wrong.
    pub fn failed_move(&self) -> Option<&str> {
        if let Fault::Move(error) = &self.fault { Some(error.written()) } else { None }
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Move(#[from] SanError),
    #[error("{} is not a FEN", quote(.0))]
    Prose(String),
    #[error("{} is a roll of dice, so the position is from Dice Chess and not from chess", quote(.0))]
    Dice(String),
    #[error("{} is not a number of moves to mate", quote(.0))]
    MateDistance(String),
    #[error("the line is longer than the limit of {} KiB", MAX_LINE_BYTES >> 10)]
    TooLong,
    #[error("cannot read on: {0}")]
    Unreadable(io::Error),
}
