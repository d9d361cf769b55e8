//! The time manager: it decides how long this move deserves.
//!
//! `Budget` gives a soft limit, after which no iteration is begun, and a hard limit, which aborts one. After
//! each iteration the soft limit is scaled by how unsettled the search is. The catch is that a search can
//! look settled and be wrong, so even a calm one gets a good part of its time.

use std::time::Duration;

use super::outcome::{Line, Outcome};
use super::params;
use super::task::Task;
use crate::chess::{Color, Move};
use crate::engine::limits::Budget;
use crate::engine::score::{self, Value};

/// Shallower iterations are too noisy to judge by.
const STABLE_DEPTH: u32 = 5;
/// A search with this share of its nodes on the best move, and this many iterations since that changed, gets
/// its soft limit as it stands. Tuning a slope around them then moves time between searches, and adds none.
const USUAL_SHARE_OF_NODES: f64 = 0.71;
const USUAL_STABILITY: f64 = 3.75;

/// The score of the last search, and the side that it was for.
#[derive(Default)]
pub(super) struct LastScore(Option<(Color, Value)>);

impl LastScore {
    pub fn new(task: &Task, outcome: &Outcome) -> Self {
        Self(outcome.lines.first().map(|best| (task.game.position().side_to_move(), best.score)))
    }
}

/// What an iteration has shown of the root's doubts.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The best move's share of this thread's nodes.
    pub share_of_nodes: f64,
    /// How often the best move has changed so far, inside iterations too, as a mean over the threads.
    pub best_move_changes: f64,
}

pub(super) struct TimeManager {
    budget: Budget,
    scaled_soft_limit: Option<Duration>,
    is_forced: bool,
    stability: Stability,
}

impl TimeManager {
    pub fn new(task: &Task, last: &LastScore) -> Self {
        let us = task.game.position().side_to_move();
        let last_moves_score = last.0.map(|(side, score)| if side == us { score } else { -score });
        Self {
            budget: Budget::new(&task.limits, task.game.position().fullmove_number()),
            scaled_soft_limit: None,
            is_forced: task.root_moves.len() == 1,
            stability: Stability { last_moves_score, ..Stability::default() },
        }
    }

    /// Takes in an iteration that has ended with `best`.
    pub fn update(&mut self, best: &Line, effort: Effort) {
        let deserved = self.stability.update(best.moves[0], best.score, effort);
        let is_sure_of_mate =
            score::plies_to_mate(best.score).is_some_and(|plies| best.depth as usize > 2 * plies + 8);
        let scale = match best.depth {
            ..STABLE_DEPTH => 1.0,
            _ if self.is_forced || is_sure_of_mate => 0.0,
            _ if best.score >= score::WIN => deserved.min(1.0),
            _ => deserved,
        };
        self.scaled_soft_limit = self.budget.soft.map(|soft| soft.mul_f64(scale));
    }

    /// Whether to begin no further iteration.
    pub fn should_stop(&self, task: &Task) -> bool {
        self.is_past_hard_limit(task) || task.has_used(self.scaled_soft_limit)
    }

    pub fn is_past_hard_limit(&self, task: &Task) -> bool {
        task.has_used(self.budget.hard)
    }

    /// After a long ponder one iteration outlasts any soft limit, so there that limit cannot wait for its end.
    pub fn has_pondered_enough(&self, task: &Task) -> bool {
        task.control.has_pondered() && task.has_used(self.scaled_soft_limit)
    }
}

/// Best-move stability, and the trend of the score.
#[derive(Default)]
struct Stability {
    best: Option<Move>,
    /// Iterations since the best move last changed.
    stable_for: u32,
    /// A running mean of the scores.
    usual_score: Option<Value>,
    last_moves_score: Option<Value>,
    /// The count of changes at the last iteration, and a sum of them in which each iteration halves the old ones.
    changes_seen: f64,
    recent_changes: f64,
}

impl Stability {
    /// Takes in an iteration, and returns the factor for the soft limit.
    fn update(&mut self, best: Move, score: Value, effort: Effort) -> f64 {
        self.stable_for = if self.best.replace(best) == Some(best) { self.stable_for + 1 } else { 0 };
        self.recent_changes = self.recent_changes / 2.0 + effort.best_move_changes - self.changes_seen;
        self.changes_seen = effort.best_move_changes;
        let usual = self.usual_score.unwrap_or(score);
        self.usual_score = Some((2 * usual + score) / 3);

        // A best move that took most of the nodes had no serious rival: the others were refuted quickly.
        let by_nodes =
            1.0 + share(params::time_per_rival_nodes()) * (USUAL_SHARE_OF_NODES - effort.share_of_nodes);
        let by_stability = 1.0
            + share(params::time_per_stable_iteration())
                * (USUAL_STABILITY - f64::from(self.stable_for.min(7)))
            + share(params::time_per_change()) * self.recent_changes.min(4.0);
        // A falling score means that something has been overlooked, and there may still be time to mend it.
        let fall_since_last_move = self.last_moves_score.unwrap_or(score) - score;
        let by_trend = 1000
            + params::time_per_fall() * (usual - score)
            + params::time_per_fall_since_last_move() * fall_since_last_move;
        by_nodes * by_stability * share(by_trend.clamp(params::time_least_trend(), params::time_most_trend()))
    }
}

fn share(thousandths: i32) -> f64 {
    f64::from(thousandths) / 1000.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubt_earns_time() {
        let [one, other] = [77, 78].map(|bits| Move::from_bits(bits).unwrap());
        let settled = Effort { share_of_nodes: 0.9, best_move_changes: 0.0 };
        let after_stable_start = |best, score, effort, last_moves_score| {
            let mut stability = Stability { last_moves_score, ..Stability::default() };
            (0..8).for_each(|_| _ = stability.update(one, 0, settled));
            stability.update(best, score, effort)
        };
        let calm = after_stable_start(one, 0, settled, None);
        assert!(calm < 1.0);
        assert!(after_stable_start(other, 0, settled, None) > calm);
        assert!(after_stable_start(one, -50, settled, None) > calm);
        assert!(after_stable_start(one, 0, settled, Some(50)) > calm);
        assert!(after_stable_start(one, 0, Effort { share_of_nodes: 0.3, ..settled }, None) > calm);
        assert!(after_stable_start(one, 0, Effort { best_move_changes: 2.0, ..settled }, None) > calm);
    }
}
