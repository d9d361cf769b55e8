//! Syzygy tablebases: results in the search, and distances at the root.

mod edge;
#[cfg_attr(not(feature = "syzygy"), path = "absent.rs")]
mod fathom;
mod folders;
mod layout;
mod material;
mod root;

use std::sync::Arc;

pub(crate) use folders::Folders;
pub(crate) use layout::TableKind;
pub(crate) use root::RootVerdict;

use super::EngineError;
use crate::chess::Position;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SyzygyError {
    #[error("cannot read the tablebase folder {folder}: {cause}")]
    Folder { folder: String, cause: std::io::Error },
    #[error("the tablebase file {file} in {folder} {damage}")]
    File { folder: String, file: String, damage: layout::Damage },
    #[error("{0}")]
    Unavailable(&'static str),
}

/// Syzygy endgame tables, for [`Config::tablebases`](super::Config::tablebases). A process can hold one set at a time.
///
/// ```no_run
/// use tessera::{Config, Engine, Tablebases};
///
/// let engine = Engine::new(Config::default().tablebases(Tablebases::open("syzygy")?))?;
/// # Ok::<(), tessera::EngineError>(())
/// ```
pub struct Tablebases {
    fathom: fathom::Library,
    pub(crate) folders: Folders,
}

impl std::fmt::Debug for Tablebases {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_tuple("Tablebases").field(&self.folders.joined()).finish()
    }
}

impl Tablebases {
    /// Loads the tables in a list of folders, split by `:` (`;` on Windows).
    ///
    /// # Errors
    /// If a folder is missing or holds a damaged table, or another set is still in use.
    pub fn open(paths: &str) -> Result<Self, EngineError> {
        let (folders, faults) = Folders::survey(paths);
        folders.unused().for_each(|message| log::warn!("{message}"));
        let loaded = faults.into_iter().next().map_or_else(|| Self::load(folders), Err);
        loaded.map_err(|cause| EngineError::Tablebases(cause.into()))
    }

    pub(crate) fn load(folders: Folders) -> Result<Self, SyzygyError> {
        Ok(Self { fathom: fathom::Library::load(&folders.joined(), folders.max_pieces())?, folders })
    }
}

/// A result for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "syzygy"), allow(dead_code))]
pub(crate) enum Wdl {
    Loss,
    Draw,
    Win,
}

/// A result as the tables hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "syzygy"), allow(dead_code))]
struct TableResult {
    wdl: Wdl,
    /// Whether the fifty-move rule comes first.
    is_too_slow: bool,
}

/// The tables, and the settings that a search uses them by.
#[derive(Clone)]
pub(crate) struct Prober {
    tablebases: Arc<Tablebases>,
    max_pieces: u32,
    /// The least depth at which the largest tables are probed. They are the likeliest to need the disk.
    least_depth: i32,
    fifty_move_rule: bool,
}

impl Prober {
    pub const MAX_PIECES: u32 = 7;

    pub fn new(tablebases: Arc<Tablebases>, piece_limit: u32, fifty_move_rule: bool) -> Self {
        let max_pieces = piece_limit.min(tablebases.folders.max_pieces());
        Self { max_pieces, least_depth: 1, tablebases, fifty_move_rule }
    }

    pub fn with_least_depth(self, least_depth: i32) -> Self {
        Self { least_depth, ..self }
    }

    /// Whether a node with this much depth left should be probed.
    #[inline(always)]
    pub fn is_worth_probing(&self, position: &Position, depth: i32) -> bool {
        depth >= self.least_depth || position.board().occupied().count() < self.max_pieces
    }

    #[inline(always)]
    fn covers(&self, position: &Position) -> bool {
        position.board().occupied().count() <= self.max_pieces && position.castling_rooks().is_empty()
    }

    /// The tables assume a fresh clock, so only positions just after a capture or a pawn move have an answer.
    #[inline(always)]
    pub fn probe(&self, position: &Position) -> Option<Wdl> {
        if position.halfmove_clock() > 0 || !self.covers(position) {
            return None;
        }
        self.tablebases.fathom.probe(position).map(|result| self.by_our_rules(result))
    }

    fn by_our_rules(&self, result: TableResult) -> Wdl {
        if result.is_too_slow && self.fifty_move_rule { Wdl::Draw } else { result.wdl }
    }
}
