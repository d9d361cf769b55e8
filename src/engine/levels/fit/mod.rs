//! Learning the levels from rated games, and measuring them on games that were held out.

mod calibrate;
mod games;
mod instinct;
mod measure;
mod repertoire;

pub(crate) use games::RatedGame;
pub(crate) use measure::{Measurement, measure};

use super::Model;
use super::level::Calibration;
use crate::engine::search::Searcher;

/// Takes the name of a stage of the work, and the share of it that is done.
pub(crate) type Progress<'a> = &'a dyn Fn(&str, f64);

#[derive(Clone, Copy)]
pub(crate) struct Plan {
    /// Whether to keep the embedded instinct and openings, which do not depend on the search.
    pub keeps_instinct: bool,
    /// How many moves to search for each fitted rating.
    pub positions: usize,
}

/// A model, and a line about each of its calibrated figures.
pub(crate) fn fit(
    games: &[RatedGame],
    plan: Plan,
    searcher: &mut Searcher,
    progress: Progress,
) -> Result<(Model, Vec<String>), Box<dyn std::error::Error>> {
    let mut model = if plan.keeps_instinct {
        Model::embedded().clone()
    } else {
        let calibration = Calibration { scale: 1.0, care: Default::default() };
        let instinct = instinct::fit(games, progress);
        // The calibration is for the weights as the file rounds them.
        let mut file = Vec::new();
        Model { instinct, repertoire: repertoire::collect(games), calibration }.write(&mut file)?;
        Model::read(&file)?
    };
    let (calibration, report) = calibrate::calibrate(games, &model, plan.positions, searcher, progress)?;
    model.calibration = calibration;
    Ok((model, report))
}
