//! The relations' weights, as the engine keeps them.

use super::find::{RelationChanges, RowList};
use super::numbering::RELATIONS;
use crate::chess::Color;
use crate::engine::cpu::{ByteRow, Cpu, STRETCH_LANES, Stretch};
use crate::engine::memory::{self, Buffer, OutOfMemory};

/// A whole row of the embedded network.
const PREFETCHED_LINES: usize = 4;

pub(in crate::engine::nnue) struct RelationRows {
    /// In each row.
    stretches: usize,
    /// Row by row, so that a row lies in one page.
    weights: Buffer<ByteRow>,
}

impl RelationRows {
    /// Every weight starts at zero.
    pub fn new(width: usize) -> Result<Self, OutOfMemory> {
        let stretches = width / STRETCH_LANES;
        let mut weights: Buffer<ByteRow> = Buffer::zeroed(RELATIONS * stretches)?;
        weights.fill(ByteRow::pack(&[0; _]));
        Ok(Self { stretches, weights })
    }

    /// Takes the weights row by row.
    pub fn set_weights(&mut self, weights: &[i8]) {
        for (stretch, weights) in self.weights.iter_mut().zip(weights.as_chunks().0) {
            *stretch = ByteRow::pack(weights);
        }
    }

    #[cfg(any(test, feature = "trainer"))]
    pub fn weights(&self) -> Vec<i8> {
        self.weights.iter().flat_map(ByteRow::unpack).collect()
    }

    #[inline(always)]
    pub(super) fn prefetcher(&self) -> impl Fn([u16; 2]) {
        let lines: &[[u8; size_of::<ByteRow>() / 2]] = bytemuck::cast_slice(&self.weights);
        let row_lines = 2 * self.stretches;
        #[inline(always)]
        move |rows| {
            for row in rows {
                for line in 0..PREFETCHED_LINES {
                    memory::prefetch_at(lines, usize::from(row) * row_lines + line);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn preload(&self, list: &RowList) {
        let (weights, stretches) = (&*self.weights, self.stretches);
        for &rows in list.rows() {
            for row in rows {
                memory::preload_lines::<PREFETCHED_LINES>(&weights[usize::from(row) * stretches..]);
            }
        }
    }

    /// Sets `target` to `source` with one side's `changes`.
    #[inline(always)]
    pub(super) fn update(
        &self,
        cpu: Cpu,
        target: &mut [Stretch],
        source: &[Stretch],
        changes: &RelationChanges,
        side: Color,
    ) {
        for (stretch, (target, source)) in target.iter_mut().zip(source).enumerate() {
            let (weights, stretches) = (&self.weights[stretch..], self.stretches);
            let row = move |found: &[u16; 2]| &weights[usize::from(found[side.index()]) * stretches];
            cpu.update_by_bytes(
                target,
                source,
                changes.added.rows().iter().map(row),
                changes.removed.rows().iter().map(row),
            );
        }
    }
}
