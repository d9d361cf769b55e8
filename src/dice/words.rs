//! Turns and rolls as text, such as `e2e4,g1f3,f1c4` and `PNB`.

use std::fmt;
use std::ops::ControlFlow::{Break, Continue};
use std::str::FromStr;

use super::roll::Dice;
use super::turn::dice_for;
use super::{Position, Turn};
use crate::chess::notation::{Dialect, coordinate, quote};
use crate::chess::{Color, Move, PieceKind};

const PASS: &str = "0000";

/// Why a roll or a turn cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// This side has lost.
    #[error("the game is over: {}'s king has been taken", .0.name())]
    GameOver(Color),
    /// The game has ended in a draw.
    #[error("the game is over: it is drawn")]
    Drawn,
    /// A turn needs a roll first.
    #[error("no dice have been rolled")]
    NoDice,
    /// A roll needs a turn first.
    #[error("the dice have been rolled already")]
    AlreadyRolled,
    /// A roll has more than three letters.
    #[error("a roll has at most three dice")]
    TooManyDice,
    /// This text is not a roll.
    #[error("{} is no roll: dice are the letters PNBRQK", quote(.0))]
    NoSuchRoll(String),
    /// This text names no move that the dice pay for.
    #[error("{} is no move for the unspent dice", quote(.0))]
    NoSuchMove(String),
    /// A move follows the one that takes the king.
    #[error("the turn goes on after the king is taken")]
    PastKingCapture,
    /// The turn breaks the maximum rule: unless it takes the king, it must spend as many dice as any could.
    #[error("the turn spends {spent} of the dice, but {due} can be spent")]
    TooFewDice {
        /// The dice that it spends, or the most that it still could.
        spent: u32,
        /// The dice that it must spend.
        due: u32,
    },
}

impl FromStr for Dice {
    type Err = PlayError;

    /// Reads one to three piece letters, in any order and either case.
    fn from_str(text: &str) -> Result<Self, PlayError> {
        Self::from_letters(text).ok_or_else(|| {
            if is_roll(text) { PlayError::TooManyDice } else { PlayError::NoSuchRoll(text.to_owned()) }
        })
    }
}

fn is_roll(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|letter| PieceKind::from_letter(letter).is_some())
}

impl fmt::Display for Dice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&String::from_iter(self.faces().map(PieceKind::letter)))
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let steps: Vec<String> = self.moves().map(write_move).collect();
        if steps.is_empty() { out.pad(PASS) } else { out.pad(&steps.join(",")) }
    }
}

pub(super) fn write_move(step: Move) -> String {
    coordinate::write(step, Dialect::Standard)
}

impl Position {
    /// The state after one word of a move list: piece letters are a roll, and anything else is a turn.
    pub(crate) fn after_word(&self, word: &str) -> Result<Self, PlayError> {
        if !is_roll(word) {
            return Ok(self.after_turn(self.parse_turn(word)?));
        }
        self.check_unfinished()?;
        if self.dice() != Dice::NONE {
            return Err(PlayError::AlreadyRolled);
        }
        Ok(self.with_dice(word.parse()?))
    }

    /// Says why there is no turn to play, if there is none.
    pub(super) fn check_playable(&self) -> Result<(), PlayError> {
        self.check_unfinished()?;
        if self.dice() == Dice::NONE { Err(PlayError::NoDice) } else { Ok(()) }
    }

    pub(super) fn check_unfinished(&self) -> Result<(), PlayError> {
        self.loser().map_or(Ok(()), |loser| Err(PlayError::GameOver(loser)))
    }

    /// The move that `name` names, whatever the maximum rule says of it.
    pub(super) fn paid_move(&self, name: &str) -> Result<Move, PlayError> {
        if self.loser().is_some() {
            return Err(PlayError::PastKingCapture);
        }
        let found = self.each_move(|step| {
            if write_move(step).eq_ignore_ascii_case(name) { Break(step) } else { Continue(()) }
        });
        found.break_value().ok_or_else(|| PlayError::NoSuchMove(name.to_owned()))
    }

    /// Reads a turn such as `e2e4,g1f3,f1c4`, or `0000` for the forced pass.
    ///
    /// # Errors
    /// If it is not legal for this position and its dice.
    pub fn parse_turn(&self, text: &str) -> Result<Turn, PlayError> {
        self.check_playable()?;
        let (mut state, mut turn) = (*self, Turn::PASS);
        for name in text.split(',').filter(|_| text != PASS) {
            let step = state.paid_move(name)?;
            (state, turn) = (state.after(step), turn.then(step));
        }
        let (spent, due) = (turn.moves().map(dice_for).sum(), self.most_dice());
        if spent < due && state.loser().is_none() {
            return Err(PlayError::TooFewDice { spent, due });
        }
        Ok(turn)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::testing::{random_states, state, turns};
    use crate::testing::mangle;

    fn after(start: &str, words: &str) -> Result<String, PlayError> {
        words
            .split(' ')
            .try_fold(state(start), |state, word| state.after_word(word))
            .map(|end| end.to_string())
    }

    #[test]
    fn rolls_and_turns_update_every_field() {
        let start = Position::start().to_string();
        for (start, words, end) in [
            (
                &*start,
                "PPP a2a4,c2c4,e2e4 bnp",
                "rnbqkbnr/pppppppp/8/8/P1P1P3/8/1P1P1PPP/RNBQKBNR b KQkq a3c3e3 0 1 pnb",
            ),
            (
                &start,
                "PPN a2a4,a4a5,g1f3 qqq 0000",
                "rnbqkbnr/pppppppp/8/P7/8/5N2/1PPPPPPP/RNBQKB1R w KQkq - 1 2",
            ),
            (
                "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 126 1",
                "KRR e1g1,a1a2",
                "r3k2r/8/8/8/8/8/R7/5RK1 b kq - 127 1",
            ),
            ("r3k2r/3P4/8/8/8/8/8/4K3 w kq - 9 1", "PPP d7e8", "r3P2r/8/8/8/8/8/8/4K3 b - - 0 1"),
            ("4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1", "P e2e4 p d4e3", "4k3/8/8/8/8/4p3/8/4K3 w - - 0 2"),
        ] {
            assert_eq!(after(start, words).as_deref(), Ok(end));
            assert_eq!(state(end).to_string(), end);
        }
    }

    #[test]
    fn refusals_name_their_cause() {
        for (words, error) in [
            ("c2c3", PlayError::NoDice),
            ("P P", PlayError::AlreadyRolled),
            ("PPPP", PlayError::TooManyDice),
            ("PPN a1a2", PlayError::NoSuchMove("a1a2".to_owned())),
            ("P c2c3,", PlayError::NoSuchMove(String::new())),
            ("PPN 0000", PlayError::TooFewDice { spent: 0, due: 3 }),
            ("PPN c2c4,b3d4", PlayError::TooFewDice { spent: 2, due: 3 }),
            ("PPN b3c5,c2c3", PlayError::PastKingCapture),
            ("PPN c2c4,b3c5 k", PlayError::GameOver(Color::Black)),
        ] {
            assert_eq!(after("8/8/8/2k5/8/1N6/2P5/K7 w - - 0 1", words), Err(error), "{words}");
        }
    }

    #[test]
    fn exactly_the_legal_turns_are_read() {
        let mut random = fastrand::Rng::with_seed(3);
        for state in random_states(3).take(300) {
            let legal = turns(&state);
            for _ in 0..10 {
                let turn = legal[random.usize(..legal.len())];
                assert_eq!(state.parse_turn(&turn.to_string()), Ok(turn));
                let shortened = turn.moves().skip(1).fold(Turn::PASS, Turn::then).to_string();
                for text in [mangle(&turn.to_string(), &mut random), shortened] {
                    assert!(state.parse_turn(&text).ok().is_none_or(|read| legal.contains(&read)), "{text}");
                }
            }
        }
    }
}
