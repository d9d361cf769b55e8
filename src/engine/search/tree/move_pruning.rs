//! Move pruning: leaving out moves that are very unlikely to matter.
//!
//! Most margins go by the LMR depth, the depth at which the move would really be searched.

use super::lmr;
use super::node::{Candidate, Node};
use crate::engine::score::{Value, WIN};
use crate::engine::search::ordering::checks_directly;
use crate::engine::search::params;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Search,
    Prune,
    /// Prune this move, and the quiet ones after it unless the node `seeks_mate`.
    PruneQuiets,
    /// As `PruneQuiets`. They might have scored this much, so the node must not claim a lower upper bound.
    Futile(Value),
}

/// Judges a move once another has shown that the node is not lost.
#[inline(always)]
pub(super) fn judge(node: &Node, candidate: &Candidate) -> Verdict {
    let reduction = lmr::base_reduction(node.depth, candidate.number)
        + params::lmr_depth_not_improving() * i32::from(!node.improving);
    let lmr_depth = node.depth - 1 - reduction / lmr::PLY;
    let checks = checks_directly(node.position, candidate.mv);
    if candidate.mv.is_noisy() {
        judge_noisy(node, candidate, lmr_depth, checks)
    } else {
        judge_quiet(node, candidate, lmr_depth, checks)
    }
}

#[inline(always)]
fn judge_noisy(node: &Node, candidate: &Candidate, lmr_depth: i32, checks: bool) -> Verdict {
    let margin = params::noisy_futility_base()
        + params::noisy_futility_per_depth() * lmr_depth.max(0)
        + 2 * node.position.immediate_gain(candidate.mv)
        + candidate.history / 64;
    if !checks && lmr_depth < 6 && futility_ceiling(node, margin).is_some() {
        return Verdict::Prune;
    } else if candidate.is_good_noisy {
        return Verdict::Search;
    }
    let tolerated_loss = (params::noisy_see_per_depth() * node.depth + candidate.history / 64).max(0);
    see_pruning(node, candidate, tolerated_loss, checks)
}

#[inline(always)]
fn judge_quiet(node: &Node, candidate: &Candidate, lmr_depth: i32, checks: bool) -> Verdict {
    let lmr_depth = (lmr_depth + candidate.history / params::history_per_ply()).max(0);
    let margin = params::futility_base()
        + params::futility_per_depth() * lmr_depth
        + params::futility_per_correction() * node.correction.abs() / 16;
    // This comes before LMP, which would prune most such moves too but gives no ceiling.
    if !checks
        && lmr_depth < 10
        && let Some(ceiling) = futility_ceiling(node, margin)
    {
        return Verdict::Futile(ceiling);
    }
    if !checks && is_late_move(node, candidate) {
        // A low promise counts only against this move.
        let are_all_late = is_late_move(node, &Candidate { promise: candidate.promise.max(0), ..*candidate });
        return if are_all_late { Verdict::PruneQuiets } else { Verdict::Prune };
    }
    // History pruning: this move has failed again and again in positions like this one.
    if node.depth <= 5 && candidate.history < -params::history_pruning_per_depth() * node.depth {
        return Verdict::Prune;
    }
    let tolerated_loss = params::quiet_see_per_depth() * lmr_depth * lmr_depth
        + params::check_see_per_depth() * node.depth * i32::from(checks);
    see_pruning(node, candidate, tolerated_loss, checks)
}

/// Late move pruning (LMP). Near the horizon, a quiet move far down the order is hardly ever best, so only
/// the first few are searched. It trusts the ordering, so the count grows with the depth squared. It is then
/// scaled by the chance that a quiet move reaches alpha at all, and by this move's history and promise:
///
/// `moves searched = (base + growth * depth^2) / 16 * 2^(doublings / 1024)`
///
/// The doublings are the sum of `move_count_doublings` and the move's two terms, and scale by at most 16 either way.
#[inline(always)]
fn is_late_move(node: &Node, candidate: &Candidate) -> bool {
    let (base, growth) = if node.improving {
        (params::lmp_improving_base(), params::lmp_improving_growth())
    } else {
        (params::lmp_base(), params::lmp_growth())
    };
    let doublings = move_count_doublings(node)
        + ((params::lmp_per_history() * candidate.history) >> 8)
        + ((params::lmp_per_promise() * candidate.promise) >> 4);
    16 * candidate.number > times_power_of_two(base + growth * node.depth * node.depth, doublings)
}

/// The node's part in the scale of LMP's count, in 1024ths of a doubling.
#[inline(always)]
fn move_count_doublings(node: &Node) -> i32 {
    let lead = node.static_eval.filter(|_| !node.seeks_mate()).map_or(0, |eval| eval - node.alpha);
    // Above alpha, almost any quiet move may hold the lead.
    params::lmp_per_lead() * lead.clamp(0, 100)
        // A deeper search has more ways to close a gap.
        - params::lmp_per_shortfall() * (-lead).clamp(0, 200) / (node.depth + 1)
        // Searches of such positions have found more than the eval saw.
        + params::lmp_per_correction() * node.correction
        // The likeliest move is known, and has been tried.
        - params::lmp_tt_move() * i32::from(node.tt.best_move.is_some())
}

/// The exponent is in 1024ths, and is clamped to 4 either way. Between whole ones the result is linear.
#[inline(always)]
fn times_power_of_two(value: i32, exponent: i32) -> i32 {
    let exponent = exponent.clamp(-4096, 4096);
    ((i64::from(value) * i64::from(1024 + (exponent & 1023))) >> (10 - (exponent >> 10))) as i32
}

/// Futility pruning. The static eval is so far below alpha that the move would not close the gap. Once a
/// mate is in hand it is off, since only a shorter mate beats alpha and the eval says nothing about that.
#[inline(always)]
fn futility_ceiling(node: &Node, margin: Value) -> Option<Value> {
    node.static_eval.map(|eval| eval + margin).filter(|&ceiling| ceiling <= node.alpha && node.alpha < WIN)
}

/// SEE pruning drops a move that loses material on its own square. A deeper search could find the point of
/// a sacrifice, so the loss that is tolerated grows with the depth.
#[inline(always)]
fn see_pruning(node: &Node, candidate: &Candidate, tolerated_loss: i32, checks: bool) -> Verdict {
    if checks && node.seeks_mate()
        || node.threats.see(node.position, candidate.mv, -tolerated_loss)
        || node.seeks_stalemate()
    {
        Verdict::Search
    } else {
        Verdict::Prune
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::cpu::Cpu;
    use crate::engine::score;
    use crate::engine::search::ordering::Threats;
    use crate::engine::search::tree::node::Query;
    use crate::engine::search::tt::Entry;
    use crate::testing::{legal_move, position};

    #[test]
    fn late_hopeless_and_losing_moves_are_skipped_but_a_check_is_never_late_or_futile() {
        let position = position("4k3/8/2p5/8/8/8/8/3QK3 w");
        let verdict = |text, number, eval| {
            let node = Node {
                static_eval: Some(eval),
                threats: Threats::against_side_to_move(Cpu::detect(), &position),
                ..Node::new(&position, Query::null_window(0, 2, false), false, Entry::default())
            };
            judge(
                &node,
                &Candidate {
                    mv: legal_move(&position, text),
                    number,
                    history: 0,
                    promise: 0,
                    is_killer: false,
                    is_good_noisy: false,
                },
            )
        };
        assert_eq!(verdict("d1d2", 2, 0), Verdict::Search);
        assert_eq!(verdict("d1d2", 20, 0), Verdict::PruneQuiets);
        assert_eq!(
            [verdict("d1d2", 10, 100), verdict("d1d2", 10, -50)],
            [Verdict::Search, Verdict::PruneQuiets]
        );
        assert!(matches!(verdict("d1d2", 2, -400), Verdict::Futile(-399..0)));
        assert_eq!(verdict("d1e2", 20, -900), Verdict::Search);
        assert_eq!(verdict("d1d5", 2, 0), Verdict::Prune);
    }

    #[test]
    fn a_count_is_scaled_by_fractions_of_a_doubling_within_limits() {
        let scaled =
            [0, 1024, -1024, 512, -512, 99_999, -99_999].map(|exponent| times_power_of_two(64, exponent));
        assert_eq!(scaled, [64, 128, 32, 96, 48, 1024, 4]);
    }

    #[test]
    fn a_winning_side_tries_sacrificial_checks_and_quiet_ways_to_a_shorter_mate() {
        let position = position("4k3/8/2p5/8/8/8/8/3QK3 w");
        let verdict = |text, beta| {
            let node = Node {
                static_eval: Some(900),
                threats: Threats::against_side_to_move(Cpu::detect(), &position),
                ..Node::new(&position, Query::null_window(beta, 2, false), false, Entry::default())
            };
            judge(
                &node,
                &Candidate {
                    mv: legal_move(&position, text),
                    number: 2,
                    history: 0,
                    promise: 0,
                    is_killer: false,
                    is_good_noisy: false,
                },
            )
        };
        assert_eq!([verdict("d1d7", 0), verdict("d1d7", 900)], [Verdict::Prune, Verdict::Search]);
        assert!(matches!(verdict("d1d2", 2000), Verdict::Futile(_)));
        assert_eq!(verdict("d1d2", score::mate_in(9)), Verdict::Search);
    }
}
