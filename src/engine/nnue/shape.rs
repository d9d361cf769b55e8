//! The size of a network, and the order of its weights.

use super::features::{FEATURES, KingBuckets, OUTPUT_BUCKETS};
use crate::engine::cpu::{BLOCK_LANES, STRETCH_LANES};

const MAX_WIDTH: usize = 4096;
const MAX_KING_BUCKETS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the width must be a multiple of {BLOCK_LANES} up to {MAX_WIDTH}, with at most {MAX_KING_BUCKETS} king buckets, \
     and the relation width a multiple of {STRETCH_LANES} up to the width"
)]
pub(crate) struct ImpossibleShape;

/// A network is rows of `width` weights: one for each king bucket and feature, the accumulator's bias, and
/// two for each output bucket. Each relation has a row of `relation_width` more, for the first neurons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    width: usize,
    relation_width: usize,
    king_buckets: KingBuckets,
    bias_row: usize,
}

impl Shape {
    pub fn new(width: usize, king_buckets: KingBuckets) -> Result<Self, ImpossibleShape> {
        let is_possible = (1..=MAX_WIDTH).contains(&width)
            && width.is_multiple_of(BLOCK_LANES)
            && king_buckets.count() <= MAX_KING_BUCKETS;
        is_possible
            .then_some(Self {
                width,
                relation_width: 0,
                king_buckets,
                bias_row: king_buckets.count() * FEATURES,
            })
            .ok_or(ImpossibleShape)
    }

    pub fn with_relations(self, relation_width: usize) -> Result<Self, ImpossibleShape> {
        let is_possible = relation_width <= self.width && relation_width.is_multiple_of(STRETCH_LANES);
        is_possible.then_some(Self { relation_width, ..self }).ok_or(ImpossibleShape)
    }

    /// Zero in a network that has no relations.
    #[inline(always)]
    pub fn relation_width(&self) -> usize {
        self.relation_width
    }

    #[inline(always)]
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    pub fn king_buckets(&self) -> &KingBuckets {
        &self.king_buckets
    }

    #[inline(always)]
    pub fn bias_row(&self) -> usize {
        self.bias_row
    }

    /// `turn` is 0 for the accumulator of the side to move, and 1 for the opponent's.
    #[inline(always)]
    pub fn output_row(&self, bucket: usize, turn: usize) -> usize {
        self.bias_row + 1 + 2 * bucket + turn
    }

    /// As files hold it.
    #[cfg(any(test, feature = "trainer"))]
    pub fn to_bytes(self) -> Vec<u8> {
        let mut bytes = [(self.width as u32).to_le_bytes().as_slice(), &self.king_buckets.0].concat();
        if self.relation_width > 0 {
            bytes.extend((self.relation_width as u32).to_le_bytes());
        }
        bytes
    }

    pub fn rows(&self) -> usize {
        self.output_row(OUTPUT_BUCKETS, 0)
    }
}
