//! Reading and replacing the files that options name.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Opens a file for reading. Opening a pipe or reading a device could block for ever, so those are refused.
pub(crate) fn open_regular_file(path: &Path) -> io::Result<File> {
    if path.metadata()?.is_file() {
        File::open(path)
    } else {
        Err(io::Error::other("it is not a regular file"))
    }
}

/// Writes a file under a temporary name and then renames it, so that a failure leaves the old one whole.
pub(crate) fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created the ordinary way, so that it gets the ordinary permissions.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    let mut buffered = BufWriter::new(draft.as_file_mut());
    write(&mut buffered)?;
    buffered.into_inner()?.sync_all()?;
    draft.persist(path)?;
    Ok(())
}
