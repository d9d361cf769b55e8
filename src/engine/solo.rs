//! A one-thread engine that answers on the caller's thread, for batches of positions.

use std::sync::Arc;
use std::time::Instant;

use super::strength::Strength;
use super::think::play_limited;
use crate::chess::Game;
use crate::engine::cpu::Cpu;
use crate::engine::limits::{Control, Limits};
use crate::engine::memory::OutOfMemory;
use crate::engine::nnue::Network;
use crate::engine::search::{Outcome, Scope, Searcher, Task, TranspositionTable};
use crate::engine::syzygy::{Prober, Tablebases};

pub(crate) struct Solo {
    searcher: Searcher,
    table: TranspositionTable,
    prober: Option<Prober>,
}

impl Solo {
    /// The stack that the calling thread needs.
    pub const STACK_BYTES: usize = Searcher::STACK_BYTES;

    pub fn new(
        network: Arc<Network>,
        hash_bytes: usize,
        tablebases: Option<Arc<Tablebases>>,
    ) -> Result<Self, OutOfMemory> {
        let prober = tablebases.map(|tablebases| Prober::new(tablebases, Prober::MAX_PIECES, true));
        Ok(Self {
            searcher: Searcher::new(network, Cpu::detect())?,
            table: TranspositionTable::new(hash_bytes)?,
            prober,
        })
    }

    /// After this, the same searches give the same results.
    pub fn clear(&mut self) {
        self.searcher.clear();
        self.table.clear();
    }

    /// The move of a limited level.
    pub fn play(&mut self, game: &Game, elo: u32, seed: u32) -> Result<Outcome, OutOfMemory> {
        let task = Task::new(
            game.clone(),
            Limits::default(),
            Arc::new(Control::new(Instant::now())),
            Scope::default(),
        );
        play_limited(&mut self.searcher, &task, Strength { elo, seed })
    }

    pub fn search(&mut self, game: &Game, limits: Limits, multi_pv: usize) -> Outcome {
        let scope = Scope { multi_pv, prober: self.prober.clone(), ..Scope::default() };
        let task = Task::new(game.clone(), limits, Arc::new(Control::new(Instant::now())), scope);
        self.table.grow_older();
        self.searcher.search(&task, &self.table, 0, &mut |_| {})
    }
}
