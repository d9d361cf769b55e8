//! Aspiration windows. A line's score seldom moves far between iterations, and a narrow window around the
//! expected one cuts off more. The catch is that a score outside it is only a bound, so the window is
//! widened and the search repeated.

use super::outcome::Bound;
use super::params;
use super::tree::Query;
use crate::engine::score::{self, INFINITE, Value};

/// Shallower scores swing too much for a narrow window.
const LEAST_DEPTH: i32 = 4;
const MAX_FAIL_HIGH_REDUCTION: i32 = 4;
/// Helper threads take this many widths in turn, so that they search different trees.
const WIDTHS: usize = 8;

pub(super) struct Aspiration {
    alpha: Value,
    beta: Value,
    margin: Value,
    depth: i32,
    fail_highs: i32,
}

impl Aspiration {
    pub fn new(expected: Option<Value>, depth: i32, thread: usize) -> Self {
        let Some(expected) = expected.filter(|_| depth >= LEAST_DEPTH) else {
            return Self { alpha: -INFINITE, beta: INFINITE, margin: INFINITE, depth, fail_highs: 0 };
        };
        let margin = params::aspiration_window()
            + (thread % WIDTHS) as Value
            + expected * expected / params::aspiration_score_divisor();
        Self { alpha: expected - margin, beta: expected + margin, margin, depth, fail_highs: 0 }
    }

    pub fn query(&self) -> Query {
        Query::open_window(self.alpha.max(-INFINITE), self.beta.min(INFINITE), self.depth - self.fail_highs)
    }

    /// Says what kind of score the search for `query` has given, and widens it unless that is exact.
    pub fn take(&mut self, score: Value) -> Bound {
        let Query { alpha, beta, .. } = self.query();
        let bound = if score <= alpha {
            (self.alpha, self.beta, self.fail_highs) = (score - self.margin, alpha.midpoint(beta), 0);
            Bound::Upper
        } else if score >= beta {
            (self.alpha, self.beta) = (alpha.max(beta - self.margin), score + self.margin);
            // A move that fails high is likely to stay best, so less depth will do to score it.
            self.fail_highs = if score::is_decisive(score) {
                0
            } else {
                (self.fail_highs + 1).min(MAX_FAIL_HIGH_REDUCTION)
            };
            Bound::Lower
        } else {
            Bound::Exact
        };
        self.margin = (self.margin + self.margin / 2).min(INFINITE);
        bound
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_soon_holds_any_score() {
        for (expected, score) in
            [(0, 5), (0, -900), (300, score::mate_in(1)), (score::mate_in(9), score::mated_in(2))]
        {
            let mut aspiration = Aspiration::new(Some(expected), 10, 0);
            // The worst case: each search fails by as little as it can.
            let is_found = (0..25).any(|_| {
                let Query { alpha, beta, .. } = aspiration.query();
                aspiration.take(score.clamp(alpha, beta)) == Bound::Exact
            });
            assert!(is_found, "{expected} {score}");
        }
    }
}
