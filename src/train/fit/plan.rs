//! Records turned into lists of weight rows, so that the inner loops know nothing of chess.
//!
//! Siblings differ from their parent by one moved piece. So for each side the parent's pieces are summed
//! once, as a trunk, and each sibling is a twig that adds one row to it and removes one.

use std::ops::Range;

use crate::chess::{Color, Position};
use crate::nnue::{Shape, View, find_motifs, output_bucket};
use crate::train::record::{CENTIPAWN_UNIT, Record};

#[derive(Clone, Copy)]
pub(super) struct Twig {
    /// Twice the number of its sample, plus 1 for the side that is not to move.
    pub layer: u32,
    pub added: u16,
    pub removed: u16,
    pub output: u16,
}

pub(super) struct Sample {
    /// The output that it should have.
    pub target: f32,
    pub bucket: usize,
    motifs: Range<usize>,
}

#[derive(Default)]
struct Zone {
    rows: Vec<u16>,
    twigs: Vec<Twig>,
    /// Each trunk's runs of `rows` and `twigs`.
    trunks: Vec<[Range<u32>; 2]>,
}

pub(super) struct Plan {
    shape: Shape,
    /// Trunks are grouped by king zone, which keeps the rows in use few.
    zones: Vec<Zone>,
    pub samples: Vec<Sample>,
    motifs: Vec<u16>,
}

impl Plan {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            zones: (0..shape.zones().count()).map(|_| Zone::default()).collect(),
            samples: Vec::new(),
            motifs: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn add(&mut self, record: &Record) {
        let (parent, shape) = (&record.parent, self.shape);
        let mover = parent.side_to_move();
        for side in Color::ALL {
            let view = shape.zones().view(side, parent.king(side));
            let mut twigs = arrayvec::ArrayVec::<Twig, 8>::new();
            for (sample, label) in (self.samples.len() as u32..).zip(&record.labels) {
                let (changes, layer) = (parent.changes(label.after), 2 * sample + u32::from(side == mover));
                let output = |sized_like: &Position| {
                    shape.output_row(output_bucket(sized_like.board()), usize::from(side == mover)) as u16
                };
                let moves_own_king = changes.lifted.1 == parent.king(side);
                if changes.also_lifted.is_none()
                    && (!moves_own_king || shape.zones().view(side, changes.placed.1) == view)
                {
                    let (added, removed) = (view.row(changes.placed) as u16, view.row(changes.lifted) as u16);
                    twigs.push(Twig { layer, added, removed, output: output(parent) });
                } else {
                    // Too unlike its parent: it gets a trunk of its own, and a twig that changes nothing.
                    let child = parent.play_changes(label.after, &changes);
                    let twig = Twig { layer, added: 0, removed: 0, output: output(&child) };
                    self.add_trunk(&child, shape.zones().view(side, child.king(side)), &[twig]);
                }
            }
            if !twigs.is_empty() {
                self.add_trunk(parent, view, &twigs);
            }
        }
        for label in &record.labels {
            let (child, first) = (parent.play(label.after), self.motifs.len());
            find_motifs(&child, &mut self.motifs);
            self.samples.push(Sample {
                target: f32::from(label.centipawns) / CENTIPAWN_UNIT,
                bucket: output_bucket(child.board()),
                motifs: first..self.motifs.len(),
            });
        }
    }

    #[inline(always)]
    pub fn motifs(&self, sample: &Sample) -> &[u16] {
        &self.motifs[sample.motifs.clone()]
    }

    fn add_trunk(&mut self, position: &Position, view: View, twigs: &[Twig]) {
        let zone = &mut self.zones[usize::from(view.zone)];
        let (first_row, first_twig) = (zone.rows.len() as u32, zone.twigs.len() as u32);
        zone.rows.push(self.shape.bias_row() as u16);
        zone.rows.extend(position.board().iter().map(|placement| view.row(placement) as u16));
        zone.twigs.extend(twigs);
        zone.trunks.push([first_row..zone.rows.len() as u32, first_twig..zone.twigs.len() as u32]);
    }

    /// Visits each trunk's rows, the bias among them, and its twigs.
    #[inline(always)]
    pub fn for_each_trunk(&self, mut visit: impl FnMut(&[u16], &[Twig])) {
        let wide = |range: &Range<u32>| range.start as usize..range.end as usize;
        for zone in &self.zones {
            for [rows, twigs] in &zone.trunks {
                visit(&zone.rows[wide(rows)], &zone.twigs[wide(twigs)]);
            }
        }
    }
}
