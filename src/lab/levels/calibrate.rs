//! Fitting each rating's care, so that a level loses as many expected points as its people do.

use super::Progress;
use super::games::{self, BAND, Decision, Part, RatedGame};
use crate::chess::Move;
use crate::engine::levels::math::expected_points;
use crate::engine::levels::player::choices;
use crate::engine::levels::style::{Calibration, Choice, FITTED_RATINGS, Style};
use crate::engine::levels::{Model, Player};
use crate::engine::limits::Limits;
use crate::engine::memory::OutOfMemory;
use crate::engine::score::Value;
use crate::engine::search::Searcher;

/// In plies: enough deeper than the levels to see what they overlook.
const JUDGE_DEPTH: u64 = 7;
/// Fewer moves say too little about a rating.
const LEAST_POSITIONS: usize = 200;
/// Loss falls as care rises, and the right care is looked for within this of 0.
const MOST_CARE: f64 = 30.0;
const BISECTIONS: u32 = 16;
/// The scales that are tried, in the search's units.
const SCALES: std::ops::RangeInclusive<u32> = 100..=3000;
const SCALE_STEP: usize = 10;

/// A person's move, beside the level's candidates.
struct Case {
    candidates: Vec<Choice>,
    /// The judge's scores: of each candidate, of the person's move, and the best of them all.
    judged: Vec<Value>,
    played: Value,
    best: Value,
    /// What the person went on to score.
    points: Option<f64>,
}

/// What the games are too few for stays as it is in the embedded model.
pub(super) fn calibrate(
    games: &[RatedGame],
    model: &Model,
    positions: usize,
    searcher: &mut Searcher,
    progress: Progress,
) -> Result<(Calibration, Vec<String>), OutOfMemory> {
    let mut player = Player::new(model, searcher)?;
    let cases = FITTED_RATINGS.map(|rating| {
        let (style, stage) = (Style::new(rating, &model.calibration), format!("calibrating {rating}"));
        let sample = games::sample(games, Part::Calibration, rating, positions);
        let count = sample.len();
        let study = |(done, decision)| {
            progress(&stage, done as f64 / count as f64);
            study(&mut player, &decision, rating, &style)
        };
        sample.enumerate().map(study).collect::<Vec<Case>>()
    });

    let scale = fit_scale(&cases).unwrap_or_else(|| Model::embedded().calibration.scale);
    let mut calibration = Calibration { scale, ..model.calibration };
    let mut report = vec![format!("people make 0.85 points from a score of {scale}, in the search's units")];
    for (index, (rating, cases)) in FITTED_RATINGS.into_iter().zip(&cases).enumerate() {
        let (care, basis) = if cases.len() < LEAST_POSITIONS {
            let cause = format!("fewer than {LEAST_POSITIONS} moves are by players within {BAND} points");
            (Model::embedded().calibration.care[index], format!("as before, since {cause}"))
        } else {
            (fit_care(cases, Style::new(rating, &calibration), scale), format!("from {} moves", cases.len()))
        };
        calibration.care[index] = care;
        report.push(format!("{rating}: care {care:.2}, {basis}"));
    }
    Ok((calibration, report))
}

fn study(player: &mut Player, decision: &Decision, rating: u32, style: &Style) -> Case {
    let task = decision.task(Limits::default());
    player.forget();
    let candidates = player.candidates(&task, rating, style);
    let mut moves: Vec<Move> = candidates.iter().map(|candidate| candidate.line.moves[0]).collect();
    if !moves.contains(&decision.played) {
        moves.push(decision.played);
    }
    let lines =
        player.search(&task, &moves, moves.len(), Limits { depth: Some(JUDGE_DEPTH), ..Limits::default() });
    Case {
        judged: moves[..candidates.len()].iter().map(|&mv| games::score_of(&lines, mv)).collect(),
        played: games::score_of(&lines, decision.played),
        best: lines[0].score,
        candidates: choices(&candidates),
        points: decision.points,
    }
}

/// The scale that best predicts the games' results. Fitting it here frees the levels from the search's units.
fn fit_scale(cases: &[Vec<Case>]) -> Option<f64> {
    let results: Vec<(Value, f64)> =
        cases.iter().flatten().filter_map(|case| Some((case.best, case.points?))).collect();
    let error = |scale: f64| -> f64 {
        results
            .iter()
            .map(|&(score, points)| expected_points(score, scale) - points)
            .map(|miss| miss * miss)
            .sum()
    };
    let tried = SCALES.step_by(SCALE_STEP).map(f64::from).map(|scale| (scale, error(scale)));
    let (scale, _) = tried.min_by(|one, other| one.1.total_cmp(&other.1))?;
    (results.len() >= LEAST_POSITIONS).then_some(scale)
}

fn fit_care(cases: &[Case], mut style: Style, scale: f64) -> f64 {
    let points = |score| expected_points(score, scale);
    let peoples_points: f64 = cases.iter().map(|case| points(case.played)).sum();
    let (mut low, mut high) = (-MOST_CARE, MOST_CARE);
    for _ in 0..BISECTIONS {
        style.care = low.midpoint(high);
        let outcomes =
            cases.iter().flat_map(|case| style.chances(&case.candidates).into_iter().zip(&case.judged));
        let levels_points: f64 = outcomes.map(|(chance, &score)| chance * points(score)).sum();
        if levels_points < peoples_points { low = style.care } else { high = style.care }
    }
    style.care
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn care_makes_the_level_blunder_as_often_as_the_people() {
        let calibration = Calibration { scale: 800.0, care: [0.0; 3] };
        for blunders in [1, 5, 9] {
            let case = |index| Case {
                candidates: [(0.0, 0), (0.5, -400)]
                    .map(|(appeal, score)| Choice { appeal, score, is_fatal: false })
                    .into(),
                judged: vec![0, -400],
                played: if index < blunders { -400 } else { 0 },
                best: 0,
                points: None,
            };
            let (cases, mut style): (Vec<Case>, _) =
                ((0..10).map(case).collect(), Style::new(1500, &calibration));
            style.care = fit_care(&cases, style, calibration.scale);
            assert!((style.chances(&cases[0].candidates)[1] - f64::from(blunders) / 10.0).abs() < 0.01);
        }
    }
}
