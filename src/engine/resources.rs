//! The options that start threads or read files. A failure keeps the old setting.

use std::sync::Arc;

use super::Engine;
use super::notice::{Notice, Notices, failure, named};
use crate::chess::notation::quote_path;
use crate::engine::book::Book;
use crate::engine::nnue::Network;
use crate::engine::syzygy::{Folders, TableKind, Tablebases};
use crate::os;

pub(super) fn log_to_file(path: String) -> Result<(), String> {
    os::log_to_file(named(&path)).map_err(failure("log to", &path))
}

impl Engine {
    pub(super) fn set_threads(&mut self, count: usize) -> Result<(), String> {
        self.pool.resize(count, &self.network, self.cpu).map(|()| self.options.threads = count)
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
        notices.extend(folders.unused().map(Notice::Error));
        self.tablebases = None;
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
