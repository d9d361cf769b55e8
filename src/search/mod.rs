//! One thread's alpha-beta search. `node` lists its steps; the other files hold one idea each.

mod correction;
mod endgame;
mod evaluate;
mod extend;
mod history;
mod iterate;
mod learn;
mod long_mate;
mod moves;
mod node;
mod pace;
pub(crate) mod params;
mod picker;
mod proof_tree;
mod prune;
mod quiescence;
mod reduce;
mod resume;
mod root;
mod short_mate;
mod skip;
mod state;
mod table;
mod task;
mod threats;
mod variation;
mod vote;

pub(crate) use evaluate::evaluate;
pub(crate) use state::Searcher;
#[cfg(feature = "unstable")]
pub(crate) use table::SavedTable;
pub(crate) use table::Table;
pub(crate) use task::{Bound, Line, Outcome, Progress, Statistics, Task};
pub(crate) use vote::elect;
