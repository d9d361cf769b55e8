//! `trainer gpu`: the work of `stream`, with the teacher and the fitting on an NVIDIA GPU.
//!
//! The kernels are CUDA C++, compiled when a run starts, with the network's shape as constants. They repeat the
//! network's inputs and layers, so the tests compare them with the processor's code.

mod device;
mod layout;
mod schedule;
mod source;
mod student;
mod supply;
mod teacher;
#[cfg(test)]
mod tests;

use std::num::{NonZeroU16, NonZeroUsize};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use fastrand::Rng;

use super::backprop::{Loss, Objective};
use super::data::record::RecordBytes;
use super::generator;
use super::model::Origin;
use super::outputs::{Outputs, ensure_apart};
use crate::chess::zobrist::scramble;
use device::{Device, Records};
use schedule::Schedule;
use student::Student;
use supply::Supply;
use teacher::GpuTeacher;

/// Training starts once there are records for so many batches.
const FIRST_BATCHES: usize = 32;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    #[command(flatten)]
    generator: generator::Arguments,
    /// The network file to write
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    schedule: Schedule,
    #[command(flatten)]
    origin: Origin,
    #[command(flatten)]
    objective: Objective,
    /// Records in a step; each holds up to eight positions
    #[arg(long, value_name = "RECORDS", default_value = "32768")]
    batch: NonZeroU16,
    /// The GPU's memory for the latest records; a megabyte holds about 100,000 positions
    #[arg(long, value_name = "MB", default_value_t = 4000, value_parser = clap::value_parser!(u32).range(1..=200_000))]
    buffer: u32,
    /// Chooses the first weights, and the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Threads to play games on [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// Seconds between reports, each of which saves the network
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    report_every: u64,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { schedule, objective, seed, .. } = *arguments;
    schedule.check()?;
    ensure_apart(arguments.generator.inputs(), &[&arguments.output])?;
    let mut outputs = Outputs::claim(&arguments.output, None)?;
    let mut model = arguments.origin.random(seed)?;
    arguments.origin.warm_start(&mut model)?;

    let (device, batch) = (Device::open()?, usize::from(arguments.batch.get()));
    let mut student = Student::new(&device, &mut model, objective, batch)?;
    let (mut supply, held_out) = arguments.start_games(&device)?;
    eprintln!("at the start: held-out loss {}", held_out_loss(&mut student, &held_out, batch)?);
    while supply.received < (FIRST_BATCHES * batch).min(supply.records.len()) {
        supply.receive()?;
    }

    let (started, mut samples, mut drawn) = (Instant::now(), 0, 0);
    let mut progress = 0.0;
    while progress < 1.0 {
        let last_report = Instant::now();
        loop {
            let places = supply.draw(batch)?;
            student.run(&supply.records, &places, true)?;
            student.step(schedule.stage(progress))?;
            (progress, drawn) = (schedule.progress(started.elapsed()), drawn + batch);
            if progress >= 1.0 || last_report.elapsed() >= Duration::from_secs(arguments.report_every) {
                break;
            }
        }
        let loss = student.take_loss()?;
        samples += loss.samples;
        eprintln!(
            "{:.1}% ({:.1} million): loss {loss}, held-out loss {}, {:.0} samples a second, {:.1} passes",
            100.0 * progress,
            samples as f64 / 1e6,
            held_out_loss(&mut student, &held_out, batch)?,
            loss.samples as f64 / last_report.elapsed().as_secs_f64(),
            drawn as f64 / supply.received as f64,
        );
        student.download(&mut model)?;
        outputs.save_network(&model)?;
    }
    Ok(())
}

impl Arguments {
    /// Also returns the held-out records. The processor scores those, so their loss checks the GPU's teacher too.
    fn start_games(&self, device: &Device) -> Result<(Supply, Records)> {
        let threads = self.threads.map_or_else(std::thread::available_parallelism, Ok)?;
        let mut generators = self.generator.start(threads.get())?;
        eprintln!("threads: {threads}; GPU: {}", device.name()?);
        let network =
            generators[0].teacher.network().context("on a GPU, the teacher must be a network file")?;
        let teacher = GpuTeacher::new(device, network)?;
        let capacity = self.buffer as usize * 1_000_000 / size_of::<RecordBytes>();
        let held_out = device.upload(&generators[0].held_out(capacity)?)?;
        let random = Rng::with_seed(scramble(self.seed));
        Ok((Supply::start(device, teacher, generators, capacity, random)?, held_out))
    }
}

fn held_out_loss(student: &mut Student, records: &Records, batch: usize) -> Result<Loss> {
    let places: Vec<u32> = (0..records.len() as u32).collect();
    places.chunks(batch).try_for_each(|places| student.run(records, places, false))?;
    student.take_loss()
}
