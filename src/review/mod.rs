//! Reviewing a game: which moves were mistakes, why, and what to practise.
//!
//! [`Review::new`] does it all with one engine. A [`Draft`] leaves the searches to the caller, who can spread them
//! over threads, show progress or stop. An [`Overview`] adds up one player's reviews.
//!
//! ```
//! use tessera::review::{Mark, Review, Settings};
//! use tessera::{Engine, Limits, pgn};
//!
//! let game: pgn::Record = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0".parse()?;
//! let settings = Settings::new(Limits::nodes(10_000));
//! let review = Review::new(game, &mut Engine::new(settings.config())?, &settings);
//!
//! for fault in review.faults().filter(|fault| fault.mark == Mark::Blunder) {
//!     println!("{}?? {} was best", fault.played, fault.best.san);
//! }
//! assert_eq!(review.faults().last().unwrap().played.to_string(), "3... Nf6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Review`] has two parts. Its [`Summary`] has a [`Side`] for each player, with that player's accuracy and [`Fault`]s.
//! Its [`Detail`] has every move, as [`Played`], and the [`Exercise`]s.
//!
//! Games can come from a [`pgn::Reader`](crate::pgn::Reader). [`read`] also takes test positions in EPD, and words its
//! errors and warnings as the command line does.
//!
//! Reviews and overviews are plain data, and go to and from JSON through serde.

mod accuracy;
pub(crate) mod analyst;
pub(crate) mod annotate;
pub(crate) mod clock;
mod data;
mod difficulty;
mod draft;
mod effort;
pub(crate) mod evaluation;
pub(crate) mod exercise;
mod explain;
pub(crate) mod header;
pub(crate) mod input;
mod judgement;
mod mates;
pub(crate) mod notes;
mod openings;
mod overview;
mod phase;
mod second_look;
mod settings;
pub(crate) mod standing;
pub(crate) mod study;
pub(crate) mod subject;
pub(crate) mod suite;
pub(crate) mod verdict;

pub use clock::Pace;
pub use data::*;
pub use draft::{Draft, Finding, Task};
pub use input::{Item, Problem, read};
pub use judgement::{Judgement, judge, judge_with};
pub(crate) use notes::remove_analysis;
pub use overview::{Branch, Group, Overview, PaceGroup, Ref, Repeated, Tally};
pub use phase::Phase;
pub(crate) use settings::Exercises;
pub use settings::Settings;
pub use standing::chances;
pub use subject::Subject;
pub use verdict::Mark;

#[cfg(test)]
pub(crate) mod fixtures;
