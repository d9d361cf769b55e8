//! Limited strength, and the randomness that it draws on.

use super::EngineError;
use super::levels::{LEAST_ELO, MOST_ELO};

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
}

/// Fresh for a seed of 0. Any other gives the same numbers for the same position and move number, whatever came before.
pub(crate) fn random_for(seed: u32, key: u64, move_number: u32) -> fastrand::Rng {
    match seed {
        0 => fastrand::Rng::new(),
        _ => fastrand::Rng::with_seed(key ^ (u64::from(seed) << 32 | u64::from(move_number))),
    }
}
