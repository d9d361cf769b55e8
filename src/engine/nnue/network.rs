//! The network's weights, as the engine uses them.

use super::head::{Head, MotifRow, QuantisedHead};
use super::motifs::MOTIFS;
use super::relations::RelationRows;
use super::shape::Shape;
use super::units::{HEAD_LIMIT, MAX_OUTPUT_WEIGHT};
use crate::engine::cpu::{BLOCK_LANES, Block, LANES};
use crate::engine::memory::{Buffer, OutOfMemory};

/// The cache lines in a row of the embedded network. In a longer one, the processor foresees the rest.
pub(super) const PREFETCHED_LINES: usize = 16;

#[derive(Debug, thiserror::Error)]
pub(crate) enum WeightError {
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    #[error("a weight is out of range")]
    Range,
}

pub(crate) struct Network {
    shape: Shape,
    /// The feature transformer's rows and then the motifs', in one buffer so that they share huge pages.
    rows: Buffer<Block>,
    relation_rows: RelationRows,
    /// None in a network of format version 1, which has no motif rows either.
    head: Option<Box<Head>>,
    quantised_head: Option<Box<QuantisedHead>>,
}

impl Network {
    /// How many integer weights `new` takes.
    pub(super) fn integer_count(shape: &Shape, has_head: bool) -> usize {
        shape.rows() * shape.width() + usize::from(has_head) * MOTIFS * LANES
    }

    /// Takes the integer weights row by row. Those of relations start at zero.
    pub fn new(
        shape: Shape,
        weights: impl Iterator<Item = i16>,
        head: Option<Box<Head>>,
    ) -> Result<Self, WeightError> {
        let mut rows: Buffer<Block> =
            Buffer::zeroed(Self::integer_count(&shape, head.is_some()).div_ceil(BLOCK_LANES))?;
        rows.as_flattened_mut().iter_mut().zip(weights).for_each(|(slot, weight)| *slot = weight);
        let quantised_head = head.as_deref().map(|head| Box::new(QuantisedHead::new(head)));
        let relation_rows = RelationRows::new(shape.relation_width())?;
        let network = Self { shape, rows, relation_rows, head, quantised_head };
        let outputs =
            &network.integers()[shape.output_row(0, 0) * shape.width()..shape.rows() * shape.width()];
        let is_in_range =
            outputs.iter().all(|weight| (-MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT).contains(weight))
                && network.floats().iter().all(|weight| weight.abs() <= HEAD_LIMIT);
        is_in_range.then_some(network).ok_or(WeightError::Range)
    }

    #[inline(always)]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    #[inline(always)]
    pub(super) fn row_blocks(&self) -> usize {
        self.shape.width() / BLOCK_LANES
    }

    #[inline(always)]
    pub fn row(&self, index: usize) -> &[Block] {
        let blocks = self.row_blocks();
        &self.rows[index * blocks..][..blocks]
    }

    #[inline(always)]
    pub(super) fn relation_rows(&self) -> &RelationRows {
        &self.relation_rows
    }

    /// Row by row.
    #[cfg(any(test, feature = "trainer"))]
    pub fn relation_weights(&self) -> Vec<i8> {
        self.relation_rows.weights()
    }

    /// Row by row. No weight of a relation is out of range.
    pub fn set_relation_weights(&mut self, weights: &[i8]) {
        self.relation_rows.set_weights(weights);
    }

    /// The head as it was trained, and a row for each motif.
    #[cfg(any(test, feature = "trainer"))]
    pub fn head(&self) -> Option<(&Head, &[MotifRow; MOTIFS])> {
        self.head.as_deref().zip(self.motif_rows())
    }

    #[inline(always)]
    pub(super) fn quantised_head(&self) -> Option<(&QuantisedHead, &[MotifRow; MOTIFS])> {
        self.quantised_head.as_deref().zip(self.motif_rows())
    }

    #[inline(always)]
    fn motif_rows(&self) -> Option<&[MotifRow; MOTIFS]> {
        self.rows.as_flattened()[self.shape.rows() * self.shape.width()..].as_chunks().0.first_chunk()
    }

    pub(super) fn integers(&self) -> &[i16] {
        &self.rows.as_flattened()[..Self::integer_count(&self.shape, self.head.is_some())]
    }

    pub(super) fn floats(&self) -> &[f32] {
        bytemuck::cast_slice(self.head.as_deref().map_or(&[], std::slice::from_ref))
    }
}
