//! Reading and replacing users' files.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Linux gives up on a chain of symbolic links at this length too.
const MAX_LINKS: usize = 40;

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

/// Writes a whole draft beside the file before it takes the file's place, so that a failure leaves the old one.
/// Links, the mode and the owner are kept, and a read-only file is refused.
pub(crate) fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    refuse_special_file(path)?;
    let path = follow_links(path)?;
    // A rename asks only the folder's permission, so the file's own is asked here.
    let old = match File::options().write(true).open(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        opened => Some(opened?.metadata()?),
    };
    let mut draft = create_draft(&path, old.is_some())?;
    let mut buffered = BufWriter::new(draft.as_file_mut());
    write(&mut buffered)?;
    buffered.into_inner()?.sync_all()?;

    if let Some(old) = old {
        if !take_over_identity(draft.as_file(), &old) {
            return copy_into(draft, &path);
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(path)?;
    Ok(())
}

/// Unlike `canonicalize`, this also follows a link whose target does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = folder_of(&path).join(path.read_link()?);
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The old file may be private, so its draft is until it gets the same mode. A new file gets the usual mode.
fn create_draft(path: &Path, is_private: bool) -> io::Result<NamedTempFile> {
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    if is_private {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    tempfile::Builder::new().make_in(folder_of(path), |draft| options.open(draft))
}

/// False if a rename would show: the old file has other hard links, or an owner that the draft cannot be given.
#[cfg(unix)]
fn take_over_identity(draft: &File, old: &std::fs::Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    old.nlink() <= 1 && fchown(draft, Some(old.uid()), Some(old.gid())).is_ok()
}

#[cfg(not(unix))]
fn take_over_identity(_: &File, _: &std::fs::Metadata) -> bool {
    true
}

/// Unlike a rename this can fail halfway, so the draft then stays and is named.
fn copy_into(mut draft: NamedTempFile, path: &Path) -> io::Result<()> {
    draft.rewind()?;
    let mut file = File::create(path)?;
    io::copy(&mut draft, &mut file).and_then(|_| file.sync_all()).map_err(|cause| {
        draft.disable_cleanup(true);
        io::Error::new(cause.kind(), format!("{cause}; a whole copy is in {:?}", draft.path()))
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn put(path: &Path, text: &str) -> io::Result<()> {
        replace_file(path, |file| file.write_all(text.as_bytes()))
    }

    #[test]
    fn a_failure_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        put(&path, "first").unwrap();
        put(&path, "second").unwrap();
        let fail = |file: &mut dyn Write| file.write_all(b"half").and(Err(io::Error::other("disk full")));
        assert!(replace_file(&path, fail).is_err());
        assert!(put(folder.path(), "a folder").is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "second");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn links_are_written_through() {
        use std::os::unix::fs::symlink;
        let folder = tempfile::tempdir().unwrap();
        let [file, near, far, hard, circle] =
            ["file", "near", "far", "hard", "circle"].map(|name| folder.path().join(name));
        symlink("file", &near).unwrap();
        symlink(&near, &far).unwrap();
        for text in ["before the file exists", "after"] {
            put(&far, text).unwrap();
            assert_eq!(fs::read_to_string(&file).unwrap(), text);
            assert!(near.is_symlink() && far.is_symlink());
        }
        fs::hard_link(&file, &hard).unwrap();
        put(&hard, "both").unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), "both");
        symlink("circle", &circle).unwrap();
        assert!(put(&circle, "never").unwrap_err().to_string().contains("circle"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
    }

    #[cfg(unix)]
    #[test]
    fn the_mode_is_kept_and_a_new_file_gets_the_usual_one() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let (path, usual) = (folder.path().join("file"), folder.path().join("usual"));
        let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
        fs::write(&usual, "").unwrap();
        put(&path, "new").unwrap();
        assert_eq!(mode(&path), mode(&usual));
        for wanted in [0o600, 0o664, 0o750] {
            fs::set_permissions(&path, fs::Permissions::from_mode(wanted)).unwrap();
            put(&path, "again").unwrap();
            assert_eq!(mode(&path), wanted);
        }
    }
}
