//! Single operations, for the benchmark to time and the fuzz targets to check.

use std::hint::black_box;
use std::time::Instant;

use crate::dice::evaluate::{Evaluator, points};
use crate::dice::network::Network;
use crate::dice::{Choice, DicePlayer, DiceState};
use crate::limits::{Control, Limits};

/// A position with dice, ready to be timed.
pub struct Sample {
    state: DiceState,
    evaluator: Evaluator,
}

impl Sample {
    /// Panics unless `dfen` has a turn to play.
    pub fn new(dfen: &str) -> Self {
        let state: DiceState = dfen.parse().expect("the DFEN is valid");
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
        (1000.0 * points(self.evaluator.value(black_box(&self.state)))) as usize
    }

    /// Searches two turns deep with an empty table, and counts the nodes.
    pub fn search(&self) -> usize {
        search(&self.state, Limits { depth: Some(2), ..Limits::default() }).nodes as usize
    }
}

fn search(state: &DiceState, limits: Limits) -> Choice {
    let mut player = DicePlayer::new(1 << 12).expect("a small table fits in memory");
    player.choose(state, &limits, &Control::new(Instant::now()), |_| {}).expect("there is a turn to play")
}

/// Panics if `text` is read as a DFEN but cannot be written back, reflected or played.
pub fn check_dfen(text: &str) {
    let Ok(state) = text.parse::<DiceState>() else { return };
    assert_eq!(state.to_string().parse(), Ok(state));
    assert_eq!(state.flipped().canonical(), state.canonical());
    if state.awaits_turn() {
        let turn = search(&state, Limits { nodes: Some(1), ..Limits::default() }).turn;
        assert_eq!(state.parse_turn(&turn.to_string()), Ok(turn));
        assert!(state.king_capture().is_none() || state.play(turn).loser().is_some());
    }
}

/// Panics if a turn among the `words` after `dfen` is accepted without being in the list of legal turns.
pub fn check_words(dfen: &str, words: &str) {
    let Ok(mut state) = dfen.parse::<DiceState>() else { return };
    for word in words.split(' ') {
        if let Ok(turn) = state.parse_turn(word) {
            let mut times_listed = 0;
            state.each_turn(|listed, _| times_listed += u32::from(listed == turn));
            assert_eq!(times_listed, 1);
        }
        state = state.after_word(word).unwrap_or(state);
        assert_eq!(state.to_string().parse(), Ok(state));
    }
}
