//! The training loop, whatever supplies its batches: steps, reports and saves.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::backprop::{Backprop, Loss, Objective};
use super::checkpoint::Checkpoint;
use super::data::record::RecordBytes;
use super::model::Origin;
use super::optimiser::Step;
use super::outputs::{Outputs, ensure_apart};
use super::schedule::Schedule;
use crate::engine::cpu::{Cpu, Vector, VectorJob};

/// Where the records come from.
pub(super) trait Supply: Send {
    /// The next `count` records for a run that has come so far.
    fn batch(&mut self, run: &Checkpoint, count: u64) -> Result<Vec<RecordBytes>>;
    /// Records that are never trained on.
    fn held_out(&self) -> &[RecordBytes];
}

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    /// The network file to write
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    pub schedule: Schedule,
    #[command(flatten)]
    origin: Origin,
    /// Save progress here, and resume from here if the file exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Stop after this many steps, to resume later
    #[arg(long, value_name = "STEPS", requires = "checkpoint")]
    pause_after: Option<u64>,
    #[command(flatten)]
    objective: Objective,
    /// Records in a step; each holds up to eight positions
    #[arg(long, value_name = "RECORDS", default_value = "4096")]
    batch: NonZeroU64,
    /// Chooses the first weights, and the data or its order
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Threads to train on [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// Seconds between reports, each of which saves the network and the checkpoint
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    report_every: u64,
}

impl Arguments {
    /// Trains on the supply that `open` makes from the files in `inputs`.
    pub fn train<'a, S: Supply>(
        &self,
        inputs: impl IntoIterator<Item = &'a Path>,
        open: impl FnOnce(&Checkpoint) -> Result<S> + Send,
    ) -> Result<()> {
        self.schedule.check()?;
        ensure!(
            self.checkpoint.as_ref() != Some(&self.output),
            "--output and --checkpoint name the same file"
        );
        ensure_apart(inputs, &self.checkpoint.iter().chain([&self.output]).collect::<Vec<_>>())?;
        let mut outputs = Outputs::claim(&self.output, self.checkpoint.as_deref())?;
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, NonZeroUsize::get));
        threads.build()?.install(|| {
            let (run, cpu) = (self.start()?, Cpu::detect());
            eprintln!("threads: {}; kernels: {}", rayon::current_num_threads(), cpu.name());
            outputs.recognise_network_of(&run);
            let supply = &mut open(&run)?;
            cpu.with_vectors(Training { arguments: self, run, supply, outputs })
        })
    }

    fn start(&self) -> Result<Checkpoint> {
        let mut run = Checkpoint::new(self.origin.random(self.seed)?)?;
        if let Some(path) = self.checkpoint.as_deref().filter(|path| path.exists()) {
            run.restore(path)?;
            eprintln!("resuming after step {}", run.steps);
        } else {
            self.origin.warm_start(&mut run.model)?;
        }
        Ok(run)
    }
}

struct Training<'a> {
    arguments: &'a Arguments,
    run: Checkpoint,
    supply: &'a mut dyn Supply,
    outputs: Outputs,
}

impl VectorJob for Training<'_> {
    type Output = Result<()>;

    fn run<V: Vector>(mut self) -> Result<()> {
        let Arguments { schedule, objective, pause_after, report_every, .. } = *self.arguments;
        let last_step = pause_after.map_or(u64::MAX, |steps| self.run.steps.saturating_add(steps));
        let goes_on = |run: &Checkpoint| schedule.progress(run.samples_seen) < 1.0 && run.steps < last_step;
        let mut backprop = Backprop::<V>::new(objective);
        loop {
            let (started, mut loss) = (Instant::now(), Loss::default());
            while goes_on(&self.run) && (loss.samples == 0 || started.elapsed().as_secs() < report_every) {
                loss = loss + self.step(&mut backprop)?;
            }
            self.report(&mut backprop, loss, started.elapsed())?;
            self.outputs.save(&self.run)?;
            if !goes_on(&self.run) {
                return Ok(());
            }
        }
    }
}

impl Training<'_> {
    fn step<V: Vector>(&mut self, backprop: &mut Backprop<V>) -> Result<Loss> {
        let run = &mut self.run;
        let records = self.supply.batch(run, self.arguments.batch.get())?;
        let (schedule, seen) = (self.arguments.schedule, run.samples_seen);
        let step = Step::new(
            run.steps + 1,
            schedule.rate(seen),
            schedule.weight_decay,
            schedule.freezes_outputs(seen),
        );
        let loss = backprop.learn(&mut run.model, &records, &mut run.optimiser, step)?;
        run.steps += 1;
        run.records_seen += records.len() as u64;
        run.samples_seen += loss.samples;
        Ok(loss)
    }

    fn report<V: Vector>(&self, backprop: &mut Backprop<V>, loss: Loss, elapsed: Duration) -> Result<()> {
        let mut held_out = Loss::default();
        for records in self.supply.held_out().chunks(self.arguments.batch.get() as usize) {
            held_out = held_out + backprop.loss(&self.run.model, records)?;
        }
        let (schedule, seen) = (self.arguments.schedule, self.run.samples_seen);
        let percent = 100.0 * schedule.progress(seen).min(1.0);
        let millions = seen as f64 / 1e6;
        let speed = loss.samples as f64 / elapsed.as_secs_f64();
        let time_left = match (schedule.samples_left(seen) / speed.max(1.0)) as u64 {
            seconds if seconds == 0 || loss.samples == 0 => String::new(),
            seconds => format!(", {} left", humantime::format_duration(Duration::from_secs(seconds))),
        };
        eprintln!(
            "{percent:.1}% ({millions:.1} million): loss {loss}, held-out loss {held_out}, {speed:.0} samples a second{time_left}"
        );
        Ok(())
    }
}
