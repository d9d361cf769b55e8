//! A position with the history that repetition needs.

use std::collections::HashSet;

use super::{Move, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Checkmate,
    Stalemate,
    Repetition,
    FiftyMoves,
    InsufficientMaterial,
}

#[derive(Clone, Debug)]
pub(crate) struct Game {
    position: Position,
    earlier_keys: Vec<u64>,
    last_move: Option<Move>,
    move_before_last: Option<Move>,
}

impl Game {
    pub fn new(position: Position) -> Self {
        Self { position, earlier_keys: Vec::new(), last_move: None, move_before_last: None }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The keys of the positions that could still recur, oldest first, without the present one.
    pub fn earlier_keys(&self) -> &[u64] {
        &self.earlier_keys
    }

    pub fn last_move(&self) -> Option<Move> {
        self.last_move
    }

    pub fn move_before_last(&self) -> Option<Move> {
        self.move_before_last
    }

    /// The keys of the positions that would draw if they came once more.
    pub fn repeated_keys(&self) -> HashSet<u64> {
        let mut seen = HashSet::from([self.position.key()]);
        self.earlier_keys.iter().copied().filter(|&key| !seen.insert(key)).collect()
    }

    pub fn push(&mut self, mv: Move) {
        self.move_before_last = self.last_move.replace(mv);
        self.earlier_keys.push(self.position.key());
        self.position = self.position.after(mv);
        if self.position.halfmove_clock() == 0 {
            self.earlier_keys.clear();
        }
    }

    /// Why the game is over, if it is. Draws that need a claim count as claimed.
    pub fn ending(&self) -> Option<Ending> {
        let position = &self.position;
        if !position.has_legal_move() {
            Some(if position.in_check() { Ending::Checkmate } else { Ending::Stalemate })
        } else if position.halfmove_clock() >= 100 {
            Some(Ending::FiftyMoves)
        } else if self.earlier_keys.iter().filter(|&&key| key == position.key()).count() >= 2 {
            Some(Ending::Repetition)
        } else {
            position.lacks_mating_material().then_some(Ending::InsufficientMaterial)
        }
    }
}
