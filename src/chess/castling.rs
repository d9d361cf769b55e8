//! The geometry of castling, for any starting squares.

use super::{Bitboard, File, Square, attacks};

/// A king and the rook that it castles with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Castling {
    pub king: Square,
    pub rook: Square,
}

impl Castling {
    #[inline(always)]
    pub fn is_kingside(self) -> bool {
        self.rook > self.king
    }

    /// Whether both pieces stand where they do in standard chess.
    pub fn is_standard(self) -> bool {
        self.king.file() == File::E && matches!(self.rook.file(), File::A | File::H)
    }

    #[inline(always)]
    pub fn king_target(self) -> Square {
        Square::new(if self.is_kingside() { File::G } else { File::C }, self.king.rank())
    }

    #[inline(always)]
    pub fn rook_target(self) -> Square {
        Square::new(if self.is_kingside() { File::F } else { File::D }, self.king.rank())
    }

    /// The squares that the king crosses or lands on.
    #[inline(always)]
    pub fn king_path(self) -> Bitboard {
        attacks::between(self.king, self.king_target()) | self.king_target()
    }

    /// Whether no third piece is in the way of either.
    #[inline(always)]
    pub fn is_clear(self, occupied: Bitboard) -> bool {
        if (attacks::between(self.king, self.rook) & occupied).any() {
            // Most often so, and quicker to see.
            return false;
        }
        let rook_path = attacks::between(self.rook, self.rook_target()) | self.rook_target();
        ((self.king_path() | rook_path) & (occupied ^ self.king ^ self.rook)).is_empty()
    }
}
