//! The head: two small dense layers that weigh a position's motifs together with the accumulators' group sums.
//!
//! The dot product of an accumulator with its output weights is kept as eight partial sums, the groups. Their
//! total is the base of the score, and all 16 feed the head, which so sees more of the accumulators for free.
//!
//! Files and the trainer hold it in floats. The engine rounds it to integers when it loads a network, which
//! is several times as quick and moves an eval by about one centipawn.

use super::features::OUTPUT_BUCKETS;
use super::units::{GROUP_UNIT, MOTIF_UNIT, SCORE_UNIT};
use crate::engine::cpu::{Cpu, GROUPS, LANES, Lanes, PairWeights};
use crate::engine::score::Value;

/// An activation or a weight has this many bits after the point, and so their product has twice as many.
const BITS: u32 = 12;
const ONE: i32 = 1 << BITS;
/// The first layer's sums have this many.
const FIRST_BITS: u32 = 22;
/// A group sum loses this many bits, to fit 16.
const GROUP_SHIFT: u32 = 12;

pub(crate) type MotifRow = [i16; LANES];
/// The accumulators' weighted activations, summed in groups: the side to move's, then the opponent's.
pub(super) type GroupSums = [[i32; GROUPS]; 2];

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Head {
    /// From each group to the first layer.
    pub first_weights: [Lanes; 2 * GROUPS],
    /// From each neuron of the first layer to the second.
    pub second_weights: [Lanes; LANES],
    pub second_bias: Lanes,
    /// For each output bucket, from the first layer and from the second to the output.
    pub outputs: [[Lanes; 2]; OUTPUT_BUCKETS],
}

#[repr(C, align(64))]
pub(super) struct QuantisedHead {
    first_weights: [PairWeights; GROUPS],
    second_weights: [PairWeights; LANES / 2],
    second_bias: [i32; LANES],
    outputs: [[[i32; LANES]; 2]; OUTPUT_BUCKETS],
}

impl QuantisedHead {
    pub fn new(head: &Head) -> Self {
        let (unit, group_unit) = (ONE as f32, GROUP_UNIT as f32 / (1 << GROUP_SHIFT) as f32);
        Self {
            first_weights: in_pairs(&head.first_weights, (1 << FIRST_BITS) as f32 / group_unit),
            second_weights: in_pairs(&head.second_weights, unit),
            second_bias: quantise(head.second_bias, unit * unit),
            outputs: head.outputs.map(|layers| layers.map(|weights| quantise(weights, unit))),
        }
    }

    /// What the head adds to the score, given the sum of the rows of the position's motifs.
    #[inline(always)]
    pub fn score(&self, cpu: Cpu, motifs: &MotifRow, groups: &GroupSums, bucket: usize) -> Value {
        let mut inputs = [0; 2 * GROUPS];
        for (input, &sum) in inputs.iter_mut().zip(groups.as_flattened()) {
            *input = shift_rounding(sum, GROUP_SHIFT).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }

        // The first layer's activation is SCReLU, as in the accumulators.
        let (mixed, mut first) = (cpu.dense(inputs.as_chunks().0, &self.first_weights), [0; LANES]);
        for lane in 0..LANES {
            let from_motifs = i32::from(motifs[lane]) * ((1 << FIRST_BITS) / MOTIF_UNIT);
            let clipped =
                mixed[lane].wrapping_add(from_motifs).clamp(0, 1 << FIRST_BITS) >> (FIRST_BITS - 14);
            first[lane] = shift_rounding(clipped * clipped, 2 * 14 - BITS) as i16;
        }

        // The second's is a plain ReLU. Both layers feed the output.
        let (linked, mut output) = (cpu.dense(first.as_chunks().0, &self.second_weights), 0_i32);
        let [from_first, from_second] = &self.outputs[bucket];
        for lane in 0..LANES {
            let second = shift_rounding(linked[lane].wrapping_add(self.second_bias[lane]), BITS).max(0);
            let terms = second
                .wrapping_mul(from_second[lane])
                .wrapping_add(i32::from(first[lane]) * from_first[lane]);
            output = output.wrapping_add(terms);
        }
        (output >> BITS) * SCORE_UNIT / ONE
    }
}

#[inline(always)]
fn shift_rounding(value: i32, bits: u32) -> i32 {
    value.wrapping_add(1 << (bits - 1)) >> bits
}

fn quantise(weights: Lanes, unit: f32) -> [i32; LANES] {
    weights.0.map(|weight| (weight * unit).round() as i32)
}

fn in_pairs<const PAIRS: usize>(rows: &[Lanes], unit: f32) -> [PairWeights; PAIRS] {
    std::array::from_fn(|pair| {
        let rows = [rows[2 * pair], rows[2 * pair + 1]].map(|row| quantise(row, unit));
        std::array::from_fn(|lane| rows.map(|row| row[lane] as i16))
    })
}
