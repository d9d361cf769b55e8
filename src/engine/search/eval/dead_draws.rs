//! Dead draws: endings in which a lead in material cannot win.
//!
//! The search would need fifty moves to see that, and the NNUE meets these endings too seldom to be sure of
//! them. A lead is only scaled down, so that the side that has it still sets what problems it can.

use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen};
use crate::chess::{Bitboard, Board, Color, File, Position, Rank, Square, attacks};
use crate::engine::score::Value;

/// What is left of a lead, in 16ths.
const DEAD: Value = 1;
const DRAWISH: Value = 4;
const WHOLE: Value = 16;

#[inline(always)]
pub(super) fn scale(score: Value, position: &Position) -> Value {
    let (board, us) = (position.board(), position.side_to_move());
    let strong_side = if score > 0 { us } else { !us };
    let has_pawns = board.pieces(strong_side, Pawn).any();
    let has_more_than_bishops =
        (board.color(strong_side) & (board.orthogonal_sliders() | board.kind(Knight))).any();
    if has_pawns && has_more_than_bishops { score } else { score * share_left(position, strong_side) / WHOLE }
}

fn share_left(position: &Position, strong_side: Color) -> Value {
    if position.board().pieces(strong_side, Pawn).is_empty() {
        share_left_without_pawns(position.board(), strong_side)
    } else if has_wrong_rook_pawns(position, strong_side) || is_walled_out(position, strong_side) {
        DEAD
    } else {
        WHOLE
    }
}

fn share_left_without_pawns(board: &Board, strong_side: Color) -> Value {
    let (bishops, knights) = (board.pieces(strong_side, Bishop), board.pieces(strong_side, Knight));
    let has_bishop_pair =
        (bishops & Bitboard::DARK_SQUARES).any() && (bishops & !Bitboard::DARK_SQUARES).any();
    if (board.color(strong_side) & board.orthogonal_sliders()).is_empty() {
        // Bishops of one colour do no more than a single one.
        if !has_bishop_pair && knights.count() + u32::from(bishops.any()) < 2 {
            return DEAD;
        } else if bishops.is_empty() && knights.count() == 2 {
            // Two knights stalemate, unless a pawn has moves to spare.
            return if board.pieces(!strong_side, Pawn).any() { DRAWISH } else { DEAD };
        }
    }
    let piece_value = |color| -> Value {
        board
            .placements(board.color(color) & !board.kind(Pawn))
            .map(|(piece, _)| piece.kind().see_value())
            .sum()
    };
    // A minor piece more is too little, except beside a queen, beside two others, or as half of the bishop pair.
    let has_few = (board.color(strong_side) & !board.kind(King)).count() <= 2;
    let is_slight = has_few && piece_value(strong_side) - piece_value(!strong_side) <= Bishop.see_value();
    if is_slight && !has_bishop_pair && board.pieces(strong_side, Queen).is_empty() { DRAWISH } else { WHOLE }
}

/// Rook's pawns cannot pass a king in their corner, unless a bishop of that corner's colour drives it out.
fn has_wrong_rook_pawns(position: &Position, strong_side: Color) -> bool {
    let (board, defender) = (position.board(), position.king(!strong_side));
    [File::A, File::H].into_iter().any(|file| {
        let corner = Bitboard::file(file) & Bitboard::home_rank(!strong_side);
        (board.pieces(strong_side, Pawn) & !Bitboard::file(file)).is_empty()
            && (board.pieces(strong_side, Bishop) & same_colour(corner)).is_empty()
            && ((attacks::king(defender) | defender) & corner).any()
    })
}

/// A pawn wall: the strong side's pawns can neither move nor capture, and neither its bishops nor its king can
/// ever get at the pawns that block them.
fn is_walled_out(position: &Position, strong_side: Color) -> bool {
    let board = position.board();
    let (pawns, enemy_pawns) = (board.pieces(strong_side, Pawn), board.pieces(!strong_side, Pawn));
    let wall = pawns.forward(strong_side) & !pawns;
    if (wall & !enemy_pawns).any()
        || (attacks::pawns(strong_side, pawns) & enemy_pawns).any()
        || (board.pieces(strong_side, Bishop) & same_colour(wall)).any()
    {
        return false;
    }
    // Only the wall's own pawns are sure to stay, and so to guard squares.
    let open = !pawns & !attacks::pawns(!strong_side, wall);
    let targets = king_reach(position.king(strong_side), open) & wall;
    targets.is_empty() || enemy_pawns == wall && holds_the_corner(position, !strong_side, targets)
}

/// A corner fortress: the only pawns in reach are at home on the two outer files, with their king behind
/// them. With no pawn moves to spare, that king can be stalemated but not driven off.
fn holds_the_corner(position: &Position, defender: Color, targets: Bitboard) -> bool {
    [[File::A, File::B], [File::H, File::G]].into_iter().any(|[rooks, knights]| {
        let home = Bitboard::rank(Rank::Second.relative_to(defender))
            & (Bitboard::file(rooks) | Bitboard::file(knights));
        let post = Square::new(knights, Rank::First.relative_to(defender));
        (targets & !home).is_empty() && position.king(defender).distance(post) <= 1
    })
}

/// Every square of a colour that one of `squares` has.
fn same_colour(squares: Bitboard) -> Bitboard {
    let colours = [Bitboard::DARK_SQUARES, !Bitboard::DARK_SQUARES];
    colours
        .into_iter()
        .filter(|&colour| (colour & squares).any())
        .fold(Bitboard::EMPTY, |all, colour| all | colour)
}

/// Where a king can go in any number of moves over `open` squares.
fn king_reach(king: Square, open: Bitboard) -> Bitboard {
    let mut reach = Bitboard::square(king);
    loop {
        let wider = reach | reach.west() | reach.east();
        let grown = reach | (wider | wider.forward(Color::White) | wider.forward(Color::Black)) & open;
        if std::mem::replace(&mut reach, grown) == grown {
            return reach;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::position;

    fn whites_share(placement: &str) -> Value {
        scale(WHOLE, &position(&format!("{placement} w")))
    }

    #[test]
    fn too_little_material_cannot_win() {
        assert_eq!(whites_share("4B1B1/7p/7k/8/8/3K4/8/8"), DEAD);
        assert_eq!(whites_share("8/7p/7k/8/8/3K4/8/N7"), DEAD);
        assert_eq!(whites_share("8/7p/7k/8/8/3K4/8/NN6"), DRAWISH);
        assert_eq!(whites_share("7r/8/7k/8/8/3K4/8/RN6"), DRAWISH);
        assert_eq!(whites_share("6nr/8/7k/8/8/3K4/8/RBN5"), WHOLE);
        assert_eq!(whites_share("7n/8/7k/8/8/3K4/8/BB6"), WHOLE);
        assert_eq!(whites_share("7r/8/7k/8/8/3K4/8/1Q6"), WHOLE);
    }

    #[test]
    fn a_rooks_pawn_needs_the_right_bishop_or_an_empty_corner() {
        assert_eq!(whites_share("8/6k1/8/7P/2B4P/8/8/3K4"), DEAD);
        assert_eq!(whites_share("1k6/8/8/P7/8/8/8/2BK4"), DEAD);
        assert_eq!(whites_share("8/6k1/8/7P/1B6/8/8/3K4"), WHOLE);
        assert_eq!(whites_share("8/1k6/8/7P/2B5/8/8/3K4"), WHOLE);
        assert_eq!(whites_share("8/6k1/8/7P/2B5/8/6P1/3K4"), WHOLE);
    }

    #[test]
    fn a_king_behind_its_blocked_corner_pawn_cannot_be_driven_off() {
        assert_eq!(whites_share("k7/p7/P7/8/3K4/8/4B3/8"), DEAD);
        assert_eq!(whites_share("5k2/6p1/6Pp/7P/3K4/8/4B3/8"), DEAD);
        assert_eq!(whites_share("4k3/p7/P7/8/3K4/8/4B3/8"), WHOLE);
        assert_eq!(whites_share("2k5/2p5/2P5/8/3K4/8/4B3/8"), WHOLE);
    }

    #[test]
    fn a_wall_holds_unless_the_king_or_a_bishop_can_get_at_it() {
        assert_eq!(whites_share("4k3/8/8/1p1p1p1p/pP1P1P1P/P7/8/2B1K3"), DEAD);
        assert_eq!(whites_share("4k3/8/8/1p1p1p1p/pP1P1P1P/P7/8/3BK3"), WHOLE);
        assert_eq!(whites_share("4k3/8/8/1p1p1p2/pP1P1P2/P7/8/2B1K3"), WHOLE);
    }
}
