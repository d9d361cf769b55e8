//! Why a game cannot start, or a move be played.

use crate::chess::FenError;
use crate::chess::notation::quote;
use crate::dice::DfenError;
use crate::engine::EngineError;

/// Why a [`Session`](super::Session) cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The starting position of chess or Chess960 is wrong.
    #[error("cannot start from that position: {0}")]
    Fen(#[from] FenError),
    /// The starting position of Dice Chess is wrong.
    #[error("cannot start from that position: {0}")]
    Dfen(#[from] DfenError),
    /// The move at this index, of those to resume with, cannot be played.
    #[error("cannot resume the game at its move {}: {}", .0 + 1, .1)]
    Resume(usize, MoveError),
    /// The opponent cannot be started.
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// Why a typed move was not played. It displays as a sentence for the person, without a full stop.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{words}")]
pub struct MoveError {
    kind: MoveErrorKind,
    words: String,
}

/// The kinds of [`MoveError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveErrorKind {
    /// The text is no move in any position.
    NotAMove,
    /// The rules or the dice forbid it.
    Illegal,
    /// It could be several moves, or lacks the piece of a promotion.
    Ambiguous,
    /// [`Session::reply`](super::Session::reply) must come first.
    NotYourTurn,
    /// The game has an outcome.
    GameOver,
}

impl MoveError {
    /// What went wrong, for a program to act on.
    pub fn kind(&self) -> MoveErrorKind {
        self.kind
    }

    pub(super) fn new(kind: MoveErrorKind, words: impl Into<String>) -> Self {
        Self { kind, words: words.into() }
    }

    pub(super) fn not_a_move(text: &str) -> Self {
        Self::new(
            MoveErrorKind::NotAMove,
            format!("{} is not a move; write moves as Nf3 or g1f3", quote(text)),
        )
    }

    pub(super) fn illegal(text: &str, reason: &str) -> Self {
        Self::new(MoveErrorKind::Illegal, format!("{} is not legal: {reason}", quote(text)))
    }
}
