//! Late move reductions (LMR), and the other ways in which a search gets less depth.
//!
//! Good ordering puts the best move early, so later moves are searched less deeply. The catch is that a
//! late move can be best. One that beats alpha all the same is searched again at full depth.

use super::node::{Candidate, Node, Preview};
use crate::chess::{Move, Position};
use crate::engine::score::Value;
use crate::engine::search::outcome::Bound;
use crate::engine::search::params;

/// Reductions add up in fractions of a ply.
pub(super) const PLY: i32 = 1024;
/// The shortfall of a move's static eval at which it adds nothing.
const NEUTRAL_SHORTFALL: Value = 28;
/// Beyond this, what is left to find is a combination, which the eval says nothing of.
const MAX_SHORTFALL: Value = 250;
/// Each ply from the first of these depths to the second takes a little from the reduction. Without the second, a
/// long search would reduce nothing near the root.
const DEEP_NODES: (i32, i32) = (6, 14);
/// A TT move from a search that was shallower by more than this is hardly better than none.
const MAX_TT_MOVE_LAG: i32 = 4;

/// Binary logarithms in 32nds, from integers alone so that every platform agrees.
static LOGARITHMS: [i32; 64] = {
    let mut table = [0; 64];
    let mut number = 1;
    while number < table.len() {
        table[number] = 2 * (number as u128).pow(16).ilog2() as i32;
        number += 1;
    }
    table
};

/// The part that grows with the depth and with the place in the order.
#[inline(always)]
pub(super) fn base_reduction(depth: i32, move_number: i32) -> i32 {
    let logarithm = |number: i32| LOGARITHMS[(number as usize).min(63)];
    params::lmr_base() + params::lmr_scale() * logarithm(depth) * logarithm(move_number) / 1024
}

/// How much less deeply to try a move that is not the first. Negative values extend it.
#[inline(always)]
pub(super) fn reduction(node: &Node, candidate: &Candidate, gives_check: bool, child_cutoffs: u32) -> i32 {
    base_reduction(node.depth, candidate.number)
        + for_node(node)
        + if candidate.mv.is_noisy() { for_noisy(candidate) } else { for_quiet(node, candidate) }
        // The earlier moves were refuted easily, so this one probably will be too.
        + when(child_cutoffs > 2, params::lmr_many_cutoffs())
        + when(child_cutoffs == 2, params::lmr_two_cutoffs())
        // A check leaves few replies, so it is cheap to follow, and may start a combination.
        - when(gives_check, params::lmr_check())
}

/// What the position after the move adds.
#[inline(always)]
pub(super) fn for_preview(node: &Node, child: &Preview) -> i32 {
    let shortfall = match child.static_eval {
        _ if node.seeks_mate() => 0,
        Some(eval) => node.alpha + eval,
        // A check has no eval, so the node's must do.
        None => node.static_eval.map_or(0, |eval| (node.alpha - eval) / 2),
    };
    // Another ply is less likely to save a move that leaves the eval far below alpha.
    params::lmr_per_childs_shortfall() * (shortfall.clamp(0, MAX_SHORTFALL) - NEUTRAL_SHORTFALL)
        // A capture has refuted it before.
        + when(child.tt.best_move.is_some_and(Move::is_noisy), params::lmr_noisy_answer())
        // No refutation is known.
        - when(child.tt.best_move.is_none(), params::lmr_no_answer())
        // An earlier search looked for one in vain.
        - when(matches!(child.tt.result, Some((_, Bound::Upper))), params::lmr_child_failed_low())
}

/// The plies to take from a first move, which has no re-search to fall back on. So it is one at most, and only
/// for a guess that LMR would have reduced very much, or where the eval is so far ahead that the cutoff is safe.
#[inline(always)]
pub(super) fn first_move_reduction(
    node: &Node,
    candidate: &Candidate,
    child: &Position,
    child_cutoffs: u32,
) -> i32 {
    if node.depth < 3 {
        return 0;
    }
    // Where the opponent seeks a mate, no lead is safe.
    let is_far_ahead = node.static_eval.is_some_and(|eval| eval >= node.beta + params::lmr_first_move_lead())
        && node.beta > -params::mating_attack_alpha();
    let is_poor_guess = node.tt.best_move.is_none()
        && reduction(node, candidate, child.in_check(), child_cutoffs) > params::lmr_first_move();
    i32::from(is_far_ahead || is_poor_guess)
}

/// A little noise for helper threads, in ply/1024, so that they do not all search the same tree.
#[inline(always)]
pub(super) fn jitter(thread: usize, nodes: u64) -> i32 {
    when(thread > 0, ((nodes + 37 * thread as u64) % 256) as i32 - 128)
}

#[inline(always)]
fn for_node(node: &Node) -> i32 {
    let tt = &node.tt;
    // A cut node whose first moves have failed is rarely saved by a late one.
    when(node.cut_node, params::lmr_cut_node())
        // The less so if no move has ever cut off here.
        + when(node.cut_node && tt.best_move.is_none(), params::lmr_cut_node_without_tt_move())
        // At an all node every move is expected to fail. The deeper it is, the more a wrong guess costs.
        + when(!node.is_pv && !node.cut_node, params::lmr_all_node() / (node.depth + 2))
        // A side whose eval is falling has fewer good moves.
        + when(!node.improving, params::lmr_not_improving())
        // A move that is overlooked near the root costs most.
        - params::lmr_per_deep_ply() * (node.depth.clamp(DEEP_NODES.0, DEEP_NODES.1) - DEEP_NODES.0)
        // An error at the root changes the move that is played, and one on the PV its score.
        - when(node.is_root, params::lmr_root())
        - when(node.is_pv, params::lmr_pv())
        // A node that has been on the PV may return to it.
        - when(tt.tt_pv, params::lmr_tt_pv())
        // The more likely so if that search was deep, or beat the present alpha.
        - when(tt.tt_pv && tt.depth >= node.depth, params::lmr_deep_tt_pv())
        - when(tt.tt_pv && tt.result.is_some_and(|(score, _)| score > node.alpha), params::lmr_good_tt_pv())
        // A singular search is at half depth already, and a rival that it misses earns a needless extension.
        - when(node.excluded.is_some(), params::lmr_singular_search())
        // A large correction marks a position that is hard to judge.
        - node.correction.abs() * params::lmr_per_correction()
        // One in the mover's favour hints at a good move that the eval does not see.
        - node.correction * params::lmr_per_signed_correction()
}

#[inline(always)]
fn for_noisy(candidate: &Candidate) -> i32 {
    // Captures and promotions change the position most.
    -params::lmr_noisy()
        // This capture has done well elsewhere.
        - candidate.history * params::lmr_per_noisy_history() / 1024
}

#[inline(always)]
fn for_quiet(node: &Node, candidate: &Candidate) -> i32 {
    let shortfall = node.tt_adjusted_eval.map_or(0, |eval| (node.alpha - eval).clamp(-60, 120));
    let is_losing = !node.seeks_mate() && !node.threats.see(node.position, candidate.mv, 0);
    // A quiet move seldom closes a gap to alpha.
    shortfall * params::lmr_per_shortfall()
        // Where a capture was best, the position is about tactics.
        + when(node.tt.best_move.is_some_and(Move::is_noisy), params::lmr_noisy_tt_move())
        // The piece can be won on its new square.
        + when(is_losing, params::lmr_losing_quiet())
        // It answers a threat, or ignores one.
        - candidate.promise
        // It has refuted a sibling of this node.
        - when(candidate.is_killer, params::lmr_killer())
        // It has done well elsewhere, and after the same earlier moves.
        - candidate.history * params::lmr_per_history() / 1024
}

#[inline(always)]
fn when(condition: bool, amount: i32) -> i32 {
    i32::from(condition) * amount
}

impl Node<'_> {
    /// Hindsight, given the plies that LMR took from the move that led here. A reduced move that raised its side's
    /// static eval gets a ply back, and one that lowered it loses another.
    #[inline(always)]
    pub fn apply_hindsight(&mut self, reduction: i32) {
        let Some(worsening) = self.opponent_worsening else { return };
        self.depth += i32::from(reduction >= 3 && worsening < 0);
        self.depth -= i32::from(
            !self.is_pv && reduction >= 1 && self.depth >= 2 && worsening > params::hindsight_margin(),
        );
    }

    /// Internal iterative reduction (IIR). Without a good TT move the order is poor and a deep search is dear,
    /// so the node loses a ply. If it matters it will be met again, with the move that this search stores.
    #[inline(always)]
    pub fn internal_iterative_reduction(&mut self) {
        let is_unguided = self.tt.best_move.is_none() || self.tt.depth + MAX_TT_MOVE_LAG < self.depth;
        self.depth -=
            i32::from(self.depth >= params::iir_depth() && is_unguided && (self.is_pv || self.cut_node));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::search::tree::node::Query;
    use crate::engine::search::tt::Entry;

    #[test]
    fn reductions_grow_with_depth_and_lateness_and_shrink_with_promise() {
        assert!(
            base_reduction(4, 4) < base_reduction(4, 30) && base_reduction(4, 30) < base_reduction(200, 30)
        );
        let position = Position::start();
        let node = Node::new(&position, Query::null_window(0, 8, false), false, Entry::default());
        let plain = Candidate {
            mv: position.generate_moves()[0],
            number: 9,
            history: 0,
            promise: 0,
            is_killer: false,
            is_good_noisy: false,
        };
        let usual = reduction(&node, &plain, false, 0);
        assert!(reduction(&node, &plain, true, 0) < usual);
        assert!(reduction(&node, &Candidate { history: 9000, ..plain }, false, 0) < usual);
        assert!(reduction(&node, &Candidate { promise: 500, ..plain }, false, 0) < usual);
        assert!(reduction(&Node { cut_node: true, ..node }, &plain, false, 0) > usual);

        let first = |lead| {
            first_move_reduction(
                &Node { static_eval: Some(lead), ..node },
                &Candidate { number: 1, ..plain },
                &position,
                0,
            )
        };
        assert_eq!([first(0), first(500)], [0, 1]);
    }

    #[test]
    fn deep_nodes_are_reduced_less_up_to_a_limit() {
        let position = Position::start();
        let at = |depth| {
            for_node(&Node::new(&position, Query::null_window(0, depth, true), false, Entry::default()))
        };
        assert!(at(2) == at(6) && at(6) > at(10) && at(10) > at(14) && at(14) == at(60));
    }

    #[test]
    fn a_deep_node_loses_a_ply_unless_its_tt_move_is_from_a_similar_depth() {
        let position = Position::start();
        let adjusted = |best_move, depth| {
            let tt = Entry { best_move, depth, ..Entry::default() };
            let mut node = Node::new(&position, Query::null_window(0, 12, true), false, tt);
            node.internal_iterative_reduction();
            node.depth
        };
        let tt_move = Some(position.generate_moves()[0]);
        assert_eq!([adjusted(None, 10), adjusted(tt_move, 2), adjusted(tt_move, 10)], [11, 11, 12]);
    }

    #[test]
    fn a_move_that_falls_short_or_has_an_answer_is_reduced_more_unless_a_mate_is_sought() {
        let position = Position::start();
        let after = |beta, childs_eval, best_move| {
            let node = Node::new(&position, Query::null_window(beta, 8, false), false, Entry::default());
            let tt = Entry { best_move, ..Entry::default() };
            for_preview(&node, &Preview { tt, static_eval: Some(childs_eval) })
        };
        assert!(after(0, 150, None) > after(0, 0, None));
        assert!(after(0, 0, Some(position.generate_moves()[0])) > after(0, 0, None));
        assert_eq!(after(5000, -900, None), after(0, 0, None));
    }
}
