use std::sync::Arc;

use fastrand::Rng;

use super::*;
use crate::chess::Position;
use crate::engine::cpu::{Cpu, LANES, VectorJob};
use crate::engine::nnue::{Evaluator, MOTIFS, Network, RELATIONS, SCORE_UNIT, Shape};
use crate::lab::network::data::record::{CENTIPAWN_UNIT, Label};
use crate::lab::network::model::KingBucketLayout;
use crate::testing::{network_files, random_positions};

/// Labels captures, castling and king moves first, as they take the rarer paths.
fn records(count: usize) -> Vec<Record> {
    let mut random = Rng::with_seed(1);
    let record = |parent: Position| {
        let mut moves = parent.generate_moves();
        moves.sort_by_key(|&mv| !mv.is_noisy() && mv.from() != parent.king(parent.side_to_move()));
        let labels =
            moves.into_iter().take(8).map(|after| Label { after, centipawns: random.i16(-300..300) });
        Record { parent, game: 0, labels: labels.collect() }
    };
    random_positions(1).step_by(9).filter(Position::has_legal_move).take(count).map(record).collect()
}

fn backprop<V: Vector>() -> Backprop<V> {
    Backprop::new(Objective { spread: 160.try_into().unwrap(), contrast: 2 })
}

fn encoded(records: &[Record]) -> Vec<RecordBytes> {
    records.iter().map(Record::encode).collect()
}

fn add_relation_noise(model: &mut Model, random: &mut Rng) {
    for tile in model.relation_weights.chunks_mut(RELATION_ROWS) {
        tile[..RELATIONS].fill_with(|| Lanes(std::array::from_fn(|_| 0.1 * (random.f32() - 0.5))));
    }
}

fn loss(model: &Model, records: &[Record]) -> Loss {
    backprop::<Lanes>().loss(model, &encoded(records)).unwrap()
}

/// The gradient of the first tile, of its relations, and of the head.
struct Gradients<'a>(&'a Model, &'a [Record]);

impl VectorJob for Gradients<'_> {
    type Output = [Vec<Lanes>; 3];

    fn run<V: Vector>(self) -> Self::Output {
        let (Self(model, records), mut backprop) = (self, backprop::<V>());
        backprop.run_parts(model, &encoded(records), true).unwrap();
        let mut tile_gradient = vec![Lanes::ZERO; model.shape.rows()];
        let mut relation_gradient = vec![Lanes::ZERO; RELATION_ROWS];
        for part in &backprop.parts {
            part.add_tile_gradient::<V>(0, model.tiles().next().unwrap(), &mut tile_gradient);
            part.add_relation_gradient::<V>(0, &mut relation_gradient);
        }
        let mut head_gradients: Vec<_> = backprop.parts.into_iter().map(|part| part.head_gradient).collect();
        [tile_gradient, relation_gradient, gather::<Lanes>(&mut head_gradients).to_vec()]
    }
}

#[test]
fn gradients_match_finite_differences_at_every_level() {
    let (mut random, records) = (Rng::with_seed(2), records(40));
    let shape = Shape::new(192, KingBucketLayout::Four.buckets()).unwrap().with_relations(128).unwrap();
    let mut model = Model::random(shape, &mut random).unwrap();
    model.weights.iter_mut().for_each(|weights| *weights = *weights * 2.5);
    add_relation_noise(&mut model, &mut random);
    let gradients = Gradients(&model, &records).run::<Lanes>();
    for cpu in Cpu::available() {
        let found = cpu.with_vectors(Gradients(&model, &records)).concat();
        for (&found, &plain) in found.iter().zip(gradients.iter().flatten()) {
            assert!((found - plain).0.iter().all(|difference| difference.abs() < 1e-3), "{cpu:?}");
        }
    }

    let (first_weights, outputs) = (MOTIFS..MOTIFS + 16, HEAD_ROWS - 17..HEAD_ROWS);
    let [tile, relations, head] = [0, 1, 2];
    for (table, rows) in [
        (tile, 0..shape.bias_row()),
        (tile, shape.bias_row()..shape.output_row(0, 0)),
        (tile, shape.output_row(0, 0)..shape.rows()),
        (relations, 0..RELATIONS),
        (head, 0..MOTIFS),
        (head, first_weights.end..outputs.start),
        (head, first_weights),
        (head, outputs),
    ] {
        let gradient = &gradients[table];
        let places = rows.clone().flat_map(|row| (0..LANES).map(move |lane| (row, lane)));
        let mut touched: Vec<_> = places.filter(|&(row, lane)| gradient[row].0[lane].abs() > 0.001).collect();
        assert!(touched.len() >= 20, "{rows:?}");
        // Rounding swamps the differences for the smaller gradients.
        touched.sort_by(|&(a, i), &(b, j)| gradient[b].0[j].abs().total_cmp(&gradient[a].0[i].abs()));
        touched.truncate((touched.len() / 3).max(20));
        random.shuffle(&mut touched);
        let agrees = |&(row, lane): &(usize, usize)| {
            let mut loss_after = |shift: f32| {
                [&mut model.weights, &mut model.relation_weights, &mut model.head_rows][table][row].0
                    [lane] += shift;
                let loss = loss(&model, &records);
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
    for file in &network_files() {
        let (network, mut records) = (Network::parse(file).unwrap(), records(100));
        let shape = Shape::new(network.shape().width() + 128, KingBucketLayout::Four.buckets()).unwrap();
        let shape = shape.with_relations(network.shape().relation_width() + 128).unwrap();
        let mut model = Model::random(shape, &mut Rng::with_seed(3)).unwrap();
        model.warm_start(&network).unwrap();
        // With the engine's own scores for labels, only rounding is left to lose. This loss is under a centipawn.
        for network in [network, model.quantise().unwrap()] {
            let mut evaluator = Evaluator::new(Arc::new(network), Cpu::detect()).unwrap();
            for Record { parent, labels, .. } in &mut records {
                for label in labels {
                    let child = parent.after(label.after);
                    evaluator.reset(&child);
                    let output = evaluator.evaluate(&child) as f32 / SCORE_UNIT as f32;
                    label.centipawns = (output * CENTIPAWN_UNIT).round() as i16;
                }
            }
            let loss = loss(&model, &records);
            assert!(loss.whole / (loss.samples as f64) < 1e-6, "{loss:?}");
        }
    }
}
