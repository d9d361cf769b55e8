//! Giving up on nodes that are very unlikely to matter.

use super::node::{Node, Query};
use super::picker::{Picker, Situation};
use super::state::Search;
use super::{Bound, params, reduce};
use crate::chess::{Move, PieceKind, Position};
use crate::score::{self, Score};

/// From this depth a null move is verified, to see through zugzwang.
const VERIFIED_NULL_MOVE_DEPTH: i32 = 14;
const PROBCUT_REDUCTION: i32 = 4;

impl Search<'_> {
    /// Tries to settle a node off the PV without making a move of its own.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node) -> Option<Score> {
        let (evaluation, estimate) = prunable_evaluation(node).zip(node.estimate)?;
        if let Some(score) = self.razor(node, estimate) {
            return Some(score);
        }
        if let Some(score) = reverse_futility(node, estimate) {
            return Some(score);
        }
        self.null_move(node, evaluation, estimate)
    }

    /// Far below alpha, only a capture could help.
    #[inline(always)]
    fn razor(&mut self, node: &Node, estimate: Score) -> Option<Score> {
        let margin = params::razor_base() + params::razor_per_depth() * node.depth * node.depth;
        (estimate + margin < node.alpha && node.alpha < 2000)
            .then(|| self.quiesce::<false>(node.position, node.alpha, node.beta))
    }

    /// If passing still fails high, a real move almost surely would.
    #[inline(always)]
    fn null_move(&mut self, node: &Node, evaluation: Score, estimate: Score) -> Option<Score> {
        let margin = params::null_move_base()
            - params::null_move_per_depth() * node.depth
            - params::null_move_improving() * i32::from(node.improving);
        let is_promising = node.expects_cutoff && estimate >= node.beta && evaluation >= node.beta + margin;
        let may_pass = self.frame_at(-1).played.is_some()
            && self.ply >= self.no_null_move_before
            && has_pieces(node.position);
        if !is_promising || !may_pass {
            return None;
        }
        let depth = node.depth
            - (params::null_move_reduction() + params::null_move_reduction_per_depth() * node.depth)
                / reduce::PLY
            - ((estimate - node.beta) / params::null_move_lead_per_ply()).min(3);
        let child = self.descend_by_passing(node.position);
        let score = -self.search::<false>(&child, Query::reaches(1 - node.beta, depth, false));
        self.ascend();
        if score < node.beta {
            return None;
        }
        if node.depth >= VERIFIED_NULL_MOVE_DEPTH && self.no_null_move_before == 0 {
            self.no_null_move_before = self.ply + 1 + depth.max(0) as usize * 3 / 4;
            let verified = self.search::<false>(node.position, Query::reaches(node.beta, depth, false));
            self.no_null_move_before = 0;
            if verified < node.beta {
                return None;
            }
        }
        // A mate after a pass proves nothing.
        Some(if score::is_decisive(score) { node.beta } else { score })
    }

    /// A capture that beats beta by a margin in a shallow search almost surely beats beta in a deep one.
    #[inline(always)]
    pub fn probcut(&mut self, node: &Node) -> Option<Score> {
        let evaluation = prunable_evaluation(node)?;
        let raised =
            node.beta + params::probcut_margin() - params::probcut_improving() * i32::from(node.improving);
        if node.depth <= PROBCUT_REDUCTION || node.recalled.result.is_some_and(|(score, _)| score < raised) {
            return None;
        }
        let situation =
            Situation { position: node.position, threats: &node.threats, context: self.context_at(0) };
        let mut picker = Picker::all(node.recalled.best_move.filter(|stored| stored.is_noisy()), None);
        picker.only_noisy((raised - evaluation) * 2 / 3);
        while let Some(noisy) = picker.next(&situation, &self.experience.history) {
            let child = self.descend(node.position, noisy, None);
            let mut score = -self.quiesce::<false>(&child, -raised, 1 - raised);
            if score >= raised {
                score = -self.search::<false>(
                    &child,
                    Query::reaches(1 - raised, node.depth - PROBCUT_REDUCTION, !node.expects_cutoff),
                );
            }
            self.ascend();
            if score >= raised && !self.aborted {
                self.remember(
                    &Node { depth: node.depth - PROBCUT_REDUCTION + 1, ..*node },
                    Some(noisy),
                    score,
                    Bound::Lower,
                );
                return Some(if score::is_decisive(score) { score } else { score - (raised - node.beta) });
            }
        }
        None
    }
}

/// None where a guess will not do: in check, near a proven result, or in a singularity test.
#[inline(always)]
fn prunable_evaluation(node: &Node) -> Option<Score> {
    node.evaluation.filter(|_| node.excluded.is_none() && !score::is_decisive(node.beta))
}

/// Far above beta, the opponent is unlikely to catch up in the depth that is left.
#[inline(always)]
fn reverse_futility(node: &Node, estimate: Score) -> Option<Score> {
    let margin = (params::reverse_futility_per_depth() + params::reverse_futility_growth() * node.depth)
        * node.depth
        - params::reverse_futility_improving() * i32::from(node.improving)
        - params::reverse_futility_cut_node() * i32::from(node.expects_cutoff)
        - params::reverse_futility_after_loss() * i32::from(node.last_moves_loss > Some(0))
        + params::reverse_futility_per_doubt() * node.doubt / 16;
    // A quiet table move shows that an earlier search here had work to do.
    let is_simple = !node.recalled.was_on_pv && node.recalled.best_move.is_none_or(Move::is_noisy);
    (is_simple && estimate - margin.max(0) >= node.beta)
        .then(|| node.beta + (estimate - node.beta) * params::reverse_futility_trust() / 16)
}

/// With only pawns, zugzwang is too common for passing to tell anything.
#[inline(always)]
pub(super) fn has_pieces(position: &Position) -> bool {
    let board = position.board();
    (board.color(position.side_to_move()) & !board.kind(PieceKind::Pawn)).several()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::node::Recalled;

    #[test]
    fn reverse_futility_needs_a_larger_lead_at_greater_depth_and_no_quiet_table_move() {
        let position = Position::start();
        let cutoff = |depth, best_move| {
            let recalled = Recalled { best_move, ..Recalled::default() };
            reverse_futility(&Node::new(&position, Query::reaches(0, depth, true), false, recalled), 300)
        };
        assert!(cutoff(2, None).is_some_and(|score| (0..300).contains(&score)));
        assert_eq!([cutoff(9, None), cutoff(2, Some(position.legal_moves()[0]))], [None; 2]);
    }
}
