//! Running a subcommand that searches, and telling the user how it went.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::chess::notation::text::inert;
use crate::engine::stack;

pub(super) type Failure = Box<dyn std::error::Error>;

/// Runs `work` on a thread with the stack that a search needs, which the main thread lacks on Windows.
pub(super) fn run_searching(work: impl FnOnce() -> Result<(), Failure> + Send) -> ExitCode {
    let result = std::thread::scope(|scope| {
        let builder = stack::search_thread();
        let thread = builder.spawn_scoped(scope, || work().map_err(|failure| failure.to_string()));
        let thread = thread.map_err(|error| format!("cannot start a thread: {error}"))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    result
        .inspect_err(|cause| tell(format_args!("error: {cause}")))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Writes a line to standard error.
pub(super) fn tell(text: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = io::stderr().write_all(&inert(format!("{text}\n").as_bytes()));
}

/// A path for a message, without any control character.
pub(super) fn quoted(path: &Path) -> String {
    format!("\"{}\"", path.display().to_string().replace(char::is_control, "?"))
}
