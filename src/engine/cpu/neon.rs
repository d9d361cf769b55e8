//! Kernels for NEON. It is part of the baseline target, so plain Rust does all but the widening product.

use std::arch::aarch64::*;

use super::portable::{run as plain_run, update as plain_update};
use super::{ACTIVATION_MAX, Block, GROUPS, LANES, PairWeights};

type Vectors = [int16x8_t; 8];

#[target_feature(enable = "neon")]
#[inline]
pub(super) fn run<R>(body: impl FnOnce() -> R) -> R {
    plain_run(body)
}

#[target_feature(enable = "neon")]
#[inline]
pub(super) fn update<const ADDED: usize, const REMOVED: usize>(
    target: &mut [Block],
    source: &[Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
) {
    plain_update(target, source, added, removed);
}

#[target_feature(enable = "neon")]
#[inline]
pub(super) fn screlu_dot(values: &[Block], weights: &[Block]) -> [i32; GROUPS] {
    let (floor, ceiling) = (vdupq_n_s16(0), vdupq_n_s16(ACTIVATION_MAX));
    let mut sums = [[vdupq_n_s32(0); 2]; 2];
    for (&values, &weights) in values.iter().zip(weights) {
        let [values, weights] = [values, weights].map(bytemuck::cast::<Block, Vectors>);
        for (index, (value, weight)) in values.into_iter().zip(weights).enumerate() {
            let clipped = vminq_s16(vmaxq_s16(value, floor), ceiling);
            let weighted = vmulq_s16(clipped, weight);
            let [low, high] = &mut sums[index % 2];
            *low = vmlal_s16(*low, vget_low_s16(weighted), vget_low_s16(clipped));
            *high = vmlal_high_s16(*high, weighted, clipped);
        }
    }
    bytemuck::cast([vpaddq_s32(sums[0][0], sums[0][1]), vpaddq_s32(sums[1][0], sums[1][1])])
}

#[target_feature(enable = "neon")]
#[inline]
pub(super) fn dense(inputs: &[[i16; 2]], weights: &[PairWeights]) -> [i32; LANES] {
    super::portable::dense(inputs, weights)
}

#[cfg(feature = "trainer")]
#[target_feature(enable = "neon")]
#[inline]
pub(super) fn sparse_dot(inputs: &[[u8; 64]], weights: &[super::QuadWeights]) -> [i32; 16] {
    super::portable::sparse_dot(inputs, weights)
}
