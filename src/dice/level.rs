//! Weaker play: each turn is misjudged by a random amount, which shrinks as the level rises.

use super::Turn;
use super::evaluate::{Value, WIN};

/// A turn and its value for the side that plays it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub turn: Turn,
    pub value: Value,
}

/// The rating at which nothing is misjudged.
const FAULTLESS_ELO: u32 = 2800;
/// So far below that rating, a turn may be overrated by a whole win. The error grows with the fourth
/// power of the distance.
const WHOLE_WIN_DISTANCE: u64 = 1300;

/// One of some turns, of which there is at least one.
pub(super) fn pick(candidates: &[Candidate], elo: u32, random: &mut fastrand::Rng) -> Candidate {
    let distance = u64::from(FAULTLESS_ELO.saturating_sub(elo));
    let greatest_error = (WIN as u64 * distance.pow(2) / WHOLE_WIN_DISTANCE.pow(2) * distance.pow(2)
        / WHOLE_WIN_DISTANCE.pow(2)) as Value;
    // Of equal turns `max_by_key` takes the last, which in reverse is the search's own choice.
    let misjudged = candidates
        .iter()
        .rev()
        .map(|&candidate| (candidate.value + random.i32(0..=greatest_error), candidate));
    misjudged.max_by_key(|&(seeming, _)| seeming).expect("there is always a turn, if only the pass").1
}
