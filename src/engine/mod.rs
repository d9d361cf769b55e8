//! The engine as an object: options, threads, and the jobs that run on them.

mod bench;
pub(crate) mod book;
pub(crate) mod container;
pub(crate) mod cpu;
mod dice;
mod hash;
pub(crate) mod levels;
pub(crate) mod limits;
pub(crate) mod memory;
pub(crate) mod nnue;
mod notice;
mod openings;
mod options;
mod perft;
mod pool;
mod resources;
pub(crate) mod score;
pub(crate) mod search;
mod setoption;
mod solo;
mod strength;
pub(crate) mod syzygy;
mod think;
mod vote;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use crossbeam_channel::Sender;

pub(crate) use dice::{DiceReport, Variant};
pub(crate) use notice::Notice;
pub(crate) use openings::OpeningRequest;
pub(crate) use options::Options;
pub(crate) use setoption::OptionKind;
pub(crate) use solo::Solo;
pub(crate) use strength::random_for;
pub(crate) use think::Request;

use crate::chess::{Move, Position};
use crate::dice::DicePlayer;
use book::Book;
use cpu::Cpu;
use nnue::{Evaluator, Network};
use pool::Pool;
use score::Value;
use search::TranspositionTable;
#[cfg(feature = "tune")]
pub(crate) use search::params::TUNABLES;
pub(crate) use search::{Bound, Line, Outcome, Progress, Statistics};
use syzygy::Tablebases;

/// What a running job tells its front end. Each job ends with exactly one `Done`.
#[derive(Debug)]
pub(crate) enum Event {
    Progress(Progress),
    Turn(DiceReport),
    Opening(Position),
    Done(Result<Conclusion, String>),
}

#[derive(Debug)]
pub(crate) enum Conclusion {
    /// The move to play begins the first line.
    Search {
        outcome: Outcome,
        ponder: Option<Move>,
    },
    Turn(DiceReport),
    Perft {
        by_move: Vec<(Move, u64)>,
        total: u64,
    },
    Bench {
        nodes: u64,
        elapsed: Duration,
    },
    Openings,
}

/// Runs one job at a time. Options may be set only between jobs.
pub(crate) struct Engine {
    pub options: Options,
    cpu: Cpu,
    network: Arc<Network>,
    table: Arc<TranspositionTable>,
    /// GUIs start a new game before they analyse, and a table just loaded must survive that.
    table_is_freshly_loaded: bool,
    /// From `Load Hash` until the table is cleared. A new `Hash` size must then keep its results.
    table_holds_loaded_hash: bool,
    /// Only in Dice Chess, where its table takes the place of `table`.
    dice_player: Option<Arc<Mutex<DicePlayer>>>,
    pool: Pool,
    book: Option<Book>,
    tablebases: Option<Arc<Tablebases>>,
}

impl Engine {
    pub fn new(events: Sender<Event>) -> Result<Self, String> {
        let (options, cpu) = (Options::default(), Cpu::detect());
        log::info!("using the {} kernels", cpu.name());
        let network = Arc::new(
            Network::embedded().map_err(|error| format!("cannot use the embedded network: {error}"))?,
        );
        let table =
            Arc::new(TranspositionTable::new(options.hash_bytes()).map_err(|error| error.to_string())?);
        let mut pool = Pool::new(events);
        pool.resize(options.threads, &network, cpu)?;
        Ok(Self {
            options,
            cpu,
            network,
            table,
            table_is_freshly_loaded: false,
            table_holds_loaded_hash: false,
            dice_player: None,
            pool,
            book: None,
            tablebases: None,
        })
    }

    pub fn new_game(&mut self) {
        if !self.table_is_freshly_loaded {
            self.pool.clear_table(&self.table);
            self.table_holds_loaded_hash = false;
        }
        self.dice_player.iter().for_each(|player| dice::lock(player).clear());
        self.pool.clear_histories();
    }

    /// The static evaluation, for the side to move.
    pub fn evaluate(&self, position: &Position) -> Result<Value, String> {
        let mut evaluator =
            Evaluator::new(Arc::clone(&self.network), self.cpu).map_err(|error| error.to_string())?;
        evaluator.reset(position);
        Ok(search::evaluate(&mut evaluator, position))
    }
}
