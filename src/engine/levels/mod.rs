//! Playing like a person of a given rating.
//!
//! `instinct` says which moves catch the eye, a shallow search says what each would lose, and `level` says how much a
//! player of that rating minds. `fit` learns all this from rated games, and `model` holds what was learnt.

mod control;
mod features;
pub(crate) mod fit;
mod instinct;
mod level;
mod math;
mod model;
mod player;
mod repertoire;

pub(crate) use level::{LEAST_ELO, MOST_ELO};
pub(crate) use model::Model;
pub(crate) use player::{Player, make_repeatable};
