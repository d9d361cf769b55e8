//! The network that judges a position in which the king is not taken at once.
//!
//! It has two rectified layers. All its arithmetic is in integers, so every processor agrees.

mod features;
mod measures;

use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable, zeroed_box};
pub(crate) use features::{Features, PLACEMENTS};
pub(crate) use measures::MEASURES;

use crate::engine::container::{Container, ContainerError};
use crate::engine::cpu::{Cpu, LANES, PairWeights};

/// The first layer has this many runs of `LANES` units. The second has one.
pub(crate) const RUNS: usize = 3;
pub(crate) const UNITS: usize = RUNS * LANES;

/// What stands for 1.0 in a unit, a bias and the weight of a placement.
pub(crate) const ONE: i32 = 1 << 10;
/// The other weights are finer by this factor.
pub(crate) const FINER: i32 = 8;
/// No unit rises above this, so that the sums of the next layer fit 32 bits.
pub(crate) const CEILING: i32 = 4 * ONE - 1;

const VERSION: u32 = 1;
pub(crate) const CONTAINER: Container =
    Container { magic: *b"TESSDNET", name: "Dice Chess network", versions: VERSION..=VERSION };

static FITTED: LazyLock<Arc<Network>> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("weights.bin")).expect("the built-in network is sound")
});

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Network {
    pub placements: [[i16; UNITS]; PLACEMENTS],
    pub measures: [[PairWeights; MEASURES / 2]; RUNS],
    pub first_biases: [i16; UNITS],
    pub second: [PairWeights; UNITS / 2],
    pub second_biases: [i16; LANES],
    pub output: [i16; LANES],
}

impl Network {
    pub fn fitted() -> Arc<Self> {
        FITTED.clone()
    }

    /// The body of the file is the fields in order, as little-endian numbers.
    pub fn from_bytes(bytes: &[u8]) -> Result<Arc<Self>, ContainerError> {
        let (_, body) = CONTAINER.open_bytes(bytes)?;
        if body.len() != size_of::<Self>() {
            return Err(ContainerError::Foreign(CONTAINER.name));
        }
        let mut network: Box<Self> = zeroed_box();
        let weights: &mut [i16] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut *network));
        for (weight, &bytes) in weights.iter_mut().zip(body.as_chunks().0) {
            *weight = i16::from_le_bytes(bytes);
        }
        Ok(network.into())
    }

    #[cfg(feature = "trainer")]
    pub fn file(&self) -> Vec<u8> {
        let weights: &[i16] = bytemuck::cast_slice(std::slice::from_ref(self));
        let (body, mut file) =
            (Vec::from_iter(weights.iter().flat_map(|weight| weight.to_le_bytes())), Vec::new());
        CONTAINER.write(VERSION, &mut file, |out| out.write_all(&body)).expect("memory takes every byte");
        file
    }

    /// The mover's lead, on an unbounded scale.
    #[inline(always)]
    pub fn lead(&self, cpu: Cpu, features: &Features) -> f32 {
        // In a function of its own the sums stay in whole vector registers.
        let mut first = cpu.run(
            #[inline(always)]
            || {
                let mut sums = self.first_biases;
                for &placement in features.placements.as_flattened() {
                    for (sum, &weight) in sums.iter_mut().zip(&self.placements[usize::from(placement)]) {
                        *sum = sum.wrapping_add(weight);
                    }
                }
                sums
            },
        );
        for (units, weights) in first.as_chunks_mut().0.iter_mut().zip(&self.measures) {
            rectify::<FINER>(cpu, units, cpu.dense(features.measures.as_chunks().0, weights));
        }
        let mut second = self.second_biases;
        rectify::<{ ONE * FINER }>(cpu, &mut second, cpu.dense(first.as_chunks().0, &self.second));
        let lead: i32 = second
            .iter()
            .zip(&self.output)
            .fold(0, |sum, (&unit, &weight)| sum.wrapping_add(i32::from(unit) * i32::from(weight)));
        lead as f32 / (ONE * ONE * FINER) as f32
    }
}

/// Adds to each unit its sum, which is finer by a power of two, and keeps it from 0 to the ceiling.
#[inline(always)]
fn rectify<const FINER: i32>(cpu: Cpu, units: &mut [i16; LANES], sums: [i32; LANES]) {
    *units = cpu.run(
        #[inline(always)]
        || {
            let mut units = *units;
            for (unit, sum) in units.iter_mut().zip(&sums) {
                *unit = ((sum >> FINER.ilog2()) + i32::from(*unit)).clamp(0, CEILING) as i16;
            }
            units
        },
    );
}

/// The chance of winning, from 0 to 1, that goes with a lead.
#[inline(always)]
pub(crate) fn squash(lead: f32) -> f32 {
    0.5 + 0.5 * lead / (1.0 + lead * lead).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_stay_small_and_a_file_of_another_length_is_refused() {
        assert!(size_of_val(&*Network::fitted()) < 500_000);
        let mut short = Vec::new();
        CONTAINER.write(VERSION, &mut short, |body| body.write_all(&[0; 100])).unwrap();
        assert!(Network::from_bytes(&short).is_err());
    }
}
