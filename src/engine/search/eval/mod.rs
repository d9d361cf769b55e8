//! The static eval: a position's score without any search. It is the NNUE's, except in endings that are known.

mod basic_mates;
mod correction;
mod dead_draws;
mod stalemate;

pub(super) use basic_mates::{is_basic_win, least_plies_to_mate};
pub(super) use correction::CorrectionHistory;
pub(crate) use correction::SharedCorrectionHistory;
pub(super) use stalemate::is_near_stalemate;

use super::params;
use crate::chess::Position;
use crate::engine::nnue::Evaluator;
use crate::engine::score::Value;

/// Over the clock's last plies an eval tapers to nothing. A sudden drop at the horizon would make each
/// reduced search look better than its re-search, and the tree would blow up.
const LAST_PLIES: i32 = 20;
/// A mate that seems to come too late keeps the lead of so many plies to spare, since the defence may go wrong.
const HOPEFUL_PLIES: i32 = 3;

/// The raw eval, before any correction. `position` must be where the evaluator's line has led.
#[inline(always)]
pub(crate) fn evaluate(evaluator: &mut Evaluator, position: &Position) -> Value {
    basic_mates::evaluate(position)
        .unwrap_or_else(|| dead_draws::scale(evaluator.evaluate(position), position))
}

/// The raw eval as the search takes it, which knows of stalemate too.
#[inline(always)]
pub(super) fn evaluate_in_search(evaluator: &mut Evaluator, position: &Position) -> Value {
    stalemate::scale(evaluate(evaluator, position), position)
}

/// Fifty-move scaling. An advantage counts for less as the clock runs, so the search prefers to make
/// progress. The TT caches the eval from before this, since its key holds the clock only roughly.
/// A win that needs `plies_needed` without a capture or a pawn move fades so much sooner.
#[inline(always)]
pub(super) fn scale_by_halfmove_clock(raw_eval: Value, position: &Position, plies_needed: i32) -> Value {
    let (plies, plies_left) = (params::fading_plies(), 100 - i32::from(position.halfmove_clock().min(100)));
    let faded = raw_eval * (plies - 100 + plies_left) / plies;
    let spare = (plies_left - plies_needed).max(HOPEFUL_PLIES).min(plies_left);
    // The taper is quadratic, or even the last plies would leave pawns of a great lead.
    if spare < LAST_PLIES { faded * spare * spare / (LAST_PLIES * LAST_PLIES) } else { faded }
}
