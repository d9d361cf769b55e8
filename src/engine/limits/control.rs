//! The signals that reach a running search.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

const TICK_INTERVAL: Duration = Duration::from_millis(5);

/// Each search has its own, so a late `stop` cannot hit the next one.
#[derive(Debug)]
pub(crate) struct Control {
    stopped: AtomicBool,
    started: Instant,
    clock_started: OnceLock<Instant>,
}

impl Control {
    /// For a search whose clock has been running since `started`.
    pub fn new(started: Instant) -> Self {
        let control = Self::pondering(started);
        control.start_clock(started);
        control
    }

    /// For a search whose clock waits for `start_clock`.
    pub fn pondering(started: Instant) -> Self {
        Self { stopped: AtomicBool::new(false), started, clock_started: OnceLock::new() }
    }

    pub fn start_clock(&self, now: Instant) {
        self.clock_started.get_or_init(|| now);
    }

    pub fn has_pondered(&self) -> bool {
        self.clock_started.get() != Some(&self.started)
    }

    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    /// The time spent searching, pondering included.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether to report a tick, and if so moves `last` to the present. Where no other thread can call `stop`, a tick is
    /// the caller's chance to.
    pub fn is_tick_due(&self, last: &mut Duration) -> bool {
        let now = self.elapsed();
        let is_due = now - *last >= TICK_INTERVAL;
        if is_due {
            *last = now;
        }
        is_due
    }

    /// Whether the clock has run for `allowance`. Never true while pondering.
    pub fn has_used(&self, allowance: Option<Duration>) -> bool {
        allowance
            .zip(self.clock_started.get())
            .is_some_and(|(allowance, started)| started.elapsed() >= allowance)
    }
}
