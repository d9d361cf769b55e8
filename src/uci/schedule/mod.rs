//! The order in which commands take effect: a pure state machine, so that it depends on line order alone.

use std::collections::VecDeque;

/// Reading pauses while the waiting commands take this much memory.
const MAX_WAITING_BYTES: usize = 64 << 20;
/// What a waiting command takes beyond its text, at most.
const OVERHEAD_BYTES: usize = 320;

/// How a command stands to the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Priority {
    /// Waits its turn, then ends at once.
    InTurn,
    /// A `go`. It is unbounded while either flag is set.
    Search {
        is_endless: bool,
        is_pondering: bool,
    },
    /// A bounded job that `quit` lets finish.
    Batch,
    IsReady,
    Stop,
    PonderHit,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action<Command> {
    Run(Command),
    /// Start a job, and call `finish_job` when it is over.
    Start {
        job: Command,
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

#[derive(Clone, Copy)]
struct Ticket {
    line: u64,
    priority: Priority,
}

impl Ticket {
    fn is_search(self) -> bool {
        matches!(self.priority, Priority::Search { .. })
    }

    fn is_pondering(self) -> bool {
        matches!(self.priority, Priority::Search { is_pondering: true, .. })
    }

    fn is_unbounded(self) -> bool {
        self.is_pondering() || matches!(self.priority, Priority::Search { is_endless: true, .. })
    }
}

struct Waiting<Command> {
    ticket: Ticket,
    command: Command,
    bytes: usize,
}

struct Running {
    ticket: Ticket,
    knows_of_stop: bool,
    has_clock: bool,
    is_finished: bool,
}

pub(super) struct Schedule<Command> {
    running: Option<Running>,
    waiting: VecDeque<Waiting<Command>>,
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
    latest_search: u64,
    has_input_ended: bool,
}

impl<Command> Default for Schedule<Command> {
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
            latest_search: 0,
            has_input_ended: false,
        }
    }
}

impl<Command> Schedule<Command> {
    pub fn wants_input(&self) -> bool {
        !self.has_input_ended && !self.is_full()
    }

    fn is_full(&self) -> bool {
        self.waiting_bytes + self.ready_requests.len() * size_of::<u64>() >= MAX_WAITING_BYTES
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    pub fn receive(&mut self, priority: Priority, command: Command, text_bytes: usize) {
        self.lines += 1;
        match priority {
            Priority::IsReady => self.ready_requests.push_back(self.lines),
            Priority::Stop => self.stopped_before = self.lines,
            Priority::PonderHit => self.end_pondering(),
            Priority::Quit => self.quit(),
            Priority::InTurn | Priority::Search { .. } | Priority::Batch => {
                if priority != Priority::InTurn {
                    (self.unbounded_stopped_before, self.latest_search) = (self.lines, self.lines);
                }
                let (ticket, bytes) = (Ticket { line: self.lines, priority }, text_bytes + OVERHEAD_BYTES);
                self.waiting.push_back(Waiting { ticket, command, bytes });
                self.waiting_bytes += bytes;
            }
        }
        // No `stop` can be read any more, so a search that waits for one would never end.
        if self.is_full() {
            self.stop_unbounded();
        }
    }

    pub fn stop_unbounded(&mut self) {
        self.unbounded_stopped_before = self.lines + 1;
    }

    pub fn end_input(&mut self) {
        self.has_input_ended = true;
        self.stop_unbounded();
    }

    pub fn finish_job(&mut self) {
        self.running.iter_mut().for_each(|running| running.is_finished = true);
    }

    /// Only the latest search can still be pondering, as a later one stops it.
    fn end_pondering(&mut self) {
        let line = self.latest_search;
        let place = self.waiting.binary_search_by_key(&line, |waiting| waiting.ticket.line);
        let ticket = place
            .ok()
            .map(|place| &mut self.waiting[place].ticket)
            .or(self.running.as_mut().map(|running| &mut running.ticket));
        if let Some(Ticket { priority: Priority::Search { is_pondering, .. }, .. }) = ticket
            && line >= self.unbounded_stopped_before
        {
            *is_pondering = false;
        }
    }

    fn quit(&mut self) {
        let mut tickets = self
            .running
            .iter()
            .map(|running| running.ticket)
            .chain(self.waiting.iter().map(|waiting| waiting.ticket));
        self.last_before_quit = tickets.find(|ticket| ticket.is_search()).map(|ticket| ticket.line);
        if let Some(last) = self.last_before_quit {
            let kept = self.waiting.partition_point(|waiting| waiting.ticket.line <= last);
            if let Some(first_dropped) = self.waiting.drain(kept..).next() {
                self.ready_requests.retain(|&line| line < first_dropped.ticket.line);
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
    pub fn next_action(&mut self) -> Option<Action<Command>> {
        match &self.running {
            Some(running) => self.next_action_while_busy(self.is_stopped(running.ticket)),
            None => self.next_action_while_idle(),
        }
    }

    fn next_action_while_busy(&mut self, is_stopped: bool) -> Option<Action<Command>> {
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

    fn next_action_while_idle(&mut self) -> Option<Action<Command>> {
        let next_line = self.waiting.front().map_or(u64::MAX, |waiting| waiting.ticket.line);
        if self.ready_requests.pop_front_if(|line| *line < next_line).is_some() {
            return Some(Action::ReadyOk);
        }
        let Some(Waiting { ticket, command, bytes }) = self.waiting.pop_front() else {
            return self.has_input_ended.then_some(Action::Exit);
        };
        self.waiting_bytes -= bytes;
        if ticket.priority == Priority::InTurn {
            return Some(Action::Run(command));
        }
        let (is_pondering, is_stopped) = (ticket.is_pondering(), self.is_stopped(ticket));
        self.running =
            Some(Running { ticket, knows_of_stop: is_stopped, has_clock: !is_pondering, is_finished: false });
        Some(Action::Start { job: command, is_pondering, is_stopped })
    }
}

#[cfg(test)]
mod tests;
