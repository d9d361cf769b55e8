//! Reading and replacing the files that options name.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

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

/// Writes a file under a temporary name and then renames it, so that a failure leaves the old one whole.
pub(crate) fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    refuse_special_file(path)?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created the ordinary way, so that it gets the ordinary permissions.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    let mut buffered = BufWriter::new(draft.as_file_mut());
    write(&mut buffered)?;
    buffered.into_inner()?.sync_all()?;
    draft.persist(path)?;
    Ok(())
}
