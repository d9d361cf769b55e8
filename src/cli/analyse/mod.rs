//! `tessera analyse`.

mod arguments;
mod batch;
mod cache;
mod input;
mod output;
mod players;
mod printer;
mod progress;
mod report;
mod unpack;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

pub(super) use arguments::Arguments;
use batch::Batch;
use cache::Cache;
use output::Output;
use printer::{Printer, complain};
#[cfg(feature = "unstable")]
pub(crate) use report::check::check_reports;

use crate::engine::memory;
use crate::engine::syzygy::Tablebases;
use crate::engine::{Config, Engine, EngineError};
use crate::review::Problem;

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
    let output = arguments.output();
    let cannot_write = |error| format!("cannot write to {}: {error}", name(output, "standard output"));
    let cannot_start = |error| format!("cannot start {} jobs: {error}", arguments.jobs());

    // A mistyped name should not wait for the files before it.
    for path in arguments.inputs().flatten() {
        check_readable(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    }
    let mut engines = engines(arguments)?;
    let cache =
        arguments.cache.as_ref().map(|path| open_cache(path, arguments, &mut engines[0])).transpose()?;
    let out = Output::open(output, arguments.inputs(), arguments.format(), arguments.force)
        .map_err(cannot_write)?;
    if let Some(format) = arguments.suggested_format() {
        complain(format!(
            "hint: the output's name does not choose its format; did you mean --format {format}?"
        ));
    }
    let mut report = arguments.format().report(&arguments.players);
    let batch = Batch::start(arguments.input(), arguments.settings(), engines, cache.clone())
        .map_err(cannot_start)?;

    let can_reread = arguments.inputs().all(|input| input.is_some_and(Path::is_file));
    let bar = progress::start(can_reread.then(|| arguments.input()));
    let mut printer =
        Printer { out, bar, shares_screen: output.is_none() && io::stdout().is_terminal(), errors: 0 };
    let printed = printer.print_all(batch, &mut *report);
    let Printer { out, bar, errors, .. } = printer;
    bar.finish_and_clear();
    report.remark().filter(|_| printed.is_ok()).into_iter().for_each(complain);
    if let Some(cause) = cache.and_then(|cache| cache.failure()) {
        complain(Problem::warning(format!("some searches could not be kept in the cache: {cause}")));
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

fn engines(arguments: &Arguments) -> Result<Vec<Engine>, Failure> {
    let (jobs, mebibytes) = (arguments.jobs(), arguments.hash_mebibytes());
    let refusal =
        |cause: EngineError| format!("cannot allocate a hash of {mebibytes} MiB with --jobs {jobs}: {cause}");
    // Each table alone may be granted, and the process be killed once all are touched.
    if !memory::can_allocate(mebibytes.saturating_mul(1 << 20).saturating_mul(jobs)) {
        return Err(refusal(EngineError::OutOfMemory).into());
    }
    let tablebases = arguments.syzygy.as_deref().map(Tablebases::open).transpose()?.map(Arc::new);
    let config = Config { tablebases, ..Config::default().hash_mib(mebibytes) };
    Ok((0..jobs).map(|_| Engine::new(config.clone())).collect::<Result<_, _>>().map_err(refusal)?)
}

fn open_cache(path: &Path, arguments: &Arguments, engine: &mut Engine) -> Result<Arc<Cache>, Failure> {
    let refusal = |cause: io::Error| format!("cannot keep searches in {}: {cause}", path.display());
    let is_cache = |other: &Path| {
        other == path
            || other.is_file() && path.is_file() && same_file::is_same_file(other, path).unwrap_or(false)
    };
    let check = || match arguments.inputs().chain([arguments.output()]).flatten().any(is_cache) {
        true => Err(refusal(io::Error::other("it is the input or the output"))),
        false => Ok(()),
    };
    check()?;
    let cache = Cache::open(path, cache::identify(engine, arguments.syzygy.as_deref())).map_err(refusal)?;
    // Two names of a file that is new are seen to be one only now.
    check()?;
    Ok(Arc::new(cache))
}
