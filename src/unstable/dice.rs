//! Single operations of Dice Chess, for the benchmark to time and the fuzz targets to check.

use std::hint::black_box;

use crate::dice::evaluate::Evaluator;
use crate::dice::network::Network;
use crate::dice::{Player, Position};
use crate::engine::limits::Limits;

/// A position with dice, ready to be timed.
pub struct Sample {
    state: Position,
    evaluator: Evaluator,
}

impl Sample {
    /// Panics unless `dfen` has a turn to play.
    pub fn new(dfen: &str) -> Self {
        let state: Position = dfen.parse().expect("the DFEN is valid");
        assert!(state.awaits_turn());
        Self { state, evaluator: Evaluator::new(Network::fitted()) }
    }

    /// Lists the legal first micro-moves.
    pub fn first_moves(&self) -> usize {
        black_box(black_box(&self.state).first_moves()).len()
    }

    /// Lists the legal turns and merges the equal ones.
    pub fn turns(&self) -> usize {
        black_box(&self.state).list_turns(|_| {}).turns
    }

    /// Counts the ordered rolls that take the king.
    pub fn winning_rolls(&self) -> usize {
        black_box(&self.state).winning_rolls().weight() as usize
    }

    /// Evaluates the position, in thousandths of a point.
    pub fn evaluate(&self) -> usize {
        (1000.0 * self.evaluator.judge_afresh(black_box(&self.state)).points()) as usize
    }

    /// Searches two turns deep with an empty table, and counts the nodes.
    pub fn search(&self) -> usize {
        let choice = Player::new().search(&self.state, &Limits::depth(2));
        choice.expect("there is a turn to play").statistics.nodes as usize
    }
}

/// Panics if `text` is read as a DFEN but cannot be written back, reflected or played from.
pub fn check_dfen(text: &str) {
    let Ok(state) = text.parse::<Position>() else { return };
    assert_eq!(state.to_string().parse(), Ok(state));
    if state.awaits_turn() {
        assert_eq!(state.flipped().winning_rolls(), state.winning_rolls());
        assert_eq!(state.flipped().most_dice(), state.most_dice());
    }
}

/// Panics if one of the `words` after `dfen` is accepted but is misread, or leads to an invalid state.
pub fn check_words(dfen: &str, words: &str) {
    let Ok(mut state) = dfen.parse::<Position>() else { return };
    for word in words.split(' ') {
        let Ok(next) = state.after_word(word) else { continue };
        if let Ok(turn) = state.parse_turn(word) {
            assert!(turn.to_string().eq_ignore_ascii_case(word));
        }
        assert_eq!(next.to_string().parse(), Ok(next));
        state = next;
    }
}
