//! What a review is asked for.

use super::effort::Effort;
use crate::engine::{Config, Limits};

/// How deeply to search, and what to make.
///
/// ```
/// use tessera::{Limits, review::Settings};
///
/// let quick = Settings::new(Limits::nodes(50_000)).exercises(false).rating(1200);
/// let engine = tessera::Engine::new(quick.config());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub(super) effort: Effort,
    pub(super) rating: u16,
    pub(crate) exercises: Exercises,
    /// Whether to ask how hard each move was for a person, for priorities and praise.
    pub(crate) rates_difficulty: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exercises {
    None,
    /// In a share of the review's time.
    Quick,
    /// With no less care than the default limit gives, and from test positions too.
    Thorough,
}

impl Settings {
    /// Searches each position within the nodes, depth and move time of `limits`, or for 200,000 nodes if it has
    /// none of those. Without a move time, a review is the same on every machine.
    pub fn new(limits: Limits) -> Self {
        Self {
            effort: Effort::new(&limits),
            rating: 1500,
            exercises: Exercises::Quick,
            rates_difficulty: true,
        }
    }

    /// Whether to make exercises from the mistakes, as is the default.
    #[must_use]
    pub fn exercises(self, wanted: bool) -> Self {
        Self { exercises: if wanted { Exercises::Quick } else { Exercises::None }, ..self }
    }

    /// The rating of a player whose game gives none. It sets priorities and praise, and is 1500 by default.
    #[must_use]
    pub fn rating(self, rating: u16) -> Self {
        Self { rating, ..self }
    }

    /// For an engine that suits the limits. It gives the same marks as `tessera analyse`.
    pub fn config(&self) -> Config {
        Config::default().hash_mib(self.hash_mebibytes())
    }

    pub(crate) fn hash_mebibytes(&self) -> usize {
        self.effort.hash_mebibytes()
    }
}

/// 200,000 nodes for each position.
impl Default for Settings {
    fn default() -> Self {
        Self::new(Limits::default())
    }
}
