//! AdamW, for every model that we fit: each weight steps by its mean gradient over that gradient's usual
//! size, and decays a little towards zero.

use crate::engine::cpu::{Lanes, Vector};

pub(crate) const MEAN_DECAY: f32 = 0.9;
pub(crate) const VARIANCE_DECAY: f32 = 0.999;
/// Added to each moment, so that an idle one never decays into the subnormal floats, which are very slow.
const FLOOR: f32 = 1e-30;

/// Running means of a row's gradient and of its square.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Moments {
    mean: Lanes,
    variance: Lanes,
}

/// The settings of one step.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct AdamW {
    /// The learning rate, corrected for moments that began at zero.
    unbiased_rate: f32,
    /// The share of a weight that its decay leaves.
    kept: f32,
    epsilon: f32,
}

impl AdamW {
    /// `step` is counted from 1.
    pub fn new(step: u64, rate: f32, weight_decay: f32, epsilon: f32) -> Self {
        let unbias = |decay: f32| 1.0 - decay.powf(step as f32);
        let unbiased_rate = rate * unbias(VARIANCE_DECAY).sqrt() / unbias(MEAN_DECAY);
        Self { unbiased_rate, kept: 1.0 - rate * weight_decay, epsilon }
    }

    /// A row of weights after the step. Its gradient is cleared for the next batch.
    #[inline(always)]
    pub fn moved<V: Vector>(self, weights: &Lanes, gradient: &mut Lanes, moments: &mut Moments) -> V {
        let change = self.change(V::load(gradient), moments);
        *gradient = V::splat(0.0).lanes();
        V::load(weights).mul_add(V::splat(self.kept), change)
    }

    /// What the step adds to a row, without the decay.
    #[inline(always)]
    pub fn change<V: Vector>(self, gradient: V, moments: &mut Moments) -> V {
        let mean = blend(&mut moments.mean, gradient, MEAN_DECAY);
        let variance = blend(&mut moments.variance, gradient * gradient, VARIANCE_DECAY);
        mean * V::splat(-self.unbiased_rate) / (variance.sqrt() + V::splat(self.epsilon))
    }
}

#[inline(always)]
fn blend<V: Vector>(moment: &mut Lanes, sample: V, decay: f32) -> V {
    let blended =
        V::load(moment).mul_add(V::splat(decay), sample.mul_add(V::splat(1.0 - decay), V::splat(FLOOR)));
    *moment = blended.lanes();
    blended
}
