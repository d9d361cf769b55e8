//! Skipping moves that are very unlikely to matter.

use super::moves::Candidate;
use super::node::Node;
use super::{params, reduce, threats};
use crate::score::{Score, WIN};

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
    let reduction = reduce::for_lateness(node.depth, candidate.number)
        + params::likely_reduction_not_improving() * i32::from(!node.improving);
    let likely_depth = node.depth - 1 - reduction / reduce::PLY;
    let checks = threats::checks_directly(node.position, candidate.legal);
    if candidate.legal.is_noisy() {
        judge_noisy(node, candidate, likely_depth, checks)
    } else {
        judge_quiet(node, candidate, likely_depth, checks)
    }
}

#[inline(always)]
fn judge_noisy(node: &Node, candidate: &Candidate, likely_depth: i32, checks: bool) -> Verdict {
    let margin = params::noisy_futility_base()
        + params::noisy_futility_per_depth() * likely_depth.max(0)
        + 2 * node.position.immediate_gain(candidate.legal)
        + candidate.history / 64;
    if !checks && likely_depth < 6 && is_futile(node, margin) {
        return Verdict::Skip;
    }
    let tolerated_loss = (params::noisy_loss_per_depth() * node.depth + candidate.history / 64).max(0);
    judge_exchange(node, candidate, tolerated_loss, checks)
}

#[inline(always)]
fn judge_quiet(node: &Node, candidate: &Candidate, likely_depth: i32, checks: bool) -> Verdict {
    if !checks && is_too_late(node, candidate) {
        return Verdict::SkipQuiets;
    }
    if node.depth <= 5 && candidate.history < -params::history_pruning_per_depth() * node.depth {
        return Verdict::Skip;
    }
    let likely_depth = (likely_depth + candidate.history / params::history_per_ply()).max(0);
    let margin = params::futility_base()
        + params::futility_per_depth() * likely_depth
        + params::futility_per_doubt() * node.doubt / 16;
    if !checks && likely_depth < 10 && is_futile(node, margin) {
        return Verdict::SkipQuiets;
    }
    let tolerated_loss = params::quiet_loss_per_depth() * likely_depth * likely_depth
        + params::check_loss_per_depth() * node.depth * i32::from(checks);
    judge_exchange(node, candidate, tolerated_loss, checks)
}

#[inline(always)]
fn is_too_late(node: &Node, candidate: &Candidate) -> bool {
    let (base, growth) = if node.improving {
        (params::move_limit_improving_base(), params::move_limit_improving_growth())
    } else {
        (params::move_limit_base(), params::move_limit_growth())
    };
    16 * candidate.number
        > base
            + growth * node.depth * node.depth
            + params::move_limit_per_history() * candidate.history / 4096
}

/// Once a mate is in hand, only a shorter one beats alpha, and the evaluation says nothing about that.
#[inline(always)]
fn is_futile(node: &Node, margin: Score) -> bool {
    node.alpha < WIN && node.evaluation.is_some_and(|evaluation| evaluation + margin <= node.alpha)
}

#[inline(always)]
fn judge_exchange(node: &Node, candidate: &Candidate, tolerated_loss: i32, checks: bool) -> Verdict {
    let may_be_mating = checks && node.alpha >= params::mate_hunt_lead();
    if may_be_mating || node.threats.exchange_reaches(node.position, candidate.legal, -tolerated_loss) {
        Verdict::Search
    } else {
        Verdict::Skip
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score;
    use crate::search::node::{Query, Recalled};
    use crate::testing::{legal_move, position};

    #[test]
    fn late_hopeless_and_losing_moves_are_skipped_but_a_check_is_never_late_or_futile() {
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
        assert_eq!(verdict("d1e2", 20, -900), Verdict::Search);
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
}
