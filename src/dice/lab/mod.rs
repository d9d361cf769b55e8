//! Tools for measuring and improving the player. The engine itself uses none of them.

mod arena;
mod bots;
mod fit;
mod probes;

pub use arena::{Contestant, MatchResult, play_match};
pub use fit::{FitPlan, fit};
pub use probes::{Sample, check_dfen, check_words};
