//! Kernels in plain Rust, which the compiler vectorises as far as the baseline target allows.

use super::byte_row::{ByteRow, Stretch, WORDS, total_bias};
use super::{ACTIVATION_MAX, Block, GROUPS, LANES, PairWeights};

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
pub(super) fn update_by_bytes<'a>(
    target: &mut Stretch,
    source: &Stretch,
    added: impl ExactSizeIterator<Item = &'a ByteRow>,
    removed: impl ExactSizeIterator<Item = &'a ByteRow>,
) {
    let bias = total_bias(added.len(), removed.len());
    let (mut words, mut highs) = ([0_i16; 2 * WORDS], [0_i16; 2 * WORDS]);
    for row in added {
        for (lane, &word) in row.0.as_flattened().iter().enumerate() {
            (words[lane], highs[lane]) =
                (words[lane].wrapping_add(word), highs[lane].wrapping_add(word >> 8));
        }
    }
    for row in removed {
        for (lane, &word) in row.0.as_flattened().iter().enumerate() {
            (words[lane], highs[lane]) =
                (words[lane].wrapping_sub(word), highs[lane].wrapping_sub(word >> 8));
        }
    }
    for (block, (target, source)) in target.iter_mut().zip(source).enumerate() {
        for lane in 0..WORDS {
            let (word, high) = (words[block * WORDS + lane], highs[block * WORDS + lane]);
            target[lane] = source[lane].wrapping_add(word.wrapping_sub(high << 8).wrapping_sub(bias));
            target[WORDS + lane] = source[WORDS + lane].wrapping_add(high);
        }
    }
}

#[inline(always)]
pub(super) fn update_and_copy(
    values: &mut [Block],
    copy: &mut [Block],
    added: &[&[Block]],
    removed: &[&[Block]],
) {
    /// As many as AVX2's registers hold. A refresh's rows are seldom in the cache, and a long stretch is fetched at once.
    const BLOCKS_AT_ONCE: usize = 4;
    let done = update_stretches::<BLOCKS_AT_ONCE>(values, copy, 0, added, removed);
    update_stretches::<1>(values, copy, done, added, removed);
}

/// Changes `values` by stretches of `BLOCKS` from `start` on, copies them to `copy`, and returns where it stopped.
#[inline(always)]
fn update_stretches<const BLOCKS: usize>(
    values: &mut [Block],
    copy: &mut [Block],
    mut start: usize,
    added: &[&[Block]],
    removed: &[&[Block]],
) -> usize {
    while let Some(values) = values[start..].first_chunk_mut::<BLOCKS>() {
        let mut stretch = *values;
        let sums = stretch.as_flattened_mut();
        for row in added {
            for (sum, &weight) in sums.iter_mut().zip(row[start..][..BLOCKS].as_flattened()) {
                *sum = sum.wrapping_add(weight);
            }
        }
        for row in removed {
            for (sum, &weight) in sums.iter_mut().zip(row[start..][..BLOCKS].as_flattened()) {
                *sum = sum.wrapping_sub(weight);
            }
        }
        *values = stretch;
        copy[start..][..BLOCKS].copy_from_slice(&stretch);
        start += BLOCKS;
    }
    start
}

#[inline(never)]
pub(super) fn screlu_dot(values: &[Block], weights: &[Block]) -> [i32; GROUPS] {
    let mut sums = [0_i32; GROUPS];
    let runs = |blocks| <[Block]>::as_flattened(blocks).as_chunks::<{ 2 * GROUPS }>().0;
    for (values, weights) in runs(values).iter().zip(runs(weights)) {
        let term = |lane: usize| {
            let clipped = values[lane].clamp(0, ACTIVATION_MAX);
            i32::from(clipped.wrapping_mul(weights[lane])) * i32::from(clipped)
        };
        for (group, sum) in sums.iter_mut().enumerate() {
            *sum = sum.wrapping_add(term(2 * group) + term(2 * group + 1));
        }
    }
    sums
}

#[inline]
pub(super) fn dense(inputs: &[[i16; 2]], weights: &[PairWeights]) -> [i32; LANES] {
    let mut sums = [0_i32; LANES];
    for (pair, weights) in inputs.iter().zip(weights) {
        for (sum, weights) in sums.iter_mut().zip(weights) {
            let term = |input: usize| i32::from(pair[input]) * i32::from(weights[input]);
            *sum = sum.wrapping_add(term(0).wrapping_add(term(1)));
        }
    }
    sums
}

#[cfg(feature = "trainer")]
pub(super) fn sparse_dot(inputs: &[[u8; 64]], weights: &[super::QuadWeights]) -> [i32; 16] {
    let mut sums = [0_i32; 16];
    let quads = inputs.as_flattened().as_chunks::<4>().0;
    for (quad, weights) in quads.iter().zip(weights).filter(|&(quad, _)| *quad != [0; 4]) {
        for (sum, weights) in sums.iter_mut().zip(weights) {
            *sum += (0..4).map(|lane| i32::from(quad[lane]) * i32::from(weights[lane])).sum::<i32>();
        }
    }
    sums
}
