//! `trainer fit`: training a network on labelled positions.

mod batch;
mod checkpoint;
mod dataset;
mod head;
mod model;
mod objective;
mod optimiser;
mod plan;
mod strip;
mod zones;

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::record::RecordBytes;
use crate::cpu::Cpu;
use crate::nnue::{Network, Shape};
use crate::sys;
use batch::Batch;
use checkpoint::State;
use dataset::Dataset;
use model::Model;
use objective::{Loss, Objective};
use optimiser::Step;

const WARM_UP_SHARE: f32 = 0.01;
const FINAL_RATE_SHARE: f32 = 0.005;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Data files made by `trainer label`
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The network file to write
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Positions to train on, in millions, counting repeats
    #[arg(long, value_name = "MILLIONS")]
    samples: f64,
    /// Hidden neurons for each side: a multiple of 64
    #[arg(long, default_value_t = 512)]
    width: usize,
    /// Sets of weights, chosen by where the king stands
    #[arg(long, default_value = "4")]
    king_zones: zones::Layout,
    /// Begin with this network's weights; it may be narrower or have other zones
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Save progress here, and resume from here if the file exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Stop after this many steps, to resume later
    #[arg(long, value_name = "STEPS", requires = "checkpoint")]
    pause_after: Option<u64>,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    #[command(flatten)]
    objective: Objective,
    /// Records in a step; each holds up to eight positions
    #[arg(long, value_name = "RECORDS", default_value = "4096")]
    batch: NonZeroU64,
    /// Chooses the first weights and the order of the data
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Threads to train on [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// Seconds between reports, each of which saves the network and the checkpoint
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    report_every: u64,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    ensure!(arguments.samples > 0.0 && arguments.rate > 0.0, "--samples and --rate must be above 0");
    for written in arguments.checkpoint.iter().chain([&arguments.output]).flat_map(|path| path.canonicalize())
    {
        let is_data = arguments.data.iter().flat_map(|path| path.canonicalize()).any(|path| path == written);
        ensure!(!is_data, "{} is a data file, and would be overwritten", written.display());
    }
    let threads = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, NonZeroUsize::get));
    threads.build()?.install(|| train(arguments))
}

fn train(arguments: &Arguments) -> Result<()> {
    let (cpu, objective) = (Cpu::detect(), arguments.objective);
    let mut state = first_state(arguments)?;
    let mut data = Dataset::load(&arguments.data, arguments.seed)?;
    eprintln!(
        "{} positions; threads: {}; kernels: {}",
        data.positions(),
        rayon::current_num_threads(),
        cpu.name()
    );

    let progress = |state: &State| (state.samples_seen as f64 / (arguments.samples * 1e6)) as f32;
    let last_step = arguments.pause_after.map_or(u64::MAX, |steps| state.steps.saturating_add(steps));
    let goes_on = |state: &State| progress(state) < 1.0 && state.steps < last_step;
    loop {
        let (started, mut loss) = (Instant::now(), Loss::default());
        while goes_on(&state)
            && (loss.samples == 0 || started.elapsed() < Duration::from_secs(arguments.report_every))
        {
            let batch = data.batch(state.records_seen..state.records_seen + arguments.batch.get());
            let rate = arguments.rate * rate_share(progress(&state));
            loss += train_on(&batch, rate, objective, &mut state, cpu)?;
        }
        let speed = loss.samples as f64 / started.elapsed().as_secs_f64();
        let held_out = Batch::forward(&state.model, &data.held_out, objective, cpu)?.loss();
        let percent = 100.0 * progress(&state).min(1.0);
        eprintln!("{percent:.1}%: loss {loss}, held-out loss {held_out}, {speed:.0} samples a second");
        save(&state, arguments)?;
        if !goes_on(&state) {
            return Ok(());
        }
    }
}

fn first_state(arguments: &Arguments) -> Result<State> {
    let shape = Shape::new(arguments.width, arguments.king_zones.zones())?;
    let mut state = State::new(Model::random(shape, &mut fastrand::Rng::with_seed(arguments.seed))?)?;
    if let Some(path) = arguments.checkpoint.as_deref().filter(|path| path.exists()) {
        state.restore(path)?;
        eprintln!("resuming after step {}", state.steps);
    } else if let Some(path) = &arguments.from {
        state
            .model
            .absorb(&Network::load(path).with_context(|| format!("cannot read {}", path.display()))?)?;
    }
    Ok(state)
}

/// A short warm-up, then a cosine decay.
fn rate_share(progress: f32) -> f32 {
    let cosine = (1.0 + (std::f32::consts::PI * progress).cos()) / 2.0;
    (progress / WARM_UP_SHARE).clamp(0.01, 1.0) * (FINAL_RATE_SHARE + (1.0 - FINAL_RATE_SHARE) * cosine)
}

fn train_on(
    records: &[RecordBytes],
    rate: f32,
    objective: Objective,
    state: &mut State,
    cpu: Cpu,
) -> Result<Loss> {
    let batch = Batch::forward(&state.model, records, objective, cpu)?;
    let loss = batch.loss();
    state.steps += 1;
    state.records_seen += records.len() as u64;
    state.samples_seen += loss.samples;
    batch.learn(&mut state.model, &mut state.moments, Step::new(state.steps, rate));
    Ok(loss)
}

fn save(state: &State, arguments: &Arguments) -> Result<()> {
    arguments.checkpoint.iter().try_for_each(|path| state.save(path))?;
    let bytes = state.model.quantise()?.to_bytes();
    let written = sys::replace_file(&arguments.output, |file| file.write_all(&bytes));
    written.with_context(|| format!("cannot write {}", arguments.output.display()))
}
