//! The squares that each piece attacks, and the lines between squares.

pub(crate) use super::sliders::{bishop, rook};
use super::{Bitboard, Color, Piece, PieceKind, Square};

type Step = (i32, i32);

const KNIGHT_STEPS: [Step; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const KING_STEPS: [Step; 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

static PAWN: [[Bitboard; 64]; 2] = [reach(&[(-1, 1), (1, 1)], 1), reach(&[(-1, -1), (1, -1)], 1)];
static KNIGHT: [Bitboard; 64] = reach(&KNIGHT_STEPS, 1);
static KING: [Bitboard; 64] = reach(&KING_STEPS, 1);
static ORTHOGONALS: [Bitboard; 64] = reach(KING_STEPS.split_at(4).0, 7);
static DIAGONALS: [Bitboard; 64] = reach(KING_STEPS.split_at(4).1, 7);
/// By piece, its attacks on an empty board.
static UNBLOCKED: [[Bitboard; 64]; 12] = {
    let queen = reach(&KING_STEPS, 7);
    [
        PAWN[0],
        PAWN[1],
        KNIGHT,
        KNIGHT,
        DIAGONALS,
        DIAGONALS,
        ORTHOGONALS,
        ORTHOGONALS,
        queen,
        queen,
        KING,
        KING,
    ]
};
static BETWEEN: [[Bitboard; 64]; 64] = lines(true);
static RAY: [[Bitboard; 64]; 64] = lines(false);

#[inline(always)]
pub(crate) fn pawn(color: Color, square: Square) -> Bitboard {
    PAWN[color.index()][square.index()]
}

/// The squares attacked by any of `pawns`.
#[inline(always)]
pub(crate) fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    let ahead = pawns.forward(color);
    ahead.west() | ahead.east()
}

#[inline(always)]
pub(crate) const fn knight(square: Square) -> Bitboard {
    KNIGHT[square.index()]
}

#[inline(always)]
pub(crate) const fn king(square: Square) -> Bitboard {
    KING[square.index()]
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub(crate) const fn diagonals(square: Square) -> Bitboard {
    DIAGONALS[square.index()]
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub(crate) const fn orthogonals(square: Square) -> Bitboard {
    ORTHOGONALS[square.index()]
}

#[inline(always)]
pub(crate) fn of(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.kind() {
        PieceKind::Pawn => pawn(piece.color(), square),
        PieceKind::Knight => knight(square),
        PieceKind::Bishop => bishop(square, occupied),
        PieceKind::Rook => rook(square, occupied),
        PieceKind::Queen => bishop(square, occupied) | rook(square, occupied),
        PieceKind::King => king(square),
    }
}

/// `of`, on an empty board.
#[inline(always)]
pub(crate) fn unblocked(piece: Piece, square: Square) -> Bitboard {
    UNBLOCKED[piece.index()][square.index()]
}

/// Whether `of` would hold `target`, found without a branch on the kind of piece.
#[inline(always)]
pub(crate) fn reaches(piece: Piece, square: Square, target: Square, occupied: Bitboard) -> bool {
    unblocked(piece, square).contains(target) && (between(target, square) & occupied).is_empty()
}

/// The squares strictly between two on one line; empty if they share none.
#[inline(always)]
pub(crate) fn between(from: Square, to: Square) -> Bitboard {
    BETWEEN[from.index()][to.index()]
}

/// The squares from beside `from`, through `through`, to the edge; empty if they share no line.
#[inline(always)]
pub(crate) fn ray(from: Square, through: Square) -> Bitboard {
    RAY[from.index()][through.index()]
}

/// The squares passed in up to `length` steps.
const fn walk(square: usize, (file_step, rank_step): Step, mut length: i32) -> u64 {
    let mut squares = 0;
    while length > 0 {
        let (file, rank) = (square as i32 % 8 + file_step * length, square as i32 / 8 + rank_step * length);
        if 0 <= file && file < 8 && 0 <= rank && rank < 8 {
            squares |= 1 << (rank * 8 + file);
        }
        length -= 1;
    }
    squares
}

pub(super) const fn reach(steps: &[Step], length: i32) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut index = 0;
    while index < 64 * steps.len() {
        table[index % 64].0 |= walk(index % 64, steps[index / 64], length);
        index += 1;
    }
    table
}

const fn lines(stop_short: bool) -> [[Bitboard; 64]; 64] {
    let mut table = [[Bitboard::EMPTY; 64]; 64];
    let mut index = 0;
    while index < 64 * KING_STEPS.len() {
        let (from, step) = (index % 64, KING_STEPS[index / 64]);
        let ray = walk(from, step, 7);
        let mut targets = ray;
        while targets != 0 {
            let to = targets.trailing_zeros() as usize;
            table[from][to].0 = if stop_short { ray & !(walk(to, step, 7) | 1 << to) } else { ray };
            targets &= targets - 1;
        }
        index += 1;
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sliders_reach_exactly_the_squares_with_a_clear_path() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let occupied = Bitboard(random.u64(..) & random.u64(..));
            for from in Square::all() {
                let clear = |lines: Bitboard| {
                    let seen = lines.into_iter().filter(|&to| (between(from, to) & occupied).is_empty());
                    seen.fold(Bitboard::EMPTY, |set, to| set | to)
                };
                assert_eq!(bishop(from, occupied), clear(diagonals(from)));
                assert_eq!(rook(from, occupied), clear(orthogonals(from)));
                let (piece, target) =
                    (Piece::ALL[random.usize(..12)], Square::from_index(random.usize(..64)));
                assert_eq!(
                    reaches(piece, from, target, occupied),
                    of(piece, from, occupied).contains(target)
                );
            }
        }
    }
}
