//! The checked rules that callers see: rolling, playing, and the end of the game.

use super::{Dice, PlayError, Position, Turn};
use crate::chess::Color;

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// A king has been taken.
    KingTaken {
        /// The side that took it.
        winner: Color,
    },
    /// A draw: a turn ended 100 or more moves after the last capture or pawn move.
    HundredMoves,
    /// A draw: the game has lasted 5000 turns.
    TurnLimit,
}

impl Ending {
    /// `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::KingTaken { winner } => Some(winner),
            Self::HundredMoves | Self::TurnLimit => None,
        }
    }
}

impl Position {
    /// `None` while the game goes on. A draw comes at the end of a turn, so a position with dice is never drawn.
    pub fn ending(&self) -> Option<Ending> {
        match self.loser() {
            Some(loser) => Some(Ending::KingTaken { winner: !loser }),
            None if self.has_dice() || !self.is_drawn() => None,
            None if self.is_past_last_turn() => Some(Ending::TurnLimit),
            None => Some(Ending::HundredMoves),
        }
    }

    /// This position once the side to move has rolled `dice`.
    ///
    /// # Errors
    /// If the game is over, it has rolled already, or there are no dice.
    pub fn roll(&self, dice: Dice) -> Result<Self, PlayError> {
        self.check_unfinished()?;
        match self.ending() {
            Some(_) => Err(PlayError::Drawn),
            None if self.has_dice() => Err(PlayError::AlreadyRolled),
            None if dice == Dice::NONE => Err(PlayError::NoDice),
            None => Ok(self.with_dice(dice)),
        }
    }

    /// Every legal turn, or [`Turn::PASS`] alone if nothing can move. The same moves in another order are another
    /// turn, so there may be thousands. Before the roll and after the game there are none.
    pub fn legal_turns(&self) -> Vec<Turn> {
        let mut turns = Vec::new();
        self.each_turn(|turn, _| turns.push(turn));
        turns
    }

    /// The position after a turn, in which the other side is to roll.
    ///
    /// # Errors
    /// If the turn is not legal for this position and its dice.
    pub fn play(&self, turn: Turn) -> Result<Self, PlayError> {
        self.parse_turn(&turn.to_string()).map(|turn| self.after_turn(turn))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::testing::{random_states, state};

    #[test]
    fn each_ending_is_named_and_allows_no_roll() {
        for (dfen, ending) in [
            ("8/8/8/8/8/8/8/K7 b - - 0 9", Ending::KingTaken { winner: Color::White }),
            ("k7/8/8/8/8/8/8/K7 b - - 100 90", Ending::HundredMoves),
            ("k7/8/8/8/8/8/8/K7 w - - 0 2501", Ending::TurnLimit),
        ] {
            assert_eq!(state(dfen).ending(), Some(ending));
            assert!(state(dfen).roll(Dice::seeded(1, 1)).is_err());
        }
        assert_eq!(state("k7/8/8/8/8/8/8/K7 b - - 100 90 k").ending(), None);
        assert_eq!(Position::start().roll(Dice::NONE), Err(PlayError::NoDice));
        assert_eq!(
            state("k7/8/8/8/8/8/8/K7 b - - 0 1 k").roll(Dice::seeded(1, 1)),
            Err(PlayError::AlreadyRolled)
        );
    }

    #[test]
    fn a_turn_from_another_position_is_played_only_if_it_is_legal_here() {
        let (positions, mut random) =
            (Vec::from_iter(random_states(19).take(200)), fastrand::Rng::with_seed(1));
        for pair in positions.windows(3) {
            let legal: Vec<String> = pair[2].legal_turns().iter().map(Turn::to_string).collect();
            for source in [pair[0], pair[2]] {
                let turn = random.choice(source.legal_turns()).unwrap();
                assert_eq!(
                    pair[2].play(turn).is_ok(),
                    legal.contains(&turn.to_string()),
                    "{} {turn}",
                    pair[2]
                );
            }
        }
    }
}
