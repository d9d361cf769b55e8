//! Kernels for WebAssembly's 128-bit vectors. A module cannot detect them, so they are chosen when it is built.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::byte_row::{ByteRow, Stretch, total_bias};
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

/// The portable kernel would copy each block with `memory.copy`, which is a call into the runtime.
#[inline(never)]
pub(super) fn update_and_copy(
    values: &mut [Block],
    copy: &mut [Block],
    added: &[&[Block]],
    removed: &[&[Block]],
) {
    for (block, (values, copy)) in values.iter_mut().zip(copy).enumerate() {
        let mut sums: Pairs = cast(*values);
        for row in added {
            for (place, sums) in sums.iter_mut().enumerate() {
                *sums = zip(*sums, pair(&row[block], place), |a, b| i16x8_add(a, b));
            }
        }
        for row in removed {
            for (place, sums) in sums.iter_mut().enumerate() {
                *sums = zip(*sums, pair(&row[block], place), |a, b| i16x8_sub(a, b));
            }
        }
        (*values, *copy) = (cast(sums), cast(sums));
    }
}

/// One block at a time, since the sums of both would not stay in the processor's registers.
#[inline(never)]
pub(super) fn update_by_bytes<'a>(
    target: &mut Stretch,
    source: &Stretch,
    added: impl ExactSizeIterator<Item = &'a ByteRow> + Clone,
    removed: impl ExactSizeIterator<Item = &'a ByteRow> + Clone,
) {
    let bias = i16x8_splat(total_bias(added.len(), removed.len()).wrapping_neg());
    for (block, (target, &source)) in target.iter_mut().zip(source).enumerate() {
        let (mut words, mut highs) = ([bias; 4], [i16x8_splat(0); 4]);
        for row in added.clone() {
            for (index, word) in cast::<_, [v128; 4]>(row.0[block]).into_iter().enumerate() {
                words[index] = i16x8_add(words[index], word);
                highs[index] = i16x8_add(highs[index], i16x8_shr(word, 8));
            }
        }
        for row in removed.clone() {
            for (index, word) in cast::<_, [v128; 4]>(row.0[block]).into_iter().enumerate() {
                words[index] = i16x8_sub(words[index], word);
                highs[index] = i16x8_sub(highs[index], i16x8_shr(word, 8));
            }
        }
        let mut sums: [v128; 8] = cast(source);
        for (index, (word, high)) in words.into_iter().zip(highs).enumerate() {
            sums[index] = i16x8_add(sums[index], i16x8_sub(word, i16x8_shl(high, 8)));
            sums[4 + index] = i16x8_add(sums[4 + index], high);
        }
        *target = cast(sums);
    }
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
pub(super) fn screlu_dot_with(values: &[Block], extra: &[Block], weights: &[Block]) -> [i32; GROUPS] {
    let mut sums = cast(screlu_dot(&values[extra.len()..], &weights[extra.len()..]));
    for ((values, extra), weights) in values.iter().zip(extra).zip(weights) {
        for place in 0..4 {
            let values = zip(pair(values, place), pair(extra, place), |a, b| i16x8_add_sat(a, b));
            sums = add_products(sums, values, pair(weights, place));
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
    extra: &[Block],
    weights: &[Block],
) -> [i32; GROUPS] {
    let (mut sums, weights) = ([i32x4_splat(0); 2], &weights[..target.len()]);
    let (with_extra, without) = target.split_at_mut(extra.len());
    update_each(with_extra, source, added, removed, |block, place, values| {
        let values = zip(values, pair(&extra[block], place), |a, b| i16x8_add_sat(a, b));
        sums = add_products(sums, values, pair(&weights[block], place));
    });
    let (source, weights) = (&source[extra.len()..], &weights[extra.len()..]);
    let (added, removed) = (added.map(|row| &row[extra.len()..]), removed.map(|row| &row[extra.len()..]));
    update_each(without, source, added, removed, |block, place, values| {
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
