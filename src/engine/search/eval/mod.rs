//! The static eval: a position's score without any search. It is the NNUE's, except in endings that are known.

mod basic_mates;
mod correction;
mod dead_draws;
mod optimism;

pub(super) use basic_mates::is_basic_win;
pub(super) use correction::CorrectionHistory;
pub(crate) use correction::SharedCorrectionHistory;
pub(super) use optimism::Optimism;

use super::params;
use crate::chess::Position;
use crate::engine::nnue::Evaluator;
use crate::engine::score::Value;

/// Over the clock's last plies an eval tapers to nothing. A sudden drop at the horizon would make each
/// reduced search look better than its re-search, and the tree would blow up.
const LAST_PLIES: i32 = 20;

/// The raw eval, before any correction. `position` must be where the evaluator's line has led.
#[inline(always)]
pub(crate) fn evaluate(evaluator: &mut Evaluator, position: &Position) -> Value {
    basic_mates::evaluate(position)
        .unwrap_or_else(|| dead_draws::scale(evaluator.evaluate(position), position))
}

/// Fifty-move scaling. An advantage counts for less as the clock runs, so the search prefers to make
/// progress. The TT caches the eval from before this, since its key holds the clock only roughly.
#[inline(always)]
pub(super) fn scale_by_halfmove_clock(raw_eval: Value, position: &Position) -> Value {
    let (plies, plies_left) = (params::fading_plies(), 100 - i32::from(position.halfmove_clock().min(100)));
    let faded = raw_eval * (plies - 100 + plies_left) / plies;
    if plies_left < LAST_PLIES { faded * plies_left / LAST_PLIES } else { faded }
}
