//! Move ordering. Alpha-beta is quickest when the best move comes first, since the rest are then cut off or reduced.

mod history;
mod move_picker;
mod quiet_scores;
mod scored_moves;
mod threats;

pub(super) use history::{ButterflyIndex, EarlierMoves, MoveHistory, PieceTo, apply_gravity};
pub(super) use move_picker::{MovePicker, PickerContext};
pub(super) use threats::{Threats, checks_directly};
