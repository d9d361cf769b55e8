//! Sets of squares, one bit each.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Color, File, Rank, Square};

/// A set of squares. Iterating yields them in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bitboard(pub u64);

impl Bitboard {
    pub const EMPTY: Self = Self(0);
    pub const FULL: Self = Self(!0);
    pub const BACK_RANKS: Self = Self(Self::rank(Rank::First).0 | Self::rank(Rank::Eighth).0);
    pub const DARK_SQUARES: Self = Self(0xaa55_aa55_aa55_aa55);

    #[inline(always)]
    pub const fn square(square: Square) -> Self {
        Self(1 << square.index())
    }

    #[inline(always)]
    pub const fn rank(rank: Rank) -> Self {
        Self(0xff << (8 * rank.index()))
    }

    #[inline(always)]
    pub const fn file(file: File) -> Self {
        Self(0x0101_0101_0101_0101 << file.index())
    }

    /// The rank on which `color`'s pieces start.
    #[inline(always)]
    pub const fn home_rank(color: Color) -> Self {
        Self::rank(Rank::First.relative_to(color))
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    #[inline(always)]
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub const fn first(self) -> Option<Square> {
        if self.any() { Some(Square::from_index(self.0.trailing_zeros() as usize)) } else { None }
    }

    #[inline(always)]
    pub const fn last(self) -> Option<Square> {
        if self.any() { Some(Square::from_index(self.0.ilog2() as usize)) } else { None }
    }

    /// Every square moved one rank away from `color`'s side.
    #[inline(always)]
    pub const fn forward(self, color: Color) -> Self {
        match color {
            Color::White => Self(self.0 << 8),
            Color::Black => Self(self.0 >> 8),
        }
    }

    /// The squares on the way from any of these to the edge that `color` plays towards.
    #[inline(always)]
    pub const fn ahead(self, color: Color) -> Self {
        let mut squares = self.forward(color).0;
        let mut step = 8;
        while step < 64 {
            squares |= match color {
                Color::White => squares << step,
                Color::Black => squares >> step,
            };
            step *= 2;
        }
        Self(squares)
    }

    /// Every square moved one file towards a.
    #[inline(always)]
    pub const fn west(self) -> Self {
        Self((self.0 & !Self::file(File::A).0) >> 1)
    }

    /// Every square moved one file towards h.
    #[inline(always)]
    pub const fn east(self) -> Self {
        Self((self.0 & !Self::file(File::H).0) << 1)
    }
}

impl From<Square> for Bitboard {
    #[inline(always)]
    fn from(square: Square) -> Self {
        Self::square(square)
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! set_operator {
    ($Operator:ident $operate:ident $Assigning:ident $assign:ident) => {
        impl<Squares: Into<Bitboard>> $Operator<Squares> for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $operate(self, other: Squares) -> Self {
                Self(self.0.$operate(other.into().0))
            }
        }

        impl<Squares: Into<Bitboard>> $Assigning<Squares> for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Squares) {
                self.0.$assign(other.into().0);
            }
        }
    };
}

set_operator!(BitAnd bitand BitAndAssign bitand_assign);
set_operator!(BitOr bitor BitOrAssign bitor_assign);
set_operator!(BitXor bitxor BitXorAssign bitxor_assign);

pub(crate) struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn masks_hold_exactly_their_rank_or_file() {
        for square in Square::all() {
            assert_eq!(Bitboard::rank(square.rank()) & Bitboard::file(square.file()), square.into());
        }
        assert!(Rank::ALL.into_iter().all(|rank| Bitboard::rank(rank).count() == 8));
    }

    #[test]
    fn shifts_do_not_wrap_around_the_board() {
        assert!(Bitboard::file(File::A).west().is_empty());
        assert!(Bitboard::file(File::H).east().is_empty());
        assert!(Bitboard::rank(Rank::First).forward(Color::Black).is_empty());
    }
}
