//! Optimism. A side that stands better has more ways to win while there is more on the board, and the other
//! side has more ways to draw after trades. So each piece that goes costs the leader a little.

use crate::chess::{Color, PieceKind, Position};
use crate::engine::score::Value;
use crate::engine::search::params;

/// The root's score at which optimism has half of its strength.
const HALF_STRENGTH: Value = 120;

#[derive(Clone, Copy)]
pub(in crate::engine::search) struct Optimism {
    /// White's lead at the root, from -64 to 64.
    lead: i32,
    root_material: i32,
}

impl Optimism {
    pub const NONE: Self = Self { lead: 0, root_material: 0 };

    /// `score` is what the side to move at `root` expects.
    pub fn new(root: &Position, score: Value) -> Self {
        let lead = 64 * score / (score.abs() + HALF_STRENGTH);
        Self { lead: for_side_to_move(lead, root), root_material: material(root) }
    }

    /// What to add to the eval. It is 0 until the material changes, so the root's score is not inflated.
    #[inline(always)]
    pub fn bias(self, position: &Position) -> Value {
        for_side_to_move(self.lead, position) * (material(position) - self.root_material) / 256
    }
}

#[inline(always)]
fn for_side_to_move(whites: i32, position: &Position) -> i32 {
    if position.side_to_move() == Color::White { whites } else { -whites }
}

#[inline(always)]
fn material(position: &Position) -> i32 {
    let board = position.board();
    let pawns = board.kind(PieceKind::Pawn).count() as i32;
    params::optimism_per_pawn() * pawns
        + params::optimism_per_piece() * (board.occupied().count() as i32 - pawns)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::position;

    #[test]
    fn a_trade_costs_the_leader_whoever_is_to_move() {
        let root = position("3qk3/8/8/8/8/8/4PP2/3QK3 w");
        let traded = position("4k3/8/8/8/8/8/4PP2/4K3 w");
        let leading = Optimism::new(&root, 200);
        assert!(leading.bias(&traded) < 0);
        assert_eq!(leading.bias(&traded.null_move()), -leading.bias(&traded));
        assert_eq!(Optimism::new(&root.null_move(), -200).bias(&traded), leading.bias(&traded));
        assert_eq!([leading.bias(&root), Optimism::new(&root, 0).bias(&traded)], [0, 0]);
    }
}
