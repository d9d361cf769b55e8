//! Counting the opening moves of games.

use std::collections::BTreeMap;

use super::games::{self, OPENING_PLIES, Part, RatedGame};
use crate::chess::Move;
use crate::engine::levels::repertoire::{Entry, Repertoire, class_of};

/// Rarer positions are left to the instinct.
const LEAST_GAMES_OF_POSITION: u32 = 16;
/// A rarer move may be a slip of the mouse, or one player's fancy.
const LEAST_GAMES_OF_MOVE: u32 = 2;
const LEAST_SHARE_OF_MOVE: f64 = 0.005;

pub(super) fn collect(games: &[RatedGame]) -> Repertoire {
    let mut counts = BTreeMap::<u64, BTreeMap<u16, [u32; 3]>>::new();
    for decision in games::decisions(games, Part::Instinct).filter(|decision| decision.ply < OPENING_PLIES) {
        let moves = counts.entry(decision.game.position().key()).or_default();
        moves.entry(decision.played.bits()).or_default()[class_of(decision.rating)] += 1;
    }
    let mut entries = Vec::new();
    for (key, moves) in counts {
        let total: u32 = moves.values().flatten().sum();
        let least = LEAST_GAMES_OF_MOVE.max((LEAST_SHARE_OF_MOVE * f64::from(total)) as u32);
        for (bits, games) in moves {
            if total >= LEAST_GAMES_OF_POSITION && games.iter().sum::<u32>() >= least {
                entries.extend(Move::from_bits(bits).map(|mv| Entry { key, mv, games }));
            }
        }
    }
    Repertoire(entries)
}
