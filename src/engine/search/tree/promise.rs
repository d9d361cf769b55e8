//! A quiet move's promise: how much likelier than usual it is to repay more search, on a logarithmic scale.
//!
//! LMR and LMP share it. The catch is that it holds only on average, so its terms are all small.

use super::node::Node;
use crate::chess::{Move, PieceKind};
use crate::engine::search::params;

/// In ply/1024. A move that answers a threat is promising, and one that ignores it is not. Nor is a king's.
#[inline(always)]
pub(super) fn of_quiet(node: &Node, quiet: Move) -> i32 {
    let (threats, from) = (&node.threats, quiet.from());
    let neglects_a_piece = threats.endangered.any() & !threats.endangered.contains(from);
    let is_king_move = node.position.board().kind(PieceKind::King).contains(from);
    params::promise_of_flight() * i32::from(threats.all.contains(from))
        - params::promise_lost_by_neglect() * i32::from(neglects_a_piece)
        - params::promise_lost_by_king() * i32::from(is_king_move)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::cpu::Cpu;
    use crate::engine::search::tree::node::Query;
    use crate::engine::search::tt::Entry;
    use crate::testing::{legal_move, position};

    #[test]
    fn saving_an_attacked_knight_is_promising_and_leaving_it_is_not() {
        let position = position("4k3/8/4p3/3N4/8/8/8/R3K3 w");
        let mut node = Node::new(&position, Query::null_window(0, 4, false), false, Entry::default());
        node.prepare_for_moves(Cpu::detect());
        let promise = |text| of_quiet(&node, legal_move(&position, text));
        assert!(promise("d5c3") > 0 && promise("a1b1") < 0);
        assert!(promise("e1e2") < promise("a1b1"));
    }
}
