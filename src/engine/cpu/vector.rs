//! Explicit float vectors for the trainer. Left to itself, the compiler turns its loops into slow gathers.

use std::ops::{Add, Div, Mul, Sub};

use super::{Cpu, LANES, Lanes, Level};

/// `Lanes` in registers. The types that need an instruction set are private, so only `Cpu::with_vectors`,
/// which has detected it, can hand one out.
pub(crate) trait Vector:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// Its level. The type is named only after that has been detected.
    const CPU: Cpu;

    /// As `Cpu::run`. Outside it, each operation is a slow call.
    fn run<R>(body: impl FnOnce() -> R) -> R;
    fn load(lanes: &Lanes) -> Self;
    fn lanes(self) -> Lanes;
    fn splat(value: f32) -> Self;
    /// Eight values, four times over.
    fn repeat(values: &[f32; 8]) -> Self;
    /// Adds every eighth lane to each of `sums`.
    fn add_folded_to(self, sums: &mut [f32; 8]);
    /// `self * factor + term`, by a fused multiply-add (FMA) where there is one.
    fn mul_add(self, factor: Self, term: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn sqrt(self) -> Self;
    /// `self` in the lanes where `left < right`, and zero in the others.
    fn where_less(self, left: Self, right: Self) -> Self;

    #[inline(always)]
    fn clip(self, low: f32, high: f32) -> Self {
        self.max(Self::splat(low)).min(Self::splat(high))
    }

    #[inline(always)]
    fn add_to(self, sum: &mut Lanes) {
        *sum = (Self::load(sum) + self).lanes();
    }

    #[inline(always)]
    fn sum(self) -> f32 {
        let mut sums = [0.0; 8];
        self.add_folded_to(&mut sums);
        let [a, b, c, d, e, f, g, h] = sums;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }
}

/// Work that is written once for every kind of vector.
pub(crate) trait VectorJob {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

impl Cpu {
    pub fn with_vectors<Job: VectorJob>(self, job: Job) -> Job::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => job.run::<x86::Avx2>(),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => job.run::<x86::Avx512>(),
            _ => job.run::<Lanes>(),
        }
    }
}

impl Div for Lanes {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        self.zip(other, f32::div)
    }
}

impl Vector for Lanes {
    const CPU: Cpu = Cpu(Level::Portable);

    fn run<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        *lanes
    }

    #[inline(always)]
    fn lanes(self) -> Lanes {
        self
    }

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn repeat(values: &[f32; 8]) -> Self {
        bytemuck::cast([*values; 4])
    }

    #[inline(always)]
    fn add_folded_to(self, sums: &mut [f32; 8]) {
        Lanes::add_folded_to(self, sums);
    }

    #[inline(always)]
    fn mul_add(self, factor: Self, term: Self) -> Self {
        self * factor + term
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, f32::max)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, f32::min)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.map(f32::sqrt)
    }

    #[inline(always)]
    fn where_less(self, left: Self, right: Self) -> Self {
        self.zip(left - right, |value, difference| if difference < 0.0 { value } else { 0.0 })
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::*;

    /// Applies an intrinsic to each register of a vector in turn.
    macro_rules! each {
        ($first:expr, |$index:ident| $result:expr) => {{
            let mut registers = $first.0;
            for $index in 0..registers.len() {
                // SAFETY: a vector of this type exists only once its instruction set has been detected.
                registers[$index] = unsafe { $result };
            }
            Self(registers)
        }};
    }

    macro_rules! vector {
        (
            $Name:ident([$Register:ty; $count:literal]) in $level:ident;
            $($Operator:ident $operate:ident $intrinsic:ident),*;
            $splat:ident $fma:ident $max:ident $min:ident $sqrt:ident;
            |$value:ident, $left:ident, $right:ident| $where_less:expr
        ) => {
            #[derive(Clone, Copy)]
            pub(super) struct $Name([$Register; $count]);

            $(impl $Operator for $Name {
                type Output = Self;

                #[inline(always)]
                fn $operate(self, other: Self) -> Self {
                    each!(self, |at| $intrinsic(self.0[at], other.0[at]))
                }
            })*

            impl Vector for $Name {
                const CPU: Cpu = Cpu(Level::$Name);

                #[inline(always)]
                fn run<R>(body: impl FnOnce() -> R) -> R {
                    // SAFETY: this type is named only once its instruction set has been detected.
                    unsafe { crate::engine::cpu::$level::run(body) }
                }

                #[inline(always)]
                fn load(lanes: &Lanes) -> Self {
                    Self(cast(*lanes))
                }

                #[inline(always)]
                fn lanes(self) -> Lanes {
                    cast(self.0)
                }

                #[inline(always)]
                fn splat(value: f32) -> Self {
                    // SAFETY: as for `run`.
                    Self([unsafe { $splat(value) }; $count])
                }

                #[inline(always)]
                fn repeat(values: &[f32; 8]) -> Self {
                    // SAFETY: as for `run`.
                    Self([unsafe { Self::broadcast(cast(*values)) }; $count])
                }

                #[inline(always)]
                fn add_folded_to(self, sums: &mut [f32; 8]) {
                    // SAFETY: as for `run`.
                    *sums = cast(unsafe { _mm256_add_ps(cast(*sums), self.fold()) });
                }

                #[inline(always)]
                fn mul_add(self, factor: Self, term: Self) -> Self {
                    each!(self, |at| $fma(self.0[at], factor.0[at], term.0[at]))
                }

                #[inline(always)]
                fn max(self, other: Self) -> Self {
                    each!(self, |at| $max(self.0[at], other.0[at]))
                }

                #[inline(always)]
                fn min(self, other: Self) -> Self {
                    each!(self, |at| $min(self.0[at], other.0[at]))
                }

                #[inline(always)]
                fn sqrt(self) -> Self {
                    each!(self, |at| $sqrt(self.0[at]))
                }

                #[inline(always)]
                fn where_less(self, left: Self, right: Self) -> Self {
                    each!(self, |at| {
                        let ($value, $left, $right) = (self.0[at], left.0[at], right.0[at]);
                        $where_less
                    })
                }
            }
        };
    }

    vector! {
        Avx2([__m256; 4]) in avx2;
        Add add _mm256_add_ps, Sub sub _mm256_sub_ps, Mul mul _mm256_mul_ps, Div div _mm256_div_ps;
        _mm256_set1_ps _mm256_fmadd_ps _mm256_max_ps _mm256_min_ps _mm256_sqrt_ps;
        |value, left, right| _mm256_and_ps(value, _mm256_cmp_ps::<_CMP_LT_OQ>(left, right))
    }

    impl Avx2 {
        #[target_feature(enable = "avx2")]
        #[inline]
        fn broadcast(values: __m256) -> __m256 {
            values
        }

        #[target_feature(enable = "avx2")]
        #[inline]
        fn fold(self) -> __m256 {
            _mm256_add_ps(_mm256_add_ps(self.0[0], self.0[1]), _mm256_add_ps(self.0[2], self.0[3]))
        }
    }

    vector! {
        Avx512([__m512; 2]) in avx512;
        Add add _mm512_add_ps, Sub sub _mm512_sub_ps, Mul mul _mm512_mul_ps, Div div _mm512_div_ps;
        _mm512_set1_ps _mm512_fmadd_ps _mm512_max_ps _mm512_min_ps _mm512_sqrt_ps;
        |value, left, right| _mm512_maskz_mov_ps(_mm512_cmp_ps_mask::<_CMP_LT_OQ>(left, right), value)
    }

    impl Avx512 {
        #[target_feature(enable = "avx512dq")]
        #[inline]
        fn broadcast(values: __m256) -> __m512 {
            _mm512_broadcast_f32x8(values)
        }

        #[target_feature(enable = "avx512dq")]
        #[inline]
        fn fold(self) -> __m256 {
            let sum = _mm512_add_ps(self.0[0], self.0[1]);
            _mm256_add_ps(_mm512_castps512_ps256(sum), _mm512_extractf32x8_ps::<1>(sum))
        }
    }
}
