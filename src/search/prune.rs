//! Giving up on nodes and moves that are very unlikely to matter.

use super::moves::Candidate;
use super::node::{Node, Query};
use super::picker::{Picker, Situation};
use super::state::Search;
use super::{Bound, params, reduce, threats};
use crate::chess::{PieceKind, Position};
use crate::score::{self, Score, WIN};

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
        let is_promising = node.expects_cutoff
            && estimate >= node.beta
            && evaluation
                >= node.beta + params::null_move_base() - params::null_move_per_depth() * node.depth;
        let may_pass = self.frame_at(-1).played.is_some()
            && self.ply >= self.no_null_move_before
            && has_pieces(node.position);
        if !is_promising || !may_pass {
            return None;
        }
        let depth = node.depth
            - 5
            - node.depth / 3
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
        + node.doubt / 2;
    (!node.recalled.was_on_pv && estimate - margin >= node.beta)
        .then(|| node.beta + (estimate - node.beta) / 3)
}

/// With only pawns, zugzwang is too common for passing to tell anything.
#[inline(always)]
pub(super) fn has_pieces(position: &Position) -> bool {
    let board = position.board();
    (board.color(position.side_to_move()) & !board.kind(PieceKind::Pawn)).several()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Search,
    Skip,
    /// Skip this move and the quiet ones after it.
    SkipQuiets,
}

/// Judges a move once another has shown that the node is not lost.
#[inline(always)]
pub(super) fn judge_move(node: &Node, candidate: &Candidate) -> Verdict {
    let (position, legal) = (node.position, candidate.legal);
    let likely_depth = node.depth - 1 - reduce::for_lateness(node.depth, candidate.number) / reduce::PLY;
    // Once a mate is in hand, only a shorter one beats alpha, and the evaluation says nothing about that.
    let is_futile = |margin: Score| {
        node.alpha < WIN && node.evaluation.is_some_and(|evaluation| evaluation + margin <= node.alpha)
    };
    let may_be_mating =
        || node.alpha >= params::mate_hunt_lead() && threats::checks_directly(position, legal);

    if legal.is_noisy() {
        let margin = params::noisy_futility_base()
            + params::noisy_futility_per_depth() * likely_depth.max(0)
            + 2 * position.immediate_gain(legal)
            + candidate.history / 64;
        let is_hopeless = likely_depth < 6 && is_futile(margin) && !threats::checks_directly(position, legal);
        let tolerated_loss = (params::noisy_loss_per_depth() * node.depth + candidate.history / 64).max(0);
        return if is_hopeless
            || !node.threats.exchange_reaches(position, legal, -tolerated_loss) && !may_be_mating()
        {
            Verdict::Skip
        } else {
            Verdict::Search
        };
    }

    if candidate.number > (4 + node.depth * node.depth) / (2 - i32::from(node.improving)) {
        return Verdict::SkipQuiets;
    }
    if node.depth <= 5 && candidate.history < -params::history_pruning_per_depth() * node.depth {
        return Verdict::Skip;
    }
    let likely_depth = (likely_depth + candidate.history / params::history_per_ply()).max(0);
    if likely_depth < 10
        && is_futile(params::futility_base() + params::futility_per_depth() * likely_depth)
        && !threats::checks_directly(position, legal)
    {
        return Verdict::SkipQuiets;
    }
    let tolerated_loss = params::quiet_loss_per_depth() * likely_depth * likely_depth;
    if node.threats.exchange_reaches(position, legal, -tolerated_loss) || may_be_mating() {
        Verdict::Search
    } else {
        Verdict::Skip
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::node::Recalled;
    use crate::testing::{legal_move, position};

    #[test]
    fn late_hopeless_and_losing_moves_are_skipped_but_checks_are_not_futile() {
        let position = position("4k3/8/2p5/8/8/8/8/3QK3 w");
        let verdict = |text, number, evaluation| {
            let node = Node {
                evaluation: Some(evaluation),
                threats: threats::Threats::against_mover(&position),
                ..Node::new(&position, Query::reaches(0, 2, false), false, Recalled::default())
            };
            judge_move(
                &node,
                &Candidate { legal: legal_move(&position, text), number, history: 0, is_killer: false },
            )
        };
        assert_eq!(verdict("d1d2", 2, 0), Verdict::Search);
        assert_eq!(verdict("d1d2", 20, 0), Verdict::SkipQuiets);
        assert_eq!(verdict("d1d2", 2, -900), Verdict::SkipQuiets);
        assert_eq!(verdict("d1e2", 2, -900), Verdict::Search);
        assert_eq!(verdict("d1d5", 2, 0), Verdict::Skip);
    }

    #[test]
    fn a_winning_side_tries_sacrificial_checks_and_quiet_ways_to_a_shorter_mate() {
        let position = position("4k3/8/2p5/8/8/8/8/3QK3 w");
        let verdict = |text, beta| {
            let node = Node {
                evaluation: Some(900),
                threats: threats::Threats::against_mover(&position),
                ..Node::new(&position, Query::reaches(beta, 2, false), false, Recalled::default())
            };
            judge_move(
                &node,
                &Candidate { legal: legal_move(&position, text), number: 2, history: 0, is_killer: false },
            )
        };
        assert_eq!([verdict("d1d7", 0), verdict("d1d7", 900)], [Verdict::Skip, Verdict::Search]);
        assert_eq!(
            [verdict("d1d2", 2000), verdict("d1d2", score::mate_in(9))],
            [Verdict::SkipQuiets, Verdict::Search]
        );
    }

    #[test]
    fn reverse_futility_needs_a_larger_lead_at_greater_depth() {
        let position = Position::start();
        let cutoff = |depth| {
            reverse_futility(
                &Node::new(&position, Query::reaches(0, depth, true), false, Recalled::default()),
                300,
            )
        };
        assert_eq!((cutoff(2), cutoff(9)), (Some(100), None));
    }
}
