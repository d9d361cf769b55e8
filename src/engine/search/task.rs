//! What a search is asked, and the counters that its threads share.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use super::outcome::Statistics;
use super::tt::TranspositionTable;
use crate::chess::{Game, Move};
use crate::engine::limits::{Control, Limits};
use crate::engine::syzygy::{Prober, RootVerdict};

/// What to search, and with what. The default is every legal move, for the best line, on one thread.
pub(crate) struct Scope {
    /// The legal moves to choose from, if not all.
    pub root_moves: Option<Vec<Move>>,
    /// MultiPV: how many of them get an exact score and a line.
    pub multi_pv: usize,
    pub threads: usize,
    pub prober: Option<Prober>,
    /// Whether to take the TT's word for the root, as it has just been loaded.
    pub resumes: bool,
}

impl Default for Scope {
    fn default() -> Self {
        Self { root_moves: None, multi_pv: 1, threads: 1, prober: None, resumes: false }
    }
}

/// One search, as all its threads share it.
pub(crate) struct Task {
    pub game: Game,
    pub limits: Limits,
    pub control: Arc<Control>,
    pub root_moves: Vec<Move>,
    pub multi_pv: usize,
    pub(super) resumes: bool,
    /// For probes below the root.
    pub(super) prober: Option<Prober>,
    /// What the tablebases know of each root move, if they hold the root.
    pub(super) tablebase_results: Vec<RootVerdict>,
    pub(super) counters: Vec<Counters>,
    /// Set by the thread that ends the search, to stop the others.
    pub(super) finished: AtomicBool,
}

/// One thread's counts, on a cache line of their own.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Counters {
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
    pub best_move_changes: AtomicU64,
    /// Whether its time manager would begin no further iteration.
    pub votes_to_stop: AtomicBool,
}

impl Task {
    pub fn new(game: Game, limits: Limits, control: Arc<Control>, scope: Scope) -> Self {
        let Scope { root_moves, multi_pv, threads, prober, resumes } = scope;
        let root_moves = root_moves.unwrap_or_else(|| game.position().generate_moves().to_vec());
        let (tablebase_results, prober) = match prober.as_ref().and_then(|prober| prober.judge_root(&game)) {
            // Probing below the root would make all wins look alike, and hide the mates.
            Some(tablebase_results) => (Some(tablebase_results), None),
            None => (prober.as_ref().and_then(|prober| prober.judge_root_by_results(&game)), prober),
        };
        Self {
            game,
            limits,
            control,
            root_moves,
            multi_pv,
            resumes,
            prober,
            tablebase_results: tablebase_results.unwrap_or_default(),
            counters: (0..threads).map(|_| Counters::default()).collect(),
            finished: AtomicBool::new(false),
        }
    }

    pub fn threads(&self) -> usize {
        self.counters.len()
    }

    /// Whether the search's result is that of the position, and so belongs in the TT.
    pub(super) fn has_every_root_move(&self) -> bool {
        self.root_moves.len() == self.game.position().count_legal_moves() as usize
    }

    pub(super) fn nodes(&self) -> u64 {
        self.counters.iter().map(|counters| counters.nodes.load(Ordering::Relaxed)).sum()
    }

    /// Whether the search has had this much of its clock.
    pub(super) fn has_used(&self, allowance: Option<Duration>) -> bool {
        if self.limits.node_clock {
            allowance.is_some_and(|allowance| Duration::from_micros(self.nodes()) >= allowance)
        } else {
            self.control.has_used(allowance)
        }
    }

    pub(super) fn mean_best_move_changes(&self) -> f64 {
        let changes = self.counters.iter().map(|counters| counters.best_move_changes.load(Ordering::Relaxed));
        changes.sum::<u64>() as f64 / self.threads() as f64
    }

    pub(super) fn majority_votes_to_stop(&self) -> bool {
        let votes = self.counters.iter().filter(|counters| counters.votes_to_stop.load(Ordering::Relaxed));
        2 * votes.count() > self.threads()
    }

    pub fn statistics(&self, table: &TranspositionTable) -> Statistics {
        let hits = self.counters.iter().map(|counters| counters.tablebase_hits.load(Ordering::Relaxed));
        Statistics {
            nodes: self.nodes(),
            tablebase_hits: hits.sum::<u64>() + self.tablebase_results.len() as u64,
            table_permille: table.permille_full(),
            elapsed: self.control.elapsed(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::chess::Position;

    #[test]
    fn a_node_clock_runs_with_the_nodes_of_all_threads_and_not_with_time() {
        let control = Arc::new(Control::new(Instant::now()));
        let (limits, scope) =
            (Limits { node_clock: true, ..Limits::default() }, Scope { threads: 2, ..Scope::default() });
        let task = Task::new(Game::new(Position::start()), limits, control, scope);
        assert!(!task.has_used(Some(Duration::from_nanos(1))));
        task.counters.iter().for_each(|counters| counters.nodes.store(30_000_000, Ordering::Relaxed));
        let has_used = |seconds| task.has_used(Some(Duration::from_secs(seconds)));
        assert!(has_used(60) && !has_used(61) && !task.has_used(None));
    }
}
