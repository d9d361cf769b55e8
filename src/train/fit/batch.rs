//! One batch's loss and learning step, with the strips shared out among threads.

use std::ops::AddAssign;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::lanes::Lanes;
use super::model::Model;
use super::optimiser::{Moments, Step, moments_per_strip};
use super::plan::Plan;
use super::strip;
use crate::cpu::Cpu;
use crate::train::record::{Record, RecordBytes};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Loss {
    pub sum: f64,
    pub samples: u64,
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.sum += other.sum;
        self.samples += other.samples;
    }
}

/// A run of records, with what the model makes of them.
struct Part {
    plan: Plan,
    outputs: Vec<f32>,
}

/// Records that have been run forwards through a model.
pub(super) struct Batch {
    parts: Vec<Part>,
    cpu: Cpu,
}

impl Batch {
    pub fn forward(model: &Model, records: &[RecordBytes], cpu: Cpu) -> Result<Self> {
        let run_part = |records: &[RecordBytes]| {
            let mut plan = Plan::new(model.shape);
            for bytes in records {
                plan.add(&Record::decode(bytes).context("the data holds a damaged record")?);
            }
            let mut outputs = vec![strip::Output::default(); plan.targets.len()];
            for weights in model.weights.chunks(model.shape.rows()) {
                cpu.run(
                    #[inline(always)]
                    || strip::forward(weights, &plan, &mut outputs),
                );
            }
            Ok(Part { plan, outputs: outputs.iter().map(|parts| parts.iter().sum()).collect() })
        };
        let share = records.len().div_ceil(rayon::current_num_threads()).max(1);
        Ok(Self { parts: records.par_chunks(share).map(run_part).collect::<Result<_>>()?, cpu })
    }

    /// The squared error between the sigmoids of output and target.
    pub fn loss(&self) -> Loss {
        let mut loss = Loss::default();
        for (predicted, wanted) in self.parts.iter().flat_map(Part::sigmoids) {
            loss += Loss { sum: f64::from(predicted - wanted).powi(2), samples: 1 };
        }
        loss
    }

    pub fn learn(&self, model: &mut Model, moments: &mut [Moments], step: Step) {
        let (shape, slopes) = (model.shape, self.slopes());
        let strips =
            model.weights.par_chunks_mut(shape.rows()).zip(moments.par_chunks_mut(moments_per_strip(&shape)));
        strips.for_each_init(
            || vec![Lanes::ZERO; shape.rows()],
            |gradient, (weights, moments)| {
                self.add_gradient(weights, &slopes, gradient);
                self.cpu.run(
                    #[inline(always)]
                    || step.take(&shape, weights, moments, gradient),
                );
            },
        );
    }

    /// The loss's derivative by each output, part by part.
    fn slopes(&self) -> Vec<Vec<f32>> {
        let slope =
            |(predicted, wanted): (f32, f32)| 2.0 * (predicted - wanted) * predicted * (1.0 - predicted);
        self.parts.par_iter().map(|part| part.sigmoids().map(slope).collect()).collect()
    }

    fn add_gradient(&self, weights: &[Lanes], slopes: &[Vec<f32>], gradient: &mut [Lanes]) {
        for (part, slopes) in self.parts.iter().zip(slopes) {
            self.cpu.run(
                #[inline(always)]
                || strip::backward(weights, &part.plan, slopes, gradient),
            );
        }
    }
}

impl Part {
    fn sigmoids(&self) -> impl Iterator<Item = (f32, f32)> {
        let sigmoid = |value: f32| 1.0 / (1.0 + (-value).exp());
        self.outputs
            .iter()
            .zip(&self.plan.targets)
            .map(move |(&output, &target)| (sigmoid(output), sigmoid(target)))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use fastrand::Rng;

    use super::*;
    use crate::chess::Position;
    use crate::nnue::{Evaluator, Network, SCORE_UNIT, Shape};
    use crate::testing::random_positions;
    use crate::train::fit::lanes::LANES;
    use crate::train::fit::zones::Layout;
    use crate::train::record::Label;

    /// Labels captures, castling and king moves first, as they take the rarer paths.
    fn records(count: usize) -> Vec<Record> {
        let mut random = Rng::with_seed(1);
        let record = |parent: Position| {
            let mut moves = parent.legal_moves();
            moves.sort_by_key(|&legal| {
                !legal.is_noisy() && legal.from() != parent.king(parent.side_to_move())
            });
            let labels =
                moves.into_iter().take(8).map(|after| Label { after, centipawns: random.i16(-300..300) });
            Record { parent, game: 0, labels: labels.collect() }
        };
        random_positions(1).step_by(9).filter(Position::has_legal_move).take(count).map(record).collect()
    }

    fn forward(model: &Model, records: &[Record]) -> Batch {
        Batch::forward(model, &records.iter().map(Record::encode).collect::<Vec<_>>(), Cpu::detect()).unwrap()
    }

    #[test]
    fn gradients_match_finite_differences() {
        let (mut random, records) = (Rng::with_seed(2), records(40));
        let shape = Shape::new(64, Layout::Four.zones()).unwrap();
        let mut model = Model::random(shape, &mut random).unwrap();
        model.weights.iter_mut().for_each(|weights| *weights = *weights * 2.5);
        let (batch, mut gradient) = (forward(&model, &records), vec![Lanes::ZERO; shape.rows()]);
        batch.add_gradient(&model.weights[..shape.rows()], &batch.slopes(), &mut gradient);

        for rows in [
            0..shape.bias_row(),
            shape.bias_row()..shape.output_row(0, 0),
            shape.output_row(0, 0)..shape.rows(),
        ] {
            let places = rows.flat_map(|row| (0..LANES).map(move |lane| (row, lane)));
            let mut touched: Vec<_> =
                places.filter(|&(row, lane)| gradient[row].0[lane].abs() > 0.001).collect();
            assert!(touched.len() >= 30);
            random.shuffle(&mut touched);
            let agrees = |&(row, lane): &(usize, usize)| {
                let (original, step) = (model.weights[row].0[lane], 0.002);
                let [above, below] = [step, -step].map(|shift| {
                    model.weights[row].0[lane] = original + shift;
                    forward(&model, &records).loss().sum
                });
                model.weights[row].0[lane] = original;
                let (measured, derived) = ((above - below) as f32 / (2.0 * step), gradient[row].0[lane]);
                (measured - derived).abs() < 0.0002 + 0.02 * derived.abs()
            };
            // A difference that straddles the activation's kink at 1 is no derivative, so a few must disagree.
            assert!(touched[..30].iter().copied().filter(agrees).count() >= 27);
        }
    }

    #[test]
    fn the_engine_evaluates_as_the_trainer_does_even_after_widening() {
        let (network, records) = (Network::embedded().unwrap(), records(100));
        let shape = Shape::new(network.shape().width() + 64, *network.shape().zones()).unwrap();
        let mut model = Model::random(shape, &mut Rng::with_seed(3)).unwrap();
        model.absorb(&network).unwrap();
        let batch = forward(&model, &records);
        for network in [network, model.quantise().unwrap()] {
            let mut evaluator = Evaluator::new(Arc::new(network), Cpu::detect()).unwrap();
            let children = records
                .iter()
                .flat_map(|record| record.labels.iter().map(|label| record.parent.play(label.after)));
            for (child, float) in children.zip(batch.parts.iter().flat_map(|part| &part.outputs)) {
                evaluator.reset(&child);
                assert!((evaluator.evaluate(&child) as f32 - float * SCORE_UNIT as f32).abs() < 1.1);
            }
        }
    }
}
