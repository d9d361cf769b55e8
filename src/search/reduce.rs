//! Searching less deeply where less is expected.

use super::moves::Candidate;
use super::node::Node;
use super::params;
use super::state::Search;
use crate::chess::Move;

/// Reductions add up in fractions of a ply.
pub(super) const PLY: i32 = 1024;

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

#[inline(always)]
pub(super) fn for_lateness(depth: i32, move_number: i32) -> i32 {
    let logarithm = |number: i32| LOGARITHMS[(number as usize).min(63)];
    params::reduction_base() + params::reduction_scale() * logarithm(depth) * logarithm(move_number) / 1024
}

/// How much less deeply to try a move that is not the first. Negative values extend it.
#[inline(always)]
pub(super) fn for_move(
    node: &Node,
    candidate: &Candidate,
    gives_check: bool,
    replies_cut_often: bool,
) -> i32 {
    for_lateness(node.depth, candidate.number)
        + for_node(node)
        + if candidate.legal.is_noisy() { for_noisy(node, candidate) } else { for_quiet(node, candidate) }
        + when(replies_cut_often, params::reduction_many_cutoffs())
        - when(gives_check, params::reduction_check())
}

#[inline(always)]
fn for_node(node: &Node) -> i32 {
    let recalled = &node.recalled;
    when(node.expects_cutoff, params::reduction_cut_node())
        + when(node.expects_cutoff && recalled.best_move.is_none(), params::reduction_cut_without_move())
        + when(!node.improving, params::reduction_not_improving())
        - when(node.is_root, params::reduction_root())
        - when(node.is_pv, params::reduction_on_pv())
        - when(recalled.was_on_pv, params::reduction_was_on_pv())
        - when(recalled.was_on_pv && recalled.depth >= node.depth, params::reduction_was_deep_on_pv())
        - when(node.excluded.is_some(), params::reduction_singularity_test())
        - node.doubt * params::reduction_per_correction()
}

#[inline(always)]
fn for_noisy(node: &Node, candidate: &Candidate) -> i32 {
    let loses = !node.threats.exchange_reaches(node.position, candidate.legal, 0);
    when(loses, params::reduction_losing_noisy())
        - params::reduction_noisy()
        - candidate.history * params::reduction_per_noisy_history() / 1024
}

#[inline(always)]
fn for_quiet(node: &Node, candidate: &Candidate) -> i32 {
    let shortfall = node.estimate.map_or(0, |estimate| (node.alpha - estimate).clamp(-60, 120));
    shortfall * params::reduction_per_shortfall()
        + when(node.recalled.best_move.is_some_and(Move::is_noisy), params::reduction_noisy_table_move())
        - when(candidate.is_killer, params::reduction_killer())
        - candidate.history * params::reduction_per_history() / 1024
}

#[inline(always)]
fn when(condition: bool, amount: i32) -> i32 {
    i32::from(condition) * amount
}

impl Search<'_> {
    /// Adjusts the depth by what has been learnt since it was chosen.
    #[inline(always)]
    pub fn reconsider_depth(&self, node: &mut Node) {
        if node.excluded.is_some() {
            return;
        }
        // In hindsight, the move that led here was reduced too much if it gained, and too little if it lost.
        let parent = self.frame_at(-1);
        if let Some(loss) = node.last_moves_loss {
            node.depth += i32::from(parent.reduced_by >= 3 && loss < 0);
            node.depth -= i32::from(
                !node.is_pv && parent.reduced_by >= 1 && node.depth >= 2 && loss > params::hindsight_margin(),
            );
        }
        // Without a table move the order is poor, and a cheaper search will supply one for next time.
        node.depth -= i32::from(
            node.depth >= 4 && node.recalled.best_move.is_none() && (node.is_pv || node.expects_cutoff),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::search::node::{Query, Recalled};

    #[test]
    fn reductions_grow_with_depth_and_lateness_and_shrink_with_promise() {
        assert!(for_lateness(4, 4) < for_lateness(4, 30) && for_lateness(4, 30) < for_lateness(200, 30));
        let position = Position::start();
        let node = Node::new(&position, Query::reaches(0, 8, false), false, Recalled::default());
        let plain = Candidate { legal: position.legal_moves()[0], number: 9, history: 0, is_killer: false };
        let usual = for_move(&node, &plain, false, false);
        assert!(for_move(&node, &plain, true, false) < usual);
        assert!(for_move(&node, &Candidate { history: 9000, ..plain }, false, false) < usual);
        assert!(for_move(&Node { expects_cutoff: true, ..node }, &plain, false, false) > usual);
    }
}
