//! Learning how far the evaluation is off, for each pawn structure, set of pieces and pair of recent moves.

use super::history::{Context, Landing, nudge};
use super::params;
use crate::chess::{Color, Position};
use crate::score::Score;
use crate::sys;

const TABLES: usize = 5;
const SLOTS: usize = 1 << 14;
const MAX_BONUS: i32 = 4096;

#[derive(bytemuck::Zeroable)]
pub(super) struct Corrections {
    /// For each of the `slots`; then by slot and side to move.
    errors: [[[i16; 2]; SLOTS]; TABLES],
}

impl Corrections {
    /// What to add to the evaluation.
    #[inline(always)]
    pub fn estimate(&self, position: &Position, context: Context) -> Score {
        let (slots, side) = (slots(position, context), position.side_to_move().index());
        let error = |table: usize| i32::from(self.errors[table][slots[table]][side]);
        let weighted = params::pawn_correction_weight() * error(0)
            + params::piece_correction_weight() * (error(1) + error(2))
            + params::move_correction_weight() * error(3)
            + params::plan_correction_weight() * error(4);
        weighted / 8192
    }

    #[inline(always)]
    pub fn prefetch(&self, position: &Position, context: Context) {
        for (table, slot) in self.errors.iter().zip(slots(position, context)) {
            sys::prefetch(&table[slot]);
        }
    }

    /// `error` is what a search to `depth` found, less the corrected evaluation.
    #[inline(always)]
    pub fn learn(&mut self, position: &Position, context: Context, error: Score, depth: i32) {
        let bonus = (2 * error * depth).clamp(-MAX_BONUS, MAX_BONUS);
        for (table, slot) in self.errors.iter_mut().zip(slots(position, context)) {
            nudge(&mut table[slot][position.side_to_move().index()], bonus);
        }
    }
}

/// For the pawns, White's pieces, Black's pieces, and the last move with each of the mover's last two.
#[inline(always)]
fn slots(position: &Position, [last, own, older]: Context) -> [usize; TABLES] {
    let slot = |key: u64| key as usize % SLOTS;
    let with_last = |earlier: Landing| {
        slot(((last.index() << 10 | earlier.index()) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40)
    };
    [
        slot(position.pawn_key()),
        slot(position.piece_key(Color::White)),
        slot(position.piece_key(Color::Black)),
        with_last(own),
        with_last(older),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_error_is_learnt_for_that_side_only() {
        let (mut corrections, position): (Corrections, _) = (bytemuck::Zeroable::zeroed(), Position::start());
        let context = [Landing::NONE; 3];
        for _ in 0..200 {
            corrections.learn(&position, context, 60 - corrections.estimate(&position, context), 8);
        }
        assert!((55..=60).contains(&corrections.estimate(&position, context)));
        assert_eq!(corrections.estimate(&position.pass(), context), 0);
    }
}
