//! One thread's link to the outside: it counts nodes, polls the limits and the stop signal, and reports progress.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::outcome::{Line, Progress, Statistics};
use super::task::Task;
use super::time::{Effort, TimeManager};
use super::tt::TranspositionTable;
use crate::chess::Move;

/// Well under a millisecond.
const NODES_PER_POLL: u64 = 256;
/// The first iteration may overrun its limits by this much, so that even a rushed move is a sensible one.
const GRACE_NODES: u64 = 2048;
const LONG_SEARCH: Duration = Duration::from_secs(3);
const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);
/// A long search names its root move, or shows a bound, at most this often.
const NEWS_INTERVAL: Duration = Duration::from_millis(100);
/// Beyond this depth, a timed search reports at most once in this many nodes.
const ALWAYS_REPORTED_DEPTH: i32 = 12;
const NODES_PER_REPORT: u64 = 20_000;

pub(super) struct Monitor<'a> {
    task: &'a Task,
    tt: &'a TranspositionTable,
    thread: usize,
    time: TimeManager,
    nodes: u64,
    next_poll: u64,
    is_aborted: bool,
    is_first_iteration: bool,
    report: &'a mut dyn FnMut(Progress),
    nodes_at_report: Option<u64>,
    last_tick: Duration,
    last_heartbeat: Duration,
    last_announcement: Duration,
    last_bound: Duration,
}

/// The main thread stops the helpers however it ends, even by a panic.
impl Drop for Monitor<'_> {
    fn drop(&mut self) {
        self.task.finished.fetch_or(self.is_main_thread(), Ordering::Relaxed);
    }
}

impl<'a> Monitor<'a> {
    pub fn new(
        task: &'a Task,
        tt: &'a TranspositionTable,
        thread: usize,
        time: TimeManager,
        report: &'a mut dyn FnMut(Progress),
    ) -> Self {
        Self {
            task,
            tt,
            thread,
            time,
            nodes: 0,
            next_poll: 0,
            is_aborted: false,
            is_first_iteration: true,
            report,
            nodes_at_report: None,
            last_tick: Duration::ZERO,
            last_heartbeat: Duration::ZERO,
            last_announcement: Duration::ZERO,
            last_bound: Duration::ZERO,
        }
    }

    /// From 0.
    #[inline(always)]
    pub fn thread(&self) -> usize {
        self.thread
    }

    pub fn is_main_thread(&self) -> bool {
        self.thread == 0
    }

    pub fn start_iteration(&mut self, depth: i32) {
        self.is_first_iteration = depth == 1;
    }

    #[inline(always)]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        // Moves made while unwinding from an abort are not searched.
        self.nodes += u64::from(!self.is_aborted);
    }

    pub fn count_tablebase_hit(&self) {
        self.task.counters[self.thread].tablebase_hits.fetch_add(1, Ordering::Relaxed);
    }

    pub fn count_best_move_change(&self) {
        self.task.counters[self.thread].best_move_changes.fetch_add(1, Ordering::Relaxed);
    }

    /// Once this is true, scores mean nothing, and nothing may be stored or learnt.
    #[inline(always)]
    pub fn is_aborted(&self) -> bool {
        self.is_aborted
    }

    /// `is_aborted`, after a poll if one is due. Reading the clock at every node would be too slow.
    #[inline(always)]
    pub fn must_abort(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.is_aborted
    }

    #[cold]
    pub fn poll(&mut self) {
        self.publish_nodes();
        self.next_poll = self.nodes + NODES_PER_POLL;
        let task = self.task;
        if self.time.has_pondered_enough(task) {
            task.counters[self.thread].votes_to_stop.store(true, Ordering::Relaxed);
            task.finished.fetch_or(task.majority_votes_to_stop(), Ordering::Relaxed);
        }
        let is_over = self.is_over();
        if !self.is_main_thread() {
            self.is_aborted |= is_over;
            return;
        }
        let nodes_left = task.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(task.nodes()));
        self.next_poll = self.nodes + nodes_left.clamp(1, NODES_PER_POLL);
        self.is_aborted |=
            (is_over || nodes_left == 0) && (!self.is_first_iteration || self.nodes > GRACE_NODES);

        let elapsed = task.control.elapsed();
        if task.control.is_tick_due(&mut self.last_tick) {
            (self.report)(Progress::Tick);
        }
        if elapsed >= LONG_SEARCH && elapsed - self.last_heartbeat >= HEARTBEAT_INTERVAL {
            self.last_heartbeat = elapsed;
            (self.report)(Progress::Heartbeat(task.statistics(self.tt)));
        }
    }

    /// Whether the search must end, whatever its nodes. Every thread watches the clock: with more threads than
    /// cores, the main one may wait long for its turn.
    pub fn is_over(&self) -> bool {
        let Task { control, finished, .. } = self.task;
        control.is_stopped() || finished.load(Ordering::Relaxed) || self.time.is_past_hard_limit(self.task)
    }

    /// Whether to stop now that an iteration has ended with `best`, which took this share of the nodes.
    ///
    /// The threads vote, since one of them may be sure too soon. The main thread waits one iteration at most
    /// for the others to agree.
    pub fn has_used_its_time(&mut self, best: &Line, share_of_nodes: f64) -> bool {
        let task = self.task;
        self.time.update(best, Effort { share_of_nodes, best_move_changes: task.mean_best_move_changes() });
        let votes = self.time.should_stop(task);
        let has_waited = task.counters[self.thread].votes_to_stop.swap(votes, Ordering::Relaxed);
        let is_over = votes && (task.majority_votes_to_stop() || has_waited && self.is_main_thread());
        task.finished.fetch_or(is_over, Ordering::Relaxed);
        is_over || task.control.is_stopped()
    }

    pub fn statistics(&self) -> Statistics {
        self.publish_nodes();
        self.task.statistics(self.tt)
    }

    /// In a mate or a dead draw, hundreds of iterations take no time. Their lines would flood the GUI, on our clock.
    pub fn is_report_due(&self, depth: i32) -> bool {
        let is_hurried = self.task.limits.is_timed() && depth > ALWAYS_REPORTED_DEPTH;
        let gap = if is_hurried { NODES_PER_REPORT } else { 0 };
        self.is_main_thread() && self.nodes_at_report.is_none_or(|last| self.nodes > last + gap)
    }

    pub fn report(&mut self, progress: Progress) {
        self.nodes_at_report = Some(self.nodes);
        (self.report)(progress);
    }

    pub fn announce_move(&mut self, depth: i32, current: Move, number: usize) {
        if self.last_heartbeat >= LONG_SEARCH && is_news_due(&mut self.last_announcement, self.task) {
            (self.report)(Progress::CurrentMove { depth: depth as u32, current, number });
        }
    }

    /// A long iteration would otherwise keep a collapse of the score to itself until it ends.
    pub fn is_bound_due(&mut self) -> bool {
        self.last_heartbeat >= LONG_SEARCH && is_news_due(&mut self.last_bound, self.task)
    }

    fn publish_nodes(&self) {
        self.task.counters[self.thread].nodes.store(self.nodes, Ordering::Relaxed);
    }
}

/// Moves `last` to the present if it is.
fn is_news_due(last: &mut Duration, task: &Task) -> bool {
    let now = task.control.elapsed();
    let is_due = now - *last >= NEWS_INTERVAL;
    if is_due {
        *last = now;
    }
    is_due
}
