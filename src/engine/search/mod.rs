//! One thread's search. Start reading at `iterate`, and go on to `tree::pvs`.
//!
//! `iterate` deepens the search a ply at a time. `tree` is the alpha-beta search of one iteration. It draws
//! on `ordering` for the moves to try first, on `eval` for static evals, and on `tt`, the transposition
//! table, for earlier results. `mate` proves mates that alpha-beta would prune. `monitor` aborts the search
//! at its limits, and `time` decides how long a move deserves.

mod aspiration;
mod eval;
mod iterate;
mod mate;
mod monitor;
mod ordering;
mod outcome;
pub(crate) mod params;
mod resume;
mod searcher;
mod task;
mod time;
mod tree;
mod tt;

pub(crate) use eval::{SharedCorrectionHistory, evaluate};
pub use outcome::{Bound, Statistics};
pub(crate) use outcome::{Line, Outcome, Progress};
pub(crate) use searcher::Searcher;
pub(crate) use task::{Scope, Task};
pub(crate) use tt::{SavedTable, TranspositionTable};
