//! Element-wise arithmetic on `Lanes` in plain Rust, for training on a processor that has no vector level.

use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use super::{LANES, Lanes};

impl Lanes {
    #[cfg(feature = "trainer")]
    pub const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(f32) -> f32) -> Self {
        self.zip(self, |value, _| change(value))
    }

    /// Sums down to one vector's worth. Float sums may not be reordered, so the order is spelt out.
    #[inline(always)]
    pub fn add_folded_to(self, sums: &mut [f32; 8]) {
        for (lane, sum) in sums.iter_mut().enumerate() {
            *sum += (self.0[lane] + self.0[lane + 8]) + (self.0[lane + 16] + self.0[lane + 24]);
        }
    }
}

macro_rules! element_wise {
    ($Operator:ident $operate:ident $(, $Assigning:ident $assign:ident)?) => {
        impl $Operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $operate(self, other: Self) -> Self {
                self.zip(other, f32::$operate)
            }
        }

        $(impl $Assigning for Lanes {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$operate(other);
            }
        })?
    };
}

element_wise!(Add add, AddAssign add_assign);
element_wise!(Sub sub, SubAssign sub_assign);
element_wise!(Mul mul);

impl Mul<f32> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.map(|value| value * factor)
    }
}
