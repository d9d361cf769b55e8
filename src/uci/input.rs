//! Where command lines come from: stdin, read on its own thread, or the program's arguments.

use std::io::{self, BufRead};
use std::time::Instant;

use crossbeam_channel::Receiver;

use super::command::{self, Command};
use crate::notation::lines::{LineRead, read_line};

const MAX_LINE_BYTES: usize = 1 << 20;
const LINES_READ_AHEAD: usize = 8;

pub(super) struct Received {
    /// None for a line that asks nothing.
    pub command: Option<Command>,
    pub bytes: usize,
    pub at: Instant,
}

impl Received {
    pub fn new(line: &str) -> Self {
        log::debug!("<< {}", line.escape_debug());
        Self { at: Instant::now(), command: Command::parse(line), bytes: line.len() }
    }
}

/// The channel closes at the end of input, or when reading fails.
pub(super) fn read_stdin() -> Receiver<Received> {
    let (sender, receiver) = crossbeam_channel::bounded(LINES_READ_AHEAD);
    std::thread::spawn(move || -> io::Result<()> {
        let (mut stdin, mut bytes) = (io::stdin().lock(), Vec::new());
        loop {
            let read = read_line(&mut stdin, MAX_LINE_BYTES, &mut bytes)?;
            let line = String::from_utf8_lossy(&bytes);
            let received = match read {
                LineRead::EndOfInput => return Ok(()),
                LineRead::Whole => Received::new(&line),
                LineRead::TooLong => {
                    let command = Some(Command::refuse(&line, "the line is longer than 1 MiB"));
                    Received { command, bytes: 0, at: Instant::now() }
                }
            };
            sender.send(received).map_err(io::Error::other)?;
            if read == LineRead::TooLong {
                stdin.skip_until(b'\n')?;
            }
        }
    });
    receiver
}

/// An argument that begins with a command starts a line; any other continues the one before.
pub(super) fn join_arguments(arguments: &[String]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for argument in arguments {
        match lines.last_mut() {
            Some(line) if !command::is_command(argument) => line.extend([" ", argument]),
            _ => lines.push(argument.clone()),
        }
    }
    lines
}
