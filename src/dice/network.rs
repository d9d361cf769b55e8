//! The small network that judges a position in which the king is not taken at once.
//!
//! It uses only sums, products, quotients and square roots, in a fixed order, so every processor agrees.

use bytemuck::{Pod, Zeroable};

use super::features::{Features, MEASURES, PLACEMENTS};
use crate::engine::cpu::Cpu;

pub(super) const UNITS: usize = 32;
/// This unit is not rectified, so it carries material and other plain sums straight to the output.
pub(super) const LINEAR_UNIT: usize = 0;

/// The weights of `Network` in order, as little-endian `f32`.
static FITTED: &[u8; size_of::<Network>()] = include_bytes!("weights.bin");

pub(super) type Units = [f32; UNITS];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Network {
    pub placements: [Units; PLACEMENTS],
    pub measures: [Units; MEASURES],
    pub biases: Units,
    pub output: Units,
}

impl Network {
    pub fn fitted() -> Box<Self> {
        let mut network = Box::new(Self::zeroed());
        for (weight, &bytes) in network.weights_mut().iter_mut().zip(FITTED.as_chunks().0) {
            *weight = f32::from_le_bytes(bytes);
        }
        network
    }

    pub fn weights_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    #[inline(always)]
    pub fn hidden(&self, cpu: Cpu, features: &Features) -> Units {
        // In a function of its own the sums stay in whole vector registers.
        let mut units = cpu.run(
            #[inline(always)]
            || {
                let mut sums = self.biases;
                for &placement in &features.placements {
                    add_scaled(&mut sums, &self.placements[usize::from(placement)], 1.0);
                }
                for (row, &measure) in self.measures.iter().zip(&features.measures) {
                    add_scaled(&mut sums, row, measure);
                }
                sums
            },
        );
        let linear = units[LINEAR_UNIT];
        for unit in &mut units {
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
        }
        units[LINEAR_UNIT] = linear;
        units
    }

    /// The mover's lead, on an unbounded scale.
    #[inline(always)]
    pub fn lead(&self, hidden: &Units) -> f32 {
        let mut lanes = [0.0; 4];
        for unit in 0..UNITS {
            lanes[unit % 4] += hidden[unit] * self.output[unit];
        }
        lanes.iter().sum()
    }
}

/// The chance of winning, from 0 to 1, that goes with a lead.
#[inline(always)]
pub(super) fn squash(lead: f32) -> f32 {
    0.5 + 0.5 * lead / (1.0 + lead * lead).sqrt()
}

#[inline(always)]
pub(super) fn add_scaled(sums: &mut Units, row: &Units, scale: f32) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += weight * scale;
    }
}
