//! The relations' weights, as the engine keeps them.

use super::find::RelationChanges;
use super::numbering::RELATIONS;
use crate::chess::Color;
use crate::engine::cpu::{ByteRow, Cpu, STRETCH_LANES, Stretch};
use crate::engine::memory::{self, Buffer, OutOfMemory};

/// Those of a relation width of 256.
const PREFETCHED_STRETCHES: usize = 2;

/// For each stretch of neurons in turn, its part of every row. So finding a row needs no width.
pub(in crate::engine::nnue) struct RelationRows(Buffer<ByteRow>);

impl RelationRows {
    /// Every weight starts at zero.
    pub fn new(width: usize) -> Result<Self, OutOfMemory> {
        let mut rows: Buffer<ByteRow> = Buffer::zeroed(RELATIONS * width / STRETCH_LANES)?;
        rows.fill(ByteRow::pack(&[0; _]));
        Ok(Self(rows))
    }

    /// Takes the weights row by row.
    pub fn set_weights(&mut self, weights: &[i8]) {
        let (stretches, weights) = (self.0.len() / RELATIONS, weights.as_chunks().0);
        for (stretch, rows) in self.0.chunks_mut(RELATIONS).enumerate() {
            for (row, weights) in rows.iter_mut().zip(weights.chunks_exact(stretches)) {
                *row = ByteRow::pack(&weights[stretch]);
            }
        }
    }

    #[cfg(any(test, feature = "trainer"))]
    pub fn weights(&self) -> Vec<i8> {
        let row = |row: usize| self.0.chunks(RELATIONS).map(move |rows| rows[row].unpack());
        (0..RELATIONS).flat_map(row).collect::<Vec<_>>().into_flattened()
    }

    #[inline(always)]
    pub(super) fn prefetcher(&self) -> impl Fn([u16; 2]) {
        let lines: &[[u8; size_of::<ByteRow>() / 2]] = bytemuck::cast_slice(&self.0);
        #[inline(always)]
        move |rows| {
            for row in rows {
                for stretch in 0..PREFETCHED_STRETCHES {
                    let first = 2 * (stretch * RELATIONS + usize::from(row));
                    memory::prefetch_at(lines, first);
                    memory::prefetch_at(lines, first + 1);
                }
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
        for ((target, source), rows) in target.iter_mut().zip(source).zip(self.0.as_chunks::<RELATIONS>().0) {
            let row = |found: &[u16; 2]| &rows[usize::from(found[side.index()])];
            cpu.update_by_bytes(
                target,
                source,
                changes.added.rows().iter().map(row),
                changes.removed.rows().iter().map(row),
            );
        }
    }
}
