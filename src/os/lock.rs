//! One writer at a time.
//!
//! The lock is on an empty, hidden file beside the one that it guards. That one may not exist yet, each replacement
//! makes it another file, and on Windows a lock on it would keep its readers out.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use same_file::Handle;

const RETRY_PAUSE: Duration = Duration::from_millis(10);

/// The lock files of this process.
static HELD: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn held() -> MutexGuard<'static, Vec<PathBuf>> {
    HELD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The system releases it however the process ends.
pub(super) struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    /// Fails with `WouldBlock` if another writer still has it after `patience`.
    pub fn take(guarded: &Path, patience: Duration) -> io::Result<Self> {
        let mut name = OsString::from(".");
        name.push(guarded.file_name().ok_or_else(|| io::Error::other("it is not the name of a file"))?);
        name.push(".lock");
        let (path, started) = (guarded.with_file_name(name), Instant::now());
        loop {
            match Self::try_take(&path) {
                Err(error) if may_pass(&error) && started.elapsed() < patience => {
                    std::thread::sleep(RETRY_PAUSE)
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    return Err(io::Error::new(error.kind(), "another tessera is writing to it"));
                }
                taken => return taken,
            }
        }
    }

    fn try_take(path: &Path) -> io::Result<Self> {
        let mut held = held();
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(path)?;
            file.try_lock()?;
            let file = Handle::from_file(file)?;
            // The last holder may have removed this file since it was opened.
            match Handle::from_path(path) {
                Ok(present) if present == file => {
                    held.push(path.to_owned());
                    return Ok(Self { path: path.to_owned(), _file: file });
                }
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }
}

/// Windows denies access to a file that is being removed.
fn may_pass(error: &io::Error) -> bool {
    error.kind() == ErrorKind::WouldBlock || cfg!(windows) && error.kind() == ErrorKind::PermissionDenied
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that is left behind does no harm.
        held().extract_if(.., |path| *path == self.path).for_each(|path| _ = fs::remove_file(path));
    }
}

/// Ends the process, and leaves no lock file.
pub(super) fn exit(status: i32) -> ! {
    let held = held();
    held.iter().for_each(|path| _ = fs::remove_file(path));
    std::process::exit(status)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_writers_hold_it_at_once_and_nothing_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("count");
        fs::write(&path, "0").unwrap();
        let count = || fs::read_to_string(&path).unwrap().parse::<u32>().unwrap();
        let add_one = |_| {
            let _lock = Lock::take(&path, Duration::MAX).unwrap();
            assert!(
                Lock::take(&path, Duration::ZERO).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
            );
            fs::write(&path, (count() + 1).to_string()).unwrap();
        };
        std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(|| (0..25).for_each(add_one))));
        assert_eq!((count(), fs::read_dir(folder.path()).unwrap().count()), (100, 1));
    }
}
