//! Sizing, clearing, saving and loading the transposition table. A failure keeps the old table's size.

use std::io::{self, BufRead, Seek, Write};
use std::sync::Arc;

use super::memory::{self, OutOfMemory};
use super::search::{SavedTable, TranspositionTable};
use super::{Engine, EngineError};

/// Where a table's contents came from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Searches,
    /// A file, and no search has run since.
    FreshFile,
    /// A file, and then searches. A new size must still keep the results.
    File,
}

pub(super) struct Table {
    pub entries: Arc<TranspositionTable>,
    mib: usize,
    origin: Origin,
}

impl Table {
    pub fn new(mib: usize) -> Result<Self, OutOfMemory> {
        let entries = Arc::new(TranspositionTable::new(bytes_in(mib))?);
        Ok(Self { entries, mib, origin: Origin::Searches })
    }

    pub fn is_freshly_loaded(&self) -> bool {
        self.origin == Origin::FreshFile
    }

    /// From now on a new game clears it.
    pub fn keep_as_searched(&mut self) {
        if self.is_freshly_loaded() {
            self.origin = Origin::File;
        }
    }
}

fn bytes_in(mib: usize) -> usize {
    mib.saturating_mul(1 << 20)
}

impl Engine {
    /// A browser may grant WebAssembly more, and then end the page that uses it.
    pub(crate) const MAX_HASH_MIB: usize = if cfg!(target_family = "wasm") { 1024 } else { 1 << 20 };

    pub(crate) fn hash_mib(&self) -> usize {
        self.table.mib
    }

    pub(crate) fn holds_loaded_hash(&self) -> bool {
        self.table.origin != Origin::Searches
    }

    /// Changes [`Config::hash_mib`](super::Config::hash_mib). A new size gives an empty table.
    ///
    /// # Errors
    /// If the size is out of range, or more than the system has free. The old size then stays.
    pub fn set_hash_mib(&mut self, mib: usize) -> Result<(), EngineError> {
        EngineError::check_range("the hash, in MiB,", mib, 1..=Self::MAX_HASH_MIB)?;
        Ok(if self.holds_loaded_hash() { self.move_results(mib) } else { self.reallocate(mib) }?)
    }

    /// Frees the table's memory for other uses, until `set_hash_mib`.
    pub(crate) fn release_hash(&mut self) -> Result<(), OutOfMemory> {
        Table::new(0).map(|table| self.table = table)
    }

    /// Needs room for both tables for a moment.
    fn move_results(&mut self, mib: usize) -> Result<(), OutOfMemory> {
        if mib != self.table.mib {
            memory::can_allocate(bytes_in(mib)).then_some(()).ok_or(OutOfMemory)?;
            let table = Table { origin: self.table.origin, ..Table::new(mib)? };
            self.table.entries.copy_results_into(&table.entries);
            self.table = table;
        }
        Ok(())
    }

    fn reallocate(&mut self, mib: usize) -> Result<(), OutOfMemory> {
        let before = self.table.mib;
        if mib == before {
            return Ok(());
        }
        memory::can_allocate(bytes_in(mib.saturating_sub(before))).then_some(()).ok_or(OutOfMemory)?;
        // The old table goes first, so that the two never take memory together.
        self.release_hash()?;
        let allocated = Table::new(mib).map(|table| self.table = table);
        allocated.or_else(|cause| Table::new(before).map(|table| self.table = table).and(Err(cause)))
    }

    pub(super) fn clear_table(&mut self) {
        let shares = self.helpers.count() + 1;
        let cleared = self.helpers.ask_all(|share| {
            let entries = Arc::clone(&self.table.entries);
            move |_: &mut _| entries.clear_share(share, shares)
        });
        self.table.entries.clear_share(0, shares);
        cleared.for_each(drop);
        self.table.origin = Origin::Searches;
    }

    pub(crate) fn has_hash_results(&self) -> bool {
        self.table.entries.has_results()
    }

    /// Whether the table has what matters of a saved one, so that it can take its place.
    pub(crate) fn holds_analysis_in(&self, file: impl BufRead + Seek) -> io::Result<bool> {
        SavedTable::check(file)?.lies_within(&self.table.entries)
    }

    /// Returns the number of positions written.
    pub(crate) fn save_hash(&self, file: &mut dyn Write) -> io::Result<u64> {
        self.table.entries.write(file)
    }

    /// The table takes the size of the saved one. Returns the number of positions read.
    pub(crate) fn load_hash(&mut self, file: impl BufRead + Seek) -> Result<u64, EngineError> {
        // The whole file is checked first, so that a bad one costs the present table nothing.
        let saved = SavedTable::check(file)?;
        let records = saved.records;
        self.reallocate((saved.bytes >> 20).clamp(1, Self::MAX_HASH_MIB as u64) as usize)?;
        self.clear_table();
        saved.fill(&self.table.entries)?;
        self.table.origin = Origin::FreshFile;
        Ok(records)
    }
}
