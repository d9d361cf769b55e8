//! Which row of weights a relation has.
//!
//! A family is an attacker, a victim and the step from one towards the other, and it has a row for each square of
//! the victim. So a slider's distance is left out, which saves over half of the rows. Of two pieces that attack each
//! other, or two pawns, the attacker is the one that puts the relation in the earlier family.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::chess::{Color, Piece, PieceKind};
use crate::engine::nnue::features::Perspective;

pub(crate) const RELATIONS: usize = 24_124;

/// Ranks up, and files to the right.
type Step = (i32, i32);
/// The attacker, the victim, and the step.
type Family = (Piece, Piece, Step);

/// By `key`, what to add to the second piece's square to get the row. Any `u16` is an index, so none is checked.
type Bases = [u16; 1 << 16];

pub(crate) static BASES: LazyLock<Box<Bases>> = LazyLock::new(|| tabulate().0);

/// The rows as both sides see them.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    bases: &'static Bases,
    /// The bits of a `Placement` that each side turns over.
    flips: [Placement; 2],
}

/// A piece and its square, in the two forms that a row's number needs.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// The piece in the high byte, and a 0x88 square in the low one: the difference of two names their offset.
    code: usize,
    square: usize,
}

impl Placement {
    #[inline(always)]
    pub fn new(piece: usize, square: usize) -> Self {
        Self { code: (piece << 8) + square + (square & 56), square }
    }
}

impl Numbering {
    #[inline(always)]
    pub fn new(perspectives: [Perspective; 2]) -> Self {
        let flips = |side: usize| {
            let flips = perspectives[side].flips();
            Placement::new(flips / 64, flips % 64)
        };
        Self { bases: &BASES, flips: [flips(0), flips(1)] }
    }

    /// White's row and Black's. They mean nothing unless the pieces are related.
    #[inline(always)]
    pub fn rows(&self, first: Placement, second: Placement) -> [u16; 2] {
        [self.row(self.flips[0], first, second), self.row(self.flips[1], first, second)]
    }

    #[inline(always)]
    fn row(&self, flips: Placement, first: Placement, second: Placement) -> u16 {
        let base = self.bases[key(first.code ^ flips.code, second.code ^ flips.code)];
        base.wrapping_add((second.square ^ flips.square) as u16)
    }
}

/// Four bits for each piece, and eight for the offset between them.
#[inline(always)]
fn key(first: usize, second: usize) -> usize {
    ((first >> 8 << 12) + 0x77 - (first & 0xff) + second) & 0xffff
}

/// The family, if `attacker` is related to a `victim` at this offset with nothing between them.
fn family(attacker: Piece, victim: Piece, offset @ (up, right): Step) -> Option<Family> {
    let (is_diagonal, is_straight) = (up.abs() == right.abs(), up == 0 || right == 0);
    let direction = (up.signum(), right.signum());
    let (is_related, step) = match attacker.kind() {
        PieceKind::Pawn if victim.kind() == PieceKind::Pawn => (right.abs() <= 1 && up.abs() <= 5, offset),
        PieceKind::Pawn => {
            (is_diagonal && up == if attacker.color() == Color::White { 1 } else { -1 }, offset)
        }
        PieceKind::Knight => ((up * right).abs() == 2, offset),
        PieceKind::Bishop => (is_diagonal, direction),
        PieceKind::Rook => (is_straight, direction),
        PieceKind::Queen => (is_diagonal || is_straight, direction),
        PieceKind::King => (false, offset),
    };
    (is_related && offset != (0, 0) && victim.kind() != PieceKind::King).then_some((attacker, victim, step))
}

/// The first and the last square of a family's victim. A few between them cannot occur, and their rows lie idle.
fn victim_squares((attacker, victim, (up, right)): Family) -> (i32, i32) {
    let margin = |piece: Piece| i32::from(piece.kind() == PieceKind::Pawn);
    let first = 8 * margin(victim).max(margin(attacker) + up) + right.max(0);
    let last = 8 * (7 - margin(victim).max(margin(attacker) - up)) + 7 + right.min(0);
    (first, last)
}

/// Also counts the rows.
fn tabulate() -> (Box<Bases>, usize) {
    // For each family, its keys, with how far the victim's square lies past the second piece's.
    let mut families: BTreeMap<Family, Vec<(usize, i32)>> = BTreeMap::new();
    for (first, second) in Piece::ALL.into_iter().flat_map(|first| Piece::ALL.map(|second| (first, second))) {
        for (up, right) in (-7..=7).flat_map(|up| (-7..=7).map(move |right| (up, right))) {
            let forwards = family(first, second, (up, right)).map(|family| (family, 0));
            let backwards = family(second, first, (-up, -right)).map(|family| (family, -8 * up - right));
            if let Some((family, shift)) = forwards.into_iter().chain(backwards).min() {
                let from = 8 * (-up).max(0) + (-right).max(0);
                let code = |piece: Piece, square: i32| Placement::new(piece.index(), square as usize).code;
                let key = key(code(first, from), code(second, from + 8 * up + right));
                families.entry(family).or_default().push((key, shift));
            }
        }
    }
    let (mut bases, mut rows) = (Box::<Bases>::new([0; _]), 0);
    for (family, keys) in families {
        let (first, last) = victim_squares(family);
        keys.into_iter().for_each(|(key, shift)| bases[key] = (rows - first + shift) as u16);
        rows += last - first + 1;
    }
    (bases, rows as usize)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::chess::{Bitboard, Square};
    use crate::engine::nnue::features::KingBuckets;

    #[test]
    fn each_family_and_square_has_a_row_of_its_own() {
        assert_eq!(tabulate().1, RELATIONS);
        let plain = KingBuckets([0; 32]).perspective(Color::White, Square::from_index(0));
        let placements = Piece::ALL.into_iter().flat_map(|piece| {
            let squares =
                if piece.kind() == PieceKind::Pawn { !Bitboard::BACK_RANKS } else { Bitboard::FULL };
            squares.into_iter().map(move |square| (piece, square.index()))
        });
        let (placements, mut owners): (Vec<_>, _) = (placements.collect(), HashMap::new());
        let named = |(attacker, from): (Piece, usize), (victim, to): (Piece, usize)| {
            let offset = ((to / 8) as i32 - (from / 8) as i32, (to % 8) as i32 - (from % 8) as i32);
            family(attacker, victim, offset).map(|family| (family, to))
        };
        for (&one, &other) in
            placements.iter().flat_map(|one| placements.iter().map(move |other| (one, other)))
        {
            let Some(owner) = named(one, other).into_iter().chain(named(other, one)).min() else { continue };
            let [one, other] = [one, other].map(|(piece, square)| Placement::new(piece.index(), square));
            let [row, _] = Numbering::new([plain; 2]).rows(one, other);
            assert!(usize::from(row) < RELATIONS);
            assert_eq!(*owners.entry(row).or_insert(owner), owner);
        }
        let distinct: std::collections::HashSet<_> = owners.values().collect();
        assert_eq!(distinct.len(), owners.len());
    }
}
