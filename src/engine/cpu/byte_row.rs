//! Rows of one-byte weights, packed for `Cpu::update_by_bytes`.
//!
//! Widening bytes to 16 bits takes a shuffle, of which most processors do few at once. So a word holds two weights,
//! and the kernel sums the words and their high bytes. The sum of the low bytes is then the difference.

use super::{BLOCK_LANES, Block};

pub(super) const WORDS: usize = BLOCK_LANES / 2;
/// Added to the weight in a low byte, so that it borrows nothing from the high one.
pub(super) const LOW_BIAS: i16 = 128;

/// The neurons that a `ByteRow` reaches. Their sums fill half of AVX2's registers.
pub(crate) type Stretch = [Block; 2];
pub(crate) const STRETCH_LANES: usize = 2 * BLOCK_LANES;

/// For each block, its first half in the low bytes and the rest in the high.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct ByteRow(pub(super) [[i16; WORDS]; 2]);

impl ByteRow {
    pub fn pack(weights: &[i8; STRETCH_LANES]) -> Self {
        let mut row = Self([[0; WORDS]; 2]);
        for (words, weights) in row.0.iter_mut().zip(weights.as_chunks::<BLOCK_LANES>().0) {
            for (lane, word) in words.iter_mut().enumerate() {
                *word = (i16::from(weights[WORDS + lane]) << 8) + (i16::from(weights[lane]) + LOW_BIAS);
            }
        }
        row
    }

    #[cfg(any(test, feature = "trainer"))]
    pub fn unpack(&self) -> [i8; STRETCH_LANES] {
        let halves = |words: [i16; WORDS]| {
            [words.map(|word| ((word & 0xff) - LOW_BIAS) as i8), words.map(|word| (word >> 8) as i8)]
        };
        bytemuck::cast(self.0.map(halves))
    }
}

/// What the low bytes' bias comes to over so many rows.
#[inline(always)]
pub(super) fn total_bias(added: usize, removed: usize) -> i16 {
    (added.wrapping_sub(removed) as i16).wrapping_mul(LOW_BIAS)
}
