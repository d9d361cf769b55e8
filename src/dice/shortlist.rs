//! Picking the few promising turns of a roll without evaluating the thousands that it allows.
//!
//! The evaluation is asked once what it thinks of each single change to the position: one piece put on
//! another square, or one enemy piece removed. A turn's promise is the sum of its changes. The answers do
//! not depend on the dice, so all 56 rolls of a position share them.

use std::cmp::Reverse;

use super::evaluate::{Evaluator, Value};
use super::roll::Dice;
use super::turn::Walker;
use super::{Position, Turn};
use crate::chess::{Castling, Move, MoveKind, Piece, PieceKind, Square};

const UNKNOWN: Value = Value::MIN;
/// A row for the piece from each square, and one for each kind that a pawn may have become.
const SHIFT_ROWS: usize = 64 + PieceKind::ALL.len();

/// Ranks the turns of one position.
pub(super) struct Shortlister<'a> {
    evaluator: &'a Evaluator,
    state: Position,
    /// The opponent's value if the mover could pass.
    standing: Value,
    /// What the mover gains by having a piece on each square, not counting what it captures there.
    shifts: [[Value; 64]; SHIFT_ROWS],
    /// What the mover gains by removing the enemy piece on each square.
    loot: [Value; 64],
    width: usize,
    /// Best first. The key merges turns that lead to the same position.
    kept: Vec<(Reverse<Value>, u64, Turn)>,
    /// What a turn must beat to be kept.
    threshold: Value,
}

/// A piece that has moved in this turn.
#[derive(Clone, Copy)]
struct Journey {
    origin: Square,
    at: Square,
    promotion: Option<PieceKind>,
    gain: Value,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Path {
    turn: Turn,
    promise: Value,
    /// The latest first.
    journeys: [Option<Journey>; 2],
}

impl<'a> Shortlister<'a> {
    pub fn new(evaluator: &'a Evaluator, state: &Position) -> Self {
        // With a spent clock every change would look like the same draw.
        let state = state.with_clock_reset();
        Self {
            evaluator,
            state,
            standing: evaluator.value(&state.handed_over()),
            shifts: [[UNKNOWN; 64]; SHIFT_ROWS],
            loot: [UNKNOWN; 64],
            width: 0,
            kept: Vec::new(),
            threshold: Value::MIN,
        }
    }

    /// From 1 to `width` legal turns, most promising first. The dice must not be able to take the king.
    pub fn best_turns(&mut self, dice: Dice, width: usize) -> Vec<Turn> {
        let rolled = self.state.with_dice(dice);
        let due = rolled.most_dice();
        if due == 0 {
            return vec![Turn::PASS];
        }
        (self.width, self.threshold) = (width, Value::MIN);
        rolled.walk(due, Path::default(), self);
        self.kept.drain(..).map(|(_, _, turn)| turn).collect()
    }

    fn gain_of(&self, changed: Position) -> Value {
        self.standing - self.evaluator.value(&changed.handed_over())
    }

    fn loot(&mut self, square: Square) -> Value {
        if self.loot[square.index()] == UNKNOWN {
            let mut changed = self.state;
            changed.lift(square);
            self.loot[square.index()] = self.gain_of(changed);
        }
        self.loot[square.index()]
    }

    #[inline(always)]
    fn journey(&mut self, origin: Square, at: Square, promotion: Option<PieceKind>) -> Journey {
        let row = promotion.map_or(origin.index(), |kind| 64 + kind.index());
        if self.shifts[row][at.index()] == UNKNOWN {
            self.shifts[row][at.index()] = self.measure_shift(origin, at, promotion);
        }
        Journey { origin, at, promotion, gain: self.shifts[row][at.index()] }
    }

    #[cold]
    fn measure_shift(&mut self, origin: Square, to: Square, promotion: Option<PieceKind>) -> Value {
        let mut changed = self.state;
        let piece = changed.lift(origin).expect("a journey starts from a piece");
        let piece = promotion.map_or(piece, |kind| Piece::new(piece.color(), kind));
        let loot = match changed.lift(to) {
            // Another piece has to make room first, so this is no single change.
            Some(occupant) if occupant.color() == piece.color() => return 0,
            Some(_) => self.loot(to),
            None => 0,
        };
        changed.place(piece, to);
        self.gain_of(changed) - loot
    }

    #[inline(never)]
    fn keep(&mut self, path: Path, before: &Position, last: Move) {
        let key = before.after(last).handed_over().with_live_targets_only().key();
        let rank = (Reverse(path.promise), key);
        if let Err(place) = self.kept.binary_search_by_key(&rank, |&(promise, key, _)| (promise, key)) {
            self.kept.insert(place, (rank.0, key, path.turn));
            self.kept.truncate(self.width);
            if let Some(&(Reverse(worst), ..)) = self.kept.get(self.width - 1) {
                self.threshold = worst;
            }
        }
    }
}

impl Walker for Shortlister<'_> {
    type Path = Path;

    const MERGES_ORDERS: bool = true;

    #[inline(always)]
    fn extend(&mut self, path: Path, step: Move) -> Path {
        let (from, to, turn) = (step.from(), step.to(), path.turn.then(step));
        if step.is(MoveKind::Castle) {
            let castling = Castling { king: from, rook: to };
            let king = self.journey(from, castling.king_target(), None);
            let rook = self.journey(to, castling.rook_target(), None);
            return Path {
                turn,
                promise: path.promise + king.gain + rook.gain,
                journeys: [Some(king), Some(rook)],
            };
        }
        let so_far = match path.journeys {
            [Some(journey), _] | [_, Some(journey)] if journey.at == from => journey,
            _ => Journey { origin: from, at: from, promotion: None, gain: 0 },
        };
        let journey = self.journey(so_far.origin, to, step.promotion().or(so_far.promotion));
        let loot = if step.is_capture() { self.loot(step.victim_square()) } else { 0 };
        let promise = path.promise + journey.gain - so_far.gain + loot;
        Path { turn, promise, journeys: [Some(journey), path.journeys[0]] }
    }

    #[inline(always)]
    fn finish(&mut self, path: Path, before: &Position, last: Move) {
        if path.promise > self.threshold {
            self.keep(path, before, last);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::dice::evaluate::{WIN, points};
    use crate::dice::network::Network;
    use crate::dice::testing::random_states;

    #[test]
    fn a_wide_list_misses_no_position() {
        let evaluator = Evaluator::new(Network::fitted());
        for state in random_states(14).filter(|state| state.king_capture().is_none()).take(200) {
            let listed = Shortlister::new(&evaluator, &state).best_turns(state.dice(), usize::MAX);
            let keys: HashSet<u64> =
                listed.iter().map(|&turn| state.after_turn(turn).with_live_targets_only().key()).collect();
            assert_eq!(keys.len(), state.list_turns(|_| {}).distinct, "{state}");
        }
    }

    #[test]
    fn a_short_list_is_legal_and_loses_little_against_evaluating_every_turn() {
        const POSITIONS: usize = 100;
        let evaluator = Evaluator::new(Network::fitted());
        let mut loss = 0.0;
        for state in random_states(11).filter(|state| state.king_capture().is_none()).take(POSITIONS) {
            let listed = Shortlister::new(&evaluator, &state).best_turns(state.dice(), 12);
            assert!(
                listed.len() <= 12 && listed.iter().all(|turn| state.parse_turn(&turn.to_string()).is_ok())
            );
            let found = listed.iter().map(|&turn| evaluator.value(&state.after_turn(turn))).min().unwrap();
            let mut best = WIN;
            state.each_turn(|_, after| best = best.min(evaluator.value(&after)));
            loss += points(found - best) / POSITIONS as f64;
        }
        assert!(loss < 0.01, "{loss}");
    }
}
