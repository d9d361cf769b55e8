//! The threads that search beside the main one. They sleep on their channels between searches, and keep their histories.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::JoinHandle;

use crossbeam_channel::{Receiver, Sender};

use super::memory::{self, OutOfMemory};
use super::search::Searcher;
use super::{EngineError, stack};

/// Address space left free when a thread starts: one that runs out while starting aborts the process.
const HEADROOM_BYTES: usize = 160 << 20;

type Errand = Box<dyn FnOnce(&mut Searcher) + Send>;

struct Helper {
    errands: Sender<Errand>,
    thread: JoinHandle<()>,
}

impl Helper {
    fn start(mut searcher: Searcher) -> Result<Self, EngineError> {
        let (errands, inbox) = crossbeam_channel::unbounded::<Errand>();
        let thread = stack::search_thread().spawn(move || {
            for errand in inbox {
                let _ = catch_unwind(AssertUnwindSafe(|| errand(&mut searcher)));
            }
        })?;
        let helper = Self { errands, thread };
        // Waiting until it runs keeps the next headroom check true.
        _ = helper.ask(|_| ()).recv();
        Ok(helper)
    }

    /// The answer comes only after `errand` has dropped all that it holds, and not at all if it panics.
    fn ask<Answer: Send + 'static>(
        &self,
        errand: impl FnOnce(&mut Searcher) -> Answer + Send + 'static,
    ) -> Receiver<Answer> {
        let (sender, receiver) = crossbeam_channel::bounded(1);
        let errand: Errand = Box::new(move |searcher| _ = sender.send(errand(searcher)));
        self.errands.send(errand).expect("a thread lives as long as its channel");
        receiver
    }
}

#[derive(Default)]
pub(super) struct Helpers(Vec<Helper>);

impl Helpers {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// On failure the number of threads stays as it was.
    pub fn resize(
        &mut self,
        count: usize,
        searcher: impl Fn() -> Result<Searcher, OutOfMemory>,
    ) -> Result<(), EngineError> {
        let before = self.count();
        let grown = (before..count).try_for_each(|_| {
            if !(memory::can_reserve(HEADROOM_BYTES) && memory::can_allocate(Searcher::STACK_BYTES)) {
                return Err(EngineError::OutOfMemory);
            }
            self.0.push(Helper::start(searcher()?)?);
            Ok(())
        });
        self.truncate(if grown.is_ok() { count } else { before });
        grown
    }

    fn truncate(&mut self, count: usize) {
        for Helper { errands, thread } in self.0.split_off(count) {
            drop(errands);
            let _ = thread.join();
        }
    }

    /// Gives every thread a new searcher, or none of them.
    pub fn replace_searchers(
        &self,
        searcher: impl Fn() -> Result<Searcher, OutOfMemory>,
    ) -> Result<(), OutOfMemory> {
        let fresh: Vec<Searcher> = self.0.iter().map(|_| searcher()).collect::<Result<_, _>>()?;
        for (helper, fresh) in self.0.iter().zip(fresh) {
            helper.ask(|searcher| *searcher = fresh);
        }
        Ok(())
    }

    /// Starts an errand on each thread, whose numbers count from 1. The iterator waits for the answers.
    pub fn ask_all<Answer: Send + 'static, Work: FnOnce(&mut Searcher) -> Answer + Send + 'static>(
        &self,
        errand_for: impl Fn(usize) -> Work,
    ) -> Answers<Answer> {
        Answers(
            self.0
                .iter()
                .zip(1..)
                .map(|(helper, thread)| helper.ask(errand_for(thread)))
                .collect::<Vec<_>>()
                .into_iter(),
        )
    }
}

impl Drop for Helpers {
    fn drop(&mut self) {
        self.truncate(0);
    }
}

/// In the order of the threads, without those that panicked.
pub(super) struct Answers<Answer>(std::vec::IntoIter<Receiver<Answer>>);

impl<Answer> Iterator for Answers<Answer> {
    type Item = Answer;

    fn next(&mut self) -> Option<Answer> {
        self.0.find_map(|answer| answer.recv().ok())
    }
}
