//! What the dialogue needs from a game, whichever its rules.

use super::Seating;
use crate::chess::notation::pgn::Record;
use crate::chess::{Board, Color, Move};
use crate::cli::task::Failure;
use crate::engine::score::Value;

/// Streams below these are the rolls of Dice Chess, by turn.
pub(super) const SIDE_STREAM: u32 = u32::MAX;
pub(super) const START_STREAM: u32 = u32::MAX - 1;

/// One of a seed's independent streams of numbers, so that no draw depends on how many came before it.
pub(super) fn random_stream(seed: u32, stream: u32) -> fastrand::Rng {
    fastrand::Rng::with_seed(u64::from(seed) << 32 | u64::from(stream))
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Verdict {
    pub winner: Option<Color>,
    /// Such as `by checkmate`.
    pub cause: &'static str,
}

impl Verdict {
    pub fn result(&self) -> &'static str {
        match self.winner {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        }
    }

    pub fn sentence(&self) -> String {
        let start =
            self.winner.map_or("The game is drawn".to_owned(), |winner| format!("{} wins", winner.name()));
        format!("{start} {}.", self.cause)
    }
}

/// A game in progress. A copy of it is all that `undo` needs.
pub(super) trait Contest: Clone {
    type Engine;

    fn engine() -> Result<Self::Engine, Failure>;

    /// The variant's name, as people and PGN tags write it.
    fn name(&self) -> &'static str;

    fn board(&self) -> &Board;

    fn side_to_move(&self) -> Color;

    /// The moves to mark on the board.
    fn last_moves(&self) -> Vec<Move>;

    fn verdict(&self) -> Option<Verdict>;

    /// What the mover should know beyond the board; may be empty.
    fn situation(&self) -> String;

    fn prompt(&self) -> String;

    /// What the mover may play, as text.
    fn legal_moves(&self) -> String;

    /// Plays what the person typed, or says why not and changes nothing.
    fn play(&mut self, text: &str) -> Result<(), String>;

    /// Ends the person's turn if it leaves no choice, and says so.
    fn pass_if_forced(&mut self) -> Option<String> {
        None
    }

    /// Plays the level's whole turn, and says what it was.
    fn reply(&mut self, engine: &mut Self::Engine, seating: Seating) -> Result<String, Failure>;

    /// The mover's best play at full strength, and its score.
    fn advise(&self, engine: &mut Self::Engine) -> Result<(String, Value), Failure>;

    /// The moves so far, with only the tags that set up the position.
    fn record(&self) -> Record;

    /// How to go through the game, which is in `file` or should be put there.
    fn review(&self, file: &str) -> String;
}
