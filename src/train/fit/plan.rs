//! Records turned into lists of weight rows, so that the inner loops know nothing of chess.
//!
//! Siblings differ from their parent by one moved piece. So for each side the parent's pieces are summed
//! once, as a trunk, and each sibling is a twig that adds one row to it and removes one.

use std::ops::Range;

use arrayvec::ArrayVec;

use crate::chess::{Color, Position};
use crate::nnue::{Shape, View, find_motifs, output_bucket};
use crate::train::record::{CENTIPAWN_UNIT, MAX_SIBLINGS, Record};

#[derive(Clone, Copy)]
pub(super) struct Twig {
    pub added: u16,
    pub removed: u16,
}

pub(super) struct Trunk {
    /// The bias, and a row for each piece.
    pub rows: ArrayVec<u16, 33>,
    /// The row of output weights for all its twigs.
    pub output: u16,
    pub twigs: ArrayVec<Twig, MAX_SIBLINGS>,
}

pub(super) struct Sample {
    /// The output that it should have.
    pub target: f32,
    pub bucket: usize,
    motifs: Range<usize>,
}

#[derive(Default)]
pub(super) struct Zone {
    pub trunks: Vec<Trunk>,
    layers: Vec<usize>,
}

pub(super) struct Plan {
    shape: Shape,
    /// Trunks are grouped by king zone, which keeps the rows in use few.
    pub zones: Vec<Zone>,
    pub samples: Vec<Sample>,
    /// Each record's run of `samples`.
    pub records: Vec<Range<usize>>,
    motifs: Vec<u16>,
}

impl Plan {
    pub fn new(shape: Shape) -> Self {
        let zones = (0..shape.zones().count()).map(|_| Zone::default()).collect();
        Self { shape, zones, samples: Vec::new(), records: Vec::new(), motifs: Vec::new() }
    }

    #[inline(always)]
    pub fn add(&mut self, record: &Record) {
        let first_sample = self.samples.len();
        let mut children = ArrayVec::<Position, MAX_SIBLINGS>::new();
        for label in &record.labels {
            let (child, first_motif) = (record.parent.play(label.after), self.motifs.len());
            find_motifs(&child, &mut self.motifs);
            self.samples.push(Sample {
                target: f32::from(label.centipawns) / CENTIPAWN_UNIT,
                bucket: output_bucket(child.board()),
                motifs: first_motif..self.motifs.len(),
            });
            children.push(child);
        }
        self.records.push(first_sample..self.samples.len());
        for side in Color::ALL {
            self.add_side(record, &children, first_sample, side);
        }
    }

    #[inline(always)]
    fn add_side(&mut self, record: &Record, children: &[Position], first_sample: usize, side: Color) {
        let (parent, zones) = (&record.parent, *self.shape.zones());
        let (view, waits) = (zones.view(side, parent.king(side)), usize::from(side == parent.side_to_move()));
        let mut twigs = ArrayVec::<(Twig, usize), MAX_SIBLINGS>::new();
        for (sample, (label, child)) in (first_sample..).zip(record.labels.iter().zip(children)) {
            let (changes, own_view) = (parent.changes(label.after), zones.view(side, child.king(side)));
            let layer = 2 * sample + waits;
            if changes.also_lifted.is_none() && own_view == view {
                let (added, removed) = (view.row(changes.placed) as u16, view.row(changes.lifted) as u16);
                twigs.push((Twig { added, removed }, layer));
            } else {
                // Too unlike its parent: it gets a trunk of its own, and a twig that changes nothing.
                self.add_trunk(child, own_view, waits, &[(Twig { added: 0, removed: 0 }, layer)]);
            }
        }
        self.add_trunk(parent, view, waits, &twigs);
    }

    #[inline(always)]
    fn add_trunk(&mut self, position: &Position, view: View, waits: usize, twigs: &[(Twig, usize)]) {
        let zone = &mut self.zones[usize::from(view.zone)];
        let rows = position.board().iter().map(|placement| view.row(placement));
        zone.layers.extend(twigs.iter().map(|&(_, layer)| layer));
        zone.trunks.push(Trunk {
            rows: rows.chain([self.shape.bias_row()]).map(|row| row as u16).collect(),
            output: self.shape.output_row(output_bucket(position.board()), waits) as u16,
            twigs: twigs.iter().map(|&(twig, _)| twig).collect(),
        });
    }

    #[inline(always)]
    pub fn motifs(&self, sample: &Sample) -> &[u16] {
        &self.motifs[sample.motifs.clone()]
    }

    pub fn trunk_count(&self) -> usize {
        self.zones.iter().map(|zone| zone.trunks.len()).sum()
    }

    /// For each twig in turn: twice the number of its sample, plus 1 for the side that is not to move.
    pub fn layers(&self) -> impl Iterator<Item = usize> {
        self.zones.iter().flat_map(|zone| &zone.layers).copied()
    }
}
