//! The model on the GPU, with its gradient and its optimiser.

use anyhow::{Result, ensure};
use bytemuck::cast;
use cudarc::driver::{CudaFunction, CudaSlice};

use super::device::{Device, Grid, Records, WARP, launch};
use super::layout::{self, Layout};
use super::schedule::Stage;
use super::source::Source;
use crate::engine::cpu::{ACTIVATION_MAX, GROUPS};
use crate::engine::nnue::{
    FEATURES, HEAD_LIMIT, MAX_MOTIFS_AT_ONCE, MOTIFS, OUTPUT_UNIT, RELATION_BASES, RELATIONS, Shape,
    motif_families,
};
use crate::lab::adamw::{AdamW, MEAN_DECAY, VARIANCE_DECAY};
use crate::lab::network::backprop::{Loss, Objective};
use crate::lab::network::data::record::{CENTIPAWN_UNIT, MAX_SIBLINGS};
use crate::lab::network::model::{ACCUMULATOR_LIMIT, Model, OUTPUT_LIMIT, RELATION_LIMIT};
use crate::lab::network::optimiser::{BUCKET_RATE_SHARE, RELATION_RATE_SHARE};

/// A thread has four neurons of one side.
const NEURONS_PER_WARP: usize = 4 * WARP;
/// With more, a block would have too few registers for each thread.
const MAX_WIDTH: usize = 1536;
/// The size of `Sample` in the kernels, which check it.
const SAMPLE_BYTES: usize = 48 + 2 * MAX_MOTIFS_AT_ONCE;

pub(super) struct Student {
    device: Device,
    shape: Shape,
    kernels: Kernels,
    relation_bases: CudaSlice<u16>,
    weights: CudaSlice<f32>,
    /// The weights in half precision.
    halves: CudaSlice<u16>,
    pub gradient: CudaSlice<f32>,
    moments: CudaSlice<[f32; 2]>,
    factoriser_moments: CudaSlice<[f32; 2]>,
    samples: CudaSlice<[u8; SAMPLE_BYTES]>,
    /// The sums of a `Loss`.
    loss: CudaSlice<f64>,
    steps: u64,
}

struct Kernels {
    draw: CudaFunction,
    backprop: CudaFunction,
    move_features: CudaFunction,
    move_weights: CudaFunction,
}

impl Student {
    pub fn new(device: &Device, model: &mut Model, objective: Objective, batch: usize) -> Result<Self> {
        let shape = model.shape;
        ensure!(
            shape.width().is_multiple_of(NEURONS_PER_WARP) && shape.width() <= MAX_WIDTH,
            "on a GPU, --width must be a multiple of {NEURONS_PER_WARP} up to {MAX_WIDTH}"
        );
        let module = device.load(&source(&shape, objective))?;
        let weights = device.upload(&layout::flatten(model))?;
        let (length, copy_halves) = (weights.len(), module.load_function("copy_halves")?);
        let mut halves = device.zeros(length)?;
        launch!(device, copy_halves, Grid::of(length); &weights, &mut halves, &(length as u32))?;
        Ok(Self {
            device: device.clone(),
            shape,
            kernels: Kernels {
                draw: module.load_function("draw")?,
                backprop: module.load_function("backprop")?,
                move_features: module.load_function("move_features")?,
                move_weights: module.load_function("move_weights")?,
            },
            relation_bases: device.upload(&RELATION_BASES[..])?,
            weights,
            halves,
            gradient: device.zeros(length)?,
            moments: device.zeros(length)?,
            factoriser_moments: device.zeros(FEATURES * shape.width())?,
            samples: device.zeros(batch * MAX_SIBLINGS)?,
            loss: device.zeros(3)?,
            steps: 0,
        })
    }

    /// Adds the loss on the records at `places`, and if it `learns` their gradient too.
    pub fn run(&mut self, records: &Records, places: &[u32], learns: bool) -> Result<()> {
        let Self { device, kernels, samples, relation_bases, weights, halves, gradient, loss, .. } = self;
        let batch = places.len();
        assert!(batch * MAX_SIBLINGS <= samples.len());
        let places = device.upload(places)?;
        launch!(
            device, kernels.draw, Grid::of(batch * MAX_SIBLINGS);
            records, &places, &(batch as u32), &mut *samples
        )?;
        launch!(
            device, kernels.backprop, Grid { blocks: batch, threads_per_block: backprop_threads(&self.shape) };
            &*samples, &*relation_bases, &*weights, &*halves, gradient, loss, &u32::from(learns)
        )
    }

    /// Moves the weights against the gradient, and clears it.
    pub fn step(&mut self, stage: Stage) -> Result<()> {
        self.steps += 1;
        let Self { device, kernels, weights, halves, gradient, moments, factoriser_moments, .. } = self;
        let adamw = |rate_share: f32| -> [f32; 3] {
            cast(AdamW::new(self.steps, rate_share * stage.rate, stage.weight_decay, stage.epsilon))
        };
        let rule = |rate_share, limit, [unit, reach]: [f32; 2]| [adamw(rate_share), [limit, unit, reach]];
        let (input_grid, output_grid, no_grid) = (
            [ACTIVATION_MAX.into(), stage.input_reach],
            [OUTPUT_UNIT as f32, stage.output_reach],
            [1.0, 0.0],
        );
        launch!(
            device, kernels.move_features, Grid::of(FEATURES * self.shape.width());
            &mut *weights, &mut *halves, &mut *gradient, &mut *moments, factoriser_moments,
            &adamw(1.0), &rule(BUCKET_RATE_SHARE, ACCUMULATOR_LIMIT, input_grid)
        )?;
        let layout = Layout::of(&self.shape);
        let parts = [
            (layout.bias, rule(1.0, ACCUMULATOR_LIMIT, input_grid)),
            (layout.outputs, rule(1.0, OUTPUT_LIMIT, output_grid)),
            (layout.relations, rule(RELATION_RATE_SHARE, RELATION_LIMIT, input_grid)),
            (layout.head, rule(1.0, HEAD_LIMIT, no_grid)),
        ];
        for (part, rule) in parts.into_iter().filter(|(part, _)| !part.is_empty()) {
            launch!(
                device, kernels.move_weights, Grid::of(part.len());
                &mut *weights, &mut *halves, &mut *gradient, &mut *moments,
                &(part.start as u32), &(part.end as u32), &rule
            )?;
        }
        Ok(())
    }

    /// The loss since the last call.
    pub fn take_loss(&mut self) -> Result<Loss> {
        let sums = self.device.0.clone_dtoh(&self.loss)?;
        self.device.0.memset_zeros(&mut self.loss)?;
        Ok(Loss { whole: sums[0], among_siblings: sums[1], samples: sums[2] as u64 })
    }

    pub fn download(&self, model: &mut Model) -> Result<()> {
        layout::unflatten(&self.device.0.clone_dtoh(&self.weights)?, model);
        Ok(())
    }
}

/// Enough for both sides' neurons, and a warp for each sibling.
fn backprop_threads(shape: &Shape) -> usize {
    WARP * (2 * shape.width() / NEURONS_PER_WARP).max(MAX_SIBLINGS)
}

pub(super) fn source(shape: &Shape, objective: Objective) -> Source {
    let mut source = Source::new();
    let integers = [
        ("WIDTH", shape.width()),
        ("RELATION_WIDTH", shape.relation_width()),
        ("BIAS_ROW", shape.bias_row()),
        ("ROWS", shape.rows()),
        ("BACKPROP_THREADS", backprop_threads(shape)),
        ("FEATURES", FEATURES),
        ("RELATIONS", RELATIONS),
        ("MOTIFS", MOTIFS),
        ("GROUPS", GROUPS),
        ("MAX_MOTIFS_AT_ONCE", MAX_MOTIFS_AT_ONCE),
        ("SAMPLE_BYTES", SAMPLE_BYTES),
        ("CONTRAST", objective.contrast.into()),
    ];
    integers.into_iter().for_each(|(name, value)| source.integer(name, value));
    source.float("STEEPNESS", objective.steepness());
    source.float("CENTIPAWN_UNIT", CENTIPAWN_UNIT);
    source.float("MEAN_DECAY", MEAN_DECAY);
    source.float("VARIANCE_DECAY", VARIANCE_DECAY);
    source.table("KING_BUCKETS", &shape.king_buckets().0);
    source.add("template <int FIRST, int... RADICES> struct Family {};");
    for (name, first, radices) in motif_families() {
        let radices: String = radices.iter().map(|radix| format!(", {radix}")).collect();
        source.add(&format!("typedef Family<{first}{radices}> {name};"));
    }
    source.add(concat!(
        include_str!("kernels/intrinsics.cuh"),
        include_str!("kernels/warp.cuh"),
        include_str!("kernels/board.cuh"),
        include_str!("kernels/record.cuh"),
        include_str!("kernels/motifs.cuh"),
        include_str!("kernels/features.cuh"),
        include_str!("kernels/row_sets.cuh"),
        include_str!("kernels/draw.cu"),
        include_str!("kernels/head.cuh"),
        include_str!("kernels/backprop.cu"),
        include_str!("kernels/optimiser.cu"),
    ));
    source
}
