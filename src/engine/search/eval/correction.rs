//! Correction history. The static eval tends to be wrong in the same way for positions that share a pawn
//! structure, a set of pieces or their last moves. So each table learns how far searches have differed from
//! it, and that is added to later evals. Slots are shared without a check, so they are kept to a small range.

use std::sync::Arc;
use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use crate::chess::{Color, Position};
use crate::engine::memory::{self, Buffer, OutOfMemory};
use crate::engine::score::Value;
use crate::engine::search::ordering::{EarlierMoves, PieceTo, apply_gravity};
use crate::engine::search::params;

const TABLES: usize = 5;
/// Enough for many threads, and for the tables to get a huge page.
const SLOTS: usize = 1 << 16;

/// What the threads of a search learn together. An eval's error is the same for all of them, while move
/// histories of their own make them search different trees.
#[derive(Clone)]
pub(crate) struct SharedCorrectionHistory(Arc<Buffer<CorrectionHistory>>);

impl SharedCorrectionHistory {
    pub fn new() -> Result<Self, OutOfMemory> {
        Ok(Self(Arc::new(Buffer::zeroed(1)?)))
    }

    pub(in crate::engine::search) fn correction(&self) -> &CorrectionHistory {
        &self.0[0]
    }
}

#[derive(bytemuck::Zeroable)]
pub(in crate::engine::search) struct CorrectionHistory {
    /// For each of the `slots`; then by slot and side to move.
    errors: [[[AtomicI16; 2]; SLOTS]; TABLES],
}

impl CorrectionHistory {
    /// What to add to the eval.
    #[inline(always)]
    pub fn correction(&self, position: &Position, earlier_moves: EarlierMoves) -> Value {
        let (slots, side) = (slots(position, earlier_moves), position.side_to_move().index());
        let error = |table: usize| i32::from(self.errors[table][slots[table]][side].load(Relaxed));
        let weighted = params::pawn_correction_weight() * error(0)
            + params::non_pawn_correction_weight() * (error(1) + error(2))
            + params::continuation_correction_weight() * error(3)
            + params::distant_correction_weight() * error(4);
        weighted / 8192
    }

    #[inline(always)]
    pub fn prefetch(&self, position: &Position, earlier_moves: EarlierMoves) {
        for (table, slot) in self.errors.iter().zip(slots(position, earlier_moves)) {
            memory::prefetch(&table[slot]);
        }
    }

    /// `error` is what a search to `depth` found, less the static eval.
    #[inline(always)]
    pub fn update(&self, position: &Position, earlier_moves: EarlierMoves, error: Value, depth: i32) {
        let bonus = (params::correction_rate() * error * depth / 8)
            .clamp(-params::correction_limit(), params::correction_limit());
        for (table, slot) in self.errors.iter().zip(slots(position, earlier_moves)) {
            // Another thread's update may be lost in between, which does no harm.
            let entry = &table[slot][position.side_to_move().index()];
            let mut error = entry.load(Relaxed);
            apply_gravity(&mut error, bonus);
            entry.store(error, Relaxed);
        }
    }

    pub fn clear(&self) {
        self.errors.as_flattened().as_flattened().iter().for_each(|entry| entry.store(0, Relaxed));
    }
}

/// For the pawns, White's pieces, Black's pieces, and the last move with each of this side's last two.
#[inline(always)]
fn slots(position: &Position, [last, own, older, _]: EarlierMoves) -> [usize; TABLES] {
    let slot = |key: u64| key as usize % SLOTS;
    let with_last = |earlier: PieceTo| {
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
        let (shared, position) = (SharedCorrectionHistory::new().unwrap(), Position::start());
        let corrections = shared.correction();
        let earlier_moves = [PieceTo::NONE; _];
        for _ in 0..200 {
            corrections.update(
                &position,
                earlier_moves,
                60 - corrections.correction(&position, earlier_moves),
                8,
            );
        }
        assert!((55..=60).contains(&corrections.correction(&position, earlier_moves)));
        assert_eq!(corrections.correction(&position.null_move(), earlier_moves), 0);
    }
}
