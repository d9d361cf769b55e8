//! `tessera analyse`.

mod arguments;
mod output;
mod printer;
mod progress;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

pub(super) use arguments::Arguments;
use output::Output;
use printer::{Printer, complain};

use crate::engine::memory::{self};
use crate::engine::syzygy::Tablebases;
use crate::engine::{Config, Engine, EngineError};
use crate::review::{self, Batch, Format, Input, Items, Problem, Workers};

type Failure = Box<dyn std::error::Error>;

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    match analyse(arguments) {
        Ok(0) => return ExitCode::SUCCESS,
        Ok(_) => {}
        Err(failure) => complain(Problem::error(failure)),
    }
    ExitCode::FAILURE
}

/// Returns how many errors the input had.
fn analyse(arguments: &Arguments) -> Result<u64, Failure> {
    let (output, effort) = (arguments.output(), arguments.effort());
    let cannot_write = |error| format!("cannot write to {}: {error}", name(output, "standard output"));
    let cannot_start = |error| format!("cannot start {} jobs: {error}", arguments.jobs());

    // A mistyped name should not wait for the files before it.
    for path in arguments.inputs().flatten() {
        check_readable(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    }
    let workers = Workers::new(engines(arguments)?).map_err(cannot_start)?;
    let is_pgn = matches!(arguments.format(), Format::Pgn | Format::Puzzles);
    let out = Output::open(output, arguments.inputs(), is_pgn, arguments.force).map_err(cannot_write)?;
    if let Some(format) = arguments.suggested_format() {
        complain(format!(
            "hint: the output's name does not choose its format; did you mean --format {format}?"
        ));
    }
    let mut report = arguments.format().report(&workers, effort);
    let batch = Batch::start(items(arguments), workers, effort).map_err(cannot_start)?;

    let can_reread = arguments.inputs().all(|input| input.is_some_and(Path::is_file));
    let bar = progress::start(can_reread.then(|| items(arguments)));
    let mut printer =
        Printer { out, bar, shares_screen: output.is_none() && io::stdout().is_terminal(), errors: 0 };
    let printed = printer.print_all(batch, &mut *report);
    let Printer { out, bar, errors, .. } = printer;
    bar.finish_and_clear();
    if errors == 0 && !out.is_begun && arguments.format() == Format::Puzzles {
        complain(Problem::warning("no mistake had one clearly best move, so nothing was written"));
    }
    match printed.and_then(|()| out.finish()) {
        // A closed pipe means that the reader, such as `head`, has all that it wants.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(cannot_write(error).into()),
        _ => Ok(errors),
    }
}

fn name(path: Option<&Path>, stream: &str) -> String {
    path.map_or(stream.to_owned(), |path| path.display().to_string())
}

fn check_readable(path: &Path) -> io::Result<()> {
    if path.metadata()?.is_dir() {
        Err(io::Error::other("it is a folder; name the files in it"))
    } else {
        Ok(())
    }
}

fn items(arguments: &Arguments) -> Items {
    let input = |path: Option<&Path>| {
        let (name, path) = (name(path, "standard input"), path.map(Path::to_owned));
        let open = move || -> io::Result<Box<dyn Read + Send>> {
            Ok(match path {
                Some(path) => Box::new(File::open(path)?),
                None => Box::new(io::stdin()),
            })
        };
        Input { name, open: Box::new(open) }
    };
    let letters = arguments.piece_letters.clone().unwrap_or_default();
    let items = review::read_all(arguments.inputs().map(input).collect(), letters);
    if arguments.players.is_empty() { items } else { review::games_of(&arguments.players, items) }
}

fn engines(arguments: &Arguments) -> Result<Vec<Engine>, Failure> {
    let (jobs, hash_bytes) = (arguments.jobs(), arguments.hash_bytes());
    let refusal = |cause: EngineError| {
        format!("cannot allocate a hash of {} MiB with --jobs {jobs}: {cause}", hash_bytes >> 20)
    };
    // Each table alone may be granted, and the process be killed once all are touched.
    if !memory::can_allocate(hash_bytes.saturating_mul(jobs)) {
        return Err(refusal(EngineError::OutOfMemory).into());
    }
    let tablebases = arguments.syzygy.as_deref().map(Tablebases::open).transpose()?.map(Arc::new);
    let config = Config { tablebases, ..Config::default().hash_mib(hash_bytes >> 20) };
    let engine = |_| Engine::new(config.clone());
    Ok((0..jobs).map(engine).collect::<Result<_, _>>().map_err(refusal)?)
}
