//! Slider attacks by magic multiplication. The build script writes the tables.

use super::{Bitboard, Square};

struct Magic {
    mask: u64,
    multiplier: u64,
    shift: u32,
    offset: u32,
}

include!(concat!(env!("OUT_DIR"), "/magics.rs"));

#[repr(align(64))]
struct Table([u8; TABLE_BYTES]);

static TABLE: Table = Table(*include_bytes!(concat!(env!("OUT_DIR"), "/slider_attacks.bin")));

impl Magic {
    #[inline(always)]
    fn attacks(&self, occupied: Bitboard) -> Bitboard {
        let hash = (occupied.0 & self.mask).wrapping_mul(self.multiplier) >> self.shift;
        Bitboard(u64::from_le_bytes(TABLE.0.as_chunks().0[self.offset as usize + hash as usize]))
    }
}

#[inline(always)]
pub(crate) fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    BISHOP[square.index()].attacks(occupied)
}

#[inline(always)]
pub(crate) fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    ROOK[square.index()].attacks(occupied)
}
