//! Opening files, and changing them so that a failure costs nothing.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Linux gives up on a chain of symbolic links at this length too.
const MAX_LINKS: usize = 40;
/// Enough of a file to tell its kind by.
const START_BYTES: u64 = 64 << 10;

/// Opening a pipe or reading a device could block for ever.
pub(super) fn refuse_special_file(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("it is not a regular file")),
        _ => Ok(()),
    }
}

pub(crate) fn open_regular_file(path: &Path) -> io::Result<File> {
    refuse_special_file(path)?;
    File::open(path)
}

/// The first bytes of a file that may be written. One that does not exist has none.
pub(super) fn start_of_writable(path: &Path) -> io::Result<Vec<u8>> {
    refuse_special_file(path)?;
    let mut start = Vec::new();
    // A rename asks only the folder's permission, so the file's own is asked here.
    match File::options().read(true).write(true).open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(start),
        opened => opened?.take(START_BYTES).read_to_end(&mut start).map(|_| start),
    }
}

/// A whole replacement that has not yet taken the file's place. It has the file's mode and owner.
pub(super) fn draft(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<AtomicWriteFile> {
    let mut draft = BufWriter::new(AtomicWriteFile::open(path)?);
    write(&mut draft)?;
    Ok(draft.into_inner()?)
}

/// Unlike `canonicalize`, this also follows a link whose target does not exist yet.
pub(super) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = path.parent().unwrap_or(&path).join(path.read_link()?);
    }
    Err(io::Error::other("its links go round in a circle"))
}
