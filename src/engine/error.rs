//! Why an engine cannot be made or changed.

use std::error::Error;
use std::io;
use std::ops::RangeInclusive;

use super::memory::OutOfMemory;

/// Why an engine, or something for one, cannot be made or changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// A number is too small or too large.
    #[error("{setting} ranges from {} to {}, so it cannot be {value}", range.start(), range.end())]
    #[non_exhaustive]
    OutOfRange {
        /// What the number is for.
        setting: &'static str,
        /// The number given.
        value: usize,
        /// The numbers allowed.
        range: RangeInclusive<usize>,
    },
    /// The system has too little memory free.
    #[error("not enough memory")]
    OutOfMemory,
    /// The system refused a thread, or a file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A network file is damaged, or of another kind.
    #[error(transparent)]
    Network(Box<dyn Error + Send + Sync>),
    /// A folder of tablebases is missing or holds a damaged table.
    #[error(transparent)]
    Tablebases(Box<dyn Error + Send + Sync>),
}

impl EngineError {
    pub(crate) fn check_range(
        setting: &'static str,
        value: usize,
        range: RangeInclusive<usize>,
    ) -> Result<(), Self> {
        if range.contains(&value) { Ok(()) } else { Err(Self::OutOfRange { setting, value, range }) }
    }
}

#[doc(hidden)]
impl From<OutOfMemory> for EngineError {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}
