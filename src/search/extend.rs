//! Singular extensions: searching the table move deeper when no other comes near it.

use super::node::{Node, Query};
use super::state::Search;
use super::{Bound, params};
use crate::chess::Move;
use crate::score::{self, Score};

const LEAST_DEPTH: i32 = 5;
const SHALLOW_SHORTFALL: Score = 30;

pub(super) enum Singularity {
    /// Plies to add to the table move; negative if others are as good.
    Extend(i32),
    /// Another move fails high too, so the node will.
    MultiCut(Score),
}

impl Search<'_> {
    /// Extensions upon extensions could go on for ever.
    #[inline(always)]
    pub fn may_extend(&self) -> bool {
        self.ply < 2 * self.root_depth as usize
    }

    #[inline(always)]
    pub fn test_singularity(&mut self, node: &Node, table_move: Move) -> Singularity {
        if !self.may_extend() {
            return Singularity::Extend(0);
        } else if node.depth < LEAST_DEPTH {
            return Singularity::Extend(looks_singular(node).into());
        }
        let is_worth_testing = |&(score, bound): &(Score, Bound)| {
            node.recalled.depth >= node.depth - 3 && bound != Bound::Upper && !score::is_decisive(score)
        };
        let Some((stored, _)) = node.recalled.result.filter(is_worth_testing) else {
            return Singularity::Extend(0);
        };

        let left_the_pv = node.recalled.was_on_pv && !node.is_pv;
        let bar = stored - node.depth * params::singular_per_depth() * (1 + i32::from(left_the_pv)) / 16;
        let query = Query {
            excluded: Some(table_move),
            ..Query::reaches(bar, (node.depth - 1) / 2, node.expects_cutoff)
        };
        let runner_up = self.search::<false>(node.position, query);

        if runner_up < bar {
            let clears = |margin: Score| i32::from(!node.is_pv && runner_up < bar - margin);
            let third = if table_move.is_noisy() { 0 } else { clears(params::triple_extension_margin()) };
            Singularity::Extend(1 + clears(params::double_extension_margin()) + third)
        } else if runner_up >= node.beta && !node.is_pv && !score::is_decisive(runner_up) {
            Singularity::MultiCut(runner_up)
        } else {
            Singularity::Extend(if stored >= node.beta || node.expects_cutoff { -2 } else { 0 })
        }
    }
}

/// Where a test would cost too much: a move that has failed high from a poor position is likely the only one.
#[inline(always)]
fn looks_singular(node: &Node) -> bool {
    node.expects_cutoff
        && !score::is_decisive(node.alpha)
        && matches!(node.recalled.result, Some((_, Bound::Lower)))
        && node.evaluation.is_some_and(|evaluation| evaluation <= node.alpha - SHALLOW_SHORTFALL)
}
