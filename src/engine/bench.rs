//! `bench`: a fixed search whose node count identifies the engine's behaviour, whatever the options are.

use std::sync::Arc;
use std::time::Duration;

use super::Engine;
use super::limits::{Control, Limits};
use super::memory::OutOfMemory;
use super::search::{Scope, Searcher, Task, TranspositionTable};
use crate::chess::{Game, Position};

/// From tessera's games against itself.
const POSITIONS: &str = include_str!("bench.epd");
const DEPTH: u64 = 15;
const HASH_BYTES: usize = 8 << 20;

impl Engine {
    /// The nodes and the time that they took, which mean nothing if it was stopped. It needs a search thread.
    pub(crate) fn bench(
        &self,
        depth: Option<u64>,
        control: &Arc<Control>,
        tick: &mut dyn FnMut(),
    ) -> Result<(u64, Duration), OutOfMemory> {
        let mut searcher = Searcher::new(Arc::clone(&self.network), self.cpu)?;
        let table = TranspositionTable::new(HASH_BYTES)?;
        let limits = Limits { depth: Some(depth.unwrap_or(DEPTH)), ..Limits::default() };
        let (mut nodes, started) = (0, control.elapsed());
        for line in POSITIONS.lines().take_while(|_| !control.is_stopped()) {
            let game = Game::new(Position::from_chess960_fen(line).expect("the bench's positions are legal"));
            let task = Task::new(game, limits, Arc::clone(control), Scope::default());
            table.grow_older();
            nodes += searcher.search(&task, &table, 0, &mut |_| tick()).statistics.nodes;
        }
        Ok((nodes, control.elapsed() - started))
    }
}
