//! Dice, and sets of the 56 different rolls.

use std::ops::{BitOr, BitOrAssign};

use crate::chess::PieceKind;

pub(super) const MAX_DICE: u32 = 3;
pub(super) const DIFFERENT_ROLLS: usize = 56;
pub(crate) const ORDERED_ROLLS: i32 = 216;

/// Up to three dice, whose faces are the kinds of piece. They have no order. As text they are letters.
///
/// ```
/// use tessera::PieceKind::{Pawn, Queen};
/// use tessera::dice::Dice;
///
/// assert_eq!(Dice::new([Queen, Pawn, Pawn]).to_string(), "PPQ");
/// assert_eq!("qpp".parse(), Ok(Dice::new([Pawn, Pawn, Queen])));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dice(
    // A two-bit count for each face.
    u16,
);

impl Dice {
    /// No dice, as before a roll.
    pub const NONE: Self = Self(0);
    /// Pays for any turn.
    #[cfg(feature = "trainer")]
    pub(crate) const ALL: Self = Self((1 << Self::BITS) - 1);
    pub(super) const BITS: u32 = 12;
    pub(super) const CASTLING: Self = Self::one(PieceKind::King).and(PieceKind::Rook);

    /// A roll that shows these faces.
    pub fn new(faces: [PieceKind; 3]) -> Self {
        faces.into_iter().fold(Self::NONE, Self::and)
    }

    /// A fair roll that depends only on a game's seed and the turn's number, so that taking a turn back wins no
    /// better dice.
    pub fn seeded(seed: u64, turn: u32) -> Self {
        Self::thrown(&mut fastrand::Rng::with_seed(seed.rotate_left(32) ^ u64::from(turn)))
    }

    #[inline(always)]
    pub(super) const fn one(face: PieceKind) -> Self {
        Self(1 << (2 * face.index()))
    }

    /// These dice and one more. The caller keeps to three.
    #[inline(always)]
    pub(crate) const fn and(self, face: PieceKind) -> Self {
        Self(self.0 + Self::one(face).0)
    }

    /// What is left after `spent`, which must be among these.
    #[inline(always)]
    pub(super) const fn without(self, spent: Self) -> Self {
        Self(self.0 - spent.0)
    }

    #[inline(always)]
    pub(super) const fn has(self, face: PieceKind) -> bool {
        self.showing(face) > 0
    }

    #[inline(always)]
    const fn showing(self, face: PieceKind) -> u16 {
        self.0 >> (2 * face.index()) & 3
    }

    pub(super) const fn count(self) -> u32 {
        self.0.count_ones() + (self.0 & 0xaaa).count_ones()
    }

    /// What each die shows, in the order `PNBRQK`.
    pub fn faces(self) -> impl Iterator<Item = PieceKind> {
        PieceKind::ALL.into_iter().flat_map(move |face| std::iter::repeat_n(face, self.showing(face).into()))
    }

    /// Reads one to three piece letters, in any order and either case.
    pub(super) fn from_letters(text: &str) -> Option<Self> {
        if !(1..=MAX_DICE as usize).contains(&text.len()) {
            return None;
        }
        text.chars().try_fold(Self::NONE, |dice, letter| Some(dice.and(PieceKind::from_letter(letter)?)))
    }

    pub(crate) fn thrown(random: &mut fastrand::Rng) -> Self {
        (0..MAX_DICE).fold(Self::NONE, |dice, _| dice.and(PieceKind::ALL[usize::from(random.u8(..6))]))
    }

    #[inline(always)]
    pub(super) const fn bits(self) -> u16 {
        self.0
    }

    #[inline(always)]
    pub(super) const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }
}

/// Three dice, and how many of the 216 ordered rolls show them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Roll {
    pub dice: Dice,
    pub weight: i32,
}

/// The likeliest come first, since they narrow a chance node's bounds the most.
pub(crate) static ROLLS: [Roll; DIFFERENT_ROLLS] = TABLES.0;
/// Indexed by the bits of some dice: the rolls that include them.
static INCLUDING: [RollSet; 1 << Dice::BITS] = TABLES.1;

/// Where the rolls with three faces, with a pair and with a triple start in `ROLLS`.
const GROUP_STARTS: [usize; 3] = [0, 20, 50];
const GROUP_WEIGHTS: [i32; 3] = [6, 3, 1];

const TABLES: ([Roll; DIFFERENT_ROLLS], [RollSet; 1 << Dice::BITS]) = {
    let mut rolls = [Roll { dice: Dice::NONE, weight: 0 }; DIFFERENT_ROLLS];
    let mut including = [RollSet::NONE; 1 << Dice::BITS];
    let mut next = GROUP_STARTS;
    let mut ordered = 0;
    while ordered < ORDERED_ROLLS as usize {
        let (low, middle, high) = (ordered / 36, ordered / 6 % 6, ordered % 6);
        ordered += 1;
        if low > middle || middle > high {
            continue;
        }
        let group = (low == middle) as usize + (middle == high) as usize;
        let mut subset = 0;
        while subset < 8 {
            let bits = (subset & 1) << (2 * low);
            let bits = bits + ((subset >> 1 & 1) << (2 * middle)) + ((subset >> 2) << (2 * high));
            including[bits].0 |= 1 << next[group];
            // The last subset is the whole roll.
            rolls[next[group]] = Roll { dice: Dice(bits as u16), weight: GROUP_WEIGHTS[group] };
            subset += 1;
        }
        next[group] += 1;
    }
    (rolls, including)
};

/// Some of the different rolls, one bit for each entry of `ROLLS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RollSet(u64);

impl RollSet {
    pub const NONE: Self = Self(0);

    /// The rolls that hold all of `dice`.
    #[inline(always)]
    pub fn including(dice: Dice) -> Self {
        INCLUDING[usize::from(dice.0) % INCLUDING.len()]
    }

    /// This set if `condition` holds, else none; without a branch.
    #[inline(always)]
    pub fn when(self, condition: bool) -> Self {
        Self(self.0 & u64::from(condition).wrapping_neg())
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether every roll that holds `dice` is in the set.
    #[inline(always)]
    pub fn covers(self, dice: Dice) -> bool {
        Self::including(dice).0 & !self.0 == 0
    }

    /// How many of the 216 ordered rolls are in the set.
    #[inline(always)]
    pub fn weight(self) -> i32 {
        let below = |end: usize| (self.0 & ((1 << end) - 1)).count_ones() as i32;
        let [faces, pair, triple] = GROUP_WEIGHTS;
        (faces - pair) * below(GROUP_STARTS[1])
            + (pair - triple) * below(GROUP_STARTS[2])
            + triple * below(DIFFERENT_ROLLS)
    }

    #[inline(always)]
    pub fn chance(self) -> f32 {
        self.weight() as f32 / ORDERED_ROLLS as f32
    }
}

impl BitOr for RollSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for RollSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_count_ordered_rolls() {
        assert_eq!(ROLLS.iter().map(|roll| roll.weight).sum::<i32>(), ORDERED_ROLLS);
        for roll in ROLLS {
            assert_eq!((roll.dice.count(), RollSet::including(roll.dice).weight()), (MAX_DICE, roll.weight));
        }
        let weight = |letters| RollSet::including(Dice::from_letters(letters).unwrap()).weight();
        assert_eq!(["Q", "QQ", "PQ", "PQK", "PPK", "KKK"].map(weight), [91, 16, 30, 6, 3, 1]);
    }

    #[test]
    fn letters_are_read_in_any_order_and_case() {
        assert_eq!(Dice::from_letters("kPn"), Dice::from_letters("PNK"));
        assert_eq!(["", "PPPP", "PX", "é"].map(Dice::from_letters), [None; 4]);
    }
}
