//! Where one side's pieces of each kind can get in one or two moves, each piece moving alone.

use super::movegen::pawn_destinations;
use crate::chess::{Bitboard, Board, Color, File, Piece, PieceKind, Square, attacks};

const NOT_A: u64 = !Bitboard::file(File::A).0;
const NOT_H: u64 = !Bitboard::file(File::H).0;

/// Each array is indexed by piece kind.
pub(super) struct Reach {
    /// The squares attacked now.
    pub attacks: [Bitboard; 6],
    /// The squares that can be moved to.
    pub moves: [Bitboard; 6],
    /// The squares attacked after one move.
    pub later_attacks: [Bitboard; 6],
}

impl Reach {
    #[inline(always)]
    pub fn of(board: &Board, color: Color) -> Self {
        use PieceKind::*;
        let (occupied, open) = (board.occupied(), !board.color(color));
        let mut attacks = [Bitboard::EMPTY; 6];
        attacks[Pawn.index()] = attacks::pawns(color, board.pieces(color, Pawn));
        for kind in [Knight, Bishop, Rook, Queen, King] {
            for square in board.pieces(color, kind) {
                attacks[kind.index()] |= attacks::of(Piece::new(color, kind), square, occupied);
            }
        }
        let mut moves = attacks;
        for squares in &mut moves {
            *squares &= open;
        }
        moves[Pawn.index()] = pawn_destinations(board, color, board.pieces(color, Pawn));
        Self { attacks, moves, later_attacks: attacks_from(&moves, color, occupied) }
    }
}

/// For each kind, what pieces of that kind on all its `squares` would attack.
#[inline(always)]
pub(super) fn attacks_from(squares: &[Bitboard; 6], color: Color, occupied: Bitboard) -> [Bitboard; 6] {
    let [pawns, knights, bishops, rooks, queens, king] = *squares;
    [
        attacks::pawns(color, pawns),
        knight_attacks(knights),
        diagonal_attacks(bishops, occupied),
        orthogonal_attacks(rooks, occupied),
        diagonal_attacks(queens, occupied) | orthogonal_attacks(queens, occupied),
        king_attacks(king),
    ]
}

/// For each kind, the squares from which a piece of `color` would attack `target`.
#[inline(always)]
pub(super) fn posts(board: &Board, color: Color, target: Square) -> [Bitboard; 6] {
    let diagonal = attacks::bishop(target, board.occupied());
    let orthogonal = attacks::rook(target, board.occupied());
    [
        attacks::pawn(!color, target),
        attacks::knight(target),
        diagonal,
        orthogonal,
        diagonal | orthogonal,
        attacks::king(target),
    ]
}

#[inline(always)]
fn knight_attacks(knights: Bitboard) -> Bitboard {
    let near = (knights.west() | knights.east()).0;
    let far = (knights.west().west() | knights.east().east()).0;
    Bitboard(near << 16 | near >> 16 | far << 8 | far >> 8)
}

#[inline(always)]
fn king_attacks(kings: Bitboard) -> Bitboard {
    let sideways = kings.west() | kings.east();
    let row = (sideways | kings).0;
    sideways | Bitboard(row << 8 | row >> 8)
}

#[inline(always)]
fn diagonal_attacks(sliders: Bitboard, occupied: Bitboard) -> Bitboard {
    slide::<9>(sliders, occupied, NOT_A, NOT_H) | slide::<7>(sliders, occupied, NOT_H, NOT_A)
}

#[inline(always)]
fn orthogonal_attacks(sliders: Bitboard, occupied: Bitboard) -> Bitboard {
    slide::<8>(sliders, occupied, !0, !0) | slide::<1>(sliders, occupied, NOT_A, NOT_H)
}

/// The attacks of all `sliders` both ways along one line, by doubling the distance three times.
/// A step up or down the numbering that stays on the board lands within that direction's mask.
#[inline(always)]
fn slide<const STEP: u32>(sliders: Bitboard, occupied: Bitboard, up_mask: u64, down_mask: u64) -> Bitboard {
    let (mut up, mut down) = (sliders.0, sliders.0);
    let (mut open_up, mut open_down) = (!occupied.0 & up_mask, !occupied.0 & down_mask);
    for distance in [STEP, 2 * STEP, 4 * STEP] {
        up |= open_up & up << distance;
        down |= open_down & down >> distance;
        open_up &= open_up << distance;
        open_down &= open_down >> distance;
    }
    Bitboard(up << STEP & up_mask | down >> STEP & down_mask)
}
