//! How hard a position is searched, and what follows from that for the table and the sharing of work.

use std::fmt;
use std::time::Duration;

use crate::engine::Limits;

/// Rough rates. They size things and change no limit.
const NODES_PER_MILLISECOND: u64 = 1000;
const NODES_AT_DEPTH_ZERO: u64 = 32;
const TABLE_BYTES_PER_NODE: u64 = 16;

const DEFAULT_NODES: u64 = 200_000;
const MAX_HASH_MEBIBYTES: u64 = 64;
/// Enough searching to make clearing the engine's memory beforehand a small cost.
const NODES_PER_RUN: u64 = 20_000;
const MAX_RUN_LENGTH: u64 = 32;
/// However quick the review, a further search of less than this shows nothing.
const LEAST_NODES: u64 = 2000;

/// At least one limit is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Effort {
    nodes: Option<u64>,
    depth: Option<u64>,
    move_time: Option<Duration>,
    /// How many of the best moves to search.
    pub lines: usize,
}

impl Effort {
    pub const DEFAULT: Self = Self { nodes: Some(DEFAULT_NODES), depth: None, move_time: None, lines: 1 };

    pub fn new(limits: &Limits) -> Self {
        let Limits { nodes, depth, move_time, .. } = *limits;
        let nodes = nodes.or((depth.is_none() && move_time.is_none()).then_some(DEFAULT_NODES));
        Self { nodes, depth, move_time, lines: limits.line_count() }
    }

    pub fn limits(self) -> Limits {
        let Self { nodes, depth, move_time, lines } = self;
        Limits { nodes, depth, move_time, ..Limits::default() }.lines(lines)
    }

    /// A table large enough for one search and no larger, since it is cleared so often.
    pub fn hash_mebibytes(self) -> usize {
        let bytes = self.likely_nodes().saturating_mul(TABLE_BYTES_PER_NODE);
        bytes.div_ceil(1 << 20).clamp(1, MAX_HASH_MEBIBYTES) as usize
    }

    /// How many positions of a game one engine searches after each clearing. This depends on the limits
    /// alone, which is why the number of jobs cannot change a result.
    pub fn run_length(self) -> usize {
        (NODES_PER_RUN / self.likely_nodes().max(1)).clamp(1, MAX_RUN_LENGTH) as usize
    }

    /// For one line, at about `factor` times the cost. Each ply is taken to double that.
    pub fn times(self, factor: f64) -> Self {
        let scaled = Self {
            nodes: self.nodes.map(|nodes| (nodes as f64 * factor) as u64),
            depth: self.depth.map(|depth| depth.saturating_add_signed(factor.log2().round() as i64)),
            move_time: self
                .move_time
                .map(|time| Duration::from_micros((time.as_micros() as f64 * factor) as u64)),
            lines: 1,
        };
        scaled.at_least(LEAST_NODES)
    }

    /// A limit of so many nodes, if this one is less.
    pub fn at_least(self, nodes: u64) -> Self {
        if self.likely_nodes() >= nodes {
            self
        } else {
            Self { nodes: Some(nodes), lines: self.lines, ..Self::DEFAULT }
        }
    }

    pub fn with_lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    pub fn likely_nodes(self) -> u64 {
        let by_depth = self.depth.map(|depth| NODES_AT_DEPTH_ZERO << depth.min(32));
        let by_time =
            self.move_time.map(|time| (time.as_millis() as u64).saturating_mul(NODES_PER_MILLISECOND));
        [self.nodes, by_depth, by_time].into_iter().flatten().min().unwrap_or(u64::MAX)
    }
}

/// As in `200,000 nodes or depth 12`.
impl fmt::Display for Effort {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let limits = [
            self.nodes.map(|nodes| format!("{} nodes", grouped(nodes))),
            self.depth.map(|depth| format!("depth {depth}")),
            self.move_time.map(|time| format!("{} ms", time.as_micros() as f64 / 1000.0)),
        ];
        out.write_str(&limits.into_iter().flatten().collect::<Vec<_>>().join(" or "))
    }
}

fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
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
            let effort = Effort { nodes, depth, ..Effort::DEFAULT };
            assert_eq!((effort.hash_mebibytes(), effort.run_length()), (mebibytes, run_length));
        }
    }

    #[test]
    fn further_searches_scale_with_each_limit_down_to_a_floor() {
        for (limits, quarter) in [
            (Limits::default(), "50,000 nodes"),
            (Limits::depth(14), "depth 12"),
            (Limits::move_time(Duration::from_millis(50)), "12.5 ms"),
            (Limits::depth(1), "2,000 nodes"),
        ] {
            assert_eq!(Effort::new(&limits).times(0.25).to_string(), quarter);
        }
    }
}
