//! Files, ranks and squares, numbered from a1 = 0 to h8 = 63.

use std::fmt;

use super::Color;

/// A column of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the letters explain themselves")]
#[rustfmt::skip]
pub enum File { A, B, C, D, E, F, G, H }

impl File {
    /// The files from a to h.
    pub const ALL: [Self; 8] = [Self::A, Self::B, Self::C, Self::D, Self::E, Self::F, Self::G, Self::H];

    /// 0 for the a-file, up to 7.
    pub const fn index(self) -> usize {
        self as usize
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|file| file.letter() == letter)
    }

    pub(crate) const fn letter(self) -> char {
        (b'a' + self as u8) as char
    }

    pub(crate) const fn distance(self, other: Self) -> u8 {
        (self as u8).abs_diff(other as u8)
    }
}

/// A row of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the numbers explain themselves")]
#[rustfmt::skip]
pub enum Rank { First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth }

impl Rank {
    /// The ranks from White's side to Black's.
    pub const ALL: [Self; 8] = {
        use Rank::*;
        [First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth]
    };

    /// 0 for the first rank, up to 7.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The number of steps from one rank to the other.
    pub const fn distance(self, other: Self) -> u8 {
        (self as u8).abs_diff(other as u8)
    }

    /// The rank as counted from `color`'s side of the board.
    #[inline(always)]
    pub(crate) const fn relative_to(self, color: Color) -> Self {
        Square::new(File::A, self).relative_to(color).rank()
    }

    pub(crate) fn from_digit(digit: char) -> Option<Self> {
        Self::ALL.into_iter().find(|rank| rank.digit() == digit)
    }

    pub(crate) const fn digit(self) -> char {
        (b'1' + self as u8) as char
    }
}

/// One of the 64 squares.
///
/// ```
/// use tessera::chess::{File, Rank, Square};
///
/// let square = Square::new(File::E, Rank::Fourth);
/// assert_eq!((square.index(), square.to_string()), (28, "e4".to_owned()));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square where a file and a rank cross.
    #[inline(always)]
    pub const fn new(file: File, rank: Rank) -> Self {
        Self(rank as u8 * 8 + file as u8)
    }

    /// Every square, in the order a1, b1, ... h8.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..64).map(Self)
    }

    /// 0 for a1, 1 for b1, up to 63 for h8.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop bounds checks.
        (self.0 & 63) as usize
    }

    /// The square's file.
    #[inline(always)]
    pub const fn file(self) -> File {
        match self.0 & 7 {
            0 => File::A,
            1 => File::B,
            2 => File::C,
            3 => File::D,
            4 => File::E,
            5 => File::F,
            6 => File::G,
            _ => File::H,
        }
    }

    /// The square's rank.
    #[inline(always)]
    pub const fn rank(self) -> Rank {
        match self.index() / 8 {
            0 => Rank::First,
            1 => Rank::Second,
            2 => Rank::Third,
            3 => Rank::Fourth,
            4 => Rank::Fifth,
            5 => Rank::Sixth,
            6 => Rank::Seventh,
            _ => Rank::Eighth,
        }
    }

    /// The square numbered by the low six bits of `index`.
    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u8 & 63)
    }

    /// Reads a name such as `e4`.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        match *name.as_bytes() {
            [file, rank] => Some(Self::new(File::from_letter(file.into())?, Rank::from_digit(rank.into())?)),
            _ => None,
        }
    }

    /// The square `step` places on in the numbering. The caller keeps it on the board.
    #[inline(always)]
    pub(crate) const fn offset(self, step: i8) -> Self {
        Self(self.0.wrapping_add_signed(step) & 63)
    }

    #[inline(always)]
    pub(crate) const fn flip_rank(self) -> Self {
        Self(self.0 ^ 56)
    }

    #[inline(always)]
    pub(crate) const fn flip_file(self) -> Self {
        Self(self.0 ^ 7)
    }

    /// The square as seen from `color`'s side of the board, files unchanged.
    #[inline(always)]
    pub(crate) const fn relative_to(self, color: Color) -> Self {
        Self(self.0 ^ (color as u8 * 56))
    }

    /// The number of king steps between two squares.
    pub(crate) fn distance(self, other: Self) -> u8 {
        self.file().distance(other.file()).max(self.rank().distance(other.rank()))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.file().letter(), self.rank().digit())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_coordinates_round_trip() {
        for square in Square::all() {
            assert_eq!(Square::from_name(&square.to_string()), Some(square));
            assert_eq!(Square::new(square.file(), square.rank()), square);
        }
        assert_eq!(Square::from_name("a1").map(Square::index), Some(0));
        assert_eq!(Square::from_name("h8").map(Square::index), Some(63));
        assert_eq!(["", "a", "a9", "i1", "a11", "é"].map(Square::from_name), [None; 6]);
    }

    #[test]
    fn ranks_know_their_distance_and_their_mirror_image() {
        assert_eq!(Rank::Second.distance(Rank::Seventh), 5);
        assert_eq!(Rank::Seventh.distance(Rank::Second), 5);
        assert_eq!(Rank::Second.relative_to(Color::Black), Rank::Seventh);
        assert_eq!(Rank::Second.relative_to(Color::White), Rank::Second);
    }
}
