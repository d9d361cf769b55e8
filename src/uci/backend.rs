//! What the protocol drives: the options, and a player for each game. A failure keeps the old setting.

use std::io::{Read, Seek};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::options::{Options, Variant};
use crate::dice;
use crate::engine::memory::{self, OutOfMemory};
use crate::engine::syzygy::Tablebases;
use crate::engine::{Book, Config, Engine, EngineError};

pub(super) trait BookSource: Read + Seek {}

impl<Source: Read + Seek> BookSource for Source {}

/// A job holds a player's lock while it runs, and options are set only between jobs, so nothing ever waits for one.
pub(super) struct Backend {
    pub options: Options,
    pub engine: Arc<Mutex<Engine>>,
    /// Only in Dice Chess, where its table takes the place of the engine's.
    pub dice_player: Option<Arc<Mutex<dice::Player>>>,
    pub book: Option<Book<Box<dyn BookSource>>>,
    pub tablebases: Option<Arc<Tablebases>>,
}

/// A search that panicked leaves nothing half done in a player.
pub(super) fn lock<Player>(player: &Mutex<Player>) -> MutexGuard<'_, Player> {
    player.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Backend {
    pub fn new() -> Result<Self, EngineError> {
        let engine = Arc::new(Mutex::new(Engine::new(Config::default())?));
        Ok(Self { options: Options::default(), engine, dice_player: None, book: None, tablebases: None })
    }

    pub fn engine(&self) -> MutexGuard<'_, Engine> {
        lock(&self.engine)
    }

    pub fn new_game(&mut self) {
        self.engine().new_game();
        self.dice_player.iter().for_each(|player| lock(player).clear());
    }

    /// `new_game`, even for a table that has just been loaded.
    pub fn forget(&mut self) {
        self.engine().clear();
        self.dice_player.iter().for_each(|player| lock(player).clear());
    }

    pub fn set_threads(&mut self, count: usize) -> Result<(), String> {
        self.engine().set_threads(count).map_err(|cause| format!("cannot start {count} threads: {cause}"))?;
        self.options.threads = count;
        Ok(())
    }

    pub fn set_hash(&mut self, mib: usize) -> Result<(), String> {
        if mib != self.options.hash_mib {
            self.allocate(self.options.variant, mib).map_err(|cause| {
                match self.engine().holds_loaded_hash() {
                    true => format!(
                        "cannot move the loaded hash into {mib} MiB: {cause}; Clear Hash would drop it"
                    ),
                    false => format!("cannot allocate a Hash of {mib} MiB: {cause}"),
                }
            })?;
        }
        Ok(())
    }

    pub fn set_variant(&mut self, variant: Variant) -> Result<(), String> {
        if variant != self.options.variant {
            self.allocate(variant, self.options.hash_mib)
                .map_err(|cause| format!("cannot change the variant: {cause}"))?;
        }
        Ok(())
    }

    /// Gives the memory of `Hash` to the game that is played, or else leaves it where it was.
    fn allocate(&mut self, variant: Variant, mib: usize) -> Result<(), EngineError> {
        let Options { variant: old_variant, hash_mib: old_mib, .. } = self.options;
        if !memory::can_allocate(mib.saturating_sub(old_mib).saturating_mul(1 << 20)) {
            return Err(OutOfMemory.into());
        }
        self.replace_table(variant, mib)
            .or_else(|cause| self.replace_table(old_variant, old_mib).and(Err(cause)))?;
        (self.options.variant, self.options.hash_mib) = (variant, mib);
        Ok(())
    }

    /// The old table goes first, so that the two never take memory together.
    fn replace_table(&mut self, variant: Variant, mib: usize) -> Result<(), EngineError> {
        self.dice_player = None;
        if variant == Variant::Chess {
            return self.engine().set_hash_mib(mib);
        }
        self.engine().release_hash()?;
        self.dice_player = Some(Arc::new(Mutex::new(dice::Player::with_hash_mib(mib)?)));
        Ok(())
    }
}
