//! The data generator: it plays cheap games, and has the teacher label the positions beside them.

mod hunt;
mod player;
mod playout;
mod random_ending;
mod starts;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use fastrand::Rng;

use super::data::record::{Label, Record, RecordBytes};
use super::model::read_network;
use super::teacher::{self, Teacher};
use crate::chess::{Position, Setup};
use crate::engine::cpu::Cpu;
use crate::engine::nnue::Evaluator;
use crate::engine::syzygy::{Prober, Tablebases, Wdl};
use player::Player;
use playout::Request;
use starts::Starts;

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
    teacher: Teacher,
    prober: Option<Prober>,
    hunt_percent: u8,
    cpu: Cpu,
}

impl Generator {
    /// Plays one game and appends its records. Those made before an error stay.
    pub fn add_game(&mut self, random: &mut Rng, records: &mut Vec<RecordBytes>) -> Result<()> {
        let (game, start) = (random.u32(..), self.starts.choose(random));
        let requests = self.cpu.run(
            #[inline(always)]
            || playout::play(start, &mut self.player, random),
        );
        let Self { player, teacher, prober, hunt_percent, cpu, .. } = self;
        let mut ask = |Request { parent, moves }: &Request| {
            let mut labels = teacher.label(parent, moves)?;
            labels.iter_mut().for_each(|label| correct_draw(prober.as_ref(), parent, label));
            if !labels.is_empty() {
                records.push(Record { parent: *parent, game, labels: labels.clone() }.encode());
            }
            Ok(labels)
        };
        if game % 100 < u32::from(*hunt_percent) {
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
