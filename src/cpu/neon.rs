//! Kernels for NEON. It is part of the baseline target, so plain Rust does all but the widening product.

use std::arch::aarch64::*;

use super::portable::{combine as plain_combine, run as plain_run};
use super::{ACTIVATION_MAX, Block};

type Vectors = [int16x8_t; 8];

#[target_feature(enable = "neon")]
#[inline]
pub(super) fn run<R>(body: impl FnOnce() -> R) -> R {
    plain_run(body)
}

#[target_feature(enable = "neon")]
#[inline]
pub(super) fn combine<const ADDED: usize, const REMOVED: usize>(
    target: &mut [Block],
    source: &[Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
) {
    plain_combine(target, source, added, removed);
}

#[target_feature(enable = "neon")]
#[inline]
pub(super) fn squared_dot(values: &[Block], weights: &[Block]) -> i32 {
    let (floor, ceiling) = (vdupq_n_s16(0), vdupq_n_s16(ACTIVATION_MAX));
    let (mut low_sums, mut high_sums) = (vdupq_n_s32(0), vdupq_n_s32(0));
    for (&values, &weights) in values.iter().zip(weights) {
        let [values, weights] = [values, weights].map(bytemuck::cast::<Block, Vectors>);
        for (value, weight) in values.into_iter().zip(weights) {
            let clipped = vminq_s16(vmaxq_s16(value, floor), ceiling);
            let weighted = vmulq_s16(clipped, weight);
            low_sums = vmlal_s16(low_sums, vget_low_s16(weighted), vget_low_s16(clipped));
            high_sums = vmlal_high_s16(high_sums, weighted, clipped);
        }
    }
    vaddvq_s32(vaddq_s32(low_sums, high_sums))
}
