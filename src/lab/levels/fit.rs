//! Making a model from rated games.

use super::games::RatedGame;
use super::{Progress, calibrate, instinct, repertoire};
use crate::engine::levels::Model;
use crate::engine::levels::style::Calibration;
use crate::engine::search::Searcher;

#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// Whether to keep the embedded instinct and openings, which do not depend on the search.
    pub keeps_instinct: bool,
    /// How many moves to search for each fitted rating.
    pub positions: usize,
}

/// A model, and a line about each of its calibrated figures.
pub(super) fn fit(
    games: &[RatedGame],
    plan: Plan,
    searcher: &mut Searcher,
    progress: Progress,
) -> anyhow::Result<(Model, Vec<String>)> {
    let mut model = if plan.keeps_instinct {
        Model::embedded().clone()
    } else {
        let calibration = Calibration { scale: 1.0, care: Default::default() };
        let instinct = instinct::fit(games, progress)?;
        // The calibration is for the weights as the file rounds them.
        let mut file = Vec::new();
        Model { instinct, repertoire: repertoire::collect(games), calibration }.write(&mut file)?;
        Model::read(&file)?
    };
    let (calibration, report) = calibrate::calibrate(games, &model, plan.positions, searcher, progress)?;
    model.calibration = calibration;
    Ok((model, report))
}
