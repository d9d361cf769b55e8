//! The options that allocate memory or read files. A failure keeps the old setting.

use std::fmt::Display;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::options::{MAX_HASH_MIB, Notice, Notices};
use super::{Engine, Variant};
use crate::book::Book;
use crate::dice::DicePlayer;
use crate::nnue::Network;
use crate::notation::quote_path;
use crate::search::Table;
use crate::sys::{self, OutOfMemory};
use crate::syzygy::{Folders, Tablebases};

fn failure<Cause: Display>(action: &str, path: &str) -> impl Fn(Cause) -> String {
    let start = format!("cannot {action} {}", quote_path(path));
    move |cause| format!("{start}: {cause}")
}

/// The empty string names no file.
fn named(path: &str) -> Option<&Path> {
    (!path.is_empty()).then_some(Path::new(path))
}

pub(super) fn log_to_file(path: String) -> Result<(), String> {
    sys::log_to_file(named(&path)).map_err(failure("log to", &path))
}

impl Engine {
    pub(super) fn resize_table(&mut self, mib: usize) -> Result<(), String> {
        if mib == self.options.hash_mib {
            return Ok(());
        }
        let refusal = |cause: OutOfMemory| format!("cannot allocate a Hash of {mib} MiB: {cause}");
        let bytes = mib
            .checked_mul(1 << 20)
            .filter(|&bytes| sys::can_allocate(bytes.saturating_sub(self.options.hash_bytes())));
        let bytes = bytes.ok_or(refusal(OutOfMemory))?;
        let allocated = self
            .replace_table(bytes)
            .or_else(|cause| self.replace_table(self.options.hash_bytes()).and(Err(cause)));
        allocated.map(|()| self.options.hash_mib = mib).map_err(refusal)
    }

    /// Gives the game that is played an empty table.
    pub(super) fn replace_table(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        // The old table goes first, so that the two never take memory together.
        (self.table, self.dice_player) = (Arc::new(Table::new(0)?), None);
        self.table_is_freshly_loaded = false;
        match self.options.variant {
            Variant::Chess => self.table = Arc::new(Table::new(bytes)?),
            Variant::DiceChess => self.dice_player = Some(Arc::new(Mutex::new(DicePlayer::new(bytes)?))),
        }
        Ok(())
    }

    fn check_hash_is_chess(&self) -> Result<(), &'static str> {
        (self.options.variant == Variant::Chess).then_some(()).ok_or("hash files are for chess only")
    }

    pub(super) fn set_threads(&mut self, count: usize) -> Result<(), String> {
        self.pool.resize(count, &self.network, self.cpu).map(|()| self.options.threads = count)
    }

    /// Clears the table, even a freshly loaded one, and the histories.
    pub(super) fn forget(&mut self) {
        self.table_is_freshly_loaded = false;
        self.new_game();
    }

    pub(super) fn limit_strength(&mut self, on: bool) {
        // What one kind of player has learnt would mislead the other.
        if std::mem::replace(&mut self.options.limit_strength, on) != on {
            self.new_game();
        }
    }

    pub(super) fn save_table(&mut self) -> Result<String, String> {
        self.check_hash_is_chess()?;
        let path = &self.options.hash_file;
        let records = self
            .table
            .save(named(path).ok_or("set HashFile first")?)
            .map_err(failure("save the hash to", path))?;
        Ok(format!("saved {records} positions to {}", quote_path(path)))
    }

    pub(super) fn load_table(&mut self) -> Result<String, String> {
        self.check_hash_is_chess()?;
        let path = self.options.hash_file.clone();
        let saved = Table::open_saved(named(&path).ok_or("set HashFile first")?)
            .map_err(failure("load the hash from", &path))?;
        let (mib, records) = ((saved.bytes >> 20).clamp(1, MAX_HASH_MIB as u64) as usize, saved.records);
        self.resize_table(mib)?;
        self.table.clear();
        saved.fill(&self.table).map_err(failure("load the hash from", &path))?;
        self.table_is_freshly_loaded = true;
        Ok(format!("loaded {records} positions from {} into a Hash of {mib} MiB", quote_path(&path)))
    }

    pub(super) fn load_book(&mut self, path: String) -> Result<Notices, String> {
        if path == self.options.book_file {
            return Ok(Vec::new());
        }
        self.book = named(&path).map(Book::open).transpose().map_err(failure("use the book", &path))?;
        let loaded = self
            .book
            .iter()
            .map(|book| Notice::Info(format!("the book {} has {} entries", quote_path(&path), book.entries)));
        let notices = loaded.collect();
        self.options.book_file = path;
        Ok(notices)
    }

    pub(super) fn load_network(&mut self, path: String) -> Result<Notices, String> {
        if path == self.options.eval_file {
            return Ok(Vec::new());
        }
        let network = Arc::new(
            named(&path)
                .map_or_else(Network::embedded, Network::load)
                .map_err(failure("use the network", &path))?,
        );
        self.pool.replace_network(&network, self.cpu).map_err(failure("use the network", &path))?;
        let loaded = named(&path).map(|_| {
            Notice::Info(format!("the network {} has width {}", quote_path(&path), network.shape().width()))
        });
        (self.network, self.options.eval_file) = (network, path);
        // The table caches the old network's evaluations.
        self.new_game();
        Ok(loaded.into_iter().collect())
    }

    /// Loads the sound folders, and reports the others. If there is no sound one, the old tables stay.
    pub(super) fn load_tablebases(&mut self, paths: String) -> Notices {
        if self.options.syzygy_path.as_ref() == Some(&paths) {
            return Vec::new();
        }
        let (folders, faults) = Folders::survey(&paths);
        let mut notices: Notices = faults.iter().map(|fault| Notice::Error(fault.to_string())).collect();
        if folders.is_empty() && !faults.is_empty() {
            return notices;
        }
        self.tablebases = None;
        self.options.syzygy_path = None;
        let Folders { wdl_tables, dtz_tables, max_pieces, .. } = folders;
        match (!folders.is_empty()).then(|| Tablebases::load(folders)) {
            None => {}
            Some(Err(error)) => notices.push(Notice::Error(error.to_string())),
            Some(Ok(tablebases)) => {
                notices.push(Notice::Info(format!(
                    "found {wdl_tables} WDL and {dtz_tables} DTZ tables, of up to {max_pieces} pieces"
                )));
                self.tablebases = Some(Arc::new(tablebases));
                self.options.syzygy_path = faults.is_empty().then_some(paths);
            }
        }
        notices
    }
}
