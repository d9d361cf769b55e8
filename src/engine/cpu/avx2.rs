//! Kernels for AVX2.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::byte_row::{ByteRow, Stretch, total_bias};
use super::{ACTIVATION_MAX, Block, GROUPS, LANES, PairWeights};

type Vectors = [__m256i; 4];

pub(super) fn is_detected() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("fma")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
#[inline(never)]
pub(super) fn run<R>(body: impl FnOnce() -> R) -> R {
    body()
}

#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn update<const ADDED: usize, const REMOVED: usize>(
    target: &mut [Block],
    source: &[Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
) {
    for (index, target) in target.iter_mut().enumerate() {
        *target = cast(update_block(index, source, added, removed));
    }
}

#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn update_by_bytes<'a>(
    target: &mut Stretch,
    source: &Stretch,
    added: impl ExactSizeIterator<Item = &'a ByteRow>,
    removed: impl ExactSizeIterator<Item = &'a ByteRow>,
) {
    let mut words = [_mm256_set1_epi16(total_bias(added.len(), removed.len()).wrapping_neg()); 4];
    let mut highs = [_mm256_setzero_si256(); 4];
    for &row in added {
        for (index, word) in cast::<_, Vectors>(row).into_iter().enumerate() {
            words[index] = _mm256_add_epi16(words[index], word);
            highs[index] = _mm256_add_epi16(highs[index], _mm256_srai_epi16::<8>(word));
        }
    }
    for &row in removed {
        for (index, word) in cast::<_, Vectors>(row).into_iter().enumerate() {
            words[index] = _mm256_sub_epi16(words[index], word);
            highs[index] = _mm256_sub_epi16(highs[index], _mm256_srai_epi16::<8>(word));
        }
    }
    for (block, (target, &source)) in target.iter_mut().zip(source).enumerate() {
        let mut sums: Vectors = cast(source);
        for half in 0..2 {
            let (word, high) = (words[2 * block + half], highs[2 * block + half]);
            sums[half] = _mm256_add_epi16(sums[half], _mm256_sub_epi16(word, _mm256_slli_epi16::<8>(high)));
            sums[2 + half] = _mm256_add_epi16(sums[2 + half], high);
        }
        *target = cast(sums);
    }
}

#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn screlu_dot(values: &[Block], weights: &[Block]) -> [i32; GROUPS] {
    let mut sums = _mm256_setzero_si256();
    for (&values, &weights) in values.iter().zip(weights) {
        sums = add_products(sums, cast(values), cast(weights));
    }
    cast(sums)
}

/// In one pass, the products fill the time spent waiting for the rows.
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn update_and_dot<const ADDED: usize, const REMOVED: usize>(
    target: &mut [Block],
    source: &[Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
    extra: &[Block],
    weights: &[Block],
) -> [i32; GROUPS] {
    let mut sums = _mm256_setzero_si256();
    for (index, (target, &weights)) in target.iter_mut().zip(weights).enumerate() {
        let mut values = update_block(index, source, added, removed);
        *target = cast(values);
        if let Some(&extra) = extra.get(index) {
            for (value, term) in values.iter_mut().zip(cast::<_, Vectors>(extra)) {
                *value = _mm256_adds_epi16(*value, term);
            }
        }
        sums = add_products(sums, values, cast(weights));
    }
    cast(sums)
}

#[target_feature(enable = "avx2")]
#[inline]
fn update_block<const ADDED: usize, const REMOVED: usize>(
    index: usize,
    source: &[Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
) -> Vectors {
    let mut sums: Vectors = cast(source[index]);
    for row in added {
        for (sum, term) in sums.iter_mut().zip(cast::<_, Vectors>(row[index])) {
            *sum = _mm256_add_epi16(*sum, term);
        }
    }
    for row in removed {
        for (sum, term) in sums.iter_mut().zip(cast::<_, Vectors>(row[index])) {
            *sum = _mm256_sub_epi16(*sum, term);
        }
    }
    sums
}

#[target_feature(enable = "avx2")]
#[inline]
fn add_products(mut sums: __m256i, values: Vectors, weights: Vectors) -> __m256i {
    let (floor, ceiling) = (_mm256_setzero_si256(), _mm256_set1_epi16(ACTIVATION_MAX));
    for (value, weight) in values.into_iter().zip(weights) {
        let clipped = _mm256_min_epi16(_mm256_max_epi16(value, floor), ceiling);
        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weight), clipped));
    }
    sums
}

#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn dense(inputs: &[[i16; 2]], weights: &[PairWeights]) -> [i32; LANES] {
    let mut sums = [_mm256_setzero_si256(); 4];
    for (&pair, &weights) in inputs.iter().zip(weights) {
        let pair = _mm256_set1_epi32(cast(pair));
        for (sum, weights) in sums.iter_mut().zip(cast::<_, Vectors>(weights)) {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pair, weights));
        }
    }
    cast(sums)
}

/// The greatest of the values less `offset`, as unsigned numbers.
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn unsigned_maximum(values: &[[i32; 8]], offset: i32) -> u32 {
    let (mut greatest, offset) = (_mm256_setzero_si256(), _mm256_set1_epi32(offset));
    for &values in values {
        greatest = _mm256_max_epu32(greatest, _mm256_sub_epi32(cast(values), offset));
        // These lists are too short for an unrolled loop to pay.
        std::hint::black_box(());
    }
    let [low, high]: [__m128i; 2] = cast(greatest);
    let four = _mm_max_epu32(low, high);
    let two = _mm_max_epu32(four, _mm_shuffle_epi32::<0b01_00_11_10>(four));
    _mm_cvtsi128_si32(_mm_max_epu32(two, _mm_shuffle_epi32::<0b10_11_00_01>(two))) as u32
}

#[cfg(feature = "trainer")]
#[target_feature(enable = "avx2,bmi1")]
#[inline]
pub(super) fn sparse_dot(inputs: &[[u8; 64]], weights: &[super::QuadWeights]) -> [i32; 16] {
    let (zero, ones) = (_mm256_setzero_si256(), _mm256_set1_epi16(1));
    let mut sums = [zero; 2];
    for (inputs, weights) in inputs.chunks(4).zip(weights.chunks(64)) {
        let mut active = 0_u64;
        for (index, &quads) in inputs.as_flattened().as_chunks::<32>().0.iter().enumerate() {
            let signs = _mm256_castsi256_ps(_mm256_cmpgt_epi32(cast(quads), zero));
            active |= (_mm256_movemask_ps(signs) as u64) << (8 * index);
        }
        let quads = inputs.as_flattened().as_chunks().0;
        while active != 0 {
            let place = active.trailing_zeros() as usize;
            active &= active - 1;
            let quad = _mm256_set1_epi32(i32::from_le_bytes(quads[place]));
            for (sum, weights) in sums.iter_mut().zip(cast::<_, [__m256i; 2]>(weights[place])) {
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(_mm256_maddubs_epi16(quad, weights), ones));
            }
        }
    }
    cast(sums)
}
