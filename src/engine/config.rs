//! What an engine is made with.

use std::sync::Arc;

use super::syzygy::Tablebases;

/// The settings of an [`Engine`](super::Engine). The default is one thread and a table of 16 MiB.
///
/// ```
/// use tessera::{Config, Engine};
///
/// let engine = Engine::new(Config::default().threads(2).hash_mib(64))?;
/// # Ok::<(), tessera::EngineError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Config {
    pub(crate) hash_mib: usize,
    pub(crate) threads: usize,
    pub(crate) seed: u32,
    pub(crate) tablebases: Option<Arc<Tablebases>>,
}

impl Default for Config {
    fn default() -> Self {
        Self { hash_mib: 16, threads: 1, seed: 0, tablebases: None }
    }
}

impl Config {
    /// The size of the table of searched positions, from 1 MiB. Long searches gain from a larger one.
    pub fn hash_mib(self, hash_mib: usize) -> Self {
        Self { hash_mib, ..self }
    }

    /// How many threads search, from 1 to 1024. WebAssembly has only one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// With any seed but the default of 0, a [`Level`](super::Level) always answers the same game with the same move.
    pub fn seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    /// Endgame tables to probe. Several engines share them through an [`Arc`].
    #[cfg(feature = "syzygy")]
    pub fn tablebases(self, tablebases: impl Into<Arc<Tablebases>>) -> Self {
        Self { tablebases: Some(tablebases.into()), ..self }
    }
}
