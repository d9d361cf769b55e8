//! Node pruning: settling a node off the PV without searching its moves in full.

use super::lmr;
use super::node::{Node, Query};
use super::state::Tree;
use crate::chess::{Move, PieceKind, Position};
use crate::engine::score::{self, Value};
use crate::engine::search::ordering::MovePicker;
use crate::engine::search::outcome::Bound;
use crate::engine::search::params;

const NULL_MOVE_VERIFICATION_DEPTH: i32 = 14;
const PROBCUT_REDUCTION: i32 = 4;
/// Above this alpha the game is won, and what matters is a mate that the static eval cannot see.
const MAX_RAZORING_ALPHA: Value = 2000;

impl Tree<'_> {
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node) -> Option<Value> {
        let (static_eval, eval) = eval_for_pruning(node).zip(node.tt_adjusted_eval)?;
        if let Some(score) = self.razoring(node, eval) {
            return Some(score);
        }
        if let Some(score) = reverse_futility_pruning(node, eval) {
            return Some(score);
        }
        self.null_move_pruning(node, static_eval, eval)
    }

    /// Razoring. Far below alpha only a capture could help, so quiescence search decides. That misses a
    /// quiet move that wins, so the margin grows quickly with the depth.
    #[inline(always)]
    fn razoring(&mut self, node: &Node, eval: Value) -> Option<Value> {
        let margin = params::razor_base() + params::razor_per_depth() * node.depth * node.depth;
        // An earlier search has found just such a move, or a score that the eval does not show.
        let has_hidden_resource =
            node.tt.best_move.is_some_and(|mv| !mv.is_noisy()) || node.tt.is_lower_bound();
        (eval + margin < node.alpha && node.alpha < MAX_RAZORING_ALPHA && !has_hidden_resource)
            .then(|| self.quiescence::<false>(node.position, node.alpha, node.beta))
    }

    /// Null move pruning (NMP). If a shallow search still fails high after passing the turn, a real move
    /// almost surely would. That is false in zugzwang, so it needs a piece, and deep results are verified.
    #[inline(always)]
    fn null_move_pruning(&mut self, node: &Node, static_eval: Value, eval: Value) -> Option<Value> {
        let margin = params::null_move_base()
            - params::null_move_per_depth() * node.depth
            - params::null_move_improving() * i32::from(node.improving);
        let is_promising = node.cut_node && eval >= node.beta && static_eval >= node.beta + margin;
        let is_allowed = self.stack.frame(-1).played.is_some()
            && self.stack.ply() >= self.stack.null_move_min_ply
            && has_non_pawn_material(node.position);
        if !is_promising || !is_allowed || tt_move_wins_a_piece(node) {
            return None;
        }
        let depth = node.depth
            - (params::null_move_reduction() + params::null_move_reduction_per_depth() * node.depth)
                / lmr::PLY
            - ((eval - node.beta) / params::null_move_lead_per_ply()).min(3);
        let child = self.make_null_move(node.position);
        let score = -self.search::<false>(&child, Query::null_window(1 - node.beta, depth, false));
        self.unmake_move();
        if score < node.beta {
            return None;
        }
        if node.depth >= NULL_MOVE_VERIFICATION_DEPTH && self.stack.null_move_min_ply == 0 {
            self.stack.null_move_min_ply = self.stack.ply() + 1 + depth.max(0) as usize * 3 / 4;
            let verified = self.search::<false>(node.position, Query::null_window(node.beta, depth, false));
            self.stack.null_move_min_ply = 0;
            if verified < node.beta {
                return None;
            }
        }
        // A mate after a null move proves nothing.
        Some(if score::is_decisive(score) { node.beta } else { score })
    }

    /// ProbCut. A capture that beats beta by a margin in a shallow search almost surely beats beta in a
    /// deep one. A failed try is wasted, so only captures that SEE and quiescence search favour get one.
    #[inline(always)]
    pub(super) fn probcut(&mut self, node: &Node) -> Option<Value> {
        if let Some(score) = tt_probcut(node) {
            return Some(score);
        }
        let static_eval = eval_for_pruning(node)?;
        let probcut_beta =
            node.beta + params::probcut_margin() - params::probcut_improving() * i32::from(node.improving);
        if node.depth <= PROBCUT_REDUCTION || node.tt.result.is_some_and(|(score, _)| score < probcut_beta) {
            return None;
        }
        let context = self.picker_context(node);
        let mut picker = MovePicker::new(node.tt.best_move.filter(|mv| mv.is_noisy()), None);
        picker.only_noisy((probcut_beta - static_eval) * 2 / 3);
        while let Some(mv) = picker.next(&context, self.histories.moves) {
            self.prefetch_child(node.position, mv);
            let mut child = *node.position;
            self.make_move(node.position, &mut child, mv, None);
            let mut score = -self.quiescence::<false>(&child, -probcut_beta, 1 - probcut_beta);
            // The further quiescence search is above the margin, the less depth it takes to confirm that.
            let surplus = ((score - probcut_beta) / params::probcut_lead_per_ply()).clamp(0, 3);
            let depth = (node.depth - PROBCUT_REDUCTION - surplus).max(0);
            if score >= probcut_beta && depth > 0 {
                score = -self
                    .search::<false>(&child, Query::null_window(1 - probcut_beta, depth, !node.cut_node));
            }
            self.unmake_move();
            if score >= probcut_beta && !self.monitor.is_aborted() {
                self.store(&Node { depth: depth + 1, ..*node }, Some(mv), score, Bound::Lower);
                return Some(if score::is_decisive(score) {
                    score
                } else {
                    score - (probcut_beta - node.beta)
                });
            }
        }
        None
    }
}

/// The lead then rests on a capture, which a null move would throw away.
#[inline(always)]
fn tt_move_wins_a_piece(node: &Node) -> bool {
    let victim = node.tt.best_move.and_then(|mv| node.position.victim(mv));
    node.tt.is_lower_bound() && victim.is_some_and(|victim| victim != PieceKind::Pawn)
}

/// ProbCut without a search: the TT holds a result that is a little too shallow, but far above beta.
#[inline(always)]
fn tt_probcut(node: &Node) -> Option<Value> {
    let ((score, bound), probcut_beta) = (node.tt.result?, node.beta + params::tt_probcut_margin());
    let is_estimate = !score::is_decisive(score) && !score::is_decisive(node.beta);
    let is_deep_enough = node.tt.depth >= (node.depth - PROBCUT_REDUCTION).max(1);
    (score >= probcut_beta
        && bound != Bound::Upper
        && is_estimate
        && is_deep_enough
        && node.excluded.is_none())
    .then_some(probcut_beta)
}

/// None where a guess will not do: in check, near a proven result, or in a singular search.
#[inline(always)]
fn eval_for_pruning(node: &Node) -> Option<Value> {
    node.static_eval.filter(|_| node.excluded.is_none() && !score::is_decisive(node.beta))
}

/// Reverse futility pruning (RFP). Far above beta, the opponent is unlikely to catch up in the depth that
/// is left. It overlooks threats, so the margin grows with the depth and with the size of the correction.
#[inline(always)]
fn reverse_futility_pruning(node: &Node, eval: Value) -> Option<Value> {
    let margin = (params::rfp_per_depth() + params::rfp_growth() * node.depth) * node.depth
        - params::rfp_improving() * i32::from(node.improving)
        - params::rfp_cut_node() * i32::from(node.cut_node)
        - params::rfp_opponent_worsening() * i32::from(node.opponent_worsening > Some(0))
        + params::rfp_per_correction() * node.correction.abs() / 16;
    // A quiet TT move shows that an earlier search here had work to do.
    let is_simple = !node.tt.tt_pv && node.tt.best_move.is_none_or(Move::is_noisy);
    (is_simple && eval - margin.max(0) >= node.beta)
        .then(|| node.beta + (eval - node.beta) * params::rfp_blend() / 16)
}

/// With only pawns, zugzwang is too common for a null move or a static eval to be trusted.
#[inline(always)]
pub(super) fn has_non_pawn_material(position: &Position) -> bool {
    let board = position.board();
    (board.color(position.side_to_move()) & !board.kind(PieceKind::Pawn)).several()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::search::tt::Entry;

    #[test]
    fn rfp_needs_a_larger_lead_at_greater_depth_and_no_quiet_tt_move() {
        let position = Position::start();
        let cutoff = |depth, best_move| {
            let tt = Entry { best_move, ..Entry::default() };
            reverse_futility_pruning(
                &Node::new(&position, Query::null_window(0, depth, true), false, tt),
                300,
            )
        };
        assert!(cutoff(2, None).is_some_and(|score| (0..300).contains(&score)));
        assert_eq!([cutoff(9, None), cutoff(2, Some(position.generate_moves()[0]))], [None; 2]);
    }
}
