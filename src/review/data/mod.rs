//! A finished review as plain data, with all that a page needs to show it without knowing the rules.

mod detail;
mod moves;
mod summary;

pub use detail::{Answer, Assessment, Detail, Exercise, Played};
pub use moves::{MoveText, Step};
pub use summary::{Fault, Opening, Outcome, Phases, Praise, Side, Summary, Test, Timed};

use super::draft::Draft;
use super::settings::Settings;
use super::study::Study;
use super::subject::Subject;
use crate::engine::Engine;

/// The review of one game or test position. The [module's page](super) has an example.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Review {
    /// That of the layout, which is [`Review::VERSION`] in a new review.
    pub version: u32,
    /// The players, and their accuracy and mistakes.
    pub summary: Summary,
    /// Each move and score, the better lines, and the exercises.
    pub detail: Detail,
}

impl Review {
    /// Fields may be added within a version, but none changes its meaning.
    pub const VERSION: u32 = 1;

    /// Reviews a [`Record`](crate::pgn::Record), a [`Game`](crate::Game) or any other [`Subject`].
    ///
    /// Make the engine from [`Settings::config`]. At the default settings, a game takes about ten seconds.
    pub fn new(subject: impl Into<Subject>, engine: &mut Engine, settings: &Settings) -> Self {
        let mut draft = Draft::new(subject, settings);
        while let Some(task) = draft.next_task() {
            draft.add(task.run(engine));
        }
        Self::of(&draft.study())
    }

    /// The marked moves of both sides, in the order of the game. Each of [`Summary::sides`] has one player's.
    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        let mut faults: Vec<_> = self.summary.sides.iter().flat_map(|side| &side.faults).collect();
        faults.sort_by_key(|fault| fault.ply);
        faults.into_iter()
    }

    pub(crate) fn of(study: &Study) -> Self {
        Self { version: Self::VERSION, summary: Summary::of(study), detail: Detail::of(study) }
    }
}

/// Keeps JSON short, and the same on platforms whose last digits differ.
pub(crate) fn rounded(number: f64, decimals: u32) -> f64 {
    let scale = f64::from(10_u32.pow(decimals));
    (number * scale).round() / scale + 0.0
}

/// For our own words, which start with a Latin letter.
pub(crate) fn capitalised(words: &str) -> String {
    words[..1].to_uppercase() + &words[1..]
}

#[cfg(test)]
mod tests;
