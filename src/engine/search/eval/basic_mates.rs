//! The basic won endings: a bare king, and queen against rook. Training labels saturate there, so the NNUE
//! sees no progress to make, and a formula drives the king to the edge instead.

use crate::chess::{Bitboard, Color, PieceKind, Position, Square, attacks};
use crate::engine::score::{DRAW, Value};

/// Puts these wins above most of what the network says of positions that lead to them.
const CERTAIN_WIN: Value = 2000;
/// Queen against rook is worth less, so that winning the rook is progress.
const LIKELY_WIN: Value = 1000;
/// With this, a rook is worth more than any progress of bishop and knight, so it is never given up for that.
const EASY_MATE: Value = 1600;

#[inline(always)]
pub(super) fn evaluate(position: &Position) -> Option<Value> {
    if position.board().occupied().count() == 4
        && let Some(score) = queen_against_rook(position)
    {
        return Some(score);
    }
    against_bare_king(position)
}

/// Whether `raw_eval` is one of these wins. Correction history must leave it alone: it would add the progress
/// that a search expects, which is greatest where least has been made, and so level the slope.
#[inline(always)]
pub(in crate::engine::search) fn is_basic_win(raw_eval: Value, position: &Position) -> bool {
    raw_eval.abs() >= LIKELY_WIN && evaluate(position).is_some()
}

/// For a basic win: the plies that its mate takes, as a bound that few positions beat. It is 0 where a capture or
/// a pawn move can restart the fifty-move clock. The figures are from samples of the tablebases.
#[cold]
pub(in crate::engine::search) fn least_plies_to_mate(position: &Position) -> i32 {
    let board = position.board();
    let Some(loser) = bare_side(position).filter(|_| board.kind(PieceKind::Pawn).is_empty()) else {
        return 0;
    };
    let hunted = position.king(loser);
    // The hunted king's way to a corner, and the other king's way to it.
    let steps = 6 - distance_from_centre(hunted) + Value::from(hunted.distance(position.king(!loser))) - 2;
    let count = |kind| board.kind(kind).count();
    match [PieceKind::Knight, PieceKind::Bishop, PieceKind::Rook, PieceKind::Queen].map(count) {
        [1, 1, 0, 0] => 6 + 3 * (steps + 7 - nearness_to_bishops_corner(position, hunted)),
        [0, 2, 0, 0] => 3 + 3 * steps,
        [0, 0, 1, 0] => 3 * (steps - 1).max(0),
        _ => steps,
    }
}

#[inline(always)]
fn bare_side(position: &Position) -> Option<Color> {
    Color::ALL.into_iter().find(|&color| !position.board().color(color).several())
}

/// For a board of four pieces. The defence fails once its king is cornered and its rook has to leave.
#[cold]
fn queen_against_rook(position: &Position) -> Option<Value> {
    let board = position.board();
    let winner = Color::ALL.into_iter().find(|&color| board.pieces(color, PieceKind::Queen).any())?;
    let (hunted, rook) = (position.king(!winner), board.pieces(!winner, PieceKind::Rook).first()?);
    let score = LIKELY_WIN
        + 40 * distance_from_centre(hunted)
        + closeness(position)
        + 15 * Value::from(hunted.distance(rook));
    Some(if position.side_to_move() == winner { score } else { -score })
}

/// The score where one side has only its king, unless pawns or a fork leave the result open.
#[inline(always)]
fn against_bare_king(position: &Position) -> Option<Value> {
    let loser = bare_side(position)?;
    let score = winners_score(position, !loser)?;
    Some(if position.side_to_move() == loser { -score } else { score })
}

#[cold]
fn winners_score(position: &Position, winner: Color) -> Option<Value> {
    let board = position.board();
    let (bishops, knights, pawns) =
        (board.kind(PieceKind::Bishop), board.kind(PieceKind::Knight), board.kind(PieceKind::Pawn));
    let dark_bishops = bishops & Bitboard::DARK_SQUARES;
    let mates_on_any_edge = board.orthogonal_sliders().any()
        || dark_bishops.any() && dark_bishops != bishops
        || knights.count() > 2;
    if !mates_on_any_edge && (bishops.is_empty() || knights.is_empty()) {
        return pawns.is_empty().then_some(DRAW);
    } else if position.side_to_move() != winner && !position.in_check() && !position.has_legal_move() {
        return Some(DRAW);
    }

    let cornering = if mates_on_any_edge {
        EASY_MATE + 40 * distance_from_centre(position.king(!winner))
    } else {
        bishop_and_knight_progress(position, winner)?
    };
    let material: Value = board.iter().map(|(piece, _)| piece.kind().see_value()).sum();
    let advance: usize = pawns.into_iter().map(|pawn| pawn.relative_to(winner).rank().index()).sum();
    Some(CERTAIN_WIN + material + cornering + closeness(position) + 20 * advance as Value)
}

/// They mate only in a corner of the bishop's colour. The way there is along the edge, so even the wrong corner
/// counts for more than the centre.
fn bishop_and_knight_progress(position: &Position, winner: Color) -> Option<Value> {
    let (board, hunted) = (position.board(), position.king(!winner));
    // A fork may win a piece, and pruning would trust so high a score too far to find out.
    if (attacks::king(hunted) & board.color(winner) & !attacks::king(position.king(winner))).several() {
        return None;
    }
    Some(
        200 * nearness_to_bishops_corner(position, hunted)
            + 80 * distance_from_centre(hunted)
            + closeness(position),
    )
}

/// From 0 to 7.
fn nearness_to_bishops_corner(position: &Position, hunted: Square) -> Value {
    let is_dark = (position.board().kind(PieceKind::Bishop) & Bitboard::DARK_SQUARES).any();
    distance_from_light_diagonal(if is_dark { hunted } else { hunted.flip_file() })
}

/// A mate needs the help of the winner's king.
fn closeness(position: &Position) -> Value {
    30 * (7 - Value::from(position.king(Color::White).distance(position.king(Color::Black))))
}

/// From 0 in the four centre squares to 6 in a corner.
fn distance_from_centre(square: Square) -> Value {
    [square.file().index(), square.rank().index()].map(|line| (2 * line as Value - 7).abs() / 2).iter().sum()
}

/// From 0 between a8 and h1 to 7 on a1 and h8.
fn distance_from_light_diagonal(square: Square) -> Value {
    (square.file().index() + square.rank().index()).abs_diff(7) as Value
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::position;

    fn score(fen: &str) -> Option<Value> {
        evaluate(&position(fen))
    }

    #[test]
    fn only_material_that_can_force_mate_wins() {
        assert!(score("8/8/8/3k4/8/8/8/R3K3 b") < Some(-CERTAIN_WIN));
        assert!(score("8/8/8/3k4/8/8/8/BB2K3 w") > Some(CERTAIN_WIN));
        assert_eq!(score("8/8/8/3k4/8/8/8/B1B1K3 w"), Some(DRAW));
        assert_eq!(score("8/8/8/3k4/8/8/8/NN2K3 w"), Some(DRAW));
        assert_eq!(score("7k/5Q2/8/8/8/8/8/4K3 b"), Some(DRAW));
        assert_eq!(score("8/8/8/3k4/8/8/P7/4K3 w"), None);
    }

    #[test]
    fn a_queen_drives_the_king_to_the_edge_and_then_wins_the_rook() {
        let steps = [
            "8/8/8/3kr3/8/8/8/KQ6 w",
            "kr6/8/2K5/8/8/8/8/2Q5 w",
            "k7/7r/2K5/8/8/8/8/2Q5 w",
            "8/8/8/3k4/8/8/8/KQ6 w",
        ];
        assert!(steps.map(|fen| score(fen).unwrap()).is_sorted());
        assert_eq!(score("8/8/8/3kn3/8/8/8/KR6 w"), None);
    }

    #[test]
    fn bishop_and_knight_drive_the_king_to_the_bishops_corner() {
        assert!(score("7k/8/5K2/8/8/8/8/1NB5 w") > score("k7/8/2K5/8/8/8/8/1NB5 w"));
        assert!(score("7k/8/5K2/8/8/8/8/1BN5 w") < score("k7/8/2K5/8/8/8/8/1BN5 w"));
        assert!(score("k7/8/2K5/8/8/8/8/1NB5 w") > score("8/8/8/3k4/5K2/8/8/1NB5 w"));
    }

    #[test]
    fn a_fork_of_bishop_and_knight_is_no_certain_win() {
        assert_eq!(score("8/8/8/8/2K5/6N1/4Bk2/8 w"), None);
    }

    #[test]
    fn a_rook_is_not_given_up_to_corner_the_king() {
        assert!(score("8/8/8/3k4/8/8/8/KNB4R w") > score("7k/8/5K2/8/8/8/8/1NB5 w"));
    }
}
