//! The 16-bit move.

use std::fmt;
use std::num::NonZeroU16;

use arrayvec::ArrayVec;

use super::{PieceKind, Square};

/// Above the 218 moves of the richest position that has a legal set of pieces, with room for a vector of 16 more.
pub(crate) const MAX_MOVES: usize = 256;

pub(crate) type MoveList = ArrayVec<Move, MAX_MOVES>;

/// The flag bits of a move that is no promotion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveKind {
    Quiet = 0,
    DoubleStep = 1,
    Castle = 2,
    Capture = 4,
    EnPassant = 5,
}

const CAPTURE_FLAG: u16 = MoveKind::Capture as u16;
const PROMOTION_FLAG: u16 = 8;

/// A move of some position, from its [`legal_moves`](super::Position::legal_moves), from parsing, or from a search.
///
/// It prints as UCI writes it. [`Position::san`](super::Position::san) gives the notation that people read.
///
/// ```
/// let mv = tessera::Position::start().parse_san("Nf3")?;
/// assert_eq!(mv.to_string(), "g1f3");
/// assert_eq!(mv.to().to_string(), "f3");
/// # Ok::<(), tessera::SanError>(())
/// ```
// Origin in bits 0-5, target in bits 6-11, flags in bits 12-15. Stored files hold these bits, so their meaning is fixed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

impl Move {
    #[inline(always)]
    pub(crate) const fn new(from: Square, to: Square, kind: MoveKind) -> Self {
        Self::with_flags(from, to, kind as u16)
    }

    #[inline(always)]
    pub(crate) const fn new_promotion(from: Square, to: Square, kind: PieceKind, captures: bool) -> Self {
        let flags = PROMOTION_FLAG | (captures as u16 * CAPTURE_FLAG);
        Self::with_flags(from, to, flags | (kind as u16 - PieceKind::Knight as u16))
    }

    #[inline(always)]
    const fn with_flags(from: Square, to: Square, flags: u16) -> Self {
        match Self::from_bits(from.index() as u16 | (to.index() as u16) << 6 | flags << 12) {
            Some(made) => made,
            None => panic!("a move leaves its square"),
        }
    }

    /// Any bits but zero make a move; only `Position::is_legal` says whether it can be played.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u16) -> Option<Self> {
        match NonZeroU16::new(bits) {
            Some(bits) => Some(Self(bits)),
            None => None,
        }
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u16 {
        self.0.get()
    }

    /// The square that the piece leaves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_index(self.bits() as usize)
    }

    /// The square that it goes to. In castling this is the square of the king's own rook, which is unambiguous in Chess960 too.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_index(self.bits() as usize >> 6)
    }

    #[inline(always)]
    pub(super) const fn flags(self) -> u16 {
        self.bits() >> 12
    }

    /// False for every promotion.
    #[inline(always)]
    pub(crate) const fn is(self, kind: MoveKind) -> bool {
        self.flags() == kind as u16
    }

    /// Whether the king castles.
    pub const fn is_castling(self) -> bool {
        self.is(MoveKind::Castle)
    }

    /// Whether it takes a piece, en passant included.
    #[inline(always)]
    pub const fn is_capture(self) -> bool {
        self.flags() & CAPTURE_FLAG != 0
    }

    /// A capture or a promotion.
    #[inline(always)]
    pub(crate) const fn is_noisy(self) -> bool {
        self.flags() & (CAPTURE_FLAG | PROMOTION_FLAG) != 0
    }

    /// What a pawn becomes.
    #[inline(always)]
    pub const fn promotion(self) -> Option<PieceKind> {
        if self.flags() & PROMOTION_FLAG == 0 {
            return None;
        }
        Some(PieceKind::ALL[PieceKind::Knight.index() + (self.flags() & 3) as usize])
    }

    /// Where a captured piece stands: the target, except for en passant.
    #[inline(always)]
    pub(crate) const fn victim_square(self) -> Square {
        if self.is(MoveKind::EnPassant) {
            Square::new(self.to().file(), self.from().rank())
        } else {
            self.to()
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}/{}", self.from(), self.to(), self.flags())
    }
}

const _: () = assert!(size_of::<Option<Move>>() == 2);
