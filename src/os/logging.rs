//! The log goes to stderr as `RUST_LOG` says, and also to a file for users whose GUI cannot set that.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use log::{LevelFilter, Log, Metadata, Record};

use super::{contents, files};

static LOGGER: LazyLock<Logger> = LazyLock::new(|| Logger {
    stderr: env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("off")).build(),
    file: Mutex::new(None),
});

struct Logger {
    stderr: env_logger::Logger,
    file: Mutex<Option<File>>,
}

impl Logger {
    fn file(&self) -> MutexGuard<'_, Option<File>> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        self.stderr.enabled(metadata) || self.file().is_some()
    }

    fn log(&self, record: &Record) {
        self.stderr.log(record);
        if let Some(file) = &mut *self.file() {
            let line = format!("{} {}\n", humantime::format_rfc3339_millis(SystemTime::now()), record.args());
            // A full disk is no reason to lose a game.
            let _ = file.write_all(line.as_bytes());
        }
    }

    fn flush(&self) {}
}

pub(crate) fn start_logging() {
    if log::set_logger(&*LOGGER).is_ok() {
        log::set_max_level(LOGGER.stderr.filter());
    }
}

/// Appends the log to a file from now on, or to none.
pub(crate) fn log_to_file(path: Option<&Path>) -> io::Result<()> {
    *LOGGER.file() = path.map(open_log).transpose()?;
    log::set_max_level(if path.is_some() { LevelFilter::Trace } else { LOGGER.stderr.filter() });
    Ok(())
}

/// Engines and their GUI may share a log, so it is not locked and may hold any text. Each line is added in one write.
fn open_log(path: &Path) -> io::Result<File> {
    let start = files::start_of_writable(path)?;
    if contents::is_binary(&start)
        || contents::holds_chess(&start)
        || start.trim_ascii_start().starts_with(b"<!")
    {
        return Err(io::Error::other("it holds something other than a log; choose another name"));
    }
    File::options().create(true).append(true).open(path)
}
