//! The one word that holds all of a state but its pieces and its move number.

use super::roll::Dice;
use crate::chess::Color;

pub(super) const MAX_CLOCK: u8 = 127;

/// A run of bits in the word.
#[derive(Clone, Copy)]
pub(super) struct Field {
    shift: u32,
    width: u32,
}

impl Field {
    pub const BLACK_TO_MOVE: Self = Self { shift: 0, width: 1 };
    /// One bit for each entry of `CASTLINGS`.
    pub const RIGHTS: Self = Self::BLACK_TO_MOVE.then(4);
    const WHITE_TARGETS: Self = Self::RIGHTS.then(8);
    const BLACK_TARGETS: Self = Self::WHITE_TARGETS.then(8);
    /// The files of the mover's pawns that began the turn beside a target's pawn and have not moved.
    pub const ENTITLED: Self = Self::BLACK_TARGETS.then(8);
    pub const DICE: Self = Self::ENTITLED.then(Dice::BITS);
    pub const CLOCK: Self = Self::DICE.then(7);

    /// The files of the en passant targets that `maker`'s pawns have left.
    #[inline(always)]
    pub const fn targets(maker: Color) -> Self {
        match maker {
            Color::White => Self::WHITE_TARGETS,
            Color::Black => Self::BLACK_TARGETS,
        }
    }

    const fn then(self, width: u32) -> Self {
        Self { shift: self.shift + self.width, width }
    }

    #[inline(always)]
    const fn mask(self) -> u64 {
        ((1 << self.width) - 1) << self.shift
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Flags(u64);

impl Flags {
    #[inline(always)]
    pub const fn get(self, field: Field) -> u16 {
        ((self.0 & field.mask()) >> field.shift) as u16
    }

    #[inline(always)]
    pub const fn set(&mut self, field: Field, value: u16) {
        self.0 = self.0 & !field.mask() | (value as u64) << field.shift;
    }

    #[inline(always)]
    pub const fn raise(&mut self, field: Field, bits: u16) {
        self.0 |= (bits as u64) << field.shift;
    }

    #[inline(always)]
    pub const fn lower(&mut self, field: Field, bits: u16) {
        self.0 &= !((bits as u64) << field.shift);
    }

    /// The bits that tell positions apart.
    #[inline(always)]
    pub const fn without_clock(self) -> u64 {
        self.0 & !Field::CLOCK.mask()
    }
}
