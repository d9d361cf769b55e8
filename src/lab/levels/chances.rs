//! Fitting the weights of a survey's chances, by the likelihood of people's moves.

use super::games::{self, Part, RatedGame};
use super::{Progress, regression};
use crate::engine::levels::math::{dot, softmax};
use crate::engine::levels::survey::{Terms, WEIGHTS};
use crate::engine::levels::{Model, Player};
use crate::engine::limits::Limits;
use crate::engine::search::Searcher;

/// Each gives the players within a band of it.
const RATINGS: [u32; 5] = [1100, 1350, 1600, 1850, 2100];
/// The weights at which the chances are the instinct's.
const INSTINCT_ALONE: Terms = [1.0, 0.0, 0.0, 0.0, 0.0, 0.0];
/// The report compares forecasts with what was played between these chances.
const BINS: [f64; 6] = [0.0, 0.02, 0.1, 0.3, 0.6, 1.01];

/// The terms of each legal move, and which of them was played.
struct Case {
    terms: Vec<Terms>,
    played: usize,
}

impl Case {
    fn chances(&self, weights: &Terms) -> Vec<f64> {
        softmax(self.terms.iter().map(|terms| dot(weights, terms)))
    }
}

/// The weights, and how well they forecast the held-out games.
pub(super) fn fit(
    games: &[RatedGame],
    positions: usize,
    searcher: &mut Searcher,
    progress: Progress,
) -> anyhow::Result<Vec<String>> {
    let mut player = Player::new(Model::embedded(), searcher)?;
    let [fitted, held_out] = [Part::Calibration, Part::HeldOut].map(|part| {
        let mut cases = Vec::new();
        for decision in RATINGS.into_iter().flat_map(|rating| games::sample(games, part, rating, positions)) {
            progress("surveying", cases.len() as f64 / (RATINGS.len() * positions) as f64);
            let survey = player.survey(&decision.task(Limits::default()));
            let played = survey.scores.iter().position(|&(mv, _)| mv == decision.played);
            cases.extend(played.map(|played| Case { terms: survey.terms(decision.rating), played }));
        }
        cases
    });
    anyhow::ensure!(
        !fitted.is_empty() && !held_out.is_empty(),
        "too few games are by players rated 1000 to 2200"
    );

    let weights = regression::minimise(WEIGHTS, |weights| surprise(&fitted, weights));
    let mut report = vec![
        format!("WEIGHTS = {weights:.3?}, from {} moves", fitted.len()),
        format!(
            "{} held-out moves: {:.3} bits of surprise each, against {:.3} by instinct alone",
            held_out.len(),
            surprise(&held_out, &weights),
            surprise(&held_out, &INSTINCT_ALONE)
        ),
    ];
    report.extend(BINS.windows(2).filter_map(|bin| compare(&held_out, &weights, bin[0]..bin[1])));
    Ok(report)
}

/// The mean, in bits.
fn surprise(cases: &[Case], weights: &Terms) -> f64 {
    cases.iter().map(|case| -case.chances(weights)[case.played].log2()).sum::<f64>() / cases.len() as f64
}

fn compare(cases: &[Case], weights: &Terms, bin: std::ops::Range<f64>) -> Option<String> {
    let (mut count, mut forecast, mut played) = (0.0, 0.0, 0.0);
    for case in cases {
        for (index, chance) in
            case.chances(weights).into_iter().enumerate().filter(|(_, chance)| bin.contains(chance))
        {
            (count, forecast, played) =
                (count + 1.0, forecast + chance, played + f64::from(index == case.played));
        }
    }
    let [forecast, played] = [forecast, played].map(|sum| 100.0 * sum / count);
    (count > 0.0)
        .then(|| format!("{count} moves were given {forecast:.1}%, and {played:.1}% of them were played"))
}
