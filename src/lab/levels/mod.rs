//! `trainer levels`: fitting the levels of limited strength to rated games, and measuring them.

mod calibrate;
mod chances;
mod fit;
mod games;
mod input;
mod instinct;
mod measure;
mod pace;
mod regression;
mod repertoire;

use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::engine::cpu::Cpu;
use crate::engine::levels::{LEAST_ELO, MOST_ELO, Model};
use crate::engine::memory::OutOfMemory;
use crate::engine::nnue::Network;
use crate::engine::search::Searcher;
use crate::os;
use fit::Plan;
use input::Games;
use measure::Measurement;

/// Takes the name of a stage of the work, and the share of it that is done.
type Progress<'a> = &'a dyn Fn(&str, f64);

/// With fewer, an instinct would be little more than its random start.
const LEAST_GAMES: usize = 100;
const MAX_MODEL_BYTES: u64 = 64 << 20;
const BAR_STEPS: u64 = 1000;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Fit the levels to games, and write the model that a build embeds from src/engine/levels/model.bin
    Fit {
        #[command(flatten)]
        games: Games,
        /// The model file to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Keep the embedded instinct and openings; enough after a change to the search or its network
        #[arg(long)]
        keep_instinct: bool,
        /// How many moves to search for each fitted rating
        #[arg(long, default_value_t = 3000, value_name = "N")]
        positions: usize,
    },
    /// Compare the levels' moves with people's, in the games that a fit holds out
    Measure {
        #[command(flatten)]
        games: Games,
        /// A model file to measure, in place of the embedded one
        #[arg(long, value_name = "FILE")]
        model: Option<PathBuf>,
        /// The levels to measure
        #[arg(long, value_delimiter = ',', default_value = "1100,1500,1900", value_name = "N,...")]
        #[arg(value_parser = clap::value_parser!(u32).range(i64::from(LEAST_ELO)..=i64::from(MOST_ELO)))]
        elo: Vec<u32>,
        /// How many moves to judge for each level; three times as many are compared
        #[arg(long, default_value_t = 3000, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
        positions: u32,
    },
    /// Print the weights of src/engine/levels/survey.rs: the chance that a person plays each move
    Chances {
        #[command(flatten)]
        games: Games,
        /// How many moves to fit, and to hold out, for each of five ratings
        #[arg(long, default_value_t = 1000, value_name = "N")]
        positions: usize,
    },
    /// Print the weights of src/engine/levels/pace.rs: a person's thinking time
    Pace {
        /// A game on each line, with the fields moves, time_control, clocks and ratings
        #[arg(value_name = "JSONL")]
        file: PathBuf,
    },
}

pub(crate) fn run(command: &Command) -> anyhow::Result<()> {
    os::on_signal(|| eprintln!("error: interrupted, so nothing was written"));
    // The main thread lacks the stack for a search on Windows.
    let result = std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(Searcher::STACK_BYTES);
        let thread = builder.spawn_scoped(scope, || work(command)).context("cannot start a thread")?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    result.map_err(|error| match error.is::<OutOfMemory>() {
        true => anyhow::anyhow!("{error}; --max-games reads fewer games"),
        false => error,
    })
}

fn work(command: &Command) -> anyhow::Result<()> {
    games::check_headroom()?;
    let searcher = &mut Searcher::new(Arc::new(Network::embedded()?), Cpu::detect())?;
    let bar = ProgressBar::new(BAR_STEPS).with_finish(ProgressFinish::AndClear);
    bar.set_style(ProgressStyle::with_template("{msg} {wide_bar} {percent}%")?);
    let progress = &|stage: &str, done: f64| {
        bar.set_message(stage.to_owned());
        bar.set_position((done * BAR_STEPS as f64) as u64);
    };
    let print = |line: &dyn std::fmt::Display| bar.suspend(|| writeln!(io::stdout(), "{line}"));
    let report = match command {
        &Command::Fit { ref games, ref output, keep_instinct, positions } => {
            fit(games, output, Plan { keeps_instinct: keep_instinct, positions }, searcher, progress)?
        }
        Command::Measure { games, model, elo, positions } => {
            let model = model.as_deref().map(read_model).transpose()?;
            let (games, model) = (games.read()?, model.as_ref().unwrap_or_else(|| Model::embedded()));
            print(&Measurement::HEADING)?;
            for &elo in elo {
                let row = measure::measure(&games, model, elo, *positions as usize, searcher, progress)?;
                print(&row.with_context(|| format!("no held-out game has a player rated near {elo}"))?)?;
            }
            return Ok(());
        }
        Command::Chances { games, positions } => {
            chances::fit(&games.read()?, *positions, searcher, progress)?
        }
        Command::Pace { file } => {
            pace::fit(BufReader::new(crate::chess::notation::decoded(input::open(file)?)))
                .with_context(|| format!("cannot use {file:?}"))?
        }
    };
    Ok(report.iter().try_for_each(|line| print(line))?)
}

fn fit(
    games: &Games,
    output: &Path,
    plan: Plan,
    searcher: &mut Searcher,
    progress: Progress,
) -> anyhow::Result<Vec<String>> {
    let cannot_write = || format!("cannot write to {output:?}");
    let file = os::Destination::claim(output, "a model of the levels", Model::is_recognised)
        .with_context(cannot_write)?;
    let games = games.read()?;
    let count = games.iter().filter(|game| game.passes_the_opening()).count();
    ensure!(
        count >= LEAST_GAMES,
        "a fit needs {LEAST_GAMES} rated games of more than five moves, and there are {count}"
    );
    let (model, report) = fit::fit(&games, plan, searcher, progress)?;
    file.replace(|file| model.write(file)).with_context(cannot_write)?;
    Ok(report)
}

fn read_model(path: &Path) -> anyhow::Result<Model> {
    let mut bytes = Vec::new();
    input::open(path)?
        .take(MAX_MODEL_BYTES)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {path:?}"))?;
    Model::read(&bytes).with_context(|| format!("cannot use {path:?}"))
}
