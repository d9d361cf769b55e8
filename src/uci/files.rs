//! The options that read or write files. A failure keeps the old setting.

use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::backend::{Backend, BookSource};
use super::notice::{Notice, Notices};
use super::options::Variant;
use crate::chess::notation::quote_path;
use crate::engine::search::SavedTable;
use crate::engine::syzygy::{Folders, TableKind, Tablebases};
use crate::engine::{Book, Engine};
use crate::os;

/// Words the failure of an action on a file.
fn failure<Cause: Display>(action: &str, path: &str) -> impl Fn(Cause) -> String {
    let start = format!("cannot {action} {}", quote_path(path));
    move |cause| format!("{start}: {cause}")
}

/// The empty string names no file.
fn named(path: &str) -> Option<&Path> {
    (!path.is_empty()).then_some(Path::new(path))
}

pub(super) fn log_to_file(path: String) -> Result<(), String> {
    os::log_to_file(named(&path)).map_err(failure("log to", &path))
}

/// Returns the number of positions saved, and where the older file went if it had to be kept.
fn save_table(engine: &Engine, path: &Path) -> io::Result<(u64, Option<PathBuf>)> {
    let file = os::Destination::claim(path, "a hash file", |start| {
        SavedTable::is_recognised(&mut Cursor::new(start))
    })?;
    // One that this release cannot read may still be worth something.
    let is_superseded = file.len()? == 0
        || engine.holds_analysis_in(BufReader::new(os::open_regular_file(file.path())?)).unwrap_or(false);
    let mut records = 0;
    let write = |out: &mut dyn Write| engine.save_hash(out).map(|written| records = written);
    let kept = match is_superseded {
        true => file.replace(write).map(|()| None)?,
        false if engine.has_hash_results() => file.replace_keeping_old(write)?,
        false => return Err(io::Error::other("the table is empty, and the file holds an analysis")),
    };
    Ok((records, kept))
}

impl Backend {
    pub fn load_book(&mut self, path: String) -> Result<Notices, String> {
        if path == self.options.book_file {
            return Ok(Vec::new());
        }
        let open =
            |path| Book::new(Box::new(BufReader::new(os::open_regular_file(path)?)) as Box<dyn BookSource>);
        self.book = named(&path).map(open).transpose().map_err(failure("use the book", &path))?;
        let loaded = self
            .book
            .iter()
            .map(|book| Notice::Info(format!("the book {} has {} entries", quote_path(&path), book.entries)));
        let notices = loaded.collect();
        self.options.book_file = path;
        Ok(notices)
    }

    pub fn load_network(&mut self, path: String) -> Result<Notices, String> {
        if path == self.options.eval_file {
            return Ok(Vec::new());
        }
        let loaded = match named(&path) {
            Some(file) => os::open_regular_file(file)
                .map_err(Into::into)
                .and_then(|file| self.engine().load_network(file)),
            None => self.engine().restore_network(),
        };
        loaded.map_err(failure("use the network", &path))?;
        let width = self.engine().network().shape().width();
        let notice = named(&path)
            .map(|_| Notice::Info(format!("the network {} has width {width}", quote_path(&path))));
        self.options.eval_file = path;
        Ok(notice.into_iter().collect())
    }

    fn hash_file(&self) -> Result<&Path, &'static str> {
        (self.options.variant == Variant::Chess).then_some(()).ok_or("hash files are for chess only")?;
        named(&self.options.hash_file).ok_or("set HashFile first")
    }

    pub fn save_hash(&mut self) -> Result<String, String> {
        let name = &self.options.hash_file;
        let saved = save_table(&self.engine(), self.hash_file()?);
        let (records, kept) = saved.map_err(failure("save the hash to", name))?;
        let note = kept.map(|kept| {
            format!(
                "; it held an analysis that the table lacks, which is now in {}",
                quote_path(&kept.to_string_lossy())
            )
        });
        Ok(format!("saved {records} positions to {}{}", quote_path(name), note.unwrap_or_default()))
    }

    pub fn load_hash(&mut self) -> Result<String, String> {
        let file = os::open_regular_file(self.hash_file()?).map_err(Into::into);
        let loaded = file.and_then(|file| self.engine().load_hash(BufReader::new(file)));
        let (name, mib) = (&self.options.hash_file, self.engine().hash_mib());
        self.options.hash_mib = mib;
        let records = loaded.map_err(failure("load the hash from", name))?;
        Ok(format!("loaded {records} positions from {} into a Hash of {mib} MiB", quote_path(name)))
    }

    /// Loads the sound folders, and reports the others. If there is no sound one, the old tables stay.
    pub fn load_tablebases(&mut self, paths: String) -> Notices {
        if self.options.syzygy_path.as_ref() == Some(&paths) {
            return Vec::new();
        }
        let (folders, faults) = Folders::survey(&paths);
        let mut notices: Notices = faults.iter().map(|fault| Notice::Error(fault.to_string())).collect();
        if folders.is_empty() && !faults.is_empty() {
            return notices;
        }
        notices.extend(folders.unused().map(Notice::Error));
        self.tablebases = None;
        self.engine().set_prober(None);
        self.options.syzygy_path = None;
        let is_complete = notices.is_empty();
        let (wdl_tables, dtz_tables) = (folders.count(TableKind::Wdl), folders.count(TableKind::Dtz));
        let max_pieces = folders.max_pieces();
        match (!folders.is_empty()).then(|| Tablebases::load(folders)) {
            None => {}
            Some(Err(error)) => notices.push(Notice::Error(error.to_string())),
            Some(Ok(tablebases)) => {
                notices.push(Notice::Info(format!(
                    "found {wdl_tables} WDL and {dtz_tables} DTZ tables, of up to {max_pieces} pieces"
                )));
                self.tablebases = Some(Arc::new(tablebases));
                self.options.syzygy_path = is_complete.then_some(paths);
            }
        }
        notices
    }
}
