//! What a search is asked, and what it answers.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use crate::chess::{Game, Move};
use crate::limits::{Control, Limits};
use crate::score::Score;
use crate::syzygy::{Prober, RootVerdict};

/// One search, as all its threads share it.
pub(crate) struct Task {
    pub game: Game,
    pub limits: Limits,
    pub control: Arc<Control>,
    /// The legal moves to choose from.
    pub root_moves: Vec<Move>,
    /// How many of them get an exact score.
    pub lines: usize,
    /// The greatest error to add to each evaluation, for weak play.
    pub misjudgement: u32,
    /// Whether to take the table's word for the root, as it has just been loaded.
    pub resumes: bool,
    pub(super) prober: Option<Prober>,
    /// What the tablebases know of each root move, if they hold the root.
    pub(super) verdicts: Vec<RootVerdict>,
    pub(super) counters: Vec<Counters>,
    /// Set when the first thread is done, to stop the others.
    pub(super) finished: AtomicBool,
}

/// One thread's counts, on a cache line of their own.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Counters {
    pub nodes: AtomicU64,
    pub tablebase_hits: AtomicU64,
}

impl Task {
    /// A search of every legal move for the best line, on one thread.
    pub fn new(game: Game, limits: Limits, control: Arc<Control>) -> Self {
        let root_moves = game.position().legal_moves().to_vec();
        let (counters, finished) = (vec![Counters::default()], AtomicBool::new(false));
        Self {
            game,
            limits,
            control,
            root_moves,
            lines: 1,
            misjudgement: 0,
            resumes: false,
            prober: None,
            verdicts: Vec::new(),
            counters,
            finished,
        }
    }

    pub fn threads(&self) -> usize {
        self.counters.len()
    }

    pub fn set_threads(&mut self, threads: usize) {
        self.counters.resize_with(threads, Counters::default);
    }

    pub fn use_tablebases(&mut self, prober: Prober) {
        match prober.judge_root(&self.game) {
            // Probing below the root would make all wins look alike, and hide the mates.
            Some(verdicts) => self.verdicts = verdicts,
            None => {
                self.verdicts = prober.judge_root_by_results(self.game.position()).unwrap_or_default();
                self.prober = Some(prober);
            }
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.counters.iter().map(|counters| counters.nodes.load(Ordering::Relaxed)).sum()
    }

    pub fn statistics(&self, table: &super::Table) -> Statistics {
        let hits = self.counters.iter().map(|counters| counters.tablebase_hits.load(Ordering::Relaxed));
        Statistics {
            nodes: self.nodes(),
            tablebase_hits: hits.sum::<u64>() + self.verdicts.len() as u64,
            table_permille: table.permille_full(),
            elapsed: self.control.elapsed(),
        }
    }
}

/// How a score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

impl Bound {
    /// Whether the true score is known to be on the same side of `threshold` as `score` is.
    #[inline(always)]
    pub(super) fn settles(self, score: Score, threshold: Score) -> bool {
        self != if score >= threshold { Self::Upper } else { Self::Lower }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub score: Score,
    pub bound: Bound,
    pub depth: u32,
    pub selective_depth: u32,
    /// Never empty; all legal, and none after the game's end.
    pub moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Statistics {
    /// Moves made, passes included.
    pub nodes: u64,
    pub tablebase_hits: u64,
    pub table_permille: u32,
    pub elapsed: Duration,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outcome {
    /// Best first. Empty only when there was no move to choose from.
    pub lines: Vec<Line>,
    pub statistics: Statistics,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Lines(Outcome),
    CurrentMove { depth: u32, current: Move, number: usize },
    Heartbeat(Statistics),
}
