//! Wins that seem to come on the very last ply that the fifty-move rule allows.
//!
//! Most DTZ tables count moves, so a distance may be one ply more than it reads. That matters only at this edge,
//! where the best lines are played out to see whether the capture, pawn move or mate really comes in time.

use super::fathom::Library;
use super::{TableResult, Wdl};
use crate::chess::{Move, Position};

const LAST_PLY: u32 = 100;
/// Enough to follow one line of any length to its end. The clock is running, so there is no time for all.
const MAX_PROBES: u32 = 128;
/// When a move that is clear of the edge is better, the answer only colours a lesser line of MultiPV.
const MAX_PROBES_FOR_LESSER_MOVES: u32 = 16;

/// A move with its result and distance, as the tables give them.
type Probed = (Move, TableResult, u32);

fn is_at_edge(position: &Position, (_, result, distance): Probed) -> bool {
    result.wdl != Wdl::Draw
        && !result.is_too_slow
        && u32::from(position.halfmove_clock()) + distance == LAST_PLY
}

pub(super) struct Edge<'a> {
    library: &'a Library,
    probes_left: u32,
    /// Whether the last line that was followed to its end was in time. It stands for those that are not followed.
    was_in_time: bool,
}

impl<'a> Edge<'a> {
    pub fn new(library: &'a Library, root: &Position, moves: &[Probed]) -> Self {
        let worth = |&(_, result, _): &Probed| if result.is_too_slow { Wdl::Draw } else { result.wdl };
        let (at_edge, clear): (Vec<_>, Vec<_>) = moves.iter().partition(|&&probed| is_at_edge(root, probed));
        let best_hope = at_edge.iter().map(|probed| worth(probed).max(Wdl::Draw)).max();
        let matters = best_hope > clear.iter().map(worth).max();
        let probes_left = if matters { MAX_PROBES } else { MAX_PROBES_FOR_LESSER_MOVES };
        Self { library, probes_left, was_in_time: false }
    }

    /// A move's result, corrected for rounding.
    pub fn settle(&mut self, position: &Position, probed @ (mv, result, _): Probed) -> TableResult {
        let is_late = is_at_edge(position, probed)
            && !self.is_won_in_time(&position.after(mv), result.wdl == Wdl::Loss);
        TableResult { is_too_slow: result.is_too_slow || is_late, ..result }
    }

    fn is_won_in_time(&mut self, position: &Position, is_winners_turn: bool) -> bool {
        let has_arrived = position.halfmove_clock() == 0 || !position.has_legal_move();
        if has_arrived || u32::from(position.halfmove_clock()) >= LAST_PLY {
            self.was_in_time = has_arrived;
            return has_arrived;
        }
        let Some(probes_left) = self.probes_left.checked_sub(1) else { return self.was_in_time };
        self.probes_left = probes_left;
        let Some(mut moves) = self.library.probe_moves(position) else { return false };
        // Moves that are clear of the edge need no more probes, and may decide at once.
        moves.sort_by_key(|&probed| is_at_edge(position, probed));
        let mut results = moves.into_iter().map(|probed| self.settle(position, probed));
        if is_winners_turn {
            results.any(|result| result == TableResult { wdl: Wdl::Win, is_too_slow: false })
        } else {
            results.all(|result| result == TableResult { wdl: Wdl::Loss, is_too_slow: false })
        }
    }
}
