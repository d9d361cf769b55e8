//! The teacher, whose scores become labels: a network file read in this process, or a UCI engine.

mod evaluator;
mod network;
mod uci;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::data::record::{Label, Labels};
use crate::chess::{Board, Move, Position};
use crate::engine::cpu::Cpu;
use evaluator::TeacherEvaluator;
pub(super) use network::TeacherNetwork;
#[cfg(test)]
pub(super) use network::tests::small_file;
use uci::UciTeacher;

/// The centipawns of a label that one unit of the teacher's network is worth, with half the material left.
pub(super) const CENTIPAWNS_PER_UNIT: f32 = 0.275;
/// The same score wins more often with more material, so a full board adds this share, and a bare one loses it.
pub(super) const MATERIAL_SWING: f32 = 0.15;
pub(super) const FULL_MATERIAL: f32 = 8060.0;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    /// A Stockfish 17.1 network file (*.nnue), or a UCI engine that supports MultiPV and searchmoves
    #[arg(long = "teacher", value_name = "PATH")]
    pub path: PathBuf,
    /// A UCI teacher's search depth
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    depth: u8,
    /// Give up on a UCI teacher that is silent for this many seconds
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    timeout: u64,
}

impl Arguments {
    /// A teacher for each of `count` threads. They share one copy of a network.
    pub fn start(&self, count: usize) -> Result<Vec<Teacher>> {
        let path = &self.path;
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("nnue")) {
            let start = |_| UciTeacher::start(path, self.depth, Duration::from_secs(self.timeout));
            return (0..count).map(|index| start(index).map(Teacher::Uci)).collect();
        }
        let network = TeacherNetwork::load(path)
            .with_context(|| format!("cannot read the teacher {}", path.display()))?;
        let network = Arc::new(network);
        (0..count).map(|_| Teacher::of_network(Arc::clone(&network))).collect()
    }
}

pub(super) enum Teacher {
    Network(TeacherEvaluator),
    Uci(UciTeacher),
}

impl Teacher {
    pub fn of_network(network: Arc<TeacherNetwork>) -> Result<Self> {
        Ok(Self::Network(TeacherEvaluator::new(network, Cpu::detect())?))
    }

    #[cfg(feature = "gpu")]
    pub fn network(&self) -> Option<&TeacherNetwork> {
        match self {
            Self::Network(evaluator) => Some(&evaluator.network),
            Self::Uci(_) => None,
        }
    }

    /// Scores the positions after `moves`, none of which may give check. A UCI teacher leaves some out.
    pub fn label(&mut self, parent: &Position, moves: &[Move]) -> Result<Labels> {
        match self {
            Self::Uci(engine) => engine.label(parent, moves),
            Self::Network(evaluator) => {
                let scale = centipawns_per_unit(parent.board());
                let label = |&after: &Move| {
                    let terms = evaluator.evaluate_child(parent, after);
                    Label { after, centipawns: ((terms.linear + terms.deep) as f32 * scale).round() as i16 }
                };
                Ok(moves.iter().map(label).collect())
            }
        }
    }
}

fn centipawns_per_unit(board: &Board) -> f32 {
    let material: i32 = board.iter().map(|(piece, _)| piece.kind().see_value()).sum();
    CENTIPAWNS_PER_UNIT * (1.0 + MATERIAL_SWING * (2.0 * material as f32 / FULL_MATERIAL - 1.0))
}
