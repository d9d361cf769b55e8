//! The protocol on stdin and stdout. Its loop is the only writer of stdout, and never waits for a search.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use crossbeam_channel::{Receiver, Sender, after, never, select, unbounded};

use super::job::{Event, Work};
use super::server::{Demand, Received, Server, Status};
use super::{command, input};
use crate::engine::{Progress, stack};

/// Serves the commands in `arguments` or, if there are none, those on stdin.
pub(crate) fn run(arguments: &[String]) -> ExitCode {
    let mut driver = match Driver::new() {
        Ok(driver) => driver,
        Err(cause) => {
            _ = write_line(&format!("info string error: cannot start the engine: {cause}"));
            return ExitCode::FAILURE;
        }
    };
    if arguments.is_empty() {
        driver.serve_stdin();
    } else {
        driver.serve_arguments(arguments);
    }
    let output = &driver.server.session.output;
    // A closed pipe only means that the reader has all it wants.
    if let Some(cause) = output.failure.as_ref().filter(|cause| cause.kind() != io::ErrorKind::BrokenPipe) {
        _ = writeln!(io::stderr(), "error: cannot write the output: {cause}");
        return ExitCode::FAILURE;
    }
    ExitCode::from(u8::from(!arguments.is_empty() && output.has_reported_error))
}

/// In one piece, so that no reader sees half of it.
fn write_line(line: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(format!("{line}\n").as_bytes()).and_then(|()| stdout.flush())
}

/// A server, and the ways to and from its search thread.
struct Driver {
    server: Server,
    work: Sender<Work>,
    events: Receiver<Event>,
}

impl Driver {
    fn new() -> Result<Self, Box<dyn Error>> {
        let ((work, inbox), (outbox, events)) = (unbounded::<Work>(), unbounded());
        let server = Server::new(write_line)?;
        // The loop can stop a search by itself, so it needs no ticks.
        let mut emit = move |event| {
            if !matches!(event, Event::Progress(Progress::Tick)) {
                _ = outbox.send(event);
            }
        };
        stack::search_thread().spawn(move || inbox.iter().for_each(|work| work.run(&mut emit)))?;
        Ok(Self { server, work, events })
    }

    fn serve_stdin(&mut self) {
        let (lines, paused) = (input::read_stdin(), never());
        loop {
            let alarm = match self.act() {
                Status::Idle => never(),
                Status::WakeAfter(delay) => after(delay),
                Status::Finished => return,
            };
            let server = &mut self.server;
            select! {
                recv(self.events) -> event => event.into_iter().for_each(|event| server.take_event(event)),
                recv(if server.schedule.wants_input() { &lines } else { &paused }) -> line => match line {
                    Ok(line) => server.take_line(line),
                    Err(_) => server.end_input(),
                },
                recv(alarm) -> _ => {}
            }
        }
    }

    /// Each command runs to its end before the next is looked at.
    fn serve_arguments(&mut self, arguments: &[String]) {
        for line in command::join_arguments(arguments) {
            self.server.take_line(Received::new(&line));
            self.server.schedule.stop_unbounded();
            loop {
                if self.act() == Status::Finished {
                    return;
                } else if !self.server.schedule.is_busy() {
                    break;
                }
                self.events.recv().into_iter().for_each(|event| self.server.take_event(event));
            }
        }
    }

    fn act(&mut self) -> Status {
        loop {
            match self.server.act() {
                Demand::Run(work) => {
                    self.work.send(work).expect("the search thread lives as long as its channel")
                }
                Demand::Wait(status) => return status,
            }
        }
    }
}
