//! When a search must end, in either game.

mod budget;
mod control;

use std::time::Duration;

pub(crate) use budget::Budget;
pub(crate) use control::Control;

/// The mover's clock, from which the engine chooses how long to think.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub(crate) remaining: Duration,
    pub(crate) increment: Duration,
    /// Moves until more time is added; never zero.
    pub(crate) moves_to_go: Option<u64>,
}

impl Clock {
    /// The time left for the rest of the game, and the time added after each move.
    pub fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment, moves_to_go: None }
    }

    /// The time must last only for this many moves, after which more is added. 0 means the whole game.
    #[must_use]
    pub fn moves_to_go(self, moves: u32) -> Self {
        Self { moves_to_go: (moves > 0).then_some(moves.into()), ..self }
    }
}

/// When a search ends, and how many lines it gives. The first limit that is reached ends it.
///
/// The default has no limit, so only the callback of [`Engine::search_with`](crate::Engine::search_with) can end it.
///
/// ```
/// use std::time::Duration;
/// use tessera::{Clock, Limits};
///
/// let repeatable = Limits::nodes(100_000);
/// let three_best = Limits::depth(20).or_move_time(Duration::from_secs(2)).lines(3);
/// let blitz = Limits::clock(Clock::new(Duration::from_secs(180), Duration::from_secs(2)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Limits {
    pub(crate) clock: Option<Clock>,
    pub(crate) move_time: Option<Duration>,
    /// Time lost outside the engine on each move.
    pub(crate) overhead: Duration,
    /// For tuning: each node counts as a microsecond, so that other load does not disturb a game.
    pub(crate) node_clock: bool,
    pub(crate) depth: Option<u64>,
    pub(crate) nodes: Option<u64>,
    /// End on a proven mate in at most this many moves.
    pub(crate) mate: Option<u64>,
    /// The lines wanted besides the best.
    pub(crate) extra_lines: usize,
}

impl Limits {
    /// Search this many plies deep, and at least one.
    pub fn depth(plies: u32) -> Self {
        Self::default().or_depth(plies)
    }

    /// Search about this many positions. The result does not depend on the machine's speed.
    pub fn nodes(nodes: u64) -> Self {
        Self::default().or_nodes(nodes)
    }

    /// Search for this long.
    pub fn move_time(time: Duration) -> Self {
        Self::default().or_move_time(time)
    }

    /// Spend as much of the clock as the move deserves.
    pub fn clock(clock: Clock) -> Self {
        Self { clock: Some(clock), ..Self::default() }
    }

    /// End at this depth too.
    pub fn or_depth(self, plies: u32) -> Self {
        Self { depth: Some(plies.max(1).into()), ..self }
    }

    /// End after this many positions too.
    pub fn or_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes.max(1)), ..self }
    }

    /// End after this time too.
    pub fn or_move_time(self, time: Duration) -> Self {
        Self { move_time: Some(time), ..self }
    }

    /// Give a line for each of this many best moves (MultiPV), and at least one.
    pub fn lines(self, count: usize) -> Self {
        Self { extra_lines: count.saturating_sub(1), ..self }
    }

    pub(crate) fn line_count(&self) -> usize {
        self.extra_lines + 1
    }

    pub(crate) fn is_timed(&self) -> bool {
        self.clock.is_some() || self.move_time.is_some()
    }
}
