//! What the squares mean for a quiet move: where each kind of piece would check, attack or hang.

use crate::chess::{Bitboard, PieceKind, Position, attacks};
use crate::engine::search::ordering::Threats;

/// Each is by the kind of the piece that moves.
pub(super) struct Tactics {
    pub checking: [Bitboard; 6],
    /// From here it attacks a dearer or a loose piece, and nothing attacks it.
    pub attacking: [Bitboard; 6],
    /// Standing here it is attacked, and either by a cheaper piece or without a defender.
    pub unsafe_origins: [Bitboard; 6],
    /// The same once it has moved here, when it is no longer a defender itself.
    pub unsafe_targets: [Bitboard; 6],
}

impl Tactics {
    #[inline(always)]
    pub fn new(position: &Position, threats: &Threats) -> Self {
        let [once, twice] = defended_squares(position);
        let mut unsafe_targets = threats.by_cheaper().map(|squares| squares | threats.all & !twice);
        // A pawn does not defend the square that it is pushed to.
        unsafe_targets[PieceKind::Pawn.index()] = threats.all & !once;
        Self {
            checking: checking_squares(position),
            attacking: attacking_squares(position, threats).map(|squares| squares & !threats.all),
            unsafe_origins: threats.by_cheaper().map(|squares| squares | threats.all & !once),
            unsafe_targets,
        }
    }
}

/// Those that the mover attacks at least once, and at least twice.
#[inline(always)]
fn defended_squares(position: &Position) -> [Bitboard; 2] {
    let (board, us) = (position.board(), position.side_to_move());
    let mut counts = [attacks::pawns(us, board.pieces(us, PieceKind::Pawn)), Bitboard::EMPTY];
    let mut add = |squares: Bitboard| counts = [counts[0] | squares, counts[1] | counts[0] & squares];
    add(attacks::king(position.king(us)));
    for square in board.pieces(us, PieceKind::Knight) {
        add(attacks::knight(square));
    }
    for square in board.diagonal_sliders() & board.color(us) {
        add(attacks::bishop(square, board.occupied()));
    }
    for square in board.orthogonal_sliders() & board.color(us) {
        add(attacks::rook(square, board.occupied()));
    }
    counts
}

#[inline(always)]
fn checking_squares(position: &Position) -> [Bitboard; 6] {
    let them = !position.side_to_move();
    let (king, occupied) = (position.king(them), position.board().occupied());
    let (bishop, rook) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
    [attacks::pawn(them, king), attacks::knight(king), bishop, rook, bishop | rook, Bitboard::EMPTY]
}

#[inline(always)]
fn attacking_squares(position: &Position, threats: &Threats) -> [Bitboard; 6] {
    let (board, them) = (position.board(), !position.side_to_move());
    let prey = board.color(them) & !board.kind(PieceKind::King);
    let (loose, majors) = (prey & !threats.all, prey & board.orthogonal_sliders());
    let [mut knight, mut bishop, mut rook, mut queen, mut king] = [Bitboard::EMPTY; 5];
    for square in loose {
        let diagonals = attacks::bishop(square, board.occupied());
        let orthogonals = attacks::rook(square, board.occupied());
        knight |= attacks::knight(square);
        bishop |= diagonals;
        rook |= orthogonals;
        queen |= diagonals | orthogonals;
        king |= attacks::king(square);
    }
    // A bishop cannot attack a queen safely, but `Tactics::new` drops the squares that are under attack.
    for square in majors & !loose {
        knight |= attacks::knight(square);
        bishop |= attacks::bishop(square, board.occupied());
    }
    [attacks::pawns(them, loose | prey & !board.kind(PieceKind::Pawn)), knight, bishop, rook, queen, king]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Square;
    use crate::engine::cpu::Cpu;
    use crate::testing::position;

    #[test]
    fn a_piece_hangs_without_another_defender_and_a_loose_one_is_prey() {
        let position = position("3r2k1/5pp1/p7/8/3N4/8/8/2R3K1 w");
        let tactics = Tactics::new(&position, &Threats::against_side_to_move(Cpu::detect(), &position));
        let has = |squares: [Bitboard; 6], kind: PieceKind, name: &str| {
            squares[kind.index()].contains(Square::from_name(name).unwrap())
        };
        assert!(has(tactics.unsafe_origins, PieceKind::Knight, "d4"));
        assert!(has(tactics.unsafe_targets, PieceKind::Rook, "c8"));
        assert!(has(tactics.unsafe_targets, PieceKind::Knight, "b5"));
        assert!(!has(tactics.unsafe_targets, PieceKind::Knight, "f5"));
        assert!(has(tactics.attacking, PieceKind::Rook, "a1"));
        assert!(!has(tactics.attacking, PieceKind::Rook, "f1"));
        assert!(has(tactics.checking, PieceKind::Knight, "e7"));
    }
}
