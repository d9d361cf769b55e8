//! Integer vectors of AVX-512, for work on all of a side's pieces, or all of a piece's moves, at once.
//!
//! A loop over pieces or moves ends in a mispredicted branch, which costs as much as its body. These vectors
//! hold the whole loop, and masks take the place of its branches.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

use bytemuck::cast;

use super::{Cpu, Level};

/// Proof that the processor has the AVX-512 level. Only it makes the vectors below.
#[derive(Clone, Copy)]
pub(crate) struct Wide(());

/// Eight sets of squares, or eight counts.
#[derive(Clone, Copy)]
pub(crate) struct U64x8(__m512i);

/// A number for each of up to 16 squares.
#[derive(Clone, Copy)]
pub(crate) struct I32x16(__m512i);

/// Up to 16 squares, a lane for each in ascending order. PEXT is quick on every processor of this level.
#[derive(Clone, Copy)]
pub(crate) struct SquareLanes(u64);

macro_rules! avx512 {
    ($intrinsics:expr) => {
        // SAFETY: every value of this module's types comes from a `Wide`, which only detection makes.
        unsafe { $intrinsics }
    };
}

impl Cpu {
    #[inline(always)]
    pub fn wide(self) -> Option<Wide> {
        (self.0 == Level::Avx512).then_some(Wide(()))
    }
}

impl Wide {
    /// As `Cpu::run`. Outside it, each operation is a slow call.
    #[inline(always)]
    pub fn run<R>(self, body: impl FnOnce() -> R) -> R {
        avx512!(super::avx512::run(body))
    }

    #[inline(always)]
    pub fn u64x8(self, lanes: [u64; 8]) -> U64x8 {
        U64x8(cast(lanes))
    }

    #[inline(always)]
    pub fn i32x16(self, lanes: [i32; 16]) -> I32x16 {
        I32x16(cast(lanes))
    }

    /// There must be no more than 16 `squares`.
    #[inline(always)]
    pub fn square_lanes(self, squares: u64) -> SquareLanes {
        debug_assert!(squares.count_ones() <= 16);
        SquareLanes(squares)
    }
}

impl U64x8 {
    #[inline(always)]
    pub fn lanes(self) -> [u64; 8] {
        cast(self.0)
    }

    /// `value` in the lanes whose bits are set in `mask`, and `self` in the others.
    #[inline(always)]
    pub fn with(self, mask: u8, value: u64) -> Self {
        Self(avx512!(_mm512_mask_set1_epi64(self.0, mask, value as i64)))
    }

    /// Lanes 0 and 1 change places, and so do 2 and 3, and so on.
    #[inline(always)]
    pub fn swap_neighbours(self) -> Self {
        Self(avx512!(_mm512_shuffle_epi32::<0b01_00_11_10>(self.0)))
    }

    /// In each lane, the lane of `self` that the low three bits of `indices` name.
    #[inline(always)]
    pub fn pick(self, indices: Self) -> Self {
        Self(avx512!(_mm512_permutexvar_epi64(indices.0, self.0)))
    }

    #[inline(always)]
    pub fn count_ones(self) -> Self {
        Self(avx512!(_mm512_popcnt_epi64(self.0)))
    }

    #[inline(always)]
    pub fn leading_zeros(self) -> Self {
        Self(avx512!(_mm512_lzcnt_epi64(self.0)))
    }

    /// A shift that repeats the top bit, for 64 places or more too.
    #[inline(always)]
    pub fn signed_shift_right(self, places: Self) -> Self {
        Self(avx512!(_mm512_srav_epi64(self.0, places.0)))
    }

    #[inline(always)]
    pub fn min(self, limit: u64) -> Self {
        Self(avx512!(_mm512_min_epu64(self.0, _mm512_set1_epi64(limit as i64))))
    }

    /// The low 16 bits of the lanes in which `present` is not zero, moved to the front, and their number.
    #[inline(always)]
    pub fn compress(self, present: Self) -> ([u16; 8], usize) {
        let mask = avx512!(_mm512_test_epi64_mask(present.0, present.0));
        let words = avx512!(_mm_maskz_compress_epi16(mask, _mm512_cvtepi64_epi16(self.0)));
        (cast(words), mask.count_ones() as usize)
    }
}

impl I32x16 {
    #[inline(always)]
    pub fn lanes(self) -> [i32; 16] {
        cast(self.0)
    }

    /// The low 16 bits of each lane.
    #[inline(always)]
    pub fn words(self) -> [u16; 16] {
        cast(avx512!(_mm512_cvtepi32_epi16(self.0)))
    }

    /// Adds `term` in the lanes whose bits are set in `mask`.
    #[inline(always)]
    pub fn add_where(self, mask: u16, term: i32) -> Self {
        Self(avx512!(_mm512_mask_add_epi32(self.0, mask, self.0, _mm512_set1_epi32(term))))
    }

    /// `other` in the lanes whose bits are set in `mask`, and `self` in the others.
    #[inline(always)]
    pub fn with(self, mask: u16, other: Self) -> Self {
        Self(avx512!(_mm512_mask_mov_epi32(self.0, mask, other.0)))
    }

    /// Each lane's entry of `table`, by the lane's low six bits.
    #[inline(always)]
    pub fn look_up(self, table: &[i16; 64]) -> Self {
        let [low, high]: [__m512i; 2] = cast(*table);
        // The entry lands in the lane's upper half, so that one shift extends its sign.
        let entries = avx512!(_mm512_permutex2var_epi16(low, _mm512_slli_epi32::<16>(self.0), high));
        Self(avx512!(_mm512_srai_epi32::<16>(entries)))
    }
}

impl SquareLanes {
    #[inline(always)]
    pub fn squares(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// A mask of the lanes whose squares are in `set`.
    #[inline(always)]
    pub fn among(self, set: u64) -> u16 {
        avx512!(_pext_u64(set, self.0)) as u16
    }

    /// Each lane's square, as its index.
    #[inline(always)]
    pub fn indices(self) -> I32x16 {
        const INDICES: [u8; 64] = {
            let (mut indices, mut index) = ([0; 64], 0);
            while index < 64 {
                indices[index] = index as u8;
                index += 1;
            }
            indices
        };
        let bytes = avx512!(_mm512_maskz_compress_epi8(self.0, cast(INDICES)));
        I32x16(avx512!(_mm512_cvtepu8_epi32(_mm512_castsi512_si128(bytes))))
    }
}

/// Each operator takes a vector, or one number for every lane. `>>` keeps the sign of an `I32x16`. Other
/// shifts by a lane's width or more give zero.
macro_rules! operators {
    ($Vector:ident of $Lane:ty, $splat:ident: $($Operator:ident $operate:ident $intrinsic:ident),*) => {$(
        impl $Operator for $Vector {
            type Output = Self;

            #[inline(always)]
            fn $operate(self, other: Self) -> Self {
                Self(avx512!($intrinsic(self.0, other.0)))
            }
        }

        impl $Operator<$Lane> for $Vector {
            type Output = Self;

            #[inline(always)]
            fn $operate(self, other: $Lane) -> Self {
                Self(avx512!($intrinsic(self.0, $splat(other as _))))
            }
        }
    )*};
}

operators! {
    U64x8 of u64, _mm512_set1_epi64:
    BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512,
    Add add _mm512_add_epi64, Sub sub _mm512_sub_epi64, Mul mul _mm512_mullo_epi64,
    Shl shl _mm512_sllv_epi64, Shr shr _mm512_srlv_epi64
}

operators! {
    I32x16 of i32, _mm512_set1_epi32:
    Add add _mm512_add_epi32, Shl shl _mm512_sllv_epi32, Shr shr _mm512_srav_epi32
}

impl Not for U64x8 {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ u64::MAX
    }
}
