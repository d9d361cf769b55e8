//! `trainer label`: writing the generator's records to a data file.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::data::file::Appender;
use super::data::record::{self, RecordBytes};
use super::generator::{self, Generator};
use crate::chess::zobrist;

const REPORT_INTERVAL: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    /// The data file to create or append to
    output: PathBuf,
    #[command(flatten)]
    generator: generator::Arguments,
    /// Stop when the file reaches this many megabytes
    #[arg(long, value_name = "MB")]
    size: f64,
    /// Chooses the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Teachers to run at once [default: one for each core]
    #[arg(long)]
    jobs: Option<NonZeroUsize>,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    ensure!(arguments.size > 0.0, "--size must be above 0");
    let jobs = arguments.jobs.map_or_else(std::thread::available_parallelism, Ok)?;
    let generators = arguments.generator.start(jobs.get())?;
    let output = &Mutex::new(Output::new(Appender::open(&arguments.output)?, arguments));

    let outcome = std::thread::scope(|scope| {
        let spawn = |generator| {
            scope.spawn(move || {
                let outcome = label_games(generator, output);
                lock(output).closed = true;
                outcome
            })
        };
        let jobs: Vec<_> = generators.into_iter().map(spawn).collect();
        jobs.into_iter().try_for_each(|job| job.join().expect("labelling does not panic"))
    });
    lock(output).report();
    outcome
}

fn label_games(mut generator: Generator, output: &Mutex<Output>) -> Result<()> {
    loop {
        let Some(mut random) = lock(output).next_game() else { return Ok(()) };
        let mut records = Vec::new();
        let outcome = generator.add_game(&mut random, &mut records);
        lock(output).store(&records)?;
        outcome?;
    }
}

fn lock(output: &Mutex<Output>) -> MutexGuard<'_, Output> {
    output.lock().expect("labelling does not panic")
}

/// What the jobs share: the file, the supply of games and the progress.
struct Output {
    file: Appender,
    max_records: u64,
    seeds: Rng,
    closed: bool,
    positions: usize,
    started: Instant,
    reported: Instant,
}

impl Output {
    fn new(file: Appender, arguments: &Arguments) -> Self {
        // The file's length enters the seed, so that appending never replays the same games.
        let seeds = Rng::with_seed(zobrist::scramble(zobrist::scramble(arguments.seed) ^ file.records()));
        let (max_records, now) = (Appender::records_within((arguments.size * 1e6) as u64), Instant::now());
        Self { file, max_records, seeds, closed: false, positions: 0, started: now, reported: now }
    }

    fn room(&self) -> u64 {
        self.max_records.saturating_sub(self.file.records())
    }

    fn next_game(&mut self) -> Option<Rng> {
        (self.room() > 0 && !self.closed).then(|| self.seeds.fork())
    }

    fn store(&mut self, records: &[RecordBytes]) -> Result<()> {
        let records = &records[..self.room().min(records.len() as u64) as usize];
        self.file.append(records)?;
        self.positions += record::count_labels(records);
        if self.reported.elapsed() >= REPORT_INTERVAL {
            self.report();
        }
        Ok(())
    }

    fn report(&mut self) {
        self.reported = Instant::now();
        eprintln!(
            "{} positions added, {:.0} a second; {} records, {:.0}% of the size limit",
            self.positions,
            self.positions as f64 / self.started.elapsed().as_secs_f64(),
            self.file.records(),
            100.0 * self.file.records() as f64 / self.max_records.max(1) as f64,
        );
    }
}
