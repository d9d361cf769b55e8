//! The data generator: it plays cheap games, and has the teacher label the positions beside them.

mod hunt;
mod player;
mod playout;
mod random_ending;
mod starts;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::data::record::{Label, Record, RecordBytes, UNSCORED};
use super::model::read_network;
use super::teacher::{self, Teacher};
use crate::chess::{Position, Setup};
use crate::engine::cpu::Cpu;
use crate::engine::nnue::Evaluator;
use crate::engine::syzygy::{Prober, Tablebases, Wdl};
use player::Player;
use playout::{Coverage, Request};
use starts::Starts;

/// The held-out games are the same in every run, so that runs with one teacher and one player compare.
const HELD_OUT_SEED: u64 = 0;
const MAX_HELD_OUT_RECORDS: usize = 40_000;
/// A teacher that labels nothing in so many games never will.
const MAX_FRUITLESS_GAMES: usize = 1000;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    #[command(flatten)]
    teacher: teacher::Arguments,
    /// FEN lines, EPD or PGN to start games from [default: random openings]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The network that plays the games; a narrow one is quickest [default: count material]
    #[arg(long, value_name = "FILE")]
    player: Option<PathBuf>,
    /// Folders of Syzygy tables; what they call a draw is labelled 0
    #[arg(long, value_name = "FOLDERS")]
    syzygy: Option<String>,
    /// The share of games that hunt for positions on which the player and the teacher disagree
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=100))]
    hunts: u8,
}

impl Arguments {
    /// The files that are read.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        [Some(&self.teacher.path), self.openings.as_ref()].into_iter().flatten().map(PathBuf::as_path)
    }

    /// A generator for each of `count` threads.
    pub fn start(&self, count: usize) -> Result<Vec<Generator>> {
        let starts = Arc::new(Starts::read(self.openings.as_deref())?);
        let network = self.player.as_deref().map(read_network).transpose()?.map(Arc::new);
        let tablebases = self.syzygy.as_deref().map(Tablebases::open).transpose()?;
        let prober = tablebases.map(|tablebases| Prober::new(Arc::new(tablebases), Prober::MAX_PIECES, true));
        let generator = |teacher| {
            let evaluator =
                network.clone().map(|network| Evaluator::new(network, Cpu::detect())).transpose()?;
            let player = Player::new(evaluator);
            Ok(Generator {
                starts: Arc::clone(&starts),
                player,
                teacher,
                defers_scores: false,
                prober: prober.clone(),
                hunt_percent: self.hunts,
                cpu: Cpu::detect(),
            })
        };
        self.teacher.start(count)?.into_iter().map(generator).collect()
    }
}

pub(super) struct Generator {
    starts: Arc<Starts>,
    player: Player,
    pub teacher: Teacher,
    /// Whether labels are left `UNSCORED`, for a quicker teacher than this one.
    pub defers_scores: bool,
    prober: Option<Prober>,
    hunt_percent: u8,
    cpu: Cpu,
}

impl Generator {
    /// The records to test a run on, if its buffer holds `capacity`.
    pub fn held_out(&mut self, capacity: usize) -> Result<Vec<RecordBytes>> {
        self.records(MAX_HELD_OUT_RECORDS.min(capacity / 64), &mut Rng::with_seed(HELD_OUT_SEED).fork())
    }

    /// At least `count` records of whole games.
    pub fn records(&mut self, count: usize, random: &mut Rng) -> Result<Vec<RecordBytes>> {
        let (mut records, mut games) = (Vec::new(), 0);
        while records.len() < count {
            self.add_game(random, &mut records)?;
            games += 1;
            ensure!(games < MAX_FRUITLESS_GAMES || !records.is_empty(), "the games yield no labels");
        }
        Ok(records)
    }

    /// Plays one game and appends its records. Those made before an error stay.
    pub fn add_game(&mut self, random: &mut Rng, records: &mut Vec<RecordBytes>) -> Result<()> {
        let (game, start) = (random.u32(..), self.starts.choose(random));
        let is_hunt = game % 100 < u32::from(self.hunt_percent);
        // A hunt steers by the teacher's scores, so it cannot wait for them.
        let defers = self.defers_scores && !is_hunt;
        let coverage = if defers { Coverage::Both } else { Coverage::Either };
        let requests = self.cpu.run(
            #[inline(always)]
            || playout::play(start, &mut self.player, coverage, random),
        );
        let Self { player, teacher, prober, cpu, .. } = self;
        let mut ask = |Request { parent, moves }: &Request| {
            let unscored = moves.iter().map(|&after| Label { after, centipawns: UNSCORED });
            let mut labels = if defers { unscored.collect() } else { teacher.label(parent, moves)? };
            labels.iter_mut().for_each(|label| correct_draw(prober.as_ref(), parent, label));
            if !labels.is_empty() {
                records.push(Record { parent: *parent, game, labels: labels.clone() }.encode());
            }
            Ok(labels)
        };
        if is_hunt {
            return cpu.run(
                #[inline(always)]
                || hunt::explore(&requests, player, random, &mut ask),
            );
        }
        requests.iter().try_for_each(|request| ask(request).map(drop))
    }
}

/// A static score misjudges many drawn endings.
fn correct_draw(prober: Option<&Prober>, parent: &Position, label: &mut Label) {
    let is_near_the_tables = parent.board().occupied().count() <= Prober::MAX_PIECES + 1;
    let Some(prober) = prober.filter(|_| is_near_the_tables) else { return };
    let child = Position::new(&Setup { halfmove_clock: 0, ..parent.after(label.after).setup() });
    if child.ok().and_then(|child| prober.probe(&child)) == Some(Wdl::Draw) {
        label.centipawns = 0;
    }
}
