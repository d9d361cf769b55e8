//! `tessera levels`: fitting the levels of limited strength to rated games, and measuring them.

use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::task::{self, Failure, quoted};
use crate::chess::notation::{decoded, pgn};
use crate::engine::cpu::Cpu;
use crate::engine::levels::fit::{self, Measurement, Plan, Progress, RatedGame};
use crate::engine::levels::{LEAST_ELO, MOST_ELO, Model};
use crate::engine::nnue::Network;
use crate::engine::search::Searcher;
use crate::os;

/// With fewer, an instinct would be little more than its random start.
const LEAST_GAMES: usize = 100;
const MAX_MODEL_BYTES: u64 = 64 << 20;
const BAR_STEPS: u64 = 1000;

#[derive(clap::Subcommand)]
pub(super) enum Command {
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
}

#[derive(clap::Args)]
pub(super) struct Games {
    /// PGN files whose games have WhiteElo and BlackElo tags
    #[arg(required = true, value_name = "PGN")]
    files: Vec<PathBuf>,
    /// Read no more rated games than this; a fit needs about 15 KB of memory for each
    #[arg(long, default_value_t = 50_000, value_name = "N")]
    max_games: usize,
}

pub(super) fn run(command: &Command) -> ExitCode {
    task::run_searching(|| {
        let mut searcher = Searcher::new(Arc::new(Network::embedded()?), Cpu::detect())?;
        let bar = ProgressBar::new(BAR_STEPS).with_finish(ProgressFinish::AndClear);
        bar.set_style(ProgressStyle::with_template("{msg} {wide_bar} {percent}%")?);
        let progress = |stage: &str, done: f64| {
            bar.set_message(stage.to_owned());
            bar.set_position((done * BAR_STEPS as f64) as u64);
        };
        let print = |line: &dyn std::fmt::Display| bar.suspend(|| writeln!(io::stdout(), "{line}"));
        match command {
            &Command::Fit { ref games, ref output, keep_instinct, positions } => {
                let plan = Plan { keeps_instinct: keep_instinct, positions };
                fit(games, output, plan, &mut searcher, &progress)?
                    .iter()
                    .try_for_each(|line| print(line))?;
            }
            Command::Measure { games, model, elo, positions } => {
                let model = model.as_deref().map(read_model).transpose()?;
                let (games, model) = (games.read()?, model.as_ref().unwrap_or_else(|| Model::embedded()));
                print(&Measurement::HEADING)?;
                for &elo in elo {
                    let row =
                        fit::measure(&games, model, elo, *positions as usize, &mut searcher, &progress)?;
                    print(&row.ok_or(format!("no held-out game has a player rated near {elo}"))?)?;
                }
            }
        }
        Ok(())
    })
}

fn fit(
    games: &Games,
    output: &Path,
    plan: Plan,
    searcher: &mut Searcher,
    progress: Progress,
) -> Result<Vec<String>, Failure> {
    // Swapped arguments must not cost anyone their games.
    if output.exists() && !Model::may_replace(&read_start(output, Model::MAGIC_BYTES)?) {
        return Err(format!("{} is not a model of the levels, so it is not replaced", quoted(output)).into());
    }
    let games = games.read()?;
    if games.len() < LEAST_GAMES {
        return Err(format!("a fit needs {LEAST_GAMES} rated games, and there are {}", games.len()).into());
    }
    let cannot_write = |error| format!("cannot write to {}: {error}", quoted(output));
    // Better now than after minutes of work.
    std::fs::File::options().append(true).create(true).open(output).map_err(cannot_write)?;
    let (model, report) = fit::fit(&games, plan, searcher, progress)?;
    os::replace_file(output, |file| model.write(file)).map_err(cannot_write)?;
    Ok(report)
}

fn read_start(path: &Path, most_bytes: u64) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = os::open_regular_file(path).and_then(|file| file.take(most_bytes).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| format!("cannot read {}: {error}", quoted(path)))
}

fn read_model(path: &Path) -> Result<Model, String> {
    Model::read(&read_start(path, MAX_MODEL_BYTES)?)
        .map_err(|error| format!("cannot use {}: {error}", quoted(path)))
}

impl Games {
    /// A faulty or unrated game is skipped, and counted on standard error.
    fn read(&self) -> Result<Vec<RatedGame>, String> {
        let mut games = Vec::new();
        for path in &self.files {
            let file = os::open_regular_file(path)
                .map_err(|error| format!("cannot read {}: {error}", quoted(path)))?;
            let (mut reader, before) = (pgn::Reader::new(BufReader::new(decoded(file))), games.len());
            let (mut unrated, mut faulty, mut first_fault) = (0, 0, None);
            while games.len() < self.max_games {
                match reader.next().map(|record| record.map(|record| RatedGame::new(&record))) {
                    None => break,
                    Some(Ok(Some(game))) => games.push(game),
                    Some(Ok(None)) => unrated += 1,
                    Some(Err(fault)) => {
                        faulty += 1;
                        first_fault.get_or_insert(format!(" ({fault})"));
                    }
                }
            }
            let limit = if games.len() == self.max_games { "; --max-games is reached" } else { "" };
            task::tell(format_args!(
                "{}: {} rated games, {unrated} unrated, {faulty} faulty{}{limit}",
                quoted(path),
                games.len() - before,
                first_fault.unwrap_or_default()
            ));
        }
        if games.is_empty() {
            Err("no game has both a WhiteElo and a BlackElo tag".to_owned())
        } else {
            Ok(games)
        }
    }
}
