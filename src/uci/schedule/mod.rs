//! The order in which commands take effect: a pure state machine, so that it depends on line order alone.

use std::collections::VecDeque;

use web_time::Instant;

/// Reading pauses while the waiting commands take this much memory.
const MAX_WAITING_BYTES: usize = 64 << 20;
/// What a waiting command takes beyond its text, at most.
const OVERHEAD_BYTES: usize = 320;

/// A command, by how it stands to the others. The schedule never looks inside a step or a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order<Step, Job> {
    /// Waits its turn, then ends at once.
    Step(Step),
    /// Waits its turn, then runs on the search threads.
    Job(Job, JobKind),
    IsReady,
    Stop,
    PonderHit,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum JobKind {
    /// A `go`. It is unbounded while either flag is set.
    Search { is_endless: bool, is_pondering: bool },
    /// A bounded job that `quit` lets finish.
    Batch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action<Step, Job> {
    Run(Step),
    /// Start a job, and call `finish_job` when it is over.
    Start {
        job: Job,
        read_at: Instant,
        is_pondering: bool,
        is_stopped: bool,
    },
    Stop,
    StartClock,
    /// The job is over, and its `bestmove` is due.
    Answer,
    ReadyOk,
    Exit,
}

/// A job's place in the input, and its kind.
#[derive(Clone, Copy)]
struct Ticket {
    line: u64,
    kind: JobKind,
}

impl Ticket {
    fn is_search(self) -> bool {
        matches!(self.kind, JobKind::Search { .. })
    }

    fn is_pondering(self) -> bool {
        matches!(self.kind, JobKind::Search { is_pondering: true, .. })
    }

    fn is_unbounded(self) -> bool {
        self.is_pondering() || matches!(self.kind, JobKind::Search { is_endless: true, .. })
    }
}

enum Work<Step, Job> {
    Step(Step),
    Job { job: Job, kind: JobKind, read_at: Instant },
}

struct Waiting<Step, Job> {
    line: u64,
    work: Work<Step, Job>,
    bytes: usize,
}

impl<Step, Job> Waiting<Step, Job> {
    fn ticket(&self) -> Option<Ticket> {
        match self.work {
            Work::Step(_) => None,
            Work::Job { kind, .. } => Some(Ticket { line: self.line, kind }),
        }
    }
}

struct Running {
    ticket: Ticket,
    knows_of_stop: bool,
    has_clock: bool,
    is_finished: bool,
}

pub(super) struct Schedule<Step, Job> {
    running: Option<Running>,
    waiting: VecDeque<Waiting<Step, Job>>,
    waiting_bytes: usize,
    /// The lines of the unanswered `isready` commands.
    ready_requests: VecDeque<u64>,
    lines: u64,
    /// Every job before this line is stopped.
    stopped_before: u64,
    /// Every unbounded search before this line is stopped.
    unbounded_stopped_before: u64,
    /// The search that `quit` stops.
    last_before_quit: Option<u64>,
    latest_job: u64,
    has_input_ended: bool,
}

impl<Step, Job> Default for Schedule<Step, Job> {
    fn default() -> Self {
        Self {
            running: None,
            waiting: VecDeque::new(),
            waiting_bytes: 0,
            ready_requests: VecDeque::new(),
            lines: 0,
            stopped_before: 0,
            unbounded_stopped_before: 0,
            last_before_quit: None,
            latest_job: 0,
            has_input_ended: false,
        }
    }
}

impl<Step, Job> Schedule<Step, Job> {
    pub fn wants_input(&self) -> bool {
        !self.has_input_ended && !self.is_full()
    }

    fn is_full(&self) -> bool {
        self.waiting_bytes + self.ready_requests.len() * size_of::<u64>() >= MAX_WAITING_BYTES
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    pub fn receive(&mut self, order: Order<Step, Job>, text_bytes: usize, read_at: Instant) {
        self.lines += 1;
        match order {
            Order::IsReady => self.ready_requests.push_back(self.lines),
            Order::Stop => self.stopped_before = self.lines,
            Order::PonderHit => self.end_pondering(),
            Order::Quit => self.quit(),
            Order::Step(step) => self.enqueue(Work::Step(step), text_bytes),
            Order::Job(job, kind) => {
                self.unbounded_stopped_before = self.lines;
                self.latest_job = self.lines;
                self.enqueue(Work::Job { job, kind, read_at }, text_bytes);
            }
        }
        // No `stop` can be read any more, so a search that waits for one would never end.
        if self.is_full() {
            self.stop_unbounded();
        }
    }

    fn enqueue(&mut self, work: Work<Step, Job>, text_bytes: usize) {
        let bytes = text_bytes + OVERHEAD_BYTES;
        self.waiting.push_back(Waiting { line: self.lines, work, bytes });
        self.waiting_bytes += bytes;
    }

    pub fn stop_unbounded(&mut self) {
        self.unbounded_stopped_before = self.lines + 1;
    }

    pub fn end_input(&mut self) {
        self.has_input_ended = true;
        self.stop_unbounded();
    }

    pub fn finish_job(&mut self) {
        if let Some(running) = &mut self.running {
            running.is_finished = true;
        }
    }

    /// Only the latest search can still be pondering, as a later one stops it.
    fn end_pondering(&mut self) {
        if self.latest_job < self.unbounded_stopped_before {
            return;
        }
        let waiting = self.waiting.binary_search_by_key(&self.latest_job, |waiting| waiting.line);
        let kind = match waiting.map(|place| &mut self.waiting[place].work) {
            Ok(Work::Job { kind, .. }) => Some(kind),
            _ => self.running.as_mut().map(|running| &mut running.ticket.kind),
        };
        if let Some(JobKind::Search { is_pondering, .. }) = kind {
            *is_pondering = false;
        }
    }

    fn quit(&mut self) {
        let running = self.running.iter().map(|running| running.ticket);
        let mut tickets = running.chain(self.waiting.iter().filter_map(Waiting::ticket));
        self.last_before_quit = tickets.find(|ticket| ticket.is_search()).map(|ticket| ticket.line);
        if let Some(last) = self.last_before_quit {
            let kept = self.waiting.partition_point(|waiting| waiting.line <= last);
            if let Some(first_dropped) = self.waiting.drain(kept..).next() {
                self.ready_requests.retain(|&line| line < first_dropped.line);
            }
        }
        self.end_input();
    }

    fn is_stopped(&self, ticket: Ticket) -> bool {
        ticket.line < self.stopped_before
            || ticket.is_unbounded() && ticket.line < self.unbounded_stopped_before
            || self.last_before_quit == Some(ticket.line)
    }

    /// None when nothing is due until the next line or the end of the job.
    pub fn next_action(&mut self) -> Option<Action<Step, Job>> {
        match &self.running {
            Some(running) => self.next_action_while_busy(self.is_stopped(running.ticket)),
            None => self.next_action_while_idle(),
        }
    }

    fn next_action_while_busy(&mut self, is_stopped: bool) -> Option<Action<Step, Job>> {
        let running = self.running.as_mut()?;
        if running.is_finished && (is_stopped || !running.ticket.is_unbounded()) {
            self.running = None;
            Some(Action::Answer)
        } else if is_stopped {
            (!std::mem::replace(&mut running.knows_of_stop, true)).then_some(Action::Stop)
        } else if !running.ticket.is_pondering() && !std::mem::replace(&mut running.has_clock, true) {
            Some(Action::StartClock)
        } else {
            self.ready_requests.pop_front().map(|_| Action::ReadyOk)
        }
    }

    fn next_action_while_idle(&mut self) -> Option<Action<Step, Job>> {
        let next_line = self.waiting.front().map_or(u64::MAX, |waiting| waiting.line);
        if self.ready_requests.pop_front_if(|line| *line < next_line).is_some() {
            return Some(Action::ReadyOk);
        }
        let Some(Waiting { line, work, bytes }) = self.waiting.pop_front() else {
            return self.has_input_ended.then_some(Action::Exit);
        };
        self.waiting_bytes -= bytes;
        Some(match work {
            Work::Step(step) => Action::Run(step),
            Work::Job { job, kind, read_at } => self.start(job, Ticket { line, kind }, read_at),
        })
    }

    fn start(&mut self, job: Job, ticket: Ticket, read_at: Instant) -> Action<Step, Job> {
        let is_pondering = ticket.is_pondering();
        let is_stopped = self.is_stopped(ticket);
        self.running =
            Some(Running { ticket, knows_of_stop: is_stopped, has_clock: !is_pondering, is_finished: false });
        Action::Start { job, read_at, is_pondering, is_stopped }
    }
}

#[cfg(test)]
mod tests;
