//! Singular extensions. If no other move comes near the TT move's score, the node hangs on that one move,
//! and it is searched more deeply. The test is itself a search without that move, so it is made at half
//! the depth, and only where the TT's result is deep enough to trust.

use super::node::{Node, Query};
use super::state::Tree;
use crate::chess::Move;
use crate::engine::score::{self, Value};
use crate::engine::search::outcome::Bound;
use crate::engine::search::params;

pub(super) enum Singularity {
    /// Plies to add to the TT move. A negative extension says that other moves are as good.
    Extend(i32),
    /// Multi-cut: another move fails high too, so the node almost surely will. The shallow search is trusted
    /// for half of its lead.
    MultiCut(Value),
}

impl Tree<'_> {
    #[inline(always)]
    pub(super) fn test_singularity(&mut self, node: &Node, tt_move: Move) -> Singularity {
        let least_depth =
            params::singular_depth() + params::singular_depth_tt_pv() * i32::from(node.tt.tt_pv);
        if !self.stack.may_extend() {
            return Singularity::Extend(0);
        } else if node.depth < least_depth {
            return Singularity::Extend(looks_singular(node).into());
        }
        let is_worth_testing = |&(score, bound): &(Value, Bound)| {
            node.tt.depth >= node.depth - 3 && bound != Bound::Upper && !score::is_decisive(score)
        };
        let Some((tt_score, _)) = node.tt.result.filter(is_worth_testing) else {
            return Singularity::Extend(0);
        };

        let left_the_pv = node.tt.tt_pv && !node.is_pv;
        let singular_beta =
            tt_score - node.depth * params::singular_per_depth() * (1 + i32::from(left_the_pv)) / 16;
        let query = Query {
            excluded: Some(tt_move),
            ..Query::null_window(singular_beta, (node.depth - 1) / 2, node.cut_node)
        };
        let singular_score = self.search::<false>(node.position, query);

        if singular_score < singular_beta {
            // Double and triple extensions are for a move that stands far above the rest.
            // The PV is searched deeply anyway, so it needs more. A position that is hard to judge needs less.
            let lead = singular_beta - singular_score - params::pv_extension_margin() * i32::from(node.is_pv)
                + params::extension_per_correction() * node.correction.abs() / 16;
            let clears = |margin: Value| i32::from(lead > margin);
            let third = if tt_move.is_noisy() { 0 } else { clears(params::triple_extension_margin()) };
            Singularity::Extend(1 + clears(params::double_extension_margin()) + third)
        } else if singular_score >= node.beta && !node.is_pv && !score::is_decisive(singular_score) {
            Singularity::MultiCut(if score::is_decisive(node.beta) {
                singular_score
            } else {
                singular_score.midpoint(node.beta)
            })
        } else if tt_score >= node.beta {
            Singularity::Extend(-params::negative_extension())
        } else {
            Singularity::Extend(if node.cut_node { -params::cut_negative_extension() } else { 0 })
        }
    }
}

/// Where the test would cost too much: a move that has failed high from a poor position is likely the only one.
#[inline(always)]
fn looks_singular(node: &Node) -> bool {
    node.cut_node
        && !score::is_decisive(node.alpha)
        && node.tt.is_lower_bound()
        && node.static_eval.is_some_and(|eval| eval <= node.alpha - params::shallow_singular_margin())
}
