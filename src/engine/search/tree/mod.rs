//! The alpha-beta tree of one iteration. `pvs` lists the steps of a node, and the other files hold those
//! steps and their state.

mod history_update;
mod lmr;
mod move_loop;
mod move_pruning;
mod node;
mod node_pruning;
mod promise;
mod pv;
mod pvs;
mod quiescence;
mod root;
mod root_moves;
mod singular;
mod stack;
mod state;
mod static_eval;

pub(super) use node::Query;
pub(super) use root_moves::RootMoves;
pub(super) use state::{ThreadMemory, Tree};
