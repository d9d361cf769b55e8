//! Kernels in plain Rust, which the compiler vectorises as far as the baseline target allows.

use super::{ACTIVATION_MAX, Block};

#[inline(never)]
pub(super) fn run<R>(body: impl FnOnce() -> R) -> R {
    body()
}

#[inline(never)]
pub(super) fn combine<const ADDED: usize, const REMOVED: usize>(
    target: &mut [Block],
    source: &[Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
) {
    for (index, target) in target.iter_mut().enumerate() {
        let (source, added, removed) =
            (&source[index], added.map(|row| &row[index]), removed.map(|row| &row[index]));
        for (lane, target) in target.iter_mut().enumerate() {
            let sum = added.iter().fold(source[lane], |sum, block| sum.wrapping_add(block[lane]));
            *target = removed.iter().fold(sum, |sum, block| sum.wrapping_sub(block[lane]));
        }
    }
}

#[inline(never)]
pub(super) fn squared_dot(values: &[Block], weights: &[Block]) -> i32 {
    values.as_flattened().iter().zip(weights.as_flattened()).fold(0, |sum: i32, (&value, &weight)| {
        let clipped = value.clamp(0, ACTIVATION_MAX);
        sum.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped))
    })
}
