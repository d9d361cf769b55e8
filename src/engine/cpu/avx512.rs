//! Kernels for AVX-512 with VNNI, VBMI2 and VPOPCNTDQ. Processors that lack those slow down on wide vectors,
//! and use AVX2.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::byte_row::{ByteRow, Stretch, total_bias};
use super::{ACTIVATION_MAX, Block, GROUPS, LANES, PairWeights};

type Vectors = [__m512i; 2];

pub(super) fn is_detected() -> bool {
    super::avx2::is_detected()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512cd")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vnni")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

#[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
#[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl")]
#[target_feature(enable = "avx512vnni,avx512vbmi2,avx512vpopcntdq")]
#[inline(never)]
pub(super) fn run<R>(body: impl FnOnce() -> R) -> R {
    body()
}

#[target_feature(enable = "avx512bw")]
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

#[target_feature(enable = "avx512bw")]
#[inline]
pub(super) fn update_by_bytes<'a>(
    target: &mut Stretch,
    source: &Stretch,
    added: impl ExactSizeIterator<Item = &'a ByteRow>,
    removed: impl ExactSizeIterator<Item = &'a ByteRow>,
) {
    let mut words = [_mm512_set1_epi16(total_bias(added.len(), removed.len()).wrapping_neg()); 2];
    let mut highs = [_mm512_setzero_si512(); 2];
    for &row in added {
        for (index, word) in cast::<_, Vectors>(row).into_iter().enumerate() {
            words[index] = _mm512_add_epi16(words[index], word);
            highs[index] = _mm512_add_epi16(highs[index], _mm512_srai_epi16::<8>(word));
        }
    }
    for &row in removed {
        for (index, word) in cast::<_, Vectors>(row).into_iter().enumerate() {
            words[index] = _mm512_sub_epi16(words[index], word);
            highs[index] = _mm512_sub_epi16(highs[index], _mm512_srai_epi16::<8>(word));
        }
    }
    for (block, (target, &source)) in target.iter_mut().zip(source).enumerate() {
        let lows = _mm512_sub_epi16(words[block], _mm512_slli_epi16::<8>(highs[block]));
        let [first, second]: Vectors = cast(source);
        *target = cast([_mm512_add_epi16(first, lows), _mm512_add_epi16(second, highs[block])]);
    }
}

#[target_feature(enable = "avx512bw,avx512vnni")]
#[inline]
pub(super) fn screlu_dot(values: &[Block], weights: &[Block]) -> [i32; GROUPS] {
    let mut sums = [_mm512_setzero_si512(); 2];
    for (&values, &weights) in values.iter().zip(weights) {
        add_products(&mut sums, cast(values), cast(weights));
    }
    fold(sums)
}

#[target_feature(enable = "avx512bw,avx512vnni")]
#[inline]
pub(super) fn update_and_dot<const ADDED: usize, const REMOVED: usize>(
    target: &mut [Block],
    source: &[Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
    extra: &[Block],
    weights: &[Block],
) -> [i32; GROUPS] {
    let mut sums = [_mm512_setzero_si512(); 2];
    for (index, (target, &weights)) in target.iter_mut().zip(weights).enumerate() {
        let mut values = update_block(index, source, added, removed);
        *target = cast(values);
        if let Some(&extra) = extra.get(index) {
            for (value, term) in values.iter_mut().zip(cast::<_, Vectors>(extra)) {
                *value = _mm512_adds_epi16(*value, term);
            }
        }
        add_products(&mut sums, values, cast(weights));
    }
    fold(sums)
}

#[target_feature(enable = "avx512bw")]
#[inline]
fn update_block<const ADDED: usize, const REMOVED: usize>(
    index: usize,
    source: &[Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
) -> Vectors {
    let [mut low, mut high]: Vectors = cast(source[index]);
    for row in added {
        let terms: Vectors = cast(row[index]);
        (low, high) = (_mm512_add_epi16(low, terms[0]), _mm512_add_epi16(high, terms[1]));
    }
    for row in removed {
        let terms: Vectors = cast(row[index]);
        (low, high) = (_mm512_sub_epi16(low, terms[0]), _mm512_sub_epi16(high, terms[1]));
    }
    [low, high]
}

/// Each half of a block has its own sums, so that one VNNI instruction need not wait for the last.
#[target_feature(enable = "avx512bw,avx512vnni")]
#[inline]
fn add_products(sums: &mut Vectors, values: Vectors, weights: Vectors) {
    let (floor, ceiling) = (_mm512_setzero_si512(), _mm512_set1_epi16(ACTIVATION_MAX));
    for half in 0..2 {
        let clipped = _mm512_min_epi16(_mm512_max_epi16(values[half], floor), ceiling);
        sums[half] = _mm512_dpwssd_epi32(sums[half], _mm512_mullo_epi16(clipped, weights[half]), clipped);
    }
}

#[target_feature(enable = "avx512f")]
#[inline]
fn fold([low, high]: Vectors) -> [i32; GROUPS] {
    let [low, high]: [__m256i; 2] = cast(_mm512_add_epi32(low, high));
    cast(_mm256_add_epi32(low, high))
}

/// Even and odd pairs have their own sums, for the same reason as in `add_products`.
#[target_feature(enable = "avx512bw,avx512vnni")]
#[inline]
pub(super) fn dense(inputs: &[[i16; 2]], weights: &[PairWeights]) -> [i32; LANES] {
    let [mut even, mut odd] = [[_mm512_setzero_si512(); 2]; 2];
    for (&pair, &weights) in inputs.iter().zip(weights) {
        let (pair, [low, high]): (_, Vectors) = (_mm512_set1_epi32(cast(pair)), cast(weights));
        (even, odd) =
            (odd, [_mm512_dpwssd_epi32(even[0], pair, low), _mm512_dpwssd_epi32(even[1], pair, high)]);
    }
    cast([_mm512_add_epi32(even[0], odd[0]), _mm512_add_epi32(even[1], odd[1])])
}

#[cfg(feature = "trainer")]
#[target_feature(enable = "avx512bw,avx512vl,avx512vnni,avx512vbmi2,popcnt")]
#[inline]
pub(super) fn sparse_dot(inputs: &[[u8; 64]], weights: &[super::QuadWeights]) -> [i32; 16] {
    /// Quads are listed this many inputs at a time. A branch for each quad would be mispredicted too often.
    const RUN: usize = 64;
    let mut sums = [_mm512_setzero_si512(); 2];
    for (inputs, weights) in inputs.chunks(RUN).zip(weights.chunks(16 * RUN)) {
        let (mut active, mut count) = ([0_u16; 16 * RUN + 16], 0);
        let mut places = _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
        for &quads in inputs {
            let mask = _mm512_test_epi32_mask(cast(quads), cast(quads));
            active[count..][..16]
                .copy_from_slice(&cast::<_, [u16; 16]>(_mm256_maskz_compress_epi16(mask, places)));
            count += mask.count_ones() as usize;
            places = _mm256_add_epi16(places, _mm256_set1_epi16(16));
        }
        let quads = inputs.as_flattened().as_chunks().0;
        for &place in &active[..count] {
            let quad = _mm512_set1_epi32(i32::from_le_bytes(quads[usize::from(place)]));
            sums = [sums[1], _mm512_dpbusd_epi32(sums[0], quad, cast(weights[usize::from(place)]))];
        }
    }
    cast(_mm512_add_epi32(sums[0], sums[1]))
}
