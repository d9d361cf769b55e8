//! Playing like a person of a given rating.
//!
//! `instinct` says which moves catch the eye, a shallow search says what each would lose, and `style` says how much a
//! player of that rating minds. `survey` gives the chances of people's own moves, and `pace` their thinking time.
//! `model` holds what `trainer levels` has learnt from rated games.

mod control;
pub(crate) mod features;
pub(crate) mod instinct;
pub(crate) mod math;
mod model;
pub(crate) mod pace;
pub(crate) mod player;
pub(crate) mod repertoire;
pub(crate) mod style;
pub(crate) mod survey;

pub(crate) use model::Model;
pub(crate) use player::{Player, make_repeatable};
pub(crate) use style::{LEAST_ELO, MOST_ELO};
pub(crate) use survey::Survey;
