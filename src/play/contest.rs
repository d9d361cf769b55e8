//! What a session needs from a game, whichever its rules.

use super::{MoveError, Outcome, Variant};
use crate::chess::notation::pgn::Record;
use crate::chess::{Color, Game, Move, Piece, Square};
use crate::dice::{self, Dice, PartialTurn};
use crate::engine::Level;

/// A session's game, for showing it.
#[derive(Clone, Copy, Debug)]
pub enum State<'a> {
    /// Chess or Chess960.
    Chess(&'a Game),
    /// Dice Chess.
    DiceChess {
        /// As it was given, with or without dice.
        start: &'a dice::Position,
        /// The turns that are over, passes too.
        finished: &'a [PartialTurn],
        /// The present turn, with its dice.
        turn: &'a PartialTurn,
    },
}

impl State<'_> {
    /// What stands on a square now.
    pub fn piece_at(self, square: Square) -> Option<Piece> {
        match self {
            Self::Chess(game) => game.position().piece_at(square),
            Self::DiceChess { turn, .. } => turn.piece_at(square),
        }
    }

    /// Whose turn it is.
    pub fn side_to_move(self) -> Color {
        match self {
            Self::Chess(game) => game.position().side_to_move(),
            Self::DiceChess { turn, .. } => turn.start().side_to_move(),
        }
    }

    /// The number of the present move, which goes up after Black's.
    pub fn move_number(self) -> u32 {
        match self {
            Self::Chess(game) => game.position().fullmove_number(),
            Self::DiceChess { turn, .. } => turn.start().move_number(),
        }
    }

    /// The moves to mark on the board: the last one, or those of the last turn that had any.
    pub fn last_moves(self) -> Vec<Move> {
        match self {
            Self::Chess(game) => game.moves().last().copied().into_iter().collect(),
            Self::DiceChess { finished, turn, .. } => {
                let mut turns = finished.iter().chain([turn]).map(PartialTurn::so_far);
                turns
                    .rfind(|&moves| moves != dice::Turn::PASS)
                    .into_iter()
                    .flat_map(dice::Turn::moves)
                    .collect()
            }
        }
    }
}

/// A game in progress, with its engine. Moves go in and out by the names that people type.
pub(super) trait Contest: Send {
    fn variant(&self) -> Variant;

    fn state(&self) -> State<'_>;

    /// Takes back every move.
    fn restart(&mut self);

    fn outcome(&self) -> Option<Outcome>;

    fn legal_moves(&self) -> Vec<(Move, String)>;

    /// Plays for the side to move and returns the proper name, or says why not and changes nothing.
    fn play(&mut self, text: &str) -> Result<String, MoveError>;

    /// The mover's dice.
    fn roll(&self) -> Option<Dice> {
        None
    }

    /// Whether the mover's turn allows no move.
    fn must_pass(&self) -> bool {
        false
    }

    /// Ends a turn that allows no move.
    fn pass(&mut self) {}

    /// The level's whole turn.
    fn choose(&mut self, level: Level) -> Option<String>;

    /// The mover's best play at full strength.
    fn hint(&mut self) -> Option<String>;

    /// Whether the mover's offer is taken.
    fn accepts_draw(&mut self) -> bool;

    /// The moves so far, with only the tags that set up the position.
    fn record(&self) -> Record;
}
