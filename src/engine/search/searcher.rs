//! What one search thread keeps from move to move.

use std::sync::Arc;

use super::eval::SharedCorrectionHistory;
use super::iterate::IterativeDeepening;
use super::mate::{MateSolver, MatingPlan};
use super::monitor::Monitor;
use super::outcome::{Outcome, Progress};
use super::task::Task;
use super::time::{LastScore, TimeManager};
use super::tree::{ThreadMemory, Tree};
use super::tt::TranspositionTable;
use crate::engine::cpu::Cpu;
use crate::engine::memory::OutOfMemory;
use crate::engine::nnue::Network;

pub(crate) struct Searcher {
    cpu: Cpu,
    memory: ThreadMemory,
    mating_plan: MatingPlan,
    last_score: LastScore,
}

impl Searcher {
    /// A test shows that the deepest line needs under half of this.
    pub const STACK_BYTES: usize = 8 << 20;

    pub fn new(network: Arc<Network>, cpu: Cpu) -> Result<Self, OutOfMemory> {
        Self::in_team(network, cpu, SharedCorrectionHistory::new()?)
    }

    /// One of several threads.
    pub fn in_team(
        network: Arc<Network>,
        cpu: Cpu,
        shared: SharedCorrectionHistory,
    ) -> Result<Self, OutOfMemory> {
        let memory = ThreadMemory::new(network, cpu, shared)?;
        Ok(Self { cpu, memory, mating_plan: MatingPlan::new(), last_score: LastScore::default() })
    }

    pub fn clear(&mut self) {
        self.memory.clear();
        self.mating_plan.clear();
        self.last_score = LastScore::default();
    }

    /// Thread 0 is the main thread: it reports progress, and stops the helpers when it is done.
    pub fn search(
        &mut self,
        task: &Task,
        tt: &TranspositionTable,
        thread: usize,
        report: &mut dyn FnMut(Progress),
    ) -> Outcome {
        let time = TimeManager::new(task, &self.last_score);
        let tree = Tree::new(task, tt, &mut self.memory, Monitor::new(task, tt, thread, time, report));
        let mate_solver = MateSolver::new(self.cpu, task, thread, &mut self.mating_plan);
        let outcome = IterativeDeepening::new(task, tt, tree, mate_solver).run();
        self.last_score = LastScore::new(task, &outcome);
        outcome
    }
}
