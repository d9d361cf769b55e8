//! The UCI front end. Its loop is the only writer of stdout, and never waits for a search.

mod command;
mod dice;
mod go;
mod input;
mod output;
mod position;
mod schedule;
mod session;

use std::io::{self, Write};
use std::process::ExitCode;

use crossbeam_channel::{Receiver, never, select};

use crate::engine::{Engine, Event};

use command::{Job, Step};
use input::Received;
use output::Output;
use schedule::{Action, Schedule};
use session::Session;

/// Serves the commands in `arguments` or, if there are none, those on stdin.
pub(crate) fn run(arguments: &[String]) -> ExitCode {
    let (sender, events) = crossbeam_channel::unbounded();
    let mut output = Output::new(io::stdout().lock());
    let engine = match Engine::new(sender) {
        Ok(engine) => engine,
        Err(cause) => {
            output.error(cause);
            return ExitCode::FAILURE;
        }
    };
    let mut server = Server { session: Session::new(engine, output), schedule: Schedule::default(), events };
    if arguments.is_empty() {
        server.serve_stdin();
    } else {
        server.serve_arguments(arguments);
    }
    let output = &server.session.output;
    // A closed pipe only means that the reader has all it wants.
    if let Some(cause) = output.failure.as_ref().filter(|cause| cause.kind() != io::ErrorKind::BrokenPipe) {
        _ = writeln!(io::stderr(), "error: cannot write the output: {cause}");
        return ExitCode::FAILURE;
    }
    ExitCode::from(u8::from(!arguments.is_empty() && output.has_reported_error))
}

struct Server {
    session: Session,
    schedule: Schedule<Step, Job>,
    events: Receiver<Event>,
}

impl Server {
    fn serve_stdin(&mut self) {
        let (lines, paused) = (input::read_stdin(), never());
        while self.act() {
            select! {
                recv(self.events) -> event => event.into_iter().for_each(|event| self.take_event(event)),
                recv(if self.schedule.wants_input() { &lines } else { &paused }) -> line => match line {
                    Ok(line) => self.take_line(line),
                    Err(_) => self.schedule.end_input(),
                },
            }
        }
    }

    /// Each command runs to its end before the next is looked at.
    fn serve_arguments(&mut self, arguments: &[String]) {
        for line in input::join_arguments(arguments) {
            self.take_line(Received::new(&line));
            self.schedule.stop_unbounded();
            loop {
                if !self.act() {
                    return;
                } else if !self.schedule.is_busy() {
                    break;
                }
                self.events.recv().into_iter().for_each(|event| self.take_event(event));
            }
        }
    }

    fn take_line(&mut self, Received { command, bytes, at }: Received) {
        if let Some(command) = command {
            self.schedule.receive(command, bytes, at);
        }
    }

    fn take_event(&mut self, event: Event) {
        if matches!(event, Event::Done(_)) {
            self.schedule.finish_job();
        }
        self.session.show(event);
    }

    /// Does all that is due. False when it is time to exit.
    fn act(&mut self) -> bool {
        while self.session.output.failure.is_none() {
            match self.schedule.next_action() {
                None => return true,
                Some(Action::Exit) => break,
                Some(Action::Run(step)) => self.session.run(step),
                Some(Action::Start { job, read_at, is_pondering, is_stopped }) => {
                    if !self.session.start(job, read_at, is_pondering, is_stopped) {
                        self.schedule.finish_job();
                    }
                }
                Some(Action::Stop) => self.session.stop(),
                Some(Action::StartClock) => self.session.start_clock(),
                Some(Action::Answer) => self.session.answer(),
                Some(Action::ReadyOk) => self.session.output.line("readyok"),
            }
        }
        false
    }
}

/// Parses a line and, if it is a `position`, sets it up: for fuzzing.
#[cfg(feature = "unstable")]
pub(crate) fn rehearse(line: impl AsRef<[u8]>) {
    use crate::engine::Variant;
    match command::parse(&input::decode(line.as_ref())) {
        Some(schedule::Order::Step(Step::Position(words))) => {
            for variant in [Variant::Chess, Variant::DiceChess] {
                _ = position::GameState::parse(&words, variant, crate::chess::notation::Dialect::Standard);
            }
        }
        Some(schedule::Order::Job(Job::Go(go), _)) => _ = go.limits(crate::chess::Color::White),
        _ => {}
    }
}
