//! What a search answers.

use std::time::Duration;

use crate::chess::{Ending, Game, Move};
use crate::engine::score::{self, Value};

/// How a score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is at least this.
    Lower = 1,
    /// The true score is at most this.
    Upper = 2,
    /// It is the true score, as far as the search can see.
    Exact = 3,
}

impl Bound {
    /// Whether the true score is known to be on the same side of `threshold` as `score` is.
    #[inline(always)]
    pub(super) fn settles(self, score: Value, threshold: Value) -> bool {
        self != if score >= threshold { Self::Upper } else { Self::Lower }
    }
}

/// A principal variation (PV): the moves that both sides are expected to play, with their score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub score: Value,
    pub bound: Bound,
    pub depth: u32,
    pub selective_depth: u32,
    /// Never empty; all legal, and none after the game's end.
    pub moves: Vec<Move>,
}

impl Line {
    /// Cuts the moves where the game ends, and marks a mate that they do not show as a bound.
    pub(super) fn checked(mut self, root: &Game) -> Self {
        let (mut game, mut ending) = (root.clone(), None);
        self.moves.retain(|&mv| {
            let is_played = matches!(ending, None | Some(Ending::InsufficientMaterial));
            if is_played {
                game.push(mv);
                ending = game.ending();
            }
            is_played
        });
        let is_unshown = |plies| plies != self.moves.len() || ending != Some(Ending::Checkmate);
        if self.bound == Bound::Exact && score::plies_to_mate(self.score).is_some_and(is_unshown) {
            self.bound = if self.score > 0 { Bound::Lower } else { Bound::Upper };
        }
        self
    }
}

/// The effort that a search has spent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Moves made, null moves included.
    pub nodes: u64,
    /// Positions found in the tablebases.
    pub tablebase_hits: u64,
    /// How full the table is, in thousandths.
    pub table_permille: u32,
    /// The time since the search began.
    pub elapsed: Duration,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outcome {
    /// Best first. Empty only when there was no move to choose from.
    pub lines: Vec<Line>,
    pub statistics: Statistics,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Lines(Outcome),
    CurrentMove { depth: u32, current: Move, number: usize },
    Heartbeat(Statistics),
    Tick,
}
