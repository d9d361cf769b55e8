//! Opening the output without harming the input.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

/// `None` stands for a standard stream. The file is written in place and not renamed at the end, so that an
/// interrupted run leaves what it had finished.
pub(super) fn open(output: Option<&Path>, input: Option<&Path>) -> io::Result<Box<dyn Write>> {
    let source = regular_file_identity(input, io::stdin());
    if source.is_some() && source == regular_file_identity(output, io::stdout()) {
        return Err(io::Error::other("it is the input"));
    }
    let Some(path) = output else { return Ok(Box::new(io::stdout())) };
    // In `cat games.pgn | tessera analyse - --output games.pgn`, nothing shows where the input comes from.
    let is_piped = source.is_none() && (input.is_some() || !io::stdin().is_terminal());
    if is_piped && path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) {
        return Err(io::Error::other("it exists, and the piped input may come from it; remove it first"));
    }
    Ok(Box::new(File::create(path)?))
}

/// The same for all names and links of the file at `path`, or else of the one behind `stream`.
#[cfg(unix)]
fn regular_file_identity(path: Option<&Path>, stream: impl std::os::fd::AsFd) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    let metadata = match path {
        Some(path) => path.metadata(),
        None => File::from(stream.as_fd().try_clone_to_owned().ok()?).metadata(),
    };
    metadata.ok().filter(|metadata| metadata.is_file()).map(|metadata| (metadata.dev(), metadata.ino()))
}

/// Stable Rust has no file identity here, so hard links and redirections go unseen.
#[cfg(not(unix))]
fn regular_file_identity(path: Option<&Path>, _stream: impl Sized) -> Option<std::path::PathBuf> {
    path.filter(|path| path.is_file())?.canonicalize().ok()
}
