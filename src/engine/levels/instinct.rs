//! Instinct: how much a move appeals to a player at first sight. It is a network of one hidden layer, and needs no search.

use super::features::{Inputs, Scene, View};
use crate::chess::Move;

pub(crate) const UNITS: usize = 64;

pub(crate) type Units = [f32; UNITS];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Instinct {
    /// One for each input.
    pub rows: Vec<Units>,
    pub output: Units,
}

impl Instinct {
    /// The logit of each of `moves`, for a player of `rating`.
    pub fn logits(&self, scene: &Scene, rating: u32, moves: &[Move]) -> Vec<f64> {
        let view = View::new(scene, rating);
        let shared = self.accumulate([0.0; UNITS], &view.shared);
        moves.iter().map(|&mv| self.logit(&self.accumulate(shared, &view.move_inputs(mv))).into()).collect()
    }

    #[inline(always)]
    pub fn accumulate(&self, mut sums: Units, inputs: &Inputs) -> Units {
        for &input in &inputs.active {
            add_scaled(&mut sums, &self.rows[usize::from(input)], 1.0);
        }
        sums
    }

    /// The sums are taken in a fixed order, so every processor agrees.
    #[inline(always)]
    pub fn logit(&self, sums: &Units) -> f32 {
        total(&std::array::from_fn(|unit| rectified(sums[unit]) * self.output[unit]))
    }
}

#[inline(always)]
pub(crate) fn rectified(sum: f32) -> f32 {
    if sum > 0.0 { sum } else { 0.0 }
}

#[inline(always)]
pub(crate) fn add_scaled(sums: &mut Units, row: &Units, scale: f32) {
    for unit in 0..UNITS {
        sums[unit] += row[unit] * scale;
    }
}

#[inline(always)]
pub(crate) fn total(units: &Units) -> f32 {
    let mut lanes = [0.0; 8];
    for chunk in units.as_chunks::<8>().0 {
        for lane in 0..8 {
            lanes[lane] += chunk[lane];
        }
    }
    lanes.iter().sum()
}
