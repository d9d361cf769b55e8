//! Turns and rolls as text, such as `e2e4,g1f3,f1c4` and `PNB`.

use std::fmt;
use std::ops::ControlFlow::{Break, Continue};

use super::roll::Dice;
use super::turn::dice_for;
use super::{DiceState, Turn};
use crate::chess::notation::{Dialect, coordinate, quote};
use crate::chess::{Color, Move, PieceKind};

const PASS: &str = "0000";

/// Why a roll or a turn cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PlayError {
    #[error("the game is over: {}'s king has been taken", .0.name())]
    GameOver(Color),
    #[error("no dice have been rolled")]
    NoDice,
    #[error("the dice have been rolled already")]
    AlreadyRolled,
    #[error("a roll has at most three dice")]
    TooManyDice,
    #[error("{} is no move for the unspent dice", quote(.0))]
    NoSuchMove(String),
    #[error("the turn goes on after the king is taken")]
    PastKingCapture,
    #[error("the turn spends {spent} of the dice, but {due} can be spent")]
    TooFewDice { spent: u32, due: u32 },
}

impl fmt::Display for Turn {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let steps: Vec<String> = self.steps().map(write_move).collect();
        if steps.is_empty() { out.write_str(PASS) } else { out.write_str(&steps.join(",")) }
    }
}

pub(super) fn write_move(step: Move) -> String {
    coordinate::write(step, Dialect::Standard)
}

impl DiceState {
    /// The state after one word of a move list: piece letters are a roll, and anything else is a turn.
    pub fn after_word(&self, word: &str) -> Result<Self, PlayError> {
        if word.is_empty() || word.chars().any(|letter| PieceKind::from_letter(letter).is_none()) {
            return Ok(self.play(self.parse_turn(word)?));
        }
        self.check_unfinished()?;
        if self.dice() != Dice::NONE {
            return Err(PlayError::AlreadyRolled);
        }
        Ok(self.with_dice(Dice::from_letters(word).ok_or(PlayError::TooManyDice)?))
    }

    /// Says why there is no turn to play, if there is none.
    pub(super) fn check_playable(&self) -> Result<(), PlayError> {
        self.check_unfinished()?;
        if self.dice() == Dice::NONE { Err(PlayError::NoDice) } else { Ok(()) }
    }

    pub(super) fn check_unfinished(&self) -> Result<(), PlayError> {
        self.loser().map_or(Ok(()), |loser| Err(PlayError::GameOver(loser)))
    }

    /// The legal turn that `text` names.
    pub(super) fn parse_turn(&self, text: &str) -> Result<Turn, PlayError> {
        self.check_playable()?;
        let (mut state, mut turn) = (*self, Turn::PASS);
        for name in text.split(',').filter(|_| text != PASS) {
            if state.loser().is_some() {
                return Err(PlayError::PastKingCapture);
            }
            let found = state.each_move(|step| {
                if write_move(step).eq_ignore_ascii_case(name) { Break(step) } else { Continue(()) }
            });
            let step = found.break_value().ok_or_else(|| PlayError::NoSuchMove(name.to_owned()))?;
            (state, turn) = (state.after(step), turn.then(step));
        }
        let (spent, due) = (turn.steps().map(dice_for).sum(), self.most_dice());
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
        let start = DiceState::start().to_string();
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
                let shortened = turn.steps().skip(1).fold(Turn::PASS, Turn::then).to_string();
                for text in [mangle(&turn.to_string(), &mut random), shortened] {
                    assert!(state.parse_turn(&text).ok().is_none_or(|read| legal.contains(&read)), "{text}");
                }
            }
        }
    }
}
