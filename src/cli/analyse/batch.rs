//! Reviewing a stream of items on many threads, in bounded memory, with the results in order.
//!
//! One thread reads, and each engine has one. The caller's thread hands out the tasks, those of the earliest
//! items first, and takes in what comes of them.

use std::collections::VecDeque;
use std::io;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, bounded, never, select, unbounded};

use super::cache::Cache;
use super::input::Input;
use crate::engine::Engine;
use crate::review::analyst::Store;
use crate::review::{Draft, Finding, Item, Settings, Task};

/// How many items each job may get ahead of a slow one.
const ITEMS_PER_JOB: usize = 8;
/// A job has its next task waiting, and no more, so that an earlier item's tasks can still go first.
const TASKS_PER_JOB: usize = 2;

/// Dropping it ends the reading and the jobs.
pub(super) struct Batch {
    settings: Settings,
    jobs: usize,
    items: Receiver<Item>,
    /// `None` once all is read.
    reader: Option<JoinHandle<()>>,
    /// With the item's number.
    tasks: Sender<(usize, Task)>,
    findings: Receiver<(usize, thread::Result<Finding>)>,
    running: usize,
    open: VecDeque<Pending>,
    /// How many items came before the open ones.
    finished: usize,
}

/// An item, whose subject has moved into its draft.
pub(super) struct Pending {
    pub draft: Option<Draft>,
    pub item: Item,
}

pub(super) enum Event<'a> {
    /// The first item that is not done may have come further.
    Progress(&'a Draft),
    Done(Box<Pending>),
}

impl Batch {
    pub fn start(
        input: Input,
        settings: Settings,
        engines: Vec<Engine>,
        cache: Option<Arc<Cache>>,
    ) -> io::Result<Self> {
        let ((tasks, queue), (replies, findings), jobs) =
            (unbounded::<(usize, Task)>(), unbounded(), engines.len());
        for mut engine in engines {
            let (queue, replies, cache) = (queue.clone(), replies.clone(), cache.clone());
            thread::Builder::new().spawn(move || {
                let store = cache.as_deref().map(|cache| cache as &dyn Store);
                queue.iter().try_for_each(|(number, task)| {
                    let finding =
                        panic::catch_unwind(AssertUnwindSafe(|| task.run_stored(&mut engine, store)));
                    replies.send((number, finding)).ok()
                })
            })?;
        }
        let (sender, items) = bounded(1);
        let send = move |item| sender.send(item).map_or(ControlFlow::Break(()), ControlFlow::Continue);
        let reader = Some(thread::Builder::new().spawn(move || input.read(send))?);
        Ok(Self {
            settings,
            jobs,
            items,
            reader,
            tasks,
            findings,
            running: 0,
            open: VecDeque::new(),
            finished: 0,
        })
    }

    /// Waits for something to happen. `None` once every item is done.
    pub fn next_event(&mut self) -> Option<Event<'_>> {
        loop {
            self.deal();
            if self.open.front().is_some_and(|first| first.draft.as_ref().is_none_or(Draft::is_done)) {
                self.finished += 1;
                return self.open.pop_front().map(|pending| Event::Done(pending.into()));
            }
            if self.open.is_empty() && self.reader.is_none() {
                return None;
            }
            if self.receive() == Some(self.finished) {
                self.deal();
                return self.open[0].draft.as_ref().map(Event::Progress);
            }
        }
    }

    fn deal(&mut self) {
        for (number, pending) in (self.finished..).zip(&mut self.open) {
            while self.running < self.jobs * TASKS_PER_JOB
                && let Some(task) = pending.draft.as_mut().and_then(Draft::next_task)
            {
                self.tasks.send((number, task)).expect("the jobs last as long as the batch");
                self.running += 1;
            }
        }
    }

    /// Takes in a finding, and gives its item's number, or else takes in an item.
    fn receive(&mut self) -> Option<usize> {
        let wants_item = self.reader.is_some()
            && self.running < self.jobs * TASKS_PER_JOB
            && self.open.len() < self.jobs * ITEMS_PER_JOB;
        let items = if wants_item { self.items.clone() } else { never() };
        select! {
            recv(self.findings) -> reply => {
                let (number, finding) = reply.expect("the jobs last as long as the batch");
                let finding = finding.unwrap_or_else(|panic| panic::resume_unwind(panic));
                self.running -= 1;
                self.open[number - self.finished].draft.as_mut()?.add(finding);
                return Some(number);
            }
            recv(items) -> item => match item {
                Ok(mut item) => {
                    let draft = item.subject.take().map(|subject| Draft::new(subject, &self.settings));
                    self.open.push_back(Pending { draft, item });
                }
                // A reader that died must not pass for the end of the input.
                Err(_) => self.reader.take()?.join().unwrap_or_else(|panic| panic::resume_unwind(panic)),
            }
        }
        None
    }
}
