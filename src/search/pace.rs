//! When to stop: the hard limits while searching, and the soft one between iterations.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::state::Search;
use super::{Line, Progress};
use crate::chess::Move;
use crate::score::{self, Score};

/// Well under a millisecond.
const NODES_PER_POLL: u64 = 256;
/// The first iteration may overrun its limits by this much, so that even a rushed move is a sensible one.
const GRACE_NODES: u64 = 2048;
const LONG_SEARCH: Duration = Duration::from_secs(3);
const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);
/// Shallower iterations are too noisy to judge by.
const STEADY_DEPTH: u32 = 5;

/// How settled the search is.
#[derive(Default)]
pub(super) struct Confidence {
    best: Option<Move>,
    /// Iterations since the best move last changed.
    steady_for: u32,
    /// A running mean of the scores.
    usual_score: Option<Score>,
}

impl Confidence {
    /// Takes in an iteration, and returns the share of the usual time that the move deserves.
    fn update(&mut self, best: Move, score: Score, share_of_nodes: f64) -> f64 {
        self.steady_for = if self.best.replace(best) == Some(best) { self.steady_for + 1 } else { 0 };
        let usual = self.usual_score.unwrap_or(score);
        self.usual_score = Some((2 * usual + score) / 3);
        let by_effort = 2.1 - 1.55 * share_of_nodes;
        let by_steadiness = 1.3 - 0.06 * f64::from(self.steady_for.min(7));
        let by_trend = (1.0 + f64::from(usual - score) / 110.0).clamp(0.85, 1.5);
        by_effort * by_steadiness * by_trend
    }
}

impl Search<'_> {
    #[inline(always)]
    pub fn must_abort(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.aborted
    }

    #[cold]
    pub fn poll(&mut self) {
        self.publish_nodes();
        self.next_poll = self.nodes + NODES_PER_POLL;
        let task = self.task;
        if self.thread > 0 {
            self.aborted |= task.control.is_stopped() || task.finished.load(Ordering::Relaxed);
            return;
        }
        let nodes_left = task.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(task.nodes()));
        self.next_poll = self.nodes + nodes_left.clamp(1, NODES_PER_POLL);
        // After a long ponder one iteration outlasts any soft limit, so that limit cannot wait for its end.
        let has_pondered_enough = task.control.has_pondered() && task.control.has_used(self.deserved_time);
        let is_over = nodes_left == 0
            || task.control.is_stopped()
            || task.control.has_used(self.budget.hard)
            || has_pondered_enough;
        self.aborted |= is_over && (self.root_depth > 1 || self.nodes > GRACE_NODES);

        let elapsed = task.control.elapsed();
        if elapsed >= LONG_SEARCH && elapsed - self.last_heartbeat >= HEARTBEAT_INTERVAL {
            self.last_heartbeat = elapsed;
            (self.report)(Progress::Heartbeat(task.statistics(self.table)));
        }
    }

    pub fn publish_nodes(&self) {
        self.task.counters[self.thread].nodes.store(self.nodes, Ordering::Relaxed);
    }

    pub fn announce_move(&mut self, current: Move, number: usize) {
        if self.last_heartbeat >= LONG_SEARCH {
            (self.report)(Progress::CurrentMove { depth: self.root_depth as u32, current, number });
        }
    }

    /// Whether to stop now that an iteration has ended with `best`.
    pub fn has_thought_enough(&mut self, confidence: &mut Confidence, best: &Line) -> bool {
        let share_of_nodes = self.root_moves[0].nodes as f64 / self.nodes.max(1) as f64;
        let deserved = confidence.update(best.moves[0], best.score, share_of_nodes);
        let is_forced = self.root_moves.len() == 1;
        let is_sure_of_mate =
            score::plies_to_mate(best.score).is_some_and(|plies| best.depth as usize > 2 * plies + 8);
        let share = match best.depth {
            ..STEADY_DEPTH => 1.0,
            _ if is_forced || is_sure_of_mate => 0.0,
            _ if best.score >= score::WIN => deserved.min(1.0),
            _ => deserved,
        };
        self.deserved_time = self.budget.soft.map(|soft| soft.mul_f64(share));
        let control = &self.task.control;
        control.is_stopped() || control.has_used(self.budget.hard) || control.has_used(self.deserved_time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubt_earns_time() {
        let [one, other] = [77, 78].map(|bits| Move::from_bits(bits).unwrap());
        let after_steady_start = |best, score, share_of_nodes| {
            let mut confidence = Confidence::default();
            (0..8).for_each(|_| _ = confidence.update(one, 0, 0.9));
            confidence.update(best, score, share_of_nodes)
        };
        let calm = after_steady_start(one, 0, 0.9);
        assert!(calm < 1.0);
        assert!(after_steady_start(other, 0, 0.9) > calm);
        assert!(after_steady_start(one, -50, 0.9) > calm);
        assert!(after_steady_start(one, 0, 0.3) > calm);
    }
}
