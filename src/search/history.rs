//! Running scores of how well moves have done, which order and prune them.

use super::params;
use crate::chess::{Bitboard, Move, Piece, PieceKind, Position, Square};

const LIMIT: i32 = 16_384;
const LANDINGS: usize = 12 * 64;

/// A piece arriving on a square: all that later moves remember of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Landing(u16);

impl Landing {
    /// A pass, or the time before the root.
    pub const NONE: Self = Self(LANDINGS as u16);

    #[inline(always)]
    pub fn new(piece: Piece, square: Square) -> Self {
        Self((piece.index() * 64 + square.index()) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The moves made one, two and four plies earlier.
pub(super) type Context = [Landing; 3];

/// A quiet move by side, origin, target, and whether the opponent attacks either.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct QuietIndex(u16);

impl QuietIndex {
    #[inline(always)]
    pub fn new(position: &Position, threats: Bitboard, quiet: Move) -> Self {
        let danger = 2 * u16::from(threats.contains(quiet.from())) + u16::from(threats.contains(quiet.to()));
        Self((position.side_to_move() as u16) << 14 | danger << 12 | quiet.bits() & 0xfff)
    }
}

#[derive(bytemuck::Zeroable)]
pub(super) struct History {
    quiet: [i16; 1 << 15],
    /// By landing, victim, and whether the target is defended.
    noisy: [[[i16; 2]; 6]; LANDINGS],
    /// By an earlier move's landing, then this one's. The row of `Landing::NONE` stays zero.
    continuation: [[i16; LANDINGS]; LANDINGS + 1],
}

impl History {
    /// A new root makes old verdicts on moves less sure. Those tied to an earlier move keep better.
    pub fn age(&mut self) {
        self.quiet
            .iter_mut()
            .for_each(|score| *score = (i32::from(*score) * params::history_kept() / 16) as i16);
    }

    #[inline(always)]
    pub fn quiet(&self, index: QuietIndex, landing: Landing, [last, own, older]: Context) -> i32 {
        let after = |earlier: Landing| i32::from(self.continuation[earlier.index()][landing.index()]);
        i32::from(self.quiet[usize::from(index.0) % self.quiet.len()])
            + after(last)
            + after(own)
            + after(older) / 2
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, index: QuietIndex, bonus: i32) {
        nudge(&mut self.quiet[usize::from(index.0) % self.quiet.len()], bonus);
    }

    #[inline(always)]
    pub fn reward_continuations(&mut self, landing: Landing, context: Context, bonus: i32) {
        let bonus = bonus * params::continuation_rate() / 16;
        for earlier in context {
            if earlier != Landing::NONE {
                nudge(&mut self.continuation[earlier.index()][landing.index()], bonus);
            }
        }
    }

    #[inline(always)]
    pub fn noisy(&self, position: &Position, threats: Bitboard, noisy: Move) -> i32 {
        let [landing, victim, defended] = noisy_index(position, threats, noisy);
        self.noisy[landing][victim][defended].into()
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, position: &Position, threats: Bitboard, noisy: Move, bonus: i32) {
        let [landing, victim, defended] = noisy_index(position, threats, noisy);
        nudge(&mut self.noisy[landing][victim][defended], bonus);
    }
}

/// A king is never a victim, so its place serves promotions that capture nothing.
#[inline(always)]
fn noisy_index(position: &Position, threats: Bitboard, noisy: Move) -> [usize; 3] {
    let victim = position.victim(noisy).unwrap_or(PieceKind::King);
    [
        Landing::new(position.mover(noisy), noisy.to()).index(),
        victim.index(),
        threats.contains(noisy.to()).into(),
    ]
}

/// Adds less the nearer the score is to the limit in that direction, so it never passes it.
#[inline(always)]
pub(super) fn nudge(score: &mut i16, bonus: i32) {
    let (old, bonus) = (i32::from(*score), bonus.clamp(-LIMIT, LIMIT));
    *score = (old + bonus - old * bonus.abs() / LIMIT) as i16;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_approach_the_limit_and_stay_inside_it() {
        for bonus in [900, -900, 1_000_000] {
            let mut score = 0;
            (0..1000).for_each(|_| nudge(&mut score, bonus));
            assert!((LIMIT - 20..=LIMIT).contains(&(i32::from(score) * bonus.signum())));
        }
    }
}
