//! The UCI front end. Its loop is the only writer of stdout, and never waits for a search.

mod command;
mod dice;
mod go;
mod input;
mod output;
mod position;
mod schedule;
mod session;

use std::io;
use std::process::ExitCode;
use std::time::Instant;

use crossbeam_channel::{Receiver, never, select};

use crate::engine::{Engine, Event};

use command::Command;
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
        return ExitCode::SUCCESS;
    }
    server.serve_arguments(arguments);
    ExitCode::from(u8::from(server.session.output.has_reported_error))
}

struct Server {
    session: Session,
    schedule: Schedule<(Command, Instant)>,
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
            self.schedule.receive(command.priority(), (command, at), bytes);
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
        while !self.session.output.is_closed {
            match self.schedule.next_action() {
                None => return true,
                Some(Action::Exit) => break,
                Some(Action::Run((command, _))) => self.session.run(command),
                Some(Action::Start { job: (command, read_at), is_pondering, is_stopped }) => {
                    if !self.session.start(command, read_at, is_pondering, is_stopped) {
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
pub(crate) fn rehearse(line: &str) {
    if let Some(Command::Position(words)) = Command::parse(line) {
        for variant in [crate::engine::Variant::Chess, crate::engine::Variant::DiceChess] {
            let _ = position::Situation::parse(&words, variant, crate::notation::Dialect::Standard);
        }
    }
}
