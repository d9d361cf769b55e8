//! Choosing an instruction set at run time, and the network's kernels for each.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod byte_row;
#[cfg(feature = "trainer")]
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(feature = "trainer")]
mod vector;
#[cfg(target_arch = "x86_64")]
mod wide;

pub(crate) use byte_row::{ByteRow, STRETCH_LANES, Stretch};
#[cfg(feature = "trainer")]
pub(crate) use vector::Vector;
#[cfg(feature = "trainer")]
pub(crate) use vector::VectorJob;
#[cfg(target_arch = "x86_64")]
pub(crate) use wide::{I32x16, SquareLanes, U64x8, Wide};

pub(crate) const LANES: usize = 32;

/// A short run of floats: a row of the head, or a tile's part of a row in the trainer.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Lanes(pub [f32; LANES]);

/// The activation's ceiling, which stands for 1.0.
pub(crate) const ACTIVATION_MAX: i16 = 255;

pub(crate) const BLOCK_LANES: usize = 64;

/// `screlu_dot` keeps this many sums. Each takes a pair of neighbouring lanes in turn.
pub(crate) const GROUPS: usize = 8;

/// The stride of the kernels.
pub(crate) type Block = [i16; BLOCK_LANES];

/// For each of `LANES` outputs, the weights of two neighbouring inputs.
pub(crate) type PairWeights = [[i16; 2]; LANES];

/// For each of 16 outputs, the weights of four neighbouring inputs.
#[cfg(feature = "trainer")]
pub(crate) type QuadWeights = [[i8; 4]; 16];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Level {
    #[default]
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_feature = "simd128")]
    Simd128,
}

/// An instruction set that this processor has: only detection makes one, other than the portable default.
///
/// All arithmetic wraps or saturates, so every level gives the same result for any input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cpu(Level);

/// Calls the kernel of that name in the level's module.
macro_rules! dispatch {
    ($cpu:expr, $kernel:ident($($argument:expr),*)) => {
        match $cpu.0 {
            Level::Portable => portable::$kernel($($argument),*),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: this level is made only after its features are detected.
            Level::Avx2 => unsafe { avx2::$kernel($($argument),*) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: this level is made only after its features are detected.
            Level::Avx512 => unsafe { avx512::$kernel($($argument),*) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: this level is made only after its features are detected.
            Level::Neon => unsafe { neon::$kernel($($argument),*) },
            #[cfg(target_feature = "simd128")]
            Level::Simd128 => simd128::$kernel($($argument),*),
        }
    };
}

impl Cpu {
    /// Every usable level, slowest first.
    pub fn available() -> Vec<Self> {
        let levels = [
            Some(Level::Portable),
            #[cfg(target_arch = "x86_64")]
            avx2::is_detected().then_some(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::is_detected().then_some(Level::Avx512),
            #[cfg(target_arch = "aarch64")]
            std::arch::is_aarch64_feature_detected!("neon").then_some(Level::Neon),
            #[cfg(target_feature = "simd128")]
            Some(Level::Simd128),
        ];
        levels.into_iter().flatten().map(Self).collect()
    }

    /// The fastest level, unless the environment variable `TESSERA_CPU` names another usable one.
    pub fn detect() -> Self {
        let available = Self::available();
        let wanted = std::env::var("TESSERA_CPU").unwrap_or_default();
        let chosen = available.iter().find(|cpu| cpu.name().eq_ignore_ascii_case(&wanted));
        if chosen.is_none() && !wanted.is_empty() {
            log::warn!("TESSERA_CPU is ignored: this processor has no level {wanted:?}");
        }
        chosen.or(available.last()).copied().unwrap_or(Self(Level::Portable))
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Level::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => "avx512",
            #[cfg(target_arch = "aarch64")]
            Level::Neon => "neon",
            #[cfg(target_feature = "simd128")]
            Level::Simd128 => "simd128",
        }
    }

    /// Calls `body` from a function compiled for this level. Only code inlined into it gains.
    #[inline(always)]
    pub fn run<R>(self, body: impl FnOnce() -> R) -> R {
        dispatch!(self, run(body))
    }

    /// `run`, but `body` is told the level as a constant, so the code of the other levels drops out of it.
    #[inline(always)]
    pub fn specialise<R>(self, body: impl FnOnce(Self) -> R) -> R {
        macro_rules! at {
            ($level:expr) => {
                Self($level).run(
                    #[inline(always)]
                    move || body(Self($level)),
                )
            };
        }
        match self.0 {
            Level::Portable => at!(Level::Portable),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => at!(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => at!(Level::Avx512),
            #[cfg(target_arch = "aarch64")]
            Level::Neon => at!(Level::Neon),
            #[cfg(target_feature = "simd128")]
            Level::Simd128 => at!(Level::Simd128),
        }
    }

    /// Sets `target` to `source`, plus the `added` rows, minus the `removed` ones.
    #[inline(always)]
    pub fn update<const ADDED: usize, const REMOVED: usize>(
        self,
        target: &mut [Block],
        source: &[Block],
        added: [&[Block]; ADDED],
        removed: [&[Block]; REMOVED],
    ) {
        dispatch!(self, update(target, source, added, removed));
    }

    /// `update` in place, for any number of rows, with a `copy` of the result. Call it inside `run`.
    #[inline(always)]
    pub fn update_and_copy(
        self,
        values: &mut [Block],
        copy: &mut [Block],
        added: &[&[Block]],
        removed: &[&[Block]],
    ) {
        match self.0 {
            #[cfg(target_feature = "simd128")]
            Level::Simd128 => simd128::update_and_copy(values, copy, added, removed),
            _ => portable::update_and_copy(values, copy, added, removed),
        }
    }

    /// `update`, for any number of rows of one-byte weights.
    #[inline(always)]
    pub fn update_by_bytes<'a>(
        self,
        target: &mut Stretch,
        source: &Stretch,
        added: impl ExactSizeIterator<Item = &'a ByteRow> + Clone,
        removed: impl ExactSizeIterator<Item = &'a ByteRow> + Clone,
    ) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: this level is made only after its features are detected.
            Level::Avx2 => unsafe { avx2::update_by_bytes(target, source, added, removed) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: this level is made only after its features are detected.
            Level::Avx512 => unsafe { avx512::update_by_bytes(target, source, added, removed) },
            #[cfg(target_feature = "simd128")]
            Level::Simd128 => simd128::update_by_bytes(target, source, added, removed),
            _ => portable::update_by_bytes(target, source, added, removed),
        }
    }

    /// The sums, by group, of each weight times the SCReLU (squared clipped ReLU) of its value.
    /// SCReLU clamps to 0..1 and then squares, which lets one layer learn products of its inputs.
    /// A clipped value times its weight must fit 16 bits, or the result means nothing.
    #[inline(always)]
    pub fn screlu_dot(self, values: &[Block], weights: &[Block]) -> [i32; GROUPS] {
        dispatch!(self, screlu_dot(values, weights))
    }

    /// `screlu_dot`, with `extra` added to the first of the values. That addition saturates.
    #[inline(always)]
    pub fn screlu_dot_with(self, values: &[Block], extra: &[Block], weights: &[Block]) -> [i32; GROUPS] {
        #[cfg(target_feature = "simd128")]
        if self.0 == Level::Simd128 {
            return simd128::screlu_dot_with(values, extra, weights);
        }
        let mut sums = self.screlu_dot(&values[extra.len()..], &weights[extra.len()..]);
        for ((values, extra), weights) in values.iter().zip(extra).zip(weights) {
            let mut block = *values;
            block.iter_mut().zip(extra).for_each(|(value, &term)| *value = value.saturating_add(term));
            let terms = self.screlu_dot(&[block], std::slice::from_ref(weights));
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum = sum.wrapping_add(term));
        }
        sums
    }

    /// `update`, and then `screlu_dot_with` of the result.
    #[inline(always)]
    pub fn update_and_dot<const ADDED: usize, const REMOVED: usize>(
        self,
        target: &mut [Block],
        source: &[Block],
        added: [&[Block]; ADDED],
        removed: [&[Block]; REMOVED],
        extra: &[Block],
        weights: &[Block],
    ) -> [i32; GROUPS] {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: this level is made only after its features are detected.
            Level::Avx2 => unsafe { avx2::update_and_dot(target, source, added, removed, extra, weights) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: this level is made only after its features are detected.
            Level::Avx512 => unsafe {
                avx512::update_and_dot(target, source, added, removed, extra, weights)
            },
            #[cfg(target_feature = "simd128")]
            Level::Simd128 => simd128::update_and_dot(target, source, added, removed, extra, weights),
            _ => {
                self.update(target, source, added, removed);
                self.screlu_dot_with(target, extra, weights)
            }
        }
    }

    /// A dense layer of 16-bit inputs and weights.
    #[inline(always)]
    pub fn dense(self, inputs: &[[i16; 2]], weights: &[PairWeights]) -> [i32; LANES] {
        dispatch!(self, dense(inputs, weights))
    }

    /// The greatest of the values that are below `ceiling`. There must be one.
    #[inline(always)]
    pub fn maximum_below(self, values: &[[i32; 8]], ceiling: i32) -> i32 {
        // Less the ceiling and without a sign, the values below it wrap round to the top.
        let wrapped = match self.0 {
            // Left to itself, the compiler compares a short list one value at a time.
            #[cfg(target_arch = "x86_64")]
            // SAFETY: these levels are made only after AVX2 is detected.
            Level::Avx2 | Level::Avx512 => unsafe { avx2::unsigned_maximum(values, ceiling) },
            #[cfg(target_feature = "simd128")]
            Level::Simd128 => simd128::unsigned_maximum(values, ceiling),
            _ => {
                values.as_flattened().iter().map(|value| value.wrapping_sub(ceiling) as u32).fold(0, u32::max)
            }
        };
        ceiling.wrapping_add_unsigned(wrapped)
    }

    /// A sparse int8 layer with 16 outputs. It skips each quad of four inputs that are all zero.
    /// No input may pass 127.
    #[cfg(feature = "trainer")]
    #[inline(always)]
    pub fn sparse_dot(self, inputs: &[[u8; 64]], weights: &[QuadWeights]) -> [i32; 16] {
        dispatch!(self, sparse_dot(inputs, weights))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_matches_plain_arithmetic() {
        let mut random = fastrand::Rng::with_seed(1);
        for (blocks, spread) in [(1, 127), (3, 400), (8, i16::MAX)] {
            let mut row = || -> Vec<Block> {
                (0..blocks).map(|_| std::array::from_fn(|_| random.i16(-spread..=spread))).collect()
            };
            let (a, b, c, d) = (row(), row(), row(), row());
            let lanes = 0..blocks * BLOCK_LANES;
            let at = |row: &[Block], lane: usize| i64::from(row.as_flattened()[lane]);
            let sums: Vec<i16> =
                lanes.clone().map(|i| (at(&a, i) + at(&b, i) - at(&c, i) - at(&d, i)) as i16).collect();
            let clipped = |lane| at(&a, lane).clamp(0, 255);
            let dot: [i32; GROUPS] = std::array::from_fn(|group| {
                let members = lanes.clone().filter(|lane| lane / 2 % GROUPS == group);
                members.map(|i| i64::from((clipped(i) * at(&b, i)) as i16) * clipped(i)).sum::<i64>() as i32
            });
            for cpu in Cpu::available() {
                let mut target = vec![[0; BLOCK_LANES]; blocks];
                cpu.update(&mut target, &a, [&b], [&c, &d]);
                assert_eq!(target.as_flattened(), sums, "{cpu:?}");
                assert_eq!(cpu.screlu_dot(&a, &b), dot, "{cpu:?}");
                let mut fused = vec![[0; BLOCK_LANES]; blocks];
                for extra in [&[], &c[..blocks.div_ceil(2)]] {
                    let mut merged = target.clone();
                    for (value, &term) in merged.as_flattened_mut().iter_mut().zip(extra.as_flattened()) {
                        *value = value.saturating_add(term);
                    }
                    let fused_dot = cpu.update_and_dot(&mut fused, &a, [&b], [&c, &d], extra, &b);
                    assert_eq!((fused_dot, &fused), (cpu.screlu_dot(&merged, &b), &target), "{cpu:?}");
                    assert_eq!(cpu.screlu_dot_with(&target, extra, &b), fused_dot, "{cpu:?}");
                }
            }
        }
    }

    #[test]
    fn every_level_sums_rows_of_bytes_as_plain_arithmetic_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for (added, removed, range) in
            [(0, 0, 0..=0), (7, 9, -128..=127), (240, 0, -128..=-128), (240, 1, 127..=127)]
        {
            let weights: Vec<[i8; STRETCH_LANES]> =
                (0..added + removed).map(|_| std::array::from_fn(|_| random.i8(range.clone()))).collect();
            let rows: Vec<ByteRow> = weights.iter().map(ByteRow::pack).collect();
            assert!(rows.iter().map(ByteRow::unpack).eq(weights.iter().copied()));
            let source: Stretch = bytemuck::cast([(); STRETCH_LANES].map(|()| random.i16(-999..999)));
            let sum = |rows: &[[i8; STRETCH_LANES]], lane: usize| {
                rows.iter().map(|row| i16::from(row[lane])).sum::<i16>()
            };
            let expected: [i16; STRETCH_LANES] = std::array::from_fn(|lane| {
                source.as_flattened()[lane] + sum(&weights[..added], lane) - sum(&weights[added..], lane)
            });
            for cpu in Cpu::available() {
                let mut target = [[0; BLOCK_LANES]; 2];
                cpu.update_by_bytes(&mut target, &source, rows[..added].iter(), rows[added..].iter());
                assert_eq!(target.as_flattened(), expected, "{cpu:?}");
            }
        }
    }

    #[test]
    fn every_level_finds_the_maximum_in_any_lane() {
        for (cpu, place) in
            Cpu::available().into_iter().flat_map(|cpu| (0..24).map(move |place| (cpu, place)))
        {
            let mut values = [[-9; 8]; 3];
            values.as_flattened_mut()[place] = -5;
            values.as_flattened_mut()[(place + 9) % 24] = 7;
            let found = [i32::MAX, 7, -5].map(|ceiling| cpu.maximum_below(&values, ceiling));
            assert_eq!(found, [7, -5, -9]);
        }
    }

    #[test]
    fn every_level_has_the_same_dense_layer() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut pair = || [random.i16(..), random.i16(..)];
        let inputs: [[i16; 2]; 16] = std::array::from_fn(|_| pair());
        let weights: [PairWeights; 16] = std::array::from_fn(|_| std::array::from_fn(|_| pair()));
        let term = |input: usize, lane: usize| {
            i64::from(inputs[input / 2][input % 2]) * i64::from(weights[input / 2][lane][input % 2])
        };
        let sums = std::array::from_fn(|lane| (0..32).map(|input| term(input, lane)).sum::<i64>() as i32);
        for cpu in Cpu::available() {
            assert_eq!(cpu.dense(&inputs, &weights), sums, "{cpu:?}");
        }
    }

    #[cfg(feature = "trainer")]
    #[test]
    fn every_level_has_the_same_sparse_layer() {
        let mut random = fastrand::Rng::with_seed(1);
        for blocks in [2, 48, 70] {
            let mut input = || if random.u8(..8) == 0 { random.u8(..128) } else { 0 };
            let inputs: Vec<[u8; 64]> = (0..blocks).map(|_| std::array::from_fn(|_| input())).collect();
            let weights: Vec<QuadWeights> =
                (0..16 * blocks).map(|_| bytemuck::cast([(); 64].map(|()| random.i8(..)))).collect();
            let term = |input: usize, lane: usize| {
                i32::from(inputs.as_flattened()[input]) * i32::from(weights[input / 4][lane][input % 4])
            };
            let sums: [i32; 16] =
                std::array::from_fn(|lane| (0..64 * blocks).map(|input| term(input, lane)).sum());
            for cpu in Cpu::available() {
                assert_eq!(cpu.sparse_dot(&inputs, &weights), sums, "{cpu:?}");
            }
        }
    }
}
