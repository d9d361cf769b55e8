//! Records turned into lists of weight rows, so that the inner loops know nothing of chess.
//!
//! Siblings differ from their parent by one move. So for each perspective the parent accumulator is summed
//! once, and each sibling is a child delta from it, as in the engine's incremental update.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::relations;
use crate::chess::{Color, Position};
use crate::engine::cpu::Cpu;
use crate::engine::nnue::{MotifList, Perspective, RelationChanges, Shape, output_bucket};
use crate::lab::network::data::record::{CENTIPAWN_UNIT, MAX_SIBLINGS, Record};

/// The rows by which a child's accumulator differs from its parent's.
#[derive(Clone, Copy, Default)]
pub(super) struct Delta {
    pub added: u16,
    pub removed: u16,
    pub captured: Option<u16>,
}

/// A parent accumulator. Its rows and deltas follow those of the parent before it.
#[derive(Clone, Copy)]
pub(super) struct Parent {
    pub row_count: u8,
    pub delta_count: u8,
    /// The row of output weights for all its children.
    pub output: u16,
}

/// Neighbouring parents, with their rows and deltas.
pub(super) struct Run<'a> {
    pub parents: &'a [Parent],
    pub rows: &'a [u16],
    pub deltas: &'a [Delta],
}

/// A parent before it is sorted into place.
struct UnsortedParent {
    king_bucket: u8,
    output: u16,
    /// The bias, and a row for each piece.
    rows: ArrayVec<u16, 33>,
    /// Captures first, and each with its entry for `Plan::accumulators`.
    deltas: Deltas,
    /// Its part of `Plan::unsorted_relations`.
    relations: Range<usize>,
}

type Deltas = ArrayVec<(Delta, u32), MAX_SIBLINGS>;

pub(super) struct Sample {
    /// The output that it should have.
    pub target: f32,
    pub bucket: usize,
    motifs: Range<usize>,
}

#[derive(Default)]
pub(super) struct Plan {
    pub parents: Vec<Parent>,
    pub rows: Vec<u16>,
    pub deltas: Vec<Delta>,
    /// The list of each parent's relations, followed by those of its deltas. Empty if the network has none.
    pub relations: Vec<u16>,
    /// Whose accumulator each delta makes: twice the sample's number, plus 1 for the side that is not to move.
    pub accumulators: Vec<u32>,
    pub samples: Vec<Sample>,
    /// Each record's run of `samples`.
    pub records: Vec<Range<usize>>,
    motifs: Vec<u16>,
    found: MotifList,
    unsorted: Vec<UnsortedParent>,
    unsorted_relations: Vec<u16>,
    parent_relations: RelationChanges,
    sibling_relations: [RelationChanges; MAX_SIBLINGS],
}

impl Plan {
    pub fn clear(&mut self) {
        self.parents.clear();
        self.rows.clear();
        self.deltas.clear();
        self.accumulators.clear();
        self.samples.clear();
        self.records.clear();
        self.motifs.clear();
        self.unsorted.clear();
        self.relations.clear();
        self.unsorted_relations.clear();
    }

    #[inline(always)]
    pub fn add(&mut self, cpu: Cpu, shape: &Shape, record: &Record) {
        let first_sample = self.samples.len();
        let children = &mut [record.parent; MAX_SIBLINGS][..record.labels.len()];
        for (label, child) in record.labels.iter().zip(&mut *children) {
            child.make(label.after, &record.parent.changes(label.after));
        }
        for (label, child) in record.labels.iter().zip(&*children) {
            let first_motif = self.motifs.len();
            self.motifs.extend_from_slice(self.found.find(cpu, child, |_| {}));
            self.samples.push(Sample {
                target: f32::from(label.centipawns) / CENTIPAWN_UNIT,
                bucket: output_bucket(child.board()),
                motifs: first_motif..self.motifs.len(),
            });
        }
        self.records.push(first_sample..self.samples.len());
        if shape.relation_width() > 0 {
            let perspectives = shape.king_buckets().perspectives(&record.parent);
            self.parent_relations.find_all(record.parent.board(), perspectives);
            for ((label, child), found) in
                record.labels.iter().zip(&*children).zip(&mut self.sibling_relations)
            {
                found.find_after(child.board(), &record.parent.changes(label.after), perspectives, |_| {});
            }
        }
        for side in Color::ALL {
            self.add_side(shape, record, children, side);
        }
    }

    #[inline(always)]
    fn add_side(&mut self, shape: &Shape, record: &Record, children: &[Position], side: Color) {
        let (parent, first_sample) = (&record.parent, self.samples.len() - children.len());
        let perspective = shape.king_buckets().perspective(side, parent.king(side));
        let waits = usize::from(side == parent.side_to_move());
        let output = shape.output_row(output_bucket(parent.board()), waits);
        let mut deltas = Deltas::new();
        for (sample, (label, child)) in (first_sample..).zip(record.labels.iter().zip(children)) {
            let (changes, accumulator) = (parent.changes(label.after), (2 * sample + waits) as u32);
            let own_perspective = shape.king_buckets().perspective(side, child.king(side));
            let own_output = shape.output_row(self.samples[sample].bucket, waits);
            if changes.also_placed.is_none() && own_perspective == perspective && own_output == output {
                let row = |placement| perspective.row(placement) as u16;
                let captured = changes.also_lifted.map(row);
                deltas.push((
                    Delta { added: row(changes.placed), removed: row(changes.lifted), captured },
                    accumulator,
                ));
                if captured.is_some() {
                    deltas.rotate_right(1);
                }
            } else {
                // Too unlike its parent: it stands as a parent itself, with a delta that changes nothing.
                let alone = [(Delta::default(), accumulator)].into_iter().collect();
                if shape.relation_width() > 0 {
                    let mut all = RelationChanges::default();
                    all.find_all(child.board(), shape.king_buckets().perspectives(child));
                    relations::write_parent(&mut self.unsorted_relations, &all, side.index());
                    self.unsorted_relations.extend(relations::NO_CHANGES);
                }
                self.add_parent(shape, child, own_perspective, own_output, alone);
            }
        }
        if !deltas.is_empty() {
            if shape.relation_width() > 0 {
                relations::write_parent(&mut self.unsorted_relations, &self.parent_relations, side.index());
                for &(_, accumulator) in &deltas {
                    let changes = &self.sibling_relations[accumulator as usize / 2 - first_sample];
                    relations::write_child(&mut self.unsorted_relations, changes, side.index());
                }
            }
            self.add_parent(shape, parent, perspective, output, deltas);
        }
    }

    /// Its lists of relations are those written since the last parent.
    #[inline(always)]
    fn add_parent(
        &mut self,
        shape: &Shape,
        position: &Position,
        perspective: Perspective,
        output: usize,
        deltas: Deltas,
    ) {
        let mut rows = ArrayVec::new();
        rows.push(shape.bias_row() as u16);
        for placement in position.board().iter() {
            rows.push(perspective.row(placement) as u16);
        }
        let first_relation = self.unsorted.last().map_or(0, |last| last.relations.end);
        self.unsorted.push(UnsortedParent {
            king_bucket: perspective.king_bucket() as u8,
            output: output as u16,
            rows,
            deltas,
            relations: first_relation..self.unsorted_relations.len(),
        });
    }

    /// Lays the parents out by king bucket, which keeps the rows in use few, and then by their lengths, so
    /// that the processor foresees each capture and the end of each loop.
    pub fn finish(&mut self) {
        let key = |(parent, place): (&UnsortedParent, u64)| {
            let captures = parent.deltas.iter().filter(|(delta, _)| delta.captured.is_some()).count();
            let lengths =
                [parent.king_bucket, parent.deltas.len() as u8, captures as u8, parent.rows.len() as u8];
            u64::from(u32::from_be_bytes(lengths)) << 32 | place
        };
        let mut order: Vec<u64> = self.unsorted.iter().zip(0..).map(key).collect();
        order.sort_unstable();
        for key in order {
            let UnsortedParent { output, rows, deltas, relations, .. } = &self.unsorted[key as u32 as usize];
            self.parents.push(Parent {
                row_count: rows.len() as u8,
                delta_count: deltas.len() as u8,
                output: *output,
            });
            self.rows.extend_from_slice(rows);
            self.relations.extend_from_slice(&self.unsorted_relations[relations.clone()]);
            self.deltas.extend(deltas.iter().map(|&(delta, _)| delta));
            self.accumulators.extend(deltas.iter().map(|&(_, accumulator)| accumulator));
        }
    }

    /// The parents in runs of `length`.
    pub fn runs(&self, length: usize) -> impl Iterator<Item = Run<'_>> {
        let (mut rows, mut first_delta) = (&self.rows[..], 0);
        self.parents.chunks(length).map(move |parents| {
            let total =
                |count: fn(&Parent) -> u8| parents.iter().map(|parent| usize::from(count(parent))).sum();
            let own_rows;
            (own_rows, rows) = rows.split_at(total(|parent| parent.row_count));
            let deltas = &self.deltas[first_delta..][..total(|parent| parent.delta_count)];
            first_delta += deltas.len();
            Run { parents, rows: own_rows, deltas }
        })
    }

    #[inline(always)]
    pub fn motifs(&self, sample: &Sample) -> &[u16] {
        &self.motifs[sample.motifs.clone()]
    }
}
