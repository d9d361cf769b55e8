//! Collecting the principal variation, and making it fit to report.

use arrayvec::ArrayVec;

use super::{Bound, Line};
use crate::chess::{Ending, Game, Move};
use crate::score::{self, MAX_PLY};

/// For each ply, the best line found from there.
pub(super) struct Variations(Vec<ArrayVec<Move, MAX_PLY>>);

impl Variations {
    pub fn new() -> Self {
        Self(vec![ArrayVec::new(); MAX_PLY + 1])
    }

    #[inline(always)]
    pub fn clear(&mut self, ply: usize) {
        self.0[ply].clear();
    }

    /// Makes the line at `ply` this move followed by the line below.
    pub fn extend(&mut self, ply: usize, best: Move) {
        let (own, below) = self.0.split_at_mut(ply + 1);
        own[ply].clear();
        own[ply].extend([best].into_iter().chain(below[0].iter().copied()));
    }

    pub fn at(&self, ply: usize) -> &[Move] {
        &self.0[ply]
    }
}

impl Line {
    /// Cuts the moves where the game ends, and marks a mate that they do not show as a bound.
    pub(super) fn checked(mut self, root: &Game) -> Self {
        let (mut game, mut ending) = (root.clone(), None);
        self.moves.retain(|&legal| {
            let is_played = matches!(ending, None | Some(Ending::InsufficientMaterial));
            if is_played {
                game.play(legal);
                ending = game.ending();
            }
            is_played
        });
        let is_unshown = |plies| plies != self.moves.len() || ending != Some(Ending::Checkmate);
        if self.bound == Bound::Exact && score::plies_to_mate(self.score).is_some_and(is_unshown) {
            self.bound = if self.score > 0 { Bound::Lower } else { Bound::Upper };
        }
        self
    }
}
