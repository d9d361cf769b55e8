//! Zobrist keys. Saved hash files depend on them, so they never change.

use super::{Bitboard, File, Piece, Square};

static PIECES: [u64; 12 * 64] = keys(0);
static CASTLING_ROOKS: [u64; 64] = keys(1);
static EN_PASSANT_FILES: [u64; 8] = keys(2);
pub(crate) const BLACK_TO_MOVE: u64 = keys::<1>(3)[0];

#[inline(always)]
pub(crate) const fn piece(piece: Piece, square: Square) -> u64 {
    PIECES[piece.index() * 64 + square.index()]
}

#[inline(always)]
pub(crate) fn castling(rooks: Bitboard) -> u64 {
    rooks.into_iter().fold(0, |key, rook| key ^ CASTLING_ROOKS[rook.index()])
}

#[inline(always)]
pub(crate) fn en_passant(file: File) -> u64 {
    EN_PASSANT_FILES[file.index()]
}

/// Random keys, different for each `family`. Families 0 to 3 are in use here.
pub(crate) const fn keys<const COUNT: usize>(family: u32) -> [u64; COUNT] {
    let mut keys = [0; COUNT];
    let mut index = 0;
    while index < COUNT {
        keys[index] = scramble((family as u64) << 32 | (index as u64 + 1));
        index += 1;
    }
    keys
}

/// The SplitMix64 output for step `counter`.
#[inline(always)]
pub(crate) const fn scramble(counter: u64) -> u64 {
    let mut bits = counter.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
