//! The options' present values.

use std::time::Duration;

use crate::engine::syzygy::Prober;
use crate::engine::{Config, Level};

/// The game that is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variant {
    Chess,
    DiceChess,
}

impl Variant {
    pub const ALL: [Self; 2] = [Self::Chess, Self::DiceChess];
    /// In the order of `ALL`.
    pub const NAMES: [&str; 2] = ["chess", "dicechess"];
}

/// The present values.
#[derive(Clone, Debug)]
pub(super) struct Options {
    pub hash_mib: usize,
    pub threads: usize,
    pub move_overhead: Duration,
    pub node_clock: bool,
    pub multi_pv: usize,
    pub show_wdl: bool,
    pub chess960: bool,
    pub variant: Variant,
    /// Only if all of it loaded, so that setting it again after a repair loads the rest.
    pub syzygy_path: Option<String>,
    pub probe_limit: u32,
    pub probe_depth: i32,
    pub fifty_move_rule: bool,
    pub analyse_mode: bool,
    /// For books and limited strength; 0 asks for a fresh one in each game.
    pub seed: u32,
    pub eval_file: String,
    pub limit_strength: bool,
    pub elo: u32,
    pub human_pace: bool,
    pub own_book: bool,
    pub book_file: String,
    pub hash_file: String,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            hash_mib: Config::default().hash_mib,
            threads: Config::default().threads,
            move_overhead: Duration::from_millis(10),
            node_clock: false,
            multi_pv: 1,
            show_wdl: false,
            chess960: false,
            variant: Variant::Chess,
            syzygy_path: None,
            probe_limit: Prober::MAX_PIECES,
            probe_depth: 1,
            fifty_move_rule: true,
            analyse_mode: false,
            seed: 0,
            eval_file: String::new(),
            limit_strength: false,
            elo: 1500,
            human_pace: false,
            own_book: false,
            book_file: String::new(),
            hash_file: String::new(),
        }
    }
}

impl Options {
    /// Whether a search is for a move to play, and not for the truth about a position.
    pub fn is_playing(&self, is_analysis: bool) -> bool {
        !is_analysis && !self.analyse_mode && self.multi_pv == 1
    }

    /// None for full strength, which an analysis always has.
    pub fn level(&self, is_analysis: bool) -> Option<Level> {
        Level::new(self.elo).ok().filter(|_| self.limit_strength && self.is_playing(is_analysis))
    }
}
