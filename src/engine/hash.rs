//! The options that size, clear, save and load the transposition table. A failure keeps the old setting.

use std::sync::{Arc, Mutex};

use super::notice::{failure, named};
use super::options::MAX_HASH_MIB;
use super::{Engine, Variant};
use crate::chess::notation::quote_path;
use crate::dice::DicePlayer;
use crate::engine::memory::{self, OutOfMemory};
use crate::engine::search::TranspositionTable;

impl Engine {
    /// A table that came from a file keeps its results, which needs room for both tables for a moment.
    pub(super) fn resize_table(&mut self, mib: usize) -> Result<(), String> {
        if !self.table_holds_loaded_hash || mib == self.options.hash_mib {
            return self.reallocate_table(mib);
        }
        let bytes = mib.checked_mul(1 << 20).filter(|&bytes| memory::can_allocate(bytes));
        let table = bytes.ok_or(OutOfMemory).and_then(TranspositionTable::new).map_err(|cause| {
            format!("cannot move the loaded hash into {mib} MiB: {cause}; Clear Hash would drop it")
        })?;
        self.table.copy_results_into(&table);
        self.table = Arc::new(table);
        self.options.hash_mib = mib;
        Ok(())
    }

    /// A new size gives an empty table.
    fn reallocate_table(&mut self, mib: usize) -> Result<(), String> {
        if mib == self.options.hash_mib {
            return Ok(());
        }
        let refusal = |cause: OutOfMemory| format!("cannot allocate a Hash of {mib} MiB: {cause}");
        let bytes = mib
            .checked_mul(1 << 20)
            .filter(|&bytes| memory::can_allocate(bytes.saturating_sub(self.options.hash_bytes())));
        let bytes = bytes.ok_or(refusal(OutOfMemory))?;
        let allocated = self
            .replace_table(bytes)
            .or_else(|cause| self.replace_table(self.options.hash_bytes()).and(Err(cause)));
        allocated.map(|()| self.options.hash_mib = mib).map_err(refusal)
    }

    /// Gives the game that is played an empty table.
    pub(super) fn replace_table(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        // The old table goes first, so that the two never take memory together.
        (self.table, self.dice_player) = (Arc::new(TranspositionTable::new(0)?), None);
        self.table_is_freshly_loaded = false;
        self.table_holds_loaded_hash = false;
        match self.options.variant {
            Variant::Chess => self.table = Arc::new(TranspositionTable::new(bytes)?),
            Variant::DiceChess => self.dice_player = Some(Arc::new(Mutex::new(DicePlayer::new(bytes)?))),
        }
        Ok(())
    }

    fn check_hash_is_chess(&self) -> Result<(), &'static str> {
        (self.options.variant == Variant::Chess).then_some(()).ok_or("hash files are for chess only")
    }

    /// Clears the table, even a freshly loaded one, and the histories.
    pub(super) fn forget(&mut self) {
        self.table_is_freshly_loaded = false;
        self.new_game();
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
        let saved = TranspositionTable::open_saved(named(&path).ok_or("set HashFile first")?)
            .map_err(failure("load the hash from", &path))?;
        let (mib, records) = ((saved.bytes >> 20).clamp(1, MAX_HASH_MIB as u64) as usize, saved.records);
        self.reallocate_table(mib)?;
        self.table.clear();
        saved.fill(&self.table).map_err(failure("load the hash from", &path))?;
        self.table_is_freshly_loaded = true;
        self.table_holds_loaded_hash = true;
        Ok(format!("loaded {records} positions from {} into a Hash of {mib} MiB", quote_path(&path)))
    }
}
