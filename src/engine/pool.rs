//! The search threads. They sleep on their channels between jobs, and keep their histories.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread::JoinHandle;

use crossbeam_channel::{Receiver, Sender};

use super::{Conclusion, Event};
use crate::engine::cpu::Cpu;
use crate::engine::memory::{self, OutOfMemory};
use crate::engine::nnue::Network;
use crate::engine::search::{Searcher, SharedCorrectionHistory, TranspositionTable};

/// Address space left free when a thread starts: one that runs out while starting aborts the process.
const HEADROOM_BYTES: usize = 160 << 20;

type Errand = Box<dyn FnOnce(&mut Searcher) + Send>;

/// The way to one thread.
#[derive(Clone)]
pub(super) struct Worker(Sender<Errand>);

impl Worker {
    /// The answer comes only after `errand` has dropped all that it holds, and not at all if it panics.
    pub fn ask<Answer: Send + 'static>(
        &self,
        errand: impl FnOnce(&mut Searcher) -> Answer + Send + 'static,
    ) -> Receiver<Answer> {
        let (sender, receiver) = crossbeam_channel::bounded(1);
        self.tell(move |searcher| _ = sender.send(errand(searcher)));
        receiver
    }

    fn tell(&self, errand: impl FnOnce(&mut Searcher) + Send + 'static) {
        self.0.send(Box::new(errand)).expect("a thread lives as long as its channel");
    }
}

pub(super) struct Pool {
    threads: Vec<(Worker, JoinHandle<()>)>,
    events: Sender<Event>,
    /// Made with the first thread.
    shared: Option<SharedCorrectionHistory>,
}

impl Pool {
    pub fn new(events: Sender<Event>) -> Self {
        Self { threads: Vec::new(), events, shared: None }
    }

    /// On failure the number of threads stays as it was.
    pub fn resize(&mut self, count: usize, network: &Arc<Network>, cpu: Cpu) -> Result<(), String> {
        let before = self.threads.len();
        let grown = (before..count).try_for_each(|_| self.grow(network, cpu));
        for (worker, thread) in self.threads.split_off(if grown.is_ok() { count } else { before }) {
            drop(worker);
            let _ = thread.join();
        }
        grown.map_err(|cause| format!("cannot start {count} threads: {cause}"))
    }

    fn grow(&mut self, network: &Arc<Network>, cpu: Cpu) -> Result<(), Box<dyn std::error::Error>> {
        let has_room = || memory::can_reserve(HEADROOM_BYTES) && memory::can_allocate(Searcher::STACK_BYTES);
        if !self.threads.is_empty() && !has_room() {
            return Err(OutOfMemory.into());
        }
        let shared = self.shared.clone().map_or_else(SharedCorrectionHistory::new, Ok)?;
        self.shared = Some(shared.clone());
        let mut searcher = Searcher::in_team(Arc::clone(network), cpu, shared)?;
        let (sender, errands) = crossbeam_channel::unbounded::<Errand>();
        let builder = std::thread::Builder::new().name("search".to_owned()).stack_size(Searcher::STACK_BYTES);
        let thread = builder.spawn(move || {
            for errand in errands {
                let _ = catch_unwind(AssertUnwindSafe(|| errand(&mut searcher)));
            }
        })?;
        self.threads.push((Worker(sender), thread));
        // Waiting until it runs keeps the next headroom check true.
        Ok(self.threads[self.threads.len() - 1].0.ask(|_| ()).recv()?)
    }

    /// Gives every thread a new network, or none of them.
    pub fn replace_network(&mut self, network: &Arc<Network>, cpu: Cpu) -> Result<(), OutOfMemory> {
        let shared = SharedCorrectionHistory::new()?;
        let fresh: Result<Vec<Searcher>, _> = self
            .threads
            .iter()
            .map(|_| Searcher::in_team(Arc::clone(network), cpu, shared.clone()))
            .collect();
        for ((worker, _), fresh) in self.threads.iter().zip(fresh?) {
            worker.tell(|searcher| *searcher = fresh);
        }
        self.shared = Some(shared);
        Ok(())
    }

    pub fn clear_histories(&self) {
        let pending: Vec<_> = self.threads.iter().map(|(worker, _)| worker.ask(Searcher::clear)).collect();
        pending.into_iter().for_each(|done| _ = done.recv());
    }

    pub fn clear_table(&self, table: &Arc<TranspositionTable>) {
        let shares = self.threads.len();
        let start = |(share, (worker, _)): (usize, &(Worker, _))| {
            let table = Arc::clone(table);
            worker.ask(move |_| table.clear_share(share, shares))
        };
        let pending: Vec<_> = self.threads.iter().enumerate().map(start).collect();
        pending.into_iter().for_each(|done| _ = done.recv());
    }

    /// Every thread but the first.
    pub fn helpers(&self) -> Vec<Worker> {
        self.threads.iter().skip(1).map(|(worker, _)| worker.clone()).collect()
    }

    /// Runs a job on the first thread. `Done` follows once the job has dropped all that it holds, even if it panics.
    pub fn start(
        &self,
        job: impl FnOnce(&mut Searcher, &dyn Fn(Event)) -> Result<Conclusion, String> + Send + 'static,
    ) {
        let events = self.events.clone();
        self.threads[0].0.tell(move |searcher| {
            // Nobody listens once the front end is exiting.
            let emit = |event| _ = events.send(event);
            let result = catch_unwind(AssertUnwindSafe(|| job(searcher, &emit)));
            emit(Event::Done(
                result.unwrap_or_else(|_| Err("the search failed; please report this position".to_owned())),
            ));
        });
    }
}
