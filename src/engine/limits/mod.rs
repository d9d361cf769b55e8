//! When a search must end, in either game.

mod budget;
mod control;

use std::time::Duration;

pub(crate) use budget::Budget;
pub(crate) use control::Control;

/// The mover's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    /// Moves until more time is added; never zero.
    pub moves_to_go: Option<u64>,
}

/// The first limit reached ends the search. With none, only `Control::stop` does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    pub clock: Option<Clock>,
    pub move_time: Option<Duration>,
    /// Time lost outside the engine on each move.
    pub overhead: Duration,
    /// For tuning: each node counts as a microsecond, so that other load does not disturb a game.
    pub node_clock: bool,
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    /// End on a proven mate in at most this many moves.
    pub mate: Option<u64>,
}

impl Limits {
    pub fn is_timed(&self) -> bool {
        self.clock.is_some() || self.move_time.is_some()
    }
}
