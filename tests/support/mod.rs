//! Driving a UCI engine through its pipes, for tests and benchmarks.

#![allow(dead_code, reason = "each test and benchmark uses a part")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Output, Stdio};
use std::time::{Duration, Instant};

use crossbeam_channel::Receiver;

pub const TESSERA: &str = env!("CARGO_BIN_EXE_tessera");
/// Long enough that only a hang reaches it.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Engine {
    pub process: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Engine {
    pub fn tessera() -> Self {
        Self::spawn(&mut Command::new(TESSERA))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let (sender, lines) = crossbeam_channel::unbounded();
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { input: process.stdin.take(), process, lines }
    }

    pub fn send(&mut self, lines: impl AsRef<[u8]>) {
        self.input.as_mut().unwrap().write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
    }

    /// The lines up to and including the first that begins with `start`.
    pub fn read_until(&mut self, start: &str) -> Vec<String> {
        // One deadline for all the lines, or an endless search would keep this waiting with its heartbeat.
        let (mut seen, deadline) = (Vec::<String>::new(), Instant::now() + PATIENCE);
        while !seen.last().is_some_and(|line| line.starts_with(start)) {
            seen.push(
                self.lines.recv_deadline(deadline).unwrap_or_else(|_| panic!("no {start} after {seen:#?}")),
            );
        }
        seen
    }

    /// Sends the lines, and returns all that comes before the `readyok` of an `isready` after them.
    pub fn tell(&mut self, lines: &str) -> Vec<String> {
        self.send(format!("{lines}\nisready"));
        let mut seen = self.read_until("readyok");
        seen.pop();
        seen
    }

    /// Sends lines that end in a `go`, and returns all up to its `bestmove`.
    pub fn search(&mut self, lines: &str) -> Search {
        self.send(lines);
        Search(self.read_until("bestmove"))
    }

    /// Closes stdin, and returns the rest of the output once the engine has exited cleanly.
    pub fn finish(mut self) -> Vec<String> {
        self.input = None;
        let rest = std::iter::from_fn(|| {
            self.lines.recv_timeout(PATIENCE).map_err(|error| assert!(error.is_disconnected(), "hung")).ok()
        })
        .collect();
        assert!(self.process.wait().unwrap().success());
        rest
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The output of one search.
#[derive(Debug)]
pub struct Search(pub Vec<String>);

impl Search {
    pub fn best_move(&self) -> &str {
        field(self.0.last().unwrap(), "bestmove")
    }

    pub fn scored_lines(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.iter().map(String::as_str).filter(|line| line.contains(" pv "))
    }

    /// The last report of the best line.
    pub fn last(&self) -> &str {
        self.scored_lines().rfind(|line| field(line, "multipv") == "1").unwrap_or_else(|| panic!("{self:#?}"))
    }

    pub fn number(&self, name: &str) -> i64 {
        field(self.last(), name).parse().unwrap()
    }
}

/// The word after `name`.
pub fn field<'a>(line: &'a str, name: &str) -> &'a str {
    line.split(' ').skip_while(|&word| word != name).nth(1).unwrap_or_else(|| panic!("no {name} in {line}"))
}

pub fn variation(line: &str) -> &str {
    line.split_once(" pv ").unwrap().1
}

/// All the output for a script that is piped in whole.
pub fn pipe(script: impl AsRef<[u8]>) -> Vec<String> {
    let mut engine = Engine::tessera();
    engine.send(script);
    engine.finish()
}

pub fn with_arguments(arguments: &[&str]) -> Output {
    Command::new(TESSERA).args(arguments).stdin(Stdio::null()).output().unwrap()
}

pub fn starting_with<'a>(lines: &'a [String], start: &str) -> Vec<&'a str> {
    lines.iter().map(String::as_str).filter(|line| line.starts_with(start)).collect()
}

pub fn errors(lines: &[String]) -> Vec<&str> {
    starting_with(lines, "info string error: ")
}

#[track_caller]
pub fn assert_one_error(lines: &[String], cause: &str) {
    assert!(matches!(errors(lines)[..], [error] if error.contains(cause)), "wanted {cause}: {lines:#?}");
}

pub fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

pub fn shared(name: &str) -> String {
    format!("{}/../shared/{name}", env!("CARGO_MANIFEST_DIR"))
}
