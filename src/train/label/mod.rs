//! `trainer label`: the data generator.

mod player;
mod playout;
mod teacher;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use fastrand::Rng;

use super::data_file::Appender;
use super::record::Record;
use crate::chess::{Castling, Color, Position, Setup, zobrist};
use crate::cpu::Cpu;
use crate::nnue::{Evaluator, Network};
use crate::notation::openings;
use player::Player;
use teacher::Teacher;

const REPORT_INTERVAL: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The data file to create or append to
    output: PathBuf,
    /// A UCI engine that supports MultiPV and searchmoves
    #[arg(long, value_name = "PATH")]
    teacher: PathBuf,
    /// Stop when the file reaches this many megabytes
    #[arg(long, value_name = "MB")]
    size: f64,
    /// FEN lines, EPD or PGN to start games from [default: random openings]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The network that plays the games; a narrow one is quickest [default: count material]
    #[arg(long, value_name = "FILE")]
    player: Option<PathBuf>,
    /// Chooses the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Teachers to run at once [default: one for each core]
    #[arg(long)]
    jobs: Option<NonZeroUsize>,
    /// The teacher's search depth
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    depth: u8,
    /// Give up on a teacher that is silent for this many seconds
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    timeout: u64,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    ensure!(arguments.size > 0.0, "--size must be above 0");
    let openings = arguments.openings.as_deref().map(read_openings).transpose()?.unwrap_or_default();
    let output = Mutex::new(Output::new(Appender::open(&arguments.output)?, arguments));
    let jobs = arguments.jobs.map_or_else(std::thread::available_parallelism, Ok)?;

    let outcome = std::thread::scope(|scope| {
        let job = || {
            let outcome = label_games(arguments, &openings, &output);
            lock(&output).closed = true;
            outcome
        };
        let jobs: Vec<_> = (0..jobs.get()).map(|_| scope.spawn(job)).collect();
        jobs.into_iter().try_for_each(|job| job.join().expect("labelling does not panic"))
    });
    lock(&output).report();
    outcome
}

fn label_games(arguments: &Arguments, openings: &[Position], output: &Mutex<Output>) -> Result<()> {
    let mut teacher =
        Teacher::start(&arguments.teacher, arguments.depth, Duration::from_secs(arguments.timeout))?;
    let evaluator = arguments.player.as_deref().map(load_evaluator).transpose()?;
    let mut player = Player::new(evaluator);
    loop {
        let Some(mut random) = lock(output).next_game() else { return Ok(()) };
        let game = random.u32(..);
        let start = match random.choice(openings) {
            Some(&opening) => opening.after_random_moves(random.u32(0..=3), &mut random),
            None => Position::start().after_random_moves(random.u32(6..=9), &mut random),
        };
        for request in playout::play(start, &mut player, &mut random) {
            let labels = teacher.label(&request.parent, &request.moves)?;
            if !labels.is_empty() {
                lock(output).store(&Record { parent: request.parent, game, labels })?;
            }
        }
    }
}

fn load_evaluator(path: &Path) -> Result<Evaluator> {
    let network = Network::load(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(Evaluator::new(Arc::new(network), Cpu::detect())?)
}

fn lock(output: &Mutex<Output>) -> std::sync::MutexGuard<'_, Output> {
    output.lock().expect("labelling does not panic")
}

/// What the jobs share: the file, the supply of games and the progress.
struct Output {
    file: Appender,
    max_bytes: u64,
    seeds: Rng,
    closed: bool,
    positions: u64,
    started: Instant,
    reported: Instant,
}

impl Output {
    fn new(file: Appender, arguments: &Arguments) -> Self {
        // The file's length enters the seed, so that appending never replays the same games.
        let seeds = Rng::with_seed(zobrist::scramble(zobrist::scramble(arguments.seed) ^ file.records()));
        let (max_bytes, now) = ((arguments.size * 1e6) as u64, Instant::now());
        Self { file, max_bytes, seeds, closed: false, positions: 0, started: now, reported: now }
    }

    fn has_room(&self) -> bool {
        self.file.next_size() <= self.max_bytes
    }

    fn next_game(&mut self) -> Option<Rng> {
        (self.has_room() && !self.closed).then(|| self.seeds.fork())
    }

    fn store(&mut self, record: &Record) -> Result<()> {
        if self.has_room() {
            self.file.append(record)?;
            self.positions += record.labels.len() as u64;
        }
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
            100.0 * self.file.next_size() as f64 / self.max_bytes as f64,
        );
    }
}

fn read_openings(path: &Path) -> Result<Vec<Position>> {
    let mut positions = Vec::new();
    openings::read(path, |position| positions.push(position))
        .map_err(|cause| anyhow!("cannot read the openings in {}: {cause}", path.display()))?;
    positions.iter().map(with_standard_rights).collect()
}

/// Drops Chess960 castling rights, which a teacher need not understand, and resets the clock.
fn with_standard_rights(position: &Position) -> Result<Position> {
    let mut setup = Setup { halfmove_clock: 0, ..position.setup() };
    for color in Color::ALL {
        for rook in position.castling_rooks() & position.board().color(color) {
            if !(Castling { king: position.king(color), rook }).is_standard() {
                setup.castling_rooks ^= rook;
            }
        }
    }
    Ok(Position::new(&setup)?)
}
