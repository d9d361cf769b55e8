//! One batch's loss and learning step, shared out among threads.

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::head::{self, Errors};
use super::model::{HEAD_ROWS, Model};
use super::objective::{Loss, Objective};
use super::optimiser::{Moments, Step, moments_per_strip};
use super::plan::Plan;
use super::strip::{self, ByGroup};
use crate::cpu::Cpu;
use crate::nnue::{GroupSums, Lanes, MOTIFS};
use crate::train::record::{Record, RecordBytes};

/// A run of records, with what the model makes of them.
struct Part {
    plan: Plan,
    /// For each strip in turn, the sum of each trunk.
    trunk_sums: Vec<Lanes>,
    errors: Errors,
    twig_slopes: Vec<ByGroup>,
}

/// Records that have been run forwards through a model.
pub(super) struct Batch {
    parts: Vec<Part>,
    cpu: Cpu,
}

impl Batch {
    pub fn forward(model: &Model, records: &[RecordBytes], objective: Objective, cpu: Cpu) -> Result<Self> {
        let run_part = |records: &[RecordBytes]| {
            let mut plan = Plan::new(model.shape);
            for bytes in records {
                let record = Record::decode(bytes).context("the data holds a damaged record")?;
                cpu.run(
                    #[inline(always)]
                    || plan.add(&record),
                );
            }
            // The strips take their twigs in order, which the cache likes better than the order of the samples.
            let mut twig_sums = vec![ByGroup::default(); 2 * plan.samples.len()];
            let strips = model.weights.chunks(model.shape.rows());
            let mut trunk_sums = Vec::with_capacity(strips.len() * plan.trunk_count());
            for weights in strips {
                cpu.run(
                    #[inline(always)]
                    || strip::forward(weights, &plan, &mut twig_sums, &mut trunk_sums),
                );
            }
            let mut groups = vec![GroupSums::default(); plan.samples.len()];
            plan.layers().zip(twig_sums).for_each(|(layer, sums)| groups.as_flattened_mut()[layer] = sums);
            let errors = cpu.run(
                #[inline(always)]
                || head::judge(model.head(), &plan, groups, objective),
            );
            let twig_slopes = plan.layers().map(|layer| errors.by_groups.as_flattened()[layer]).collect();
            Ok(Part { plan, trunk_sums, errors, twig_slopes })
        };
        let share = records.len().div_ceil(rayon::current_num_threads()).max(1);
        Ok(Self { parts: records.par_chunks(share).map(run_part).collect::<Result<_>>()?, cpu })
    }

    pub fn loss(&self) -> Loss {
        let mut loss = Loss::default();
        self.parts.iter().for_each(|part| loss += part.errors.loss);
        loss
    }

    pub fn learn(&self, model: &mut Model, moments: &mut [Moments], step: Step) {
        let shape = model.shape;
        let (strip_moments, head_moments) = moments.split_at_mut(moments.len() - HEAD_ROWS);
        let strips = model
            .weights
            .par_chunks_mut(shape.rows())
            .zip(strip_moments.par_chunks_mut(moments_per_strip(&shape)))
            .enumerate();
        let learn_strip =
            |gradient: &mut Vec<Lanes>, (strip, (weights, moments)): (usize, (&mut [Lanes], _))| {
                self.add_strip_gradient(strip, weights, gradient);
                self.cpu.run(
                    #[inline(always)]
                    || step.take(&shape, weights, moments, gradient),
                );
            };
        let learn_head = || {
            self.cpu.run(
                #[inline(always)]
                || step.take_in_head(&mut model.head_rows, head_moments, &self.head_gradient()),
            );
        };
        rayon::join(learn_head, || strips.for_each_init(|| vec![Lanes::ZERO; shape.rows()], learn_strip));
    }

    fn add_strip_gradient(&self, strip: usize, weights: &[Lanes], gradient: &mut [Lanes]) {
        for Part { plan, trunk_sums, twig_slopes, .. } in &self.parts {
            let sums = &trunk_sums[strip * plan.trunk_count()..];
            self.cpu.run(
                #[inline(always)]
                || strip::backward(weights, plan, sums, twig_slopes, gradient),
            );
        }
    }

    #[inline(always)]
    fn head_gradient(&self) -> Vec<Lanes> {
        let mut gradient = vec![Lanes::ZERO; HEAD_ROWS];
        for Part { plan, errors, .. } in &self.parts {
            for (sample, &slope) in plan.samples.iter().zip(&errors.by_motifs) {
                for &motif in plan.motifs(sample) {
                    gradient[usize::from(motif)] += slope;
                }
            }
            let dense: &[Lanes] = bytemuck::cast_slice(std::slice::from_ref(&*errors.by_weights));
            gradient[MOTIFS..].iter_mut().zip(dense).for_each(|(sum, &slope)| *sum += slope);
        }
        gradient
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use fastrand::Rng;

    use super::*;
    use crate::chess::Position;
    use crate::nnue::{Evaluator, LANES, Network, SCORE_UNIT, Shape};
    use crate::testing::{network_files, random_positions};
    use crate::train::fit::zones::Layout;
    use crate::train::record::{CENTIPAWN_UNIT, Label};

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
        let records: Vec<RecordBytes> = records.iter().map(Record::encode).collect();
        Batch::forward(
            model,
            &records,
            Objective { spread: 160.try_into().unwrap(), contrast: 2 },
            Cpu::detect(),
        )
        .unwrap()
    }

    #[test]
    fn gradients_match_finite_differences() {
        let (mut random, records) = (Rng::with_seed(2), records(40));
        let shape = Shape::new(64, Layout::Four.zones()).unwrap();
        let mut model = Model::random(shape, &mut random).unwrap();
        model.weights.iter_mut().for_each(|weights| *weights = *weights * 2.5);
        let (batch, mut strip_gradient) = (forward(&model, &records), vec![Lanes::ZERO; shape.rows()]);
        batch.add_strip_gradient(0, &model.weights[..shape.rows()], &mut strip_gradient);
        let head_gradient = batch.head_gradient();

        let (mixing, outputs) = (MOTIFS..MOTIFS + 16, HEAD_ROWS - 17..HEAD_ROWS);
        for (is_head, rows) in [
            (false, 0..shape.bias_row()),
            (false, shape.bias_row()..shape.output_row(0, 0)),
            (false, shape.output_row(0, 0)..shape.rows()),
            (true, 0..MOTIFS),
            (true, mixing.end..outputs.start),
            (true, mixing),
            (true, outputs),
        ] {
            let gradient = if is_head { &head_gradient } else { &strip_gradient };
            let places = rows.clone().flat_map(|row| (0..LANES).map(move |lane| (row, lane)));
            let mut touched: Vec<_> =
                places.filter(|&(row, lane)| gradient[row].0[lane].abs() > 0.001).collect();
            assert!(touched.len() >= 20, "{rows:?}");
            // Rounding swamps the differences for the smaller slopes.
            touched.sort_by(|&(a, i), &(b, j)| gradient[b].0[j].abs().total_cmp(&gradient[a].0[i].abs()));
            touched.truncate((touched.len() / 3).max(20));
            random.shuffle(&mut touched);
            let agrees = |&(row, lane): &(usize, usize)| {
                let mut loss_after = |shift: f32| {
                    (if is_head { &mut model.head_rows } else { &mut model.weights })[row].0[lane] += shift;
                    let loss = forward(&model, &records).loss();
                    loss.whole + 2.0 * loss.among_siblings
                };
                let step = 0.002;
                let [above, below, _] = [step, -2.0 * step, step].map(&mut loss_after);
                let (measured, derived) = ((above - below) as f32 / (2.0 * step), gradient[row].0[lane]);
                (measured - derived).abs() < 0.0002 + 0.02 * derived.abs()
            };
            // A difference that straddles an activation's kink is no derivative, so a few must disagree.
            assert!(touched[..20].iter().copied().filter(agrees).count() >= 17, "{rows:?}");
        }
    }

    #[test]
    fn the_engine_evaluates_as_the_trainer_does_even_after_widening() {
        for file in network_files() {
            let (network, mut records) = (Network::parse(&file).unwrap(), records(100));
            let shape = Shape::new(network.shape().width() + 64, Layout::Four.zones()).unwrap();
            let mut model = Model::random(shape, &mut Rng::with_seed(3)).unwrap();
            model.absorb(&network).unwrap();
            // With the engine's own scores for labels, only rounding is left to lose.
            for network in [network, model.quantise().unwrap()] {
                let mut evaluator = Evaluator::new(Arc::new(network), Cpu::detect()).unwrap();
                for Record { parent, labels, .. } in &mut records {
                    for label in labels {
                        let child = parent.play(label.after);
                        evaluator.reset(&child);
                        let output = evaluator.evaluate(&child) as f32 / SCORE_UNIT as f32;
                        label.centipawns = (output * CENTIPAWN_UNIT).round() as i16;
                    }
                }
                let loss = forward(&model, &records).loss();
                assert!(loss.whole / (loss.samples as f64) < 5e-7, "{loss:?}");
            }
        }
    }
}
