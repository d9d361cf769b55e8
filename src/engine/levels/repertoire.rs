//! The openings that people know by heart: how often each move was played, by weak, middling and strong players.

use crate::chess::{Move, Position};

/// Where the three classes of player meet.
const CLASS_BOUNDS: [u32; 2] = [1350, 1750];
/// What a game by another class counts for, against 1 for a game by the player's own.
const OTHER_CLASS_WEIGHT: f64 = 0.1;

pub(crate) fn class_of(rating: u32) -> usize {
    CLASS_BOUNDS.partition_point(|&bound| bound <= rating)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub key: u64,
    pub mv: Move,
    /// By class.
    pub games: [u32; 3],
}

/// Sorted by key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Repertoire(pub Vec<Entry>);

impl Repertoire {
    /// Those of `moves` that are known here, with their popularity among players of `rating`.
    pub fn popular(&self, position: &Position, moves: &[Move], rating: u32) -> Vec<(Move, f64)> {
        let first = self.0.partition_point(|entry| entry.key < position.key());
        let entries = self.0[first..].iter().take_while(|entry| entry.key == position.key());
        let popularity = |entry: &Entry| {
            let (own, all) =
                (f64::from(entry.games[class_of(rating)]), entry.games.map(f64::from).iter().sum::<f64>());
            (entry.mv, own + OTHER_CLASS_WEIGHT * (all - own))
        };
        entries.filter(|entry| moves.contains(&entry.mv)).map(popularity).collect()
    }
}
