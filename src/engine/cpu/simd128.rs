//! Kernels for WebAssembly's 128-bit vectors. A module cannot detect them, so they are chosen when it is built.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::{ACTIVATION_MAX, Block, GROUPS, LANES, PairWeights};

/// Two vectors hold the groups' sums, so the kernels work on two at a time.
type Pair = [v128; 2];
type Pairs = [Pair; 4];

#[inline(never)]
pub(super) fn run<R>(body: impl FnOnce() -> R) -> R {
    body()
}

#[inline(never)]
pub(super) fn update<const ADDED: usize, const REMOVED: usize>(
    target: &mut [Block],
    source: &[Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
) {
    update_each(target, source, added, removed, |_, _, _| {});
}

#[inline(never)]
pub(super) fn screlu_dot(values: &[Block], weights: &[Block]) -> [i32; GROUPS] {
    let mut sums = [i32x4_splat(0); 2];
    for (values, weights) in values.iter().zip(weights) {
        for place in 0..4 {
            sums = add_products(sums, pair(values, place), pair(weights, place));
        }
    }
    cast(sums)
}

#[inline(never)]
pub(super) fn update_and_dot<const ADDED: usize, const REMOVED: usize>(
    target: &mut [Block],
    source: &[Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
    weights: &[Block],
) -> [i32; GROUPS] {
    let (mut sums, weights) = ([i32x4_splat(0); 2], &weights[..target.len()]);
    update_each(target, source, added, removed, |block, place, values| {
        sums = add_products(sums, values, pair(&weights[block], place));
    });
    cast(sums)
}

/// Stores each pair as soon as it is summed, since a whole block would not stay in the processor's registers.
#[inline(always)]
fn update_each<const ADDED: usize, const REMOVED: usize>(
    target: &mut [Block],
    source: &[Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
    mut visit: impl FnMut(usize, usize, Pair),
) {
    let blocks = target.len();
    let (source, added, removed) =
        (&source[..blocks], added.map(|row| &row[..blocks]), removed.map(|row| &row[..blocks]));
    for (block, target) in target.iter_mut().enumerate() {
        for (place, target) in target.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let mut sums = pair(&source[block], place);
            for row in added {
                sums = zip(sums, pair(&row[block], place), |a, b| i16x8_add(a, b));
            }
            for row in removed {
                sums = zip(sums, pair(&row[block], place), |a, b| i16x8_sub(a, b));
            }
            *target = cast(sums);
            visit(block, place, sums);
        }
    }
}

#[inline(always)]
fn add_products(sums: Pair, values: Pair, weights: Pair) -> Pair {
    let products = zip(values, weights, |value, weight| {
        let clipped = i16x8_min(i16x8_max(value, i16x8_splat(0)), i16x8_splat(ACTIVATION_MAX));
        i32x4_dot_i16x8(i16x8_mul(clipped, weight), clipped)
    });
    zip(sums, products, |a, b| i32x4_add(a, b))
}

#[inline(always)]
fn pair(block: &Block, place: usize) -> Pair {
    cast::<_, Pairs>(*block)[place]
}

#[inline(always)]
fn zip(left: Pair, right: Pair, combine: impl Fn(v128, v128) -> v128) -> Pair {
    [combine(left[0], right[0]), combine(left[1], right[1])]
}

#[inline(always)]
pub(super) fn dense(inputs: &[[i16; 2]], weights: &[PairWeights]) -> [i32; LANES] {
    let mut sums = [i32x4_splat(0); 8];
    for (&pair, &weights) in inputs.iter().zip(weights) {
        let pair = i32x4_splat(cast(pair));
        for (sum, weights) in sums.iter_mut().zip(cast::<_, [v128; 8]>(weights)) {
            *sum = i32x4_add(*sum, i32x4_dot_i16x8(pair, weights));
        }
    }
    cast(sums)
}

/// The greatest of the values less `offset`, as unsigned numbers.
#[inline(always)]
pub(super) fn unsigned_maximum(values: &[[i32; 8]], offset: i32) -> u32 {
    let (mut greatest, offset) = ([u32x4_splat(0); 2], [i32x4_splat(offset); 2]);
    for &values in values {
        greatest = zip(greatest, zip(cast(values), offset, |a, b| i32x4_sub(a, b)), |a, b| u32x4_max(a, b));
    }
    let four = u32x4_max(greatest[0], greatest[1]);
    let two = u32x4_max(four, u32x4_shuffle::<2, 3, 0, 1>(four, four));
    u32x4_extract_lane::<0>(u32x4_max(two, u32x4_shuffle::<1, 0, 3, 2>(two, two)))
}
