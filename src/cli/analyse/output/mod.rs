//! Writing the report so that neither the input, nor an older report, nor a finished game is ever lost.

mod older;
mod seal;

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::Mutex;

use same_file::Handle;

use super::report::Format;
use crate::cli::task::{quoted, tell};
use crate::os::{self, Destination};
use seal::Seal;

pub(super) struct Output {
    sink: Sink,
    format: Format,
    /// None until there is something to seal.
    seal: Option<Seal>,
}

enum Sink {
    /// Standard output, a device or a named pipe.
    Stream(Box<dyn Write>),
    /// A file that held nothing. It grows in place, so an interrupted run leaves what it had finished.
    Fresh(Destination),
    Replacement(Replacement),
}

/// The report grows beside an older one, and takes its place at the end.
struct Replacement {
    older: Destination,
    /// Made for the first result.
    partial: Option<Destination>,
    is_pgn: bool,
    is_forced: bool,
}

impl Output {
    /// `None` stands for a standard stream.
    pub fn open<'a>(
        output: Option<&Path>,
        mut inputs: impl Iterator<Item = Option<&'a Path>>,
        format: Format,
        is_forced: bool,
    ) -> io::Result<Self> {
        let target = regular_file(output, Handle::stdout);
        if target.is_some() && inputs.any(|input| regular_file(input, Handle::stdin) == target) {
            return Err(io::Error::other("it is the input"));
        }
        let sink = match output {
            None => Sink::Stream(Box::new(io::stdout())),
            // As in `--output /dev/stdout > report`.
            Some(_) if target.is_some() && target == regular_file(None, Handle::stdout) => {
                Sink::Stream(Box::new(io::stdout()))
            }
            Some(path) if path.exists() && !path.is_file() => {
                Sink::Stream(Box::new(File::options().write(true).open(path)?))
            }
            Some(path) => Sink::claim(path, matches!(format, Format::Pgn | Format::Puzzles), is_forced)?,
        };
        Ok(Self { sink, format, seal: None })
    }

    /// Nothing waits in a buffer, so an interruption loses no finished record.
    pub fn write(&mut self, records: &[u8]) -> io::Result<()> {
        if records.is_empty() {
            return Ok(());
        }
        if matches!(self.format, Format::Text | Format::Html) && !matches!(self.sink, Sink::Stream(_)) {
            self.seal.get_or_insert_default().add(records);
        }
        match &mut self.sink {
            Sink::Stream(stream) => stream.write_all(records).and_then(|()| stream.flush()),
            Sink::Fresh(file) => file.append(records),
            Sink::Replacement(replacement) => replacement.append(records),
        }
    }

    /// For a run that has reached its end.
    pub fn finish(mut self) -> io::Result<()> {
        if let Some(seal) = self.seal.take() {
            self.write(format!("\n{}\n", seal.line(self.format == Format::Html)).as_bytes())?;
        }
        match self.sink {
            Sink::Replacement(replacement) => replacement.finish(),
            _ => Ok(()),
        }
    }
}

impl Sink {
    fn claim(path: &Path, is_pgn: bool, is_forced: bool) -> io::Result<Self> {
        // Its start does not show whether something was added to it, so all of it is judged below.
        let older = Destination::claim(path, "a report", |_| true)?;
        if older.len()? == 0 {
            os::on_signal(|| {});
            return Ok(Self::Fresh(older));
        }
        let replacement = Replacement { older, partial: None, is_pgn, is_forced };
        if !is_forced {
            replacement.check()?;
        }
        os::on_signal(tell_of_partial_report);
        Ok(Self::Replacement(replacement))
    }
}

/// What to say if the run ends now.
static PARTIAL_REPORT: Mutex<Option<String>> = Mutex::new(None);

fn set_partial_report(words: Option<String>) -> Option<String> {
    std::mem::replace(&mut *PARTIAL_REPORT.lock().ok()?, words)
}

fn tell_of_partial_report() {
    set_partial_report(None).into_iter().for_each(tell);
}

impl Replacement {
    fn check(&self) -> io::Result<older::Kind> {
        let cause = match older::kind(self.older.path())? {
            kind @ (older::Kind::Report | older::Kind::Unsealed) => return Ok(kind),
            kind @ older::Kind::Annotated if self.is_pgn => return Ok(kind),
            older::Kind::Annotated => "it holds games, which a report in this format would not",
            older::Kind::Foreign => "it holds something that analyse did not write",
        };
        let advice = "choose another name, or add --force to replace it";
        Err(io::Error::new(ErrorKind::AlreadyExists, format!("{cause}; {advice}")))
    }

    fn append(&mut self, records: &[u8]) -> io::Result<()> {
        if let Some(partial) = &self.partial {
            return partial.append(records);
        }
        let partial = self.older.beside("partial")?;
        let (older, finished) = (quoted(self.older.path()), quoted(partial.path()));
        set_partial_report(Some(format!("{older} is unchanged. What this run finished is in {finished}.")));
        if let Err(error) = partial.append(records) {
            set_partial_report(None);
            return partial.remove().and(Err(error));
        }
        self.partial = Some(partial);
        Ok(())
    }

    fn finish(self) -> io::Result<()> {
        let Some(partial) = &self.partial else { return Ok(()) };
        if !self.is_forced && self.older.len()? > 0 {
            // Another program may have saved it during the run.
            let worth = match self.check()? {
                older::Kind::Unsealed => Some("may hold notes of your own"),
                older::Kind::Annotated if !older::games_are_all_in(self.older.path(), partial.path())? => {
                    Some("held games or notes that the input lacks")
                }
                _ => None,
            };
            if let Some(worth) = worth
                && let Some(kept) = self.older.set_aside()?
            {
                let (older, kept) = (quoted(self.older.path()), quoted(&kept));
                tell(format_args!("note: {older} {worth}, so it is kept as {kept}"));
            }
        }
        self.older.replace_with(partial)?;
        set_partial_report(None);
        Ok(())
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        tell_of_partial_report();
    }
}

/// Equal for all names and links of the file at `path`, or else of the one behind `stream`.
fn regular_file(path: Option<&Path>, stream: fn() -> io::Result<Handle>) -> Option<Handle> {
    match path {
        // Opening a named pipe would wait for its other end.
        Some(path) => path.is_file().then(|| Handle::from_path(path).ok())?,
        None => {
            stream().ok().filter(|stream| stream.as_file().metadata().is_ok_and(|behind| behind.is_file()))
        }
    }
}
