//! Limited strength, and the randomness that it draws on.

use std::time::Duration;

use super::levels::{LEAST_ELO, MOST_ELO, pace};
use super::{Clock, EngineError};
use crate::chess::Game;

/// A strength at which the engine plays like a person of that rating, mistakes included.
///
/// ```
/// use tessera::{Config, Engine, Game, Level};
///
/// let (mut engine, mut game) = (Engine::new(Config::default())?, Game::default());
/// if let Some(mv) = engine.play(&game, Level::new(1500)?) {
///     game.play(mv)?;
/// }
/// assert_eq!(game.moves().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u32);

impl Level {
    /// The weakest level, 600.
    pub const MIN: Self = Self(LEAST_ELO);
    /// The strongest level, 2800. [`Engine::search`](super::Engine::search) is stronger.
    pub const MAX: Self = Self(MOST_ELO);

    /// The level of a rating.
    ///
    /// # Errors
    /// Unless the rating is from 600 to 2800.
    pub fn new(elo: u32) -> Result<Self, EngineError> {
        EngineError::check_range("a level", elo as usize, LEAST_ELO as usize..=MOST_ELO as usize)?;
        Ok(Self(elo))
    }

    /// The rating.
    pub fn elo(self) -> u32 {
        self.0
    }

    /// How long a person of this level would think about the next move of `game`, with this clock of their own.
    ///
    /// [`Engine::play`](super::Engine::play) answers at once, so wait out the rest of this time to give it a person's pace.
    /// It never reaches into the clock's last five seconds. Without a clock, the pace is that of a ten-minute game. A
    /// `seed` of 0 draws a fresh time; any other repeats it.
    ///
    /// ```
    /// use std::time::Duration;
    /// use tessera::{Clock, Game, Level};
    ///
    /// let clock = Clock::new(Duration::from_secs(180), Duration::from_secs(2));
    /// let time = Level::new(1500)?.thinking_time(&Game::default(), Some(clock), 7);
    /// assert!(time < Duration::from_secs(45));
    /// # Ok::<(), tessera::EngineError>(())
    /// ```
    pub fn thinking_time(self, game: &Game, clock: Option<Clock>, seed: u32) -> Duration {
        // With the key as it is, the time would come from the same random number as the move.
        let mut random = random_for(seed, !game.position().key(), game.position().fullmove_number());
        pace::thinking_time(game, self.0, clock, &mut random)
    }
}

/// Fresh for a seed of 0. Any other gives the same numbers for the same position and move number, whatever came before.
pub(crate) fn random_for(seed: u32, key: u64, move_number: u32) -> fastrand::Rng {
    match seed {
        0 => fastrand::Rng::new(),
        _ => fastrand::Rng::with_seed(key ^ (u64::from(seed) << 32 | u64::from(move_number))),
    }
}
