//! Searching a stream of entries on many threads, in bounded memory, with the results in order.
//!
//! One thread reads. It cuts each entry into runs of positions for the searching threads, and hands the
//! entry on with a channel for each run's result. Both queues are bounded, so it never gets far ahead.

use std::io;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, bounded};

use super::evaluation::Evaluation;
use super::input::{BadEntry, Entry};
use super::{Effort, Entries};
use crate::chess::Game;
use crate::engine::Solo;

/// How many entries each job may get ahead of a slow one.
const ENTRIES_PER_JOB: usize = 8;

/// Yields the entries in the order of the input. Dropping it ends the threads when their searches end.
pub(crate) struct Batch {
    in_order: Receiver<Result<Pending, BadEntry>>,
    reader: Option<JoinHandle<Option<()>>>,
}

/// An entry whose searches are under way.
pub(crate) struct Pending {
    pub entry: Arc<Entry>,
    runs: Vec<Receiver<Vec<Evaluation>>>,
}

/// Consecutive positions of one entry, searched by one engine that starts with no memory.
struct Run {
    positions: Vec<Game>,
    reply: Sender<Vec<Evaluation>>,
}

impl Batch {
    /// Starts one job for each engine.
    pub fn start(entries: Entries, engines: Vec<Solo>, effort: Effort) -> io::Result<Self> {
        let (run_sender, runs) = bounded(engines.len());
        let (entry_sender, in_order) = bounded(engines.len() * ENTRIES_PER_JOB);
        for engine in engines {
            let runs = runs.clone();
            thread::Builder::new()
                .stack_size(Solo::STACK_BYTES)
                .spawn(move || search(engine, &runs, effort))?;
        }
        let reader = thread::Builder::new()
            .spawn(move || deal(entries, effort.run_length(), &entry_sender, &run_sender))?;
        Ok(Self { in_order, reader: Some(reader) })
    }
}

impl Iterator for Batch {
    type Item = Result<Pending, BadEntry>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.in_order.recv().ok();
        // A reader that died must not pass for the end of the input.
        if next.is_none()
            && let Err(panic) = self.reader.take()?.join()
        {
            std::panic::resume_unwind(panic);
        }
        next
    }
}

impl Pending {
    /// The entry's evaluations in order, a few at a time, each waiting for its search.
    pub fn runs(&self) -> impl Iterator<Item = Vec<Evaluation>> {
        self.runs.iter().map(|run| run.recv().expect("a searching thread answers every run"))
    }
}

/// `None` if the batch was dropped first.
fn deal(
    entries: Entries,
    run_length: usize,
    in_order: &Sender<Result<Pending, BadEntry>>,
    to_search: &Sender<Run>,
) -> Option<()> {
    for entry in entries {
        let entry = match entry {
            Ok(entry) => Arc::new(entry),
            Err(error) => {
                in_order.send(Err(error)).ok()?;
                continue;
            }
        };
        let run_count = entry.position_count().div_ceil(run_length);
        let (replies, runs): (Vec<_>, _) = (0..run_count).map(|_| bounded(1)).unzip();
        in_order.send(Ok(Pending { entry: Arc::clone(&entry), runs })).ok()?;
        let mut positions = entry.positions();
        for reply in replies {
            to_search.send(Run { positions: positions.by_ref().take(run_length).collect(), reply }).ok()?;
        }
    }
    Some(())
}

fn search(mut engine: Solo, runs: &Receiver<Run>, effort: Effort) {
    for Run { positions, reply } in runs {
        engine.clear();
        let evaluations =
            positions.iter().map(|game| Evaluation::search(&mut engine, game, effort)).collect();
        if reply.send(evaluations).is_err() {
            return;
        }
    }
}
