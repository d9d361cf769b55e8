//! The engine: one synchronous object under UCI, the review and games against people.

mod analysis;
mod bench;
pub(crate) mod book;
mod config;
pub(crate) mod container;
pub(crate) mod cpu;
mod error;
mod hash;
mod helpers;
mod level;
pub(crate) mod levels;
pub(crate) mod limits;
pub(crate) mod memory;
pub(crate) mod nnue;
mod openings;
mod perft;
pub(crate) mod score;
pub(crate) mod search;
pub(crate) mod stack;
pub(crate) mod syzygy;
mod think;
mod vote;

use std::fmt;
use std::io::Read;
use std::sync::{Arc, Mutex, PoisonError, Weak};

pub use analysis::{Analysis, Line, Progress};
pub use book::Book;
pub use config::Config;
pub use error::EngineError;
pub use level::Level;
pub(crate) use level::random_for;
pub use limits::{Clock, Limits};
pub use score::{Chances, Score};
#[cfg(feature = "tune")]
pub(crate) use search::params::TUNABLES;
pub use search::{Bound, Statistics};
#[cfg(feature = "syzygy")]
pub use syzygy::Tablebases;
pub(crate) use think::Request;

use crate::chess::Position;
use cpu::Cpu;
use hash::Table;
use helpers::Helpers;
use nnue::{Evaluator, Network};
use score::Value;
use search::{Searcher, SharedCorrectionHistory};
use syzygy::Prober;

/// The chess engine. Its methods return when their work is done.
///
/// It remembers what it has searched, which speeds up the next move of a game, so make one and keep it. It can be sent to
/// another thread, and any number can search at once.
///
/// ```
/// use tessera::{Config, Engine, Game, Limits, Position, Score};
///
/// let mut engine = Engine::new(Config::default())?;
/// let game = Game::new(Position::from_fen("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")?);
/// let analysis = engine.search(&game, &Limits::depth(8));
/// assert_eq!(analysis.score(), Some(Score::Mate(1)));
/// assert_eq!(analysis.best_move().unwrap().to_string(), "a1a8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    cpu: Cpu,
    network: Arc<Network>,
    table: Table,
    searcher: Searcher,
    correction_history: SharedCorrectionHistory,
    helpers: Helpers,
    prober: Option<Prober>,
    seed: u32,
}

impl Engine {
    /// The most threads that an engine can have.
    pub(crate) const MAX_THREADS: usize = if cfg!(target_family = "wasm") { 1 } else { 1024 };

    /// An engine with the embedded network.
    ///
    /// # Errors
    /// If a setting is out of range, or the system cannot give the memory or the threads.
    pub fn new(config: Config) -> Result<Self, EngineError> {
        let (cpu, network) = (Cpu::detect(), embedded_network()?);
        log::info!("using the {} kernels", cpu.name());
        let correction_history = SharedCorrectionHistory::new()?;
        let mut engine = Self {
            cpu,
            searcher: Searcher::in_team(Arc::clone(&network), cpu, correction_history.clone())?,
            network,
            table: Table::new(0)?,
            correction_history,
            helpers: Helpers::default(),
            prober: config.tablebases.map(|tablebases| Prober::new(tablebases, Prober::MAX_PIECES, true)),
            seed: config.seed,
        };
        engine.set_hash_mib(config.hash_mib)?;
        engine.set_threads(config.threads)?;
        Ok(engine)
    }

    /// Forgets all earlier searches. On one thread, the same searches by depth or nodes then give the same results.
    pub fn clear(&mut self) {
        self.table.keep_as_searched();
        self.new_game();
    }

    /// `clear`, but a table that has just been loaded stays: GUIs start a new game before they analyse.
    pub(crate) fn new_game(&mut self) {
        if !self.table.is_freshly_loaded() {
            self.clear_table();
        }
        let cleared = self.helpers.ask_all(|_| Searcher::clear);
        self.searcher.clear();
        cleared.for_each(drop);
    }

    /// Changes [`Config::seed`].
    pub fn set_seed(&mut self, seed: u32) {
        self.seed = seed;
    }

    /// Changes [`Config::threads`].
    ///
    /// # Errors
    /// If the number is out of range or the threads cannot be started. The old number then stays.
    pub fn set_threads(&mut self, count: usize) -> Result<(), EngineError> {
        EngineError::check_range("the number of threads", count, 1..=Self::MAX_THREADS)?;
        let searcher =
            || Searcher::in_team(Arc::clone(&self.network), self.cpu, self.correction_history.clone());
        self.helpers.resize(count - 1, searcher)
    }

    /// Evaluates with the network in a file that the repository's `trainer` program wrote, in place of the embedded one.
    ///
    /// # Errors
    /// If the file cannot be read or is damaged. The old network then stays.
    pub fn load_network(&mut self, file: impl Read) -> Result<(), EngineError> {
        self.set_network(Arc::new(Network::read(file).map_err(|cause| EngineError::Network(cause.into()))?))
    }

    pub(crate) fn restore_network(&mut self) -> Result<(), EngineError> {
        self.set_network(embedded_network()?)
    }

    /// Gives every thread the network, or none of them.
    fn set_network(&mut self, network: Arc<Network>) -> Result<(), EngineError> {
        let shared = SharedCorrectionHistory::new()?;
        let searcher = || Searcher::in_team(Arc::clone(&network), self.cpu, shared.clone());
        let main = searcher()?;
        self.helpers.replace_searchers(searcher)?;
        (self.searcher, self.network, self.correction_history) = (main, network, shared);
        // The table caches the old network's evaluations.
        self.new_game();
        Ok(())
    }

    pub(crate) fn network(&self) -> &Network {
        &self.network
    }

    pub(crate) fn set_prober(&mut self, prober: Option<Prober>) {
        self.prober = prober;
    }

    /// The static evaluation, for the side to move.
    pub(crate) fn evaluate(&self, position: &Position) -> Result<Value, EngineError> {
        let mut evaluator = Evaluator::new(Arc::clone(&self.network), self.cpu)?;
        evaluator.reset(position);
        Ok(search::evaluate(&mut evaluator, position))
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (hash_mib, threads) = (self.hash_mib(), self.helpers.count() + 1);
        out.debug_struct("Engine")
            .field("hash_mib", &hash_mib)
            .field("threads", &threads)
            .finish_non_exhaustive()
    }
}

/// All engines that are alive share one copy.
fn embedded_network() -> Result<Arc<Network>, EngineError> {
    static SHARED: Mutex<Weak<Network>> = Mutex::new(Weak::new());
    let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
    let network = shared.upgrade().map_or_else(|| Network::embedded().map(Arc::new), Ok);
    let network = network.map_err(|cause| EngineError::Network(cause.into()))?;
    *shared = Arc::downgrade(&network);
    Ok(network)
}
