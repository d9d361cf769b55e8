//! One piece and where it is, in 12 bits.

use std::fmt;

use super::error::Cause;

const WHITE_HAND: u16 = 81;
const BLACK_HAND: u16 = 82;

/// A side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Sente, who moves first in an even game. Capital letters in SFEN.
    Black,
    /// Gote.
    White,
}

impl Color {
    pub(super) const ALL: [Self; 2] = [Self::Black, Self::White];

    fn hand(self) -> u16 {
        if self == Self::Black { BLACK_HAND } else { WHITE_HAND }
    }
}

/// A piece without its colour or promotion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names explain themselves")]
#[rustfmt::skip]
pub enum PieceKind { King, Rook, Bishop, Gold, Silver, Lance, Knight, Pawn }

impl PieceKind {
    /// In the order of their codes.
    pub(super) const ALL: [Self; 8] = {
        use PieceKind::*;
        [King, Rook, Bishop, Gold, Silver, Lance, Knight, Pawn]
    };

    pub(super) fn count_in_set(self) -> usize {
        [2, 2, 2, 4, 4, 4, 4, 18][self as usize]
    }

    pub(super) fn name(self) -> &'static str {
        ["king", "rook", "bishop", "gold", "silver", "lance", "knight", "pawn"][self as usize]
    }
}

/// One of the 81 squares, ordered 1a, 2a, ... 9i.
///
/// ```
/// let square = tessera::shogi::Square::new(7, 6).unwrap();
/// assert_eq!((square.file(), square.rank(), square.to_string()), (7, 6, "7f".to_owned()));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on a file and a rank, each from 1 to 9. Rank 1 is White's back rank, written `a`.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        match (file, rank) {
            (1..=9, 1..=9) => Some(Self((rank - 1) * 9 + file - 1)),
            _ => None,
        }
    }

    /// From 1 on Black's right to 9.
    pub const fn file(self) -> u8 {
        self.0 % 9 + 1
    }

    /// From 1 for rank a to 9 for rank i.
    pub const fn rank(self) -> u8 {
        self.0 / 9 + 1
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

pub(super) fn rank_letter(rank: u8) -> char {
    char::from(b'a' + rank - 1)
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.file(), rank_letter(self.rank()))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// Where a piece is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// On the board.
    Square(Square),
    /// In the hand of the side that it belongs to.
    Hand,
}

/// One piece and where it is. [`PackedBoard::add`](super::PackedBoard::add) checks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token {
    /// What the piece is when it is not promoted.
    pub kind: PieceKind,
    /// The side that has the piece now.
    pub color: Color,
    /// Whether the piece is promoted.
    pub promoted: bool,
    /// Where the piece is.
    pub location: Location,
}

impl Token {
    pub(super) fn to_bits(self) -> u16 {
        let location = match self.location {
            Location::Square(square) => square.0.into(),
            Location::Hand => self.color.hand(),
        };
        (self.kind as u16) << 9 | (self.color as u16) << 8 | u16::from(self.promoted) << 7 | location
    }

    pub(super) fn from_bits(bits: u16) -> Result<Self, Cause> {
        let kind = PieceKind::ALL[usize::from(bits >> 9 & 7)];
        let color = Color::ALL[usize::from(bits >> 8 & 1)];
        let location = match bits & 127 {
            square @ ..WHITE_HAND => Location::Square(Square(square as u8)),
            hand if hand == color.hand() => Location::Hand,
            WHITE_HAND | BLACK_HAND => return Err(Cause::WrongHand { kind, color }),
            beyond => return Err(Cause::NoSuchLocation(beyond)),
        };
        Ok(Self { kind, color, promoted: bits >> 7 & 1 == 1, location })
    }

    pub(super) fn square(self) -> Option<Square> {
        match self.location {
            Location::Square(square) => Some(square),
            Location::Hand => None,
        }
    }

    /// The rules that need no other token.
    pub(super) fn check(self) -> Result<(), Cause> {
        match (self.kind, self.promoted, self.location) {
            (PieceKind::King | PieceKind::Gold, true, _) => Err(Cause::CannotPromote(self.kind)),
            (_, true, Location::Hand) => Err(Cause::PromotedInHand),
            (PieceKind::King, _, Location::Hand) => Err(Cause::KingInHand),
            _ => Ok(()),
        }
    }
}
