//! `bench`: a fixed search whose node count identifies the engine's behaviour, whatever the options are.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use super::{Conclusion, Engine};
use crate::chess::Game;
use crate::chess::notation::{Dialect, fen};
use crate::engine::cpu::Cpu;
use crate::engine::limits::{Control, Limits};
use crate::engine::nnue::Network;
use crate::engine::search::{Scope, Searcher, Task, TranspositionTable};

/// From tessera's games against itself.
const POSITIONS: &str = include_str!("bench.epd");
const DEPTH: u64 = 15;
const HASH_BYTES: usize = 8 << 20;

impl Engine {
    pub fn start_bench(&self, depth: Option<u64>, control: Arc<Control>) {
        let (network, cpu) = (Arc::clone(&self.network), self.cpu);
        self.pool.start(move |_, _| {
            bench(network, cpu, depth.unwrap_or(DEPTH), &control).map_err(|error| error.to_string())
        });
    }
}

fn bench(
    network: Arc<Network>,
    cpu: Cpu,
    depth: u64,
    control: &Arc<Control>,
) -> Result<Conclusion, Box<dyn Error>> {
    let (mut searcher, table) = (Searcher::new(network, cpu)?, TranspositionTable::new(HASH_BYTES)?);
    let (mut nodes, started): (u64, Duration) = (0, control.elapsed());
    for line in POSITIONS.lines() {
        let game = Game::new(fen::parse(line, Dialect::Chess960)?);
        let task = Task::new(
            game,
            Limits { depth: Some(depth), ..Limits::default() },
            Arc::clone(control),
            Scope::default(),
        );
        table.grow_older();
        nodes += searcher.search(&task, &table, 0, &mut |_| {}).statistics.nodes;
        if control.is_stopped() {
            return Err("the bench was stopped".into());
        }
    }
    Ok(Conclusion::Bench { nodes, elapsed: control.elapsed() - started })
}
