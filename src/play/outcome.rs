//! How a game ended.

use std::fmt;

use crate::chess::{Color, Ending};
use crate::dice;

/// Who won, and why. It displays as a sentence, such as `White wins by checkmate.`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` is a draw.
    pub winner: Option<Color>,
    /// What ended the game.
    pub cause: Cause,
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// A rule of chess or Chess960. A draw needs no claim.
    Chess(Ending),
    /// A rule of Dice Chess.
    DiceChess(dice::Ending),
    /// The person offered a draw, and the level took it.
    Agreement,
    /// The person gave up.
    Resignation,
}

impl Outcome {
    /// As PGN writes it: `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(self) -> &'static str {
        match self.winner {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let cause = match self.cause {
            Cause::Chess(Ending::Checkmate) => "by checkmate",
            Cause::Chess(Ending::Stalemate) => "by stalemate",
            Cause::Chess(Ending::Repetition) => "by threefold repetition",
            Cause::Chess(Ending::FiftyMoves) => "by the fifty-move rule",
            Cause::Chess(Ending::InsufficientMaterial) => "by insufficient material",
            Cause::DiceChess(dice::Ending::KingTaken { .. }) => "by taking the king",
            Cause::DiceChess(dice::Ending::HundredMoves) => "by 100 moves without a capture or a pawn move",
            Cause::DiceChess(dice::Ending::TurnLimit) => "after 5000 turns",
            Cause::Agreement => "by agreement",
            Cause::Resignation => "by resignation",
        };
        match self.winner {
            Some(winner) => write!(out, "{} wins {cause}.", winner.name()),
            None => write!(out, "The game is drawn {cause}."),
        }
    }
}
