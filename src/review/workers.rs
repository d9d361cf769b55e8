//! Threads that each own an engine, and take searches from one queue.

use std::{io, thread};

use crossbeam_channel::{Receiver, Sender, bounded};

use crate::engine::Engine;

type Job = Box<dyn FnOnce(&mut Engine) + Send>;

/// The threads end when the last clone is dropped and their searches are done.
#[derive(Clone)]
pub(crate) struct Workers {
    queue: Sender<Job>,
    count: usize,
}

/// The result of a job, once it is done.
pub(super) struct Answer<T>(Receiver<T>);

/// Where a job will put its result.
pub(super) struct Reply<T>(Sender<T>);

/// Lets an answer be handed on before its job is queued.
pub(super) fn promise<T>() -> (Reply<T>, Answer<T>) {
    let (reply, answer) = bounded(1);
    (Reply(reply), Answer(answer))
}

impl<T> Answer<T> {
    pub fn wait(&self) -> T {
        self.0.recv().expect("a worker answers every job")
    }
}

impl Workers {
    pub fn new(engines: Vec<Engine>) -> io::Result<Self> {
        let count = engines.len();
        let (queue, jobs) = bounded::<Job>(count);
        for mut engine in engines {
            let jobs = jobs.clone();
            thread::Builder::new()
                .stack_size(crate::engine::search::Searcher::STACK_BYTES)
                .spawn(move || jobs.iter().for_each(|job| job(&mut engine)))?;
        }
        Ok(Self { queue, count })
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Waits while the queue is full. A job must clear the engine first, as any engine may get it.
    pub(super) fn start<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Engine) -> T + Send + 'static,
    ) -> Answer<T> {
        let (reply, answer) = promise();
        self.start_for(reply, job);
        answer
    }

    pub(super) fn start_for<T: Send + 'static>(
        &self,
        reply: Reply<T>,
        job: impl FnOnce(&mut Engine) -> T + Send + 'static,
    ) {
        // Nobody waits for the answer once the output has closed, and `wait` notices a worker's death.
        let _ = self.queue.send(Box::new(move |engine| drop(reply.0.send(job(engine)))));
    }
}
