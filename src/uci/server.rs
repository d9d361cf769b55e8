//! The protocol as an object: lines go in, the schedule orders them, and the session answers.

use std::ops::ControlFlow;
use std::task::Poll;
use std::time::Duration;
use std::{fmt, io};

use web_time::Instant;

use super::backend::Backend;
use super::command::{self, Command, Job, Step};
use super::job::{Event, Work};
use super::output::Output;
use super::schedule::{Action, Schedule};
use super::session::Session;
use crate::engine::EngineError;
use crate::engine::stack::on_search_stack;

pub(super) const MAX_LINE_BYTES: usize = 1 << 20;
/// Some GUIs drop lines that come in a burst. A search that ended early and waits for `stop` repeats its last after this.
const REPEAT_DELAY: Duration = Duration::from_secs(1);

/// One line of input, parsed.
pub(super) struct Received {
    /// None for a line that asks nothing.
    command: Option<Command>,
    bytes: usize,
    at: Instant,
}

impl Received {
    pub fn new(line: &str) -> Self {
        if line.len() > MAX_LINE_BYTES {
            return Self::too_long(line);
        }
        log::debug!("<< {}", line.escape_debug());
        Self { at: Instant::now(), command: command::parse(line), bytes: line.len() }
    }

    pub fn too_long(start: &str) -> Self {
        let command = Some(command::refuse(start, "the line is longer than 1 MiB"));
        Self { command, bytes: 0, at: Instant::now() }
    }
}

/// What a [`Server`] is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// More input.
    Idle,
    /// More input, or else another call of [`Server::run`] after this long.
    WakeAfter(Duration),
    /// Nothing: `quit` has come, the input has ended, or the output has failed.
    Finished,
}

/// What the server needs of its driver once it has done all that it can at once.
pub(super) enum Demand {
    Run(Work),
    Wait(Status),
}

/// A UCI engine that is handed its input, and writes through a callback.
///
/// ```
/// use std::task::Poll;
/// use tessera::uci::{Server, Status};
///
/// let (sender, lines) = std::sync::mpsc::channel();
/// let mut server = Server::new(move |line| sender.send(line.to_owned()).map_err(std::io::Error::other))?;
/// server.receive("position startpos moves e2e4");
/// server.receive("go infinite");
/// let mut later_input = vec![Poll::Ready(Some("stop".to_owned()))];
/// assert_eq!(server.run(|| later_input.pop().unwrap_or(Poll::Pending)), Status::Idle);
/// assert!(lines.try_iter().last().unwrap().starts_with("bestmove"));
/// # Ok::<(), tessera::EngineError>(())
/// ```
pub struct Server {
    pub(super) session: Session,
    pub(super) schedule: Schedule<Step, Job>,
    repeat_at: Option<Instant>,
}

impl Server {
    /// `output` gets each line, as printable ASCII without a line break. Once it fails, the server is finished.
    ///
    /// # Errors
    /// If there is too little memory for an engine.
    pub fn new(output: impl FnMut(&str) -> io::Result<()> + 'static) -> Result<Self, EngineError> {
        let session = Session::new(Backend::new()?, Output::new(Box::new(output)));
        Ok(Self { session, schedule: Schedule::default(), repeat_at: None })
    }

    /// Queues one line of input, for [`run`](Self::run).
    pub fn receive(&mut self, line: &str) {
        self.take_line(Received::new(line));
    }

    /// No more input will come. Waiting commands still run, and searches without a limit are stopped.
    pub fn end_input(&mut self) {
        self.schedule.end_input();
    }

    /// Carries out the queued commands, and returns when all their searches have ended.
    ///
    /// During a search it calls `poll` every few milliseconds, until that has no further line of input. So `stop`,
    /// `isready` and `ponderhit` can reach a search without a second thread. `Ready(None)` is the end of the input.
    pub fn run(&mut self, mut poll: impl FnMut() -> Poll<Option<String>>) -> Status {
        loop {
            match self.act() {
                Demand::Wait(status) => return status,
                Demand::Run(work) => self.run_here(work, &mut poll),
            }
        }
    }

    /// Carries out a command line such as `bench 12`, as the `tessera` binary does: each command runs to its end before
    /// the next is looked at. Returns whether none was refused.
    pub fn run_arguments(&mut self, arguments: &[String]) -> bool {
        for line in command::join_arguments(arguments) {
            self.receive(&line);
            self.schedule.stop_unbounded();
            if self.run(|| Poll::Pending) == Status::Finished {
                break;
            }
        }
        !self.session.output.has_reported_error
    }

    fn run_here(&mut self, work: Work, poll: &mut dyn FnMut() -> Poll<Option<String>>) {
        let (control, mut work) = (self.session.control(), Some(work));
        let run = |report: &mut dyn FnMut(Event) -> ControlFlow<()>| {
            let mut emit = |event| {
                if report(event).is_break() {
                    control.stop();
                }
            };
            work.take().into_iter().for_each(|work| work.run(&mut emit));
        };
        on_search_stack(run, &mut |event| {
            let is_done = matches!(event, Event::Done(_));
            self.take_event(event);
            if is_done {
                return ControlFlow::Continue(());
            }
            while self.schedule.wants_input()
                && let Poll::Ready(line) = poll()
            {
                match line {
                    Some(line) => self.receive(&line),
                    None => self.end_input(),
                }
            }
            // No other job can start while this one runs.
            match self.act() {
                Demand::Wait(Status::Finished) => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        });
    }

    pub(super) fn take_line(&mut self, Received { command, bytes, at }: Received) {
        if let Some(command) = command {
            self.schedule.receive(command, bytes, at);
        }
    }

    pub(super) fn take_event(&mut self, event: Event) {
        if matches!(event, Event::Done(_)) {
            self.schedule.finish_job();
            self.repeat_at = Some(Instant::now() + REPEAT_DELAY);
        }
        self.session.show(event);
    }

    /// Does all that is due, up to the start of a job.
    pub(super) fn act(&mut self) -> Demand {
        while self.session.output.failure.is_none() {
            match self.schedule.next_action() {
                None if self.repeat_at.take_if(|at| *at <= Instant::now()).is_some() => {
                    self.session.repeat_lines()
                }
                None => {
                    let delay = self.repeat_at.map(|at| at.saturating_duration_since(Instant::now()));
                    return Demand::Wait(delay.map_or(Status::Idle, Status::WakeAfter));
                }
                Some(Action::Exit) => break,
                Some(Action::Run(step)) => self.session.run(step),
                Some(Action::Start { job, read_at, is_pondering, is_stopped }) => {
                    match self.session.start(job, read_at, is_pondering, is_stopped) {
                        Some(work) => return Demand::Run(work),
                        None => self.schedule.finish_job(),
                    }
                }
                Some(Action::Stop) => self.session.stop(),
                Some(Action::StartClock) => self.session.start_clock(),
                Some(Action::Answer) => {
                    self.repeat_at = None;
                    self.session.answer();
                }
                Some(Action::ReadyOk) => self.session.output.line("readyok"),
            }
        }
        Demand::Wait(Status::Finished)
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Server").finish_non_exhaustive()
    }
}
