//! Limited strength: when it applies, and the randomness that it draws on.

use super::Engine;
pub(super) use crate::engine::levels::{LEAST_ELO, MOST_ELO};

/// A level, and the `Seed` that makes its choices repeat.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strength {
    pub elo: u32,
    pub seed: u32,
}

/// Fresh for a seed of 0. Any other gives the same numbers for the same position and move number, whatever came before.
pub(crate) fn random_for(seed: u32, key: u64, move_number: u32) -> fastrand::Rng {
    match seed {
        0 => fastrand::Rng::new(),
        _ => fastrand::Rng::with_seed(key ^ (u64::from(seed) << 32 | u64::from(move_number))),
    }
}

impl Engine {
    /// Whether a search is for a move to play, and not for the truth about a position.
    pub(super) fn is_playing(&self, is_analysis: bool) -> bool {
        !is_analysis && !self.options.analyse_mode && self.options.multi_pv == 1
    }

    /// None for full strength, which an analysis always has.
    pub(super) fn strength(&self, is_analysis: bool) -> Option<Strength> {
        let strength = Strength { elo: self.options.elo, seed: self.options.seed };
        (self.options.limit_strength && self.is_playing(is_analysis)).then_some(strength)
    }
}
