//! The network in floats, as it is trained, and its rounding to the engine's integers.

use bytemuck::{Pod, Zeroable, zeroed_box};

use crate::dice::network::{FINER, Features, MEASURES, Network, ONE, PLACEMENTS, RUNS, UNITS};
use crate::engine::cpu::{LANES, Lanes};

/// With inputs scaled by at most 2, every rounded weight fits 16 bits.
pub(super) const GREATEST_WEIGHT: f32 = 1.98;
const LEAST_SPREAD: f32 = 0.5;

/// One weight for each unit of the first layer.
pub(super) type Row = [Lanes; RUNS];

/// The weights, or anything else that there is one of for each weight.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Weights {
    pub placements: [Row; PLACEMENTS],
    pub measures: [Row; MEASURES],
    pub first_biases: Row,
    pub second: [Lanes; UNITS],
    pub second_biases: Lanes,
    pub output: Lanes,
}

impl Weights {
    pub fn random(random: &mut fastrand::Rng) -> Box<Self> {
        let mut weights: Box<Self> = zeroed_box();
        let mut scatter = |rows: &mut [Lanes], size: f32| {
            bytemuck::cast_slice_mut(rows).fill_with(|| size * (2.0 * random.f32() - 1.0));
        };
        scatter(weights.measures.as_flattened_mut(), 0.07);
        scatter(&mut weights.second, 0.15);
        scatter(std::slice::from_mut(&mut weights.output), 0.1);
        weights
    }

    pub fn rows(&self) -> &[Lanes] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    pub fn rows_mut(&mut self) -> &mut [Lanes] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    /// The engine's network, which takes the measures as they are counted.
    pub fn quantise(&self, scaling: &Scaling) -> Box<Network> {
        let coarse = |weight: f32| (weight * ONE as f32).round() as i16;
        let fine = |weight: f32| coarse(weight * FINER as f32);
        let units = |row: &Row| bytemuck::cast::<Row, [f32; UNITS]>(*row);
        let mut network: Box<Network> = zeroed_box();
        for (rounded, row) in network.placements.iter_mut().zip(&self.placements) {
            *rounded = units(row).map(coarse);
        }
        let mut biases = units(&self.first_biases);
        for (input, row) in self.measures.iter().enumerate() {
            for (unit, weight) in units(row).into_iter().enumerate() {
                let rounded = fine(weight * scaling.factors[input]);
                network.measures[unit / LANES][input / 2][unit % LANES][input % 2] = rounded;
                biases[unit] -= f32::from(rounded) / (ONE * FINER) as f32 * scaling.means[input];
            }
        }
        network.first_biases = biases.map(coarse);
        for (input, row) in self.second.iter().enumerate() {
            for (unit, &weight) in row.0.iter().enumerate() {
                network.second[input / 2][unit][input % 2] = fine(weight);
            }
        }
        network.second_biases = self.second_biases.0.map(coarse);
        network.output = self.output.0.map(fine);
        network
    }
}

/// Centres each measure and brings it to about the size of the others, which makes learning much quicker.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Scaling {
    pub means: [f32; MEASURES],
    pub factors: [f32; MEASURES],
}

impl Scaling {
    pub fn of(samples: &[Features]) -> Self {
        let mut scaling = Self::zeroed();
        for input in 0..MEASURES {
            let values = samples.iter().map(|features| f32::from(features.measures[input]));
            let mean = values.clone().sum::<f32>() / samples.len() as f32;
            let variance = values.map(|value| (value - mean).powi(2)).sum::<f32>() / samples.len() as f32;
            scaling.means[input] = mean;
            scaling.factors[input] = (1.5 * variance.sqrt() + LEAST_SPREAD).recip();
        }
        scaling
    }
}
