//! The optimiser: AdamW, with a factoriser for the king buckets.
//!
//! The factoriser gives each feature a second step, from its gradient summed over all king buckets, and adds
//! it to every bucket. A bucket that is seldom seen then learns from the others.

use anyhow::Result;

use super::model::{ACCUMULATOR_LIMIT, HEAD_ROWS, Model, OUTPUT_LIMIT, RELATION_LIMIT};
use crate::engine::cpu::{Lanes, Vector};
use crate::engine::memory::Buffer;
use crate::engine::nnue::{FEATURES, HEAD_LIMIT, OUTPUT_UNIT, RELATIONS, Shape};
use crate::lab::adamw::{AdamW, Moments};

/// Gradients are sums over a batch, so this is larger than is usual for means.
pub(super) const EPSILON: f32 = 1e-4;
/// A king bucket sees only a part of each batch, so its own step is noisier than the factoriser's, and shorter.
pub(super) const BUCKET_RATE_SHARE: f32 = 0.4;
/// The same goes for a relation.
pub(super) const RELATION_RATE_SHARE: f32 = 0.5;

/// The moments of every weight.
pub(super) struct Optimiser {
    /// For each tile: those of its rows, then the factoriser's.
    pub tiles: Buffer<Moments>,
    pub relations: Buffer<Moments>,
    pub head: Buffer<Moments>,
}

impl Optimiser {
    pub fn new(model: &Model) -> Result<Self> {
        let tiles = Buffer::zeroed(model.tiles().len() * Self::moments_per_tile(&model.shape))?;
        Ok(Self {
            tiles,
            relations: Buffer::zeroed(model.relation_weights.len())?,
            head: Buffer::zeroed(HEAD_ROWS)?,
        })
    }

    pub fn moments_per_tile(shape: &Shape) -> usize {
        shape.rows() + FEATURES
    }
}

/// One step of the whole model.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// For the weights of one king bucket.
    bucket: AdamW,
    relation: AdamW,
    /// For the factoriser and every other weight.
    common: AdamW,
    /// Whether the output weights are held at the values that the engine will round them to.
    freezes_outputs: bool,
}

impl Step {
    /// `number` is counted from 1.
    pub fn new(number: u64, rate: f32, weight_decay: f32, freezes_outputs: bool) -> Self {
        let at = |rate| AdamW::new(number, rate, weight_decay, EPSILON);
        Self {
            bucket: at(rate * BUCKET_RATE_SHARE),
            relation: at(rate * RELATION_RATE_SHARE),
            common: at(rate),
            freezes_outputs,
        }
    }

    /// Moves one tile against its gradient, and clears the gradient.
    #[inline(always)]
    pub fn move_tile<V: Vector>(
        self,
        shape: &Shape,
        weights: &mut [Lanes],
        moments: &mut [Moments],
        gradient: &mut [Lanes],
    ) {
        let (moments, factoriser) = moments.split_at_mut(shape.rows());
        for (feature, factoriser) in factoriser.iter_mut().enumerate() {
            let rows = (feature..shape.bias_row()).step_by(FEATURES);
            let mut total = V::splat(0.0);
            for row in rows.clone() {
                total = total + V::load(&gradient[row]);
            }
            let shared = self.common.change(total, factoriser);
            for row in rows {
                let moved =
                    self.bucket.moved::<V>(&weights[row], &mut gradient[row], &mut moments[row]) + shared;
                weights[row] = moved.clip(-ACCUMULATOR_LIMIT, ACCUMULATOR_LIMIT).lanes();
            }
        }
        for row in shape.bias_row()..shape.rows() {
            let moved = self.common.moved::<V>(&weights[row], &mut gradient[row], &mut moments[row]);
            weights[row] = if row == shape.bias_row() {
                moved.clip(-ACCUMULATOR_LIMIT, ACCUMULATOR_LIMIT).lanes()
            } else if self.freezes_outputs {
                weights[row].map(|weight| (weight * OUTPUT_UNIT as f32).round() / OUTPUT_UNIT as f32)
            } else {
                moved.clip(-OUTPUT_LIMIT, OUTPUT_LIMIT).lanes()
            };
        }
    }

    /// The same for a tile of relations.
    #[inline(always)]
    pub fn move_relations<V: Vector>(
        self,
        weights: &mut [Lanes],
        moments: &mut [Moments],
        gradient: &mut [Lanes],
    ) {
        move_rows_in_use::<V>(self.relation, RELATION_LIMIT, &mut weights[..RELATIONS], moments, gradient);
        gradient[RELATIONS] = Lanes::ZERO;
    }

    /// The same for the head.
    #[inline(always)]
    pub fn move_head<V: Vector>(
        self,
        weights: &mut [Lanes],
        moments: &mut [Moments],
        gradient: &mut [Lanes],
    ) {
        move_rows_in_use::<V>(self.common, HEAD_LIMIT, weights, moments, gradient);
    }
}

/// Rows that the batch did not use stay put, or one sighting would drive them for many steps.
#[inline(always)]
fn move_rows_in_use<V: Vector>(
    step: AdamW,
    limit: f32,
    weights: &mut [Lanes],
    moments: &mut [Moments],
    gradient: &mut [Lanes],
) {
    for ((weight, moments), gradient) in weights.iter_mut().zip(moments).zip(gradient) {
        if (V::load(gradient) * V::load(gradient)).sum() > 0.0 {
            *weight = step.moved::<V>(weight, gradient, moments).clip(-limit, limit).lanes();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::cpu::LANES;
    use crate::lab::network::model::KingBucketLayout;

    #[test]
    fn frozen_output_weights_are_rounded_and_stay_while_the_others_move() {
        let shape = Shape::new(64, KingBucketLayout::One.buckets()).unwrap();
        let bias_and_output = |freezes_outputs| {
            let mut weights = vec![Lanes([0.123; LANES]); shape.rows()];
            let mut moments = Buffer::zeroed(Optimiser::moments_per_tile(&shape)).unwrap();
            for number in 1..=3 {
                let (step, gradient) = (Step::new(number, 0.01, 0.06, freezes_outputs), Lanes([1.0; LANES]));
                step.move_tile::<Lanes>(
                    &shape,
                    &mut weights,
                    &mut moments,
                    &mut vec![gradient; shape.rows()],
                );
            }
            [shape.bias_row(), shape.output_row(3, 1)].map(|row| weights[row].0[0])
        };
        let [bias, output] = bias_and_output(false);
        assert!(bias < 0.1 && output < 0.1);
        assert_eq!(bias_and_output(true), [bias, 0.12]);
    }
}
