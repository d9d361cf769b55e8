//! Searching a stream of entries on many threads, in bounded memory, with the results in order.
//!
//! One thread reads. It cuts each entry into runs of positions for the workers, and hands the entry on with
//! the promise of each run's result. Both queues are bounded, so it never gets far ahead.

use std::io;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, bounded};

use super::effort::Effort;
use super::entry::Entry;
use super::evaluation::Evaluation;
use super::input::{Item, Items, Problem};
use super::workers::{self, Answer, Workers};
use crate::chess::Game;

/// How many entries each job may get ahead of a slow one.
const ENTRIES_PER_JOB: usize = 8;

/// Yields the entries in the order of the input. Dropping it ends the reading.
pub(crate) struct Batch {
    in_order: Receiver<Pending>,
    reader: Option<JoinHandle<Option<()>>>,
}

/// An item whose searches are under way.
pub(crate) struct Pending {
    pub entry: Option<Arc<Entry>>,
    pub problems: Vec<Problem>,
    runs: Vec<Answer<Vec<Evaluation>>>,
}

impl Batch {
    pub fn start(items: Items, workers: Workers, effort: Effort) -> io::Result<Self> {
        let (sender, in_order) = bounded(workers.count() * ENTRIES_PER_JOB);
        let reader = thread::Builder::new().spawn(move || deal(items, effort, &sender, &workers))?;
        Ok(Self { in_order, reader: Some(reader) })
    }
}

impl Iterator for Batch {
    type Item = Pending;

    fn next(&mut self) -> Option<Pending> {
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
        self.runs.iter().map(Answer::wait)
    }
}

/// `None` if the batch was dropped first.
fn deal(items: Items, effort: Effort, in_order: &Sender<Pending>, workers: &Workers) -> Option<()> {
    let run_length = effort.run_length();
    for Item { entry, problems } in items {
        let entry = entry.map(Arc::new);
        let run_count = entry.as_ref().map_or(0, |entry| entry.position_count().div_ceil(run_length));
        let (replies, runs): (Vec<_>, _) = (0..run_count).map(|_| workers::promise()).unzip();
        in_order.send(Pending { entry: entry.clone(), problems, runs }).ok()?;
        let mut positions = entry.iter().flat_map(|entry| entry.positions());
        for reply in replies {
            let run: Vec<Game> = positions.by_ref().take(run_length).collect();
            workers.start_for(reply, move |engine| {
                engine.clear();
                run.iter().map(|game| Evaluation::search(engine, game, effort)).collect()
            });
        }
    }
    Some(())
}
