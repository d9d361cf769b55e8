//! Stalemate, which neither the NNUE nor a stand pat can see.
//!
//! A desperado is a rook or a queen that checks again and again, and cannot be taken, since its side would then be
//! stalemated. To prove that draw, a search would have to follow the checks all over the board. So the eval assumes
//! it, and leaves the search the far easier task of finding an escape.

use crate::chess::{PieceKind, Position, attacks};
use crate::engine::score::{DRAW, Value};
use crate::engine::search::ordering::checks_directly;

/// With more pieces than this besides king and pawns, a side is too seldom stalemated to be worth the test.
const MAX_PIECES: u32 = 3;
/// What a desperado leaves of the other side's lead.
const DESPERADO_DIVISOR: Value = 64;

#[inline(always)]
pub(super) fn scale(score: Value, position: &Position) -> Value {
    if is_near_stalemate(position) { scale_when_near(score, position) } else { score }
}

/// Whether the mover has few pieces, and neither a square for its king nor one in front of a pawn.
#[inline(always)]
pub(in crate::engine::search) fn is_near_stalemate(position: &Position) -> bool {
    let (board, us) = (position.board(), position.side_to_move());
    let (ours, pawns) = (board.color(us), board.pieces(us, PieceKind::Pawn));
    (pawns.forward(us) & !board.occupied()).is_empty()
        && (ours & !pawns).count() <= 1 + MAX_PIECES
        && is_king_confined(position)
}

fn is_king_confined(position: &Position) -> bool {
    let (board, us) = (position.board(), position.side_to_move());
    let is_guarded = |square| (board.attackers(square, board.occupied()) & board.color(!us)).any();
    (attacks::king(position.king(us)) & !board.color(us)).into_iter().all(is_guarded) && !position.in_check()
}

#[cold]
fn scale_when_near(score: Value, position: &Position) -> Value {
    let moves = position.generate_moves();
    let Some(first) = moves.first() else { return DRAW };
    let is_only_piece = moves.iter().all(|mv| mv.from() == first.from());
    let is_heavy = position.board().orthogonal_sliders().contains(first.from());
    // A check from beside the king cannot be blocked.
    let beside_king = attacks::king(position.king(!position.side_to_move()));
    let can_offer_itself =
        moves.iter().any(|&mv| beside_king.contains(mv.to()) && checks_directly(position, mv));
    if score < DRAW && is_only_piece && is_heavy && can_offer_itself {
        score / DESPERADO_DIVISOR
    } else {
        score
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::position;

    #[test]
    fn a_lost_side_is_saved_by_stalemate_or_by_a_rook_that_can_offer_itself() {
        let scaled = |fen| scale(-800, &position(fen));
        assert_eq!(scaled("8/8/8/8/8/1q6/7r/K5k1 w"), DRAW);
        assert_eq!(scaled("8/5R2/8/8/8/1q6/7r/K5k1 w"), -12);
        // A pawn can move; the king can; a bishop cannot keep checking; the rook has no check.
        for fen in [
            "8/5R2/8/P7/8/1q6/7r/K5k1 w",
            "8/5R2/8/8/8/4q3/7r/K5k1 w",
            "8/8/8/8/7B/1q6/7r/K5k1 w",
            "8/2R5/8/8/8/1q6/7r/K5k1 w",
        ] {
            assert_eq!(scaled(fen), -800, "{fen}");
        }
    }
}
