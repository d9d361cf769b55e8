//! How hard each position is searched, and what follows from that for the table and the sharing of work.

use std::time::Duration;

use crate::engine::limits::Limits;

/// Rough rates. They size things and change no limit.
const NODES_PER_MILLISECOND: u64 = 1000;
const NODES_AT_DEPTH_ZERO: u64 = 32;
const TABLE_BYTES_PER_NODE: u64 = 16;

const MAX_DEFAULT_HASH_MEBIBYTES: u64 = 64;
/// Enough searching to make clearing the engine's memory beforehand a small cost.
const NODES_PER_RUN: u64 = 20_000;
const MAX_RUN_LENGTH: u64 = 32;

/// A puzzle's search gets this many times the nodes or time, or this many more plies.
const CONFIRMING_FACTOR: u32 = 4;
const CONFIRMING_PLIES: u64 = 4;
/// However quick the review, less than this confirms nothing.
const MIN_CONFIRMING_NODES: u64 = 100_000;
const MIN_CONFIRMING_DEPTH: u64 = 12;
const MIN_CONFIRMING_TIME: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    pub limits: Limits,
    /// How many of the best moves to search.
    pub lines: usize,
}

impl Effort {
    /// A table large enough for one search and no larger, since it is cleared so often.
    pub fn default_hash_mebibytes(&self) -> usize {
        let bytes = self.likely_nodes().saturating_mul(TABLE_BYTES_PER_NODE);
        bytes.div_ceil(1 << 20).clamp(1, MAX_DEFAULT_HASH_MEBIBYTES) as usize
    }

    /// How many positions of a game one engine searches after each clearing. This depends on the limits
    /// alone, which is why the number of jobs cannot change a result.
    pub(super) fn run_length(&self) -> usize {
        (NODES_PER_RUN / self.likely_nodes().max(1)).clamp(1, MAX_RUN_LENGTH) as usize
    }

    /// A deeper search of the two best moves, which shows whether one stands alone.
    pub(super) fn confirming(&self) -> Self {
        let Limits { nodes, depth, move_time, .. } = self.limits;
        let limits = Limits {
            nodes: nodes
                .map(|nodes| nodes.saturating_mul(CONFIRMING_FACTOR.into()).max(MIN_CONFIRMING_NODES)),
            depth: depth.map(|depth| (depth + CONFIRMING_PLIES).max(MIN_CONFIRMING_DEPTH)),
            move_time: move_time.map(|time| (time * CONFIRMING_FACTOR).max(MIN_CONFIRMING_TIME)),
            ..self.limits
        };
        Self { limits, lines: 2 }
    }

    fn likely_nodes(&self) -> u64 {
        let Limits { nodes, depth, move_time, .. } = self.limits;
        let by_depth = depth.map(|depth| NODES_AT_DEPTH_ZERO << depth.min(32));
        let by_time = move_time.map(|time| (time.as_millis() as u64).saturating_mul(NODES_PER_MILLISECOND));
        [nodes, by_depth, by_time].into_iter().flatten().min().unwrap_or(u64::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_sizes_the_table_and_the_runs() {
        for (nodes, depth, mebibytes, run_length) in [
            (Some(200_000), None, 4, 1),
            (Some(200_000), Some(1), 1, 32),
            (Some(5000), Some(200), 1, 4),
            (Some(u64::MAX), None, 64, 1),
        ] {
            let effort = Effort { limits: Limits { nodes, depth, ..Limits::default() }, lines: 1 };
            assert_eq!((effort.default_hash_mebibytes(), effort.run_length()), (mebibytes, run_length));
        }
    }
}
