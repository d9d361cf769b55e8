//! The kernels against the processor's code.

use bytemuck::cast_slice;

use super::layout::{self, Layout};
use super::schedule::Stage;
use super::*;
use crate::chess::Position;
use crate::engine::cpu::Lanes;
use crate::engine::nnue::{Network, Shape};
use crate::lab::adamw::MEAN_DECAY;
use crate::lab::network::backprop::Backprop;
use crate::lab::network::data::record::{Label, Record, UNSCORED};
use crate::lab::network::model::{KingBucketLayout, Model};
use crate::lab::network::optimiser::{EPSILON, Optimiser, Step};
use crate::lab::network::teacher::{Teacher, TeacherNetwork, small_file};
use crate::testing::{position, random_positions};

const OBJECTIVE: Objective = Objective { spread: NonZeroU16::new(140).unwrap(), contrast: 3 };
const STAGE: Stage =
    Stage { rate: 0.001, weight_decay: 0.5, epsilon: EPSILON, output_reach: 0.0, input_reach: 0.0 };

/// Labels the rarer kinds of move first, and from one move to eight.
fn records() -> Vec<Record> {
    let special = ["r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6", "1rk4r/8/8/8/3pP3/8/6p1/1RK2N1R b BHbh e3"];
    let parents = special.map(position).into_iter().chain(random_positions(1).step_by(11));
    let mut random = Rng::with_seed(1);
    let record = |(parent, most): (Position, usize)| {
        let mut moves = parent.generate_moves();
        moves.sort_by_key(|&mv| {
            let changes = parent.changes(mv);
            let is_plain = changes.also_lifted.is_none_or(|(_, square)| square == changes.placed.1);
            (is_plain, !mv.is_noisy() && mv.from() != parent.king(parent.side_to_move()))
        });
        let labels =
            moves.into_iter().take(most).map(|after| Label { after, centipawns: random.i16(-300..300) });
        Record { parent, game: 0, labels: labels.collect() }
    };
    parents
        .filter(Position::has_legal_move)
        .zip([8, 8, 5, 8, 1].into_iter().cycle())
        .take(200)
        .map(record)
        .collect()
}

fn encoded(records: &[Record]) -> Vec<RecordBytes> {
    records.iter().map(Record::encode).collect()
}

/// The embedded network, a narrow one without relations, and one with more warps than a record has siblings.
fn models() -> [Model; 3] {
    let random = |width, relation_width| {
        let shape = Shape::new(width, KingBucketLayout::Four.buckets())?.with_relations(relation_width)?;
        Model::random(shape, &mut Rng::with_seed(1))
    };
    [Model::of(&Network::embedded().unwrap()), random(128, 0), random(640, 128)].map(Result::unwrap)
}

/// A student with the gradient of the `records`.
fn student(device: &Device, model: &mut Model, records: &[RecordBytes]) -> Student {
    let mut student = Student::new(device, model, OBJECTIVE, records.len()).unwrap();
    let places: Vec<u32> = (0..records.len() as u32).rev().collect();
    student.run(&device.upload(records).unwrap(), &places, true).unwrap();
    student
}

/// Steps the model on the processor, and returns its loss and its gradient.
fn learn(model: &mut Model, records: &[RecordBytes]) -> (Loss, Vec<f32>) {
    let (mut optimiser, step) =
        (Optimiser::new(model).unwrap(), Step::new(1, STAGE.rate, STAGE.weight_decay, false));
    let loss = Backprop::<Lanes>::new(OBJECTIVE).learn(model, records, &mut optimiser, step).unwrap();
    // After one step, each running mean is a known share of the gradient.
    let mut gradient = Model::random(model.shape, &mut Rng::new()).unwrap();
    let tiles = optimiser.tiles.chunks(Optimiser::moments_per_tile(&model.shape));
    let moments = tiles
        .flat_map(|tile| &tile[..model.shape.rows()])
        .chain(&*optimiser.relations)
        .chain(&*optimiser.head);
    let rows =
        gradient.weights.iter_mut().chain(&mut *gradient.relation_weights).chain(&mut *gradient.head_rows);
    for (row, moments) in rows.zip(moments) {
        *row = cast_slice::<_, Lanes>(std::slice::from_ref(moments))[0].map(|mean| mean / (1.0 - MEAN_DECAY));
    }
    (loss, layout::flatten(&mut gradient))
}

fn parts(shape: &Shape) -> [std::ops::Range<usize>; 5] {
    let Layout { bias, outputs, relations, head } = Layout::of(shape);
    [0..bias.start, bias, outputs, relations, head]
}

#[test]
fn flat_weights_make_the_same_network_again() {
    let [mut model, ..] = models();
    let (weights, mut copy) =
        (layout::flatten(&mut model), Model::random(model.shape, &mut Rng::new()).unwrap());
    assert_eq!(weights.len(), Layout::of(&model.shape).head.end);
    layout::unflatten(&weights, &mut copy);
    assert!(copy.quantise().unwrap().to_bytes() == model.quantise().unwrap().to_bytes());
}

#[test]
#[ignore = "needs NVRTC"]
fn the_kernels_compile_for_old_and_new_gpus() {
    for capability in [(7, 5), (9, 0)] {
        teacher::source(3072).compile(capability).unwrap();
        for model in models() {
            student::source(&model.shape, OBJECTIVE).compile(capability).unwrap();
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn the_teacher_scores_the_unscored_labels_as_on_the_processor() {
    let (device, network) = (Device::open().unwrap(), TeacherNetwork::parse(&small_file()).unwrap());
    let on_gpu = GpuTeacher::new(&device, &network).unwrap();
    let mut on_cpu = Teacher::of_network(network.into()).unwrap();
    let (mut asked, mut expected) = (records(), records());
    for (asked, expected) in asked.iter_mut().zip(&mut expected) {
        let moves: Vec<_> = asked.labels.iter().map(|label| label.after).collect();
        let scored = on_cpu.label(&asked.parent, &moves).unwrap();
        for index in (0..moves.len()).filter(|&index| index != 2) {
            (asked.labels[index].centipawns, expected.labels[index]) = (UNSCORED, scored[index]);
        }
    }
    let mut records = device.upload(&encoded(&asked)).unwrap();
    on_gpu.score(&mut records.as_view_mut()).unwrap();
    for (bytes, expected) in device.0.clone_dtoh(&records).unwrap().iter().zip(expected) {
        assert_eq!(Record::decode(bytes).unwrap().labels, expected.labels, "{:?}", expected.parent);
    }
}

#[test]
#[ignore = "needs a GPU"]
fn the_loss_the_gradient_and_the_step_are_those_of_the_processor() {
    let (device, records) = (Device::open().unwrap(), encoded(&records()));
    for mut model in models() {
        // With weights that half precision holds exactly, both clip the same neurons.
        let weights: Vec<f32> =
            layout::flatten(&mut model).iter().map(|weight| (weight * 509.0).round() / 512.0).collect();
        layout::unflatten(&weights, &mut model);
        let mut student = student(&device, &mut model, &records);
        let (loss, gradient) =
            (student.take_loss().unwrap(), device.0.clone_dtoh(&student.gradient).unwrap());
        let (expected_loss, expected) = learn(&mut model, &records);
        assert_eq!(loss.samples, expected_loss.samples);
        assert!((loss.whole / expected_loss.whole - 1.0).abs() < 1e-4, "{loss} against {expected_loss}");
        assert!((loss.among_siblings / expected_loss.among_siblings - 1.0).abs() < 1e-4);
        for part in parts(&model.shape) {
            let size: f32 = part.clone().map(|index| expected[index].powi(2)).sum();
            let error: f32 = part.clone().map(|index| (gradient[index] - expected[index]).powi(2)).sum();
            assert!(error <= 1e-6 * size, "{part:?}: {error} of {size}");
        }

        // The processor leaves the unused rows alone, so only the others compare.
        let expected_weights = layout::flatten(&mut model);
        student.step(STAGE).unwrap();
        student.download(&mut model).unwrap();
        let moved = layout::flatten(&mut model).into_iter().zip(expected_weights).zip(expected);
        let errors: Vec<f32> = moved
            .filter(|(_, gradient)| gradient.abs() > 0.01)
            .map(|((ours, theirs), _)| (ours - theirs).abs())
            .collect();
        let mean_error = errors.iter().sum::<f32>() / errors.len() as f32;
        assert!(mean_error < 0.001 * STAGE.rate, "{mean_error} over {} weights", errors.len());
        assert!(device.0.clone_dtoh(&student.gradient).unwrap().iter().all(|&gradient| gradient == 0.0));
    }
}

#[test]
#[ignore = "needs a GPU"]
fn weights_within_reach_are_rounded_and_the_others_move() {
    let ([_, mut model, _], device) = (models(), Device::open().unwrap());
    let (before, outputs) = (layout::flatten(&mut model), Layout::of(&model.shape).outputs);
    let mut student = student(&device, &mut model, &encoded(&records()));
    student.step(Stage { output_reach: 0.25, ..STAGE }).unwrap();
    student.download(&mut model).unwrap();
    for (before, after) in before[outputs.clone()].iter().zip(&layout::flatten(&mut model)[outputs]) {
        let nearest = (100.0 * before).round();
        assert_eq!(*after == nearest / 100.0, (100.0 * before - nearest).abs() < 0.25, "{before} to {after}");
    }
}
