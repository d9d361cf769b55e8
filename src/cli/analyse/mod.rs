//! `tessera analyse`.

mod arguments;
mod output;
mod progress;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

pub(super) use arguments::Arguments;
use indicatif::ProgressBar;

use crate::analysis::{self, Batch, Entries, Entry, Report};
use crate::engine::Solo;
use crate::nnue::Network;
use crate::notation::pgn::inert;
use crate::syzygy::Tablebases;

type Failure = Box<dyn std::error::Error>;

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    match analyse(arguments) {
        Ok(0) => return ExitCode::SUCCESS,
        Ok(_) => {}
        Err(failure) => complain(failure),
    }
    ExitCode::FAILURE
}

/// Returns how many entries were refused.
fn analyse(arguments: &Arguments) -> Result<u64, Failure> {
    let name =
        |path: Option<&Path>, stream: &str| path.map_or(stream.to_owned(), |path| path.display().to_string());
    let (input, output) = (arguments.input(), arguments.output());
    let cannot_read = |error| format!("cannot read {}: {error}", name(input, "standard input"));
    let cannot_write = |error| format!("cannot write to {}: {error}", name(output, "standard output"));

    let entries = read(input).map_err(cannot_read)?;
    let batch = Batch::start(entries, engines(arguments)?, arguments.effort())
        .map_err(|error| format!("cannot start {} jobs: {error}", arguments.jobs()))?;
    // Last, so that a run that cannot start leaves an older report alone.
    let out = output::open(output, input).map_err(cannot_write)?;

    let shares_screen = output.is_none() && io::stdout().is_terminal();
    let mut printer = Printer { out, bar: progress::start(input), shares_screen, refused: 0 };
    let printed = printer.print_all(batch, Report::new(arguments.format()));
    printer.bar.finish_and_clear();
    match printed {
        // A closed pipe means that the reader, such as `head`, has all that it wants.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(cannot_write(error).into()),
        _ => Ok(printer.refused),
    }
}

fn read(input: Option<&Path>) -> io::Result<Entries> {
    let mut entries = match input {
        Some(path) => analysis::entries(File::open(path)?)?,
        None => analysis::entries(io::stdin())?,
    }
    .peekable();
    match entries.peek() {
        None | Some(Ok(Entry::Afterword(_))) => Err(io::Error::other("it holds no game or position")),
        Some(_) => Ok(Box::new(entries)),
    }
}

fn engines(arguments: &Arguments) -> Result<Vec<Solo>, Failure> {
    let network = Arc::new(Network::embedded()?);
    let tablebases = arguments.syzygy.as_deref().map(Tablebases::open).transpose()?.map(Arc::new);
    let engine = |_| Solo::new(Arc::clone(&network), arguments.hash_bytes(), tablebases.clone());
    Ok((0..arguments.jobs()).map(engine).collect::<Result<_, _>>()?)
}

struct Printer {
    out: Box<dyn Write>,
    bar: ProgressBar,
    /// Whether the bar must make way for the report.
    shares_screen: bool,
    refused: u64,
}

impl Printer {
    fn print_all(&mut self, batch: Batch, mut report: Report) -> io::Result<()> {
        for pending in batch {
            match pending {
                Ok(pending) => {
                    for run in pending.runs() {
                        self.bar.inc(run.len() as u64);
                        self.print(&report.add(&pending.entry, run))?;
                    }
                    self.print(&report.finish_entry(&pending.entry))?;
                }
                Err(bad_entry) => {
                    self.refused += 1;
                    self.bar.suspend(|| complain(bad_entry));
                }
            }
        }
        self.print(&report.finish())
    }

    /// Nothing waits in a buffer, so an interruption loses no finished record.
    fn print(&mut self, records: &[u8]) -> io::Result<()> {
        if self.shares_screen && !records.is_empty() {
            // A Windows console refuses bytes that are not UTF-8.
            self.bar.suspend(|| self.out.write_all(String::from_utf8_lossy(records).as_bytes()))
        } else {
            self.out.write_all(records).and_then(|()| self.out.flush())
        }
    }
}

fn complain(error: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = io::stderr().write_all(&inert(format!("error: {error}\n").as_bytes()));
}
