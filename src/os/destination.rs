//! A file that a user named for writing.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::files;
use super::lock::Lock;

/// Long enough for another writer to add a game or save a table.
const PATIENCE: Duration = Duration::from_secs(10);

/// The right to write a file, which no other tessera has meanwhile.
pub(crate) struct Destination {
    /// No symbolic link.
    path: PathBuf,
    _lock: Lock,
}

impl Destination {
    /// Refuses now what would fail later, and makes no file. A file that is not empty must have a start that
    /// `is_of_kind` accepts, or the error is `AlreadyExists` and says that it is not `kind`.
    pub fn claim(path: &Path, kind: &str, is_of_kind: impl FnOnce(&[u8]) -> bool) -> io::Result<Self> {
        files::refuse_special_file(path)?;
        let claimed = Self::lock(files::follow_links(path)?, PATIENCE)?;
        let start = claimed.start()?;
        if !start.is_empty() && !is_of_kind(&start) {
            return Err(io::Error::new(
                ErrorKind::AlreadyExists,
                format!("it is not {kind}; choose another name"),
            ));
        }
        Ok(claimed)
    }

    fn lock(path: PathBuf, patience: Duration) -> io::Result<Self> {
        Ok(Self { _lock: Lock::take(&path, patience)?, path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Enough of the file to tell its kind by.
    pub fn start(&self) -> io::Result<Vec<u8>> {
        files::start_of_writable(&self.path)
    }

    /// A file that does not exist has no bytes.
    pub fn len(&self) -> io::Result<u64> {
        match self.path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(0),
            found => Ok(found?.len()),
        }
    }

    /// Atomic. Another hard link keeps the old content.
    pub fn replace(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        files::draft(&self.path, write)?.commit()
    }

    /// `replace`, which returns where the old content now is, if there was any.
    pub fn replace_keeping_old(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Option<PathBuf>> {
        let draft = files::draft(&self.path, write)?;
        // A full disk must show before the old file moves.
        draft.sync_all()?;
        let old = self.set_aside()?;
        draft.commit().map(|()| old)
    }

    /// Renames `games.pgn` to `games.old.pgn` or the like, unless it is empty.
    pub fn set_aside(&self) -> io::Result<Option<PathBuf>> {
        if self.len()? == 0 {
            return Ok(None);
        }
        let old = self.beside("old")?;
        fs::rename(&self.path, &old.path).map(|()| Some(old.path))
    }

    /// Adds all of `bytes`, or none. The time that it takes does not depend on the file's size.
    pub fn append(&self, bytes: &[u8]) -> io::Result<()> {
        // Windows would not let a file that is opened for appending be cut back.
        let mut file = File::options().write(true).create(true).truncate(false).open(&self.path)?;
        // A writer that came by another hard link has another lock file.
        file.lock()?;
        let length = io::Seek::seek(&mut file, io::SeekFrom::End(0))?;
        file.write_all(bytes).inspect_err(|_| _ = file.set_len(length))
    }

    /// Waits until what was appended would outlast a power cut.
    pub fn sync(&self) -> io::Result<()> {
        File::options().write(true).open(&self.path)?.sync_all()
    }

    /// Atomically puts a finished file from `beside` in this one's place.
    pub fn replace_with(&self, finished: &Self) -> io::Result<()> {
        finished.sync()?;
        fs::rename(&finished.path, &self.path)
    }

    /// Removes the file.
    pub fn remove(&self) -> io::Result<()> {
        fs::remove_file(&self.path)
    }

    /// Makes an empty file that is as private as this one. For `games.pgn` it is the first free name of
    /// `games.ROLE.pgn`, `games.ROLE-2.pgn` and so on.
    pub fn beside(&self, role: &str) -> io::Result<Self> {
        let create = |number| {
            let made = Self::lock(self.name_beside(role, number), Duration::ZERO)?;
            let file = File::create_new(&made.path)?;
            if let Ok(own) = self.path.metadata() {
                // A file system that has no modes has no privacy to lose.
                let _ = file.set_permissions(own.permissions());
            }
            Ok(made)
        };
        let is_taken =
            |error: &io::Error| matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::AlreadyExists);
        (1..).map(create).find(|made| !made.as_ref().is_err_and(is_taken)).expect("the names never end")
    }

    /// The files with names from `beside` that no process is writing.
    pub fn abandoned(&self, role: &str) -> io::Result<Vec<Self>> {
        let folder = self.path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        let prefix = format!(".{role}-");
        let number_in = |name: OsString| {
            let text = name.to_string_lossy();
            let number = text.rsplit_once(&prefix).and_then(|(_, rest)| rest.split('.').next()?.parse().ok());
            [1].into_iter()
                .chain(number)
                .find(|&number| self.name_beside(role, number).file_name() == Some(&name))
        };
        let mut numbers: Vec<u32> =
            folder.read_dir()?.flatten().filter_map(|entry| number_in(entry.file_name())).collect();
        numbers.sort_unstable();
        let idle =
            numbers.into_iter().flat_map(|number| Self::lock(self.name_beside(role, number), Duration::ZERO));
        Ok(idle.filter(|file| file.path.symlink_metadata().is_ok_and(|found| found.is_file())).collect())
    }

    /// The extension stays last, so that the same programs open the file.
    fn name_beside(&self, role: &str, number: u32) -> PathBuf {
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.push(if number == 1 { format!(".{role}") } else { format!(".{role}-{number}") });
        name.extend(self.path.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
        self.path.with_file_name(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn claim(path: &Path) -> io::Result<Destination> {
        Destination::claim(path, "ours", |start| start.starts_with(b"our"))
    }

    fn put(path: &Path, text: &str) -> io::Result<()> {
        claim(path)?.replace(|file| file.write_all(text.as_bytes()))
    }

    fn names(folder: &Path) -> String {
        let mut names: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        names.join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn only_a_file_of_the_same_kind_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        drop(claim(&path).unwrap());
        assert_eq!(names(folder.path()), "");
        for text in ["", "ours", "theirs"] {
            put(&path, text).unwrap();
        }
        assert_eq!(put(&path, "ours").unwrap_err().to_string(), "it is not ours; choose another name");
        assert!(put(folder.path(), "ours").is_err() && put(&path.join("below"), "ours").is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
    }

    #[test]
    fn a_failure_leaves_the_old_file_under_each_of_its_names_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        put(&path, "our first").unwrap();
        fs::hard_link(&path, folder.path().join("b")).unwrap();
        let fail =
            |file: &mut dyn Write| file.write_all(&[0; 99_999]).and(Err(io::Error::other("disk full")));
        assert!(claim(&path).unwrap().replace(fail).is_err());
        assert!(claim(&path).unwrap().replace_keeping_old(fail).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "our first");
        assert_eq!(names(folder.path()), "a b");
    }

    #[test]
    fn each_old_content_gets_a_name_of_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let file = claim(&folder.path().join("my.deep.hash")).unwrap();
        let keep = |text: &str| file.replace_keeping_old(|file| file.write_all(text.as_bytes())).unwrap();
        let kept = ["1", "2", "3"].map(keep).map(|old| old.map(|old| fs::read_to_string(old).unwrap()));
        assert_eq!(kept, [None, Some("1".to_owned()), Some("2".to_owned())]);
        drop(file);
        assert_eq!(names(folder.path()), "my.deep.hash my.deep.old-2.hash my.deep.old.hash");
    }

    #[test]
    fn a_file_is_abandoned_once_its_writer_has_gone() {
        for name in ["games.pgn", "games", "a.part-7.pgn"] {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join("other.part.pgn"), "").unwrap();
            let file = claim(&folder.path().join(name)).unwrap();
            let [first, _second, third] = [(); 3].map(|()| file.beside("part").unwrap());
            let gone = [first, third].map(|part| part.path);
            assert!(file.abandoned("part").unwrap().iter().map(|part| &part.path).eq(&gone), "{name}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn symbolic_links_are_written_through() {
        use std::os::unix::fs::symlink;
        let folder = tempfile::tempdir().unwrap();
        let [file, near, far, circle] =
            ["file", "near", "far", "circle"].map(|name| folder.path().join(name));
        symlink("file", &near).unwrap();
        symlink(&near, &far).unwrap();
        for text in ["ours, before the file exists", "ours, after"] {
            put(&far, text).unwrap();
            assert_eq!(fs::read_to_string(&file).unwrap(), text);
            assert!(near.is_symlink() && far.is_symlink());
        }
        symlink("circle", &circle).unwrap();
        assert!(put(&circle, "never").unwrap_err().to_string().contains("circle"));
        assert_eq!(names(folder.path()), "circle far file near");
    }

    #[cfg(unix)]
    #[test]
    fn the_mode_is_kept_and_a_new_file_gets_the_usual_one() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let (path, usual) = (folder.path().join("file"), folder.path().join("usual"));
        let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
        fs::write(&usual, "").unwrap();
        put(&path, "ours").unwrap();
        assert_eq!(mode(&path), mode(&usual));
        for wanted in [0o600, 0o664, 0o750] {
            fs::set_permissions(&path, fs::Permissions::from_mode(wanted)).unwrap();
            put(&path, "ours again").unwrap();
            assert_eq!(mode(&path), wanted);
            assert_eq!(mode(claim(&path).unwrap().beside("part").unwrap().path()), wanted);
        }
    }
}
