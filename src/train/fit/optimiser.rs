//! AdamW. Each feature also takes a step common to all king zones, so that rare zones learn from the others.

use super::model::{HIDDEN_LIMIT, OUTPUT_LIMIT};
use crate::nnue::{FEATURES, HEAD_LIMIT, Lanes, Shape};

const MEAN_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.06;
/// Gradients are sums over a batch, so this is larger than is usual for means.
const EPSILON: f32 = 1e-4;
/// Smaller moments become zero: subnormal floats are very slow.
const NEGLIGIBLE: f32 = 1e-25;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Moments {
    mean: Lanes,
    variance: Lanes,
}

/// A strip has moments for each of its rows, then for each feature's common step.
pub(super) fn moments_per_strip(shape: &Shape) -> usize {
    shape.rows() + FEATURES
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    unbiased_rate: f32,
    kept: f32,
}

impl Step {
    /// `number` is counted from 1.
    pub fn new(number: u64, rate: f32) -> Self {
        let unbias = |decay: f32| 1.0 - decay.powf(number as f32);
        Self {
            unbiased_rate: rate * unbias(VARIANCE_DECAY).sqrt() / unbias(MEAN_DECAY),
            kept: 1.0 - rate * WEIGHT_DECAY,
        }
    }

    /// Moves one strip against its gradient, and clears the gradient.
    #[inline(always)]
    pub fn take(self, shape: &Shape, weights: &mut [Lanes], moments: &mut [Moments], gradient: &mut [Lanes]) {
        let (own_moments, common_moments) = moments.split_at_mut(shape.rows());
        let mut common = vec![Lanes::ZERO; FEATURES];
        for (row, &slope) in gradient[..shape.bias_row()].iter().enumerate() {
            common[row % FEATURES] += slope;
        }
        for (common, moments) in common.iter_mut().zip(common_moments) {
            *common = self.change(*common, moments);
        }
        for (row, ((weight, moments), slope)) in weights.iter_mut().zip(own_moments).zip(gradient).enumerate()
        {
            let mut moved = *weight * self.kept + self.change(std::mem::replace(slope, Lanes::ZERO), moments);
            if row < shape.bias_row() {
                moved += common[row % FEATURES];
            }
            let limit = if row <= shape.bias_row() { HIDDEN_LIMIT } else { OUTPUT_LIMIT };
            *weight = moved.clip(-limit, limit);
        }
    }

    /// Moves the head's rows. Those of absent motifs stay put, or one sighting would drive them for many steps.
    #[inline(always)]
    pub fn take_in_head(self, weights: &mut [Lanes], moments: &mut [Moments], gradient: &[Lanes]) {
        for ((weight, moments), &slope) in weights.iter_mut().zip(moments).zip(gradient) {
            if (slope * slope).sum() > 0.0 {
                *weight = (*weight * self.kept + self.change(slope, moments)).clip(-HEAD_LIMIT, HEAD_LIMIT);
            }
        }
    }

    #[inline(always)]
    fn change(self, slope: Lanes, moments: &mut Moments) -> Lanes {
        let flush = |moment: f32| if moment.abs() < NEGLIGIBLE { 0.0 } else { moment };
        moments.mean = (moments.mean * MEAN_DECAY + slope * (1.0 - MEAN_DECAY)).map(flush);
        moments.variance =
            (moments.variance * VARIANCE_DECAY + slope * slope * (1.0 - VARIANCE_DECAY)).map(flush);
        moments
            .mean
            .zip(moments.variance, |mean, variance| -self.unbiased_rate * mean / (variance.sqrt() + EPSILON))
    }
}
