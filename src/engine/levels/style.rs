//! What a rating means: how many moves a player considers, how deeply, and how it weighs what it finds.

use super::math::{expected_points, softmax};
use crate::engine::score::Value;

pub(crate) const LEAST_ELO: u32 = 600;
pub(crate) const MOST_ELO: u32 = 2800;
/// The ratings whose care is fitted to games. Those between them are interpolated.
pub(crate) const FITTED_RATINGS: [u32; 3] = [1100, 1500, 1900];

/// A move this far behind the best, as a share of the scale of scores, has lost half of the best one's `preference`.
const NEAR_BEST: f64 = 0.025;
/// With negative care, a loss of more points than this is no more tempting.
const MOST_TEMPTING_LOSS: f64 = 0.4;
/// With more care than this, the top levels would open every game alike.
const MOST_OPENING_CARE: f64 = 30.0;

/// The part of the model that depends on the search and its network.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Calibration {
    /// The score at which people go on to make 0.85 points.
    pub scale: f64,
    /// For each of `FITTED_RATINGS`.
    pub care: [f64; FITTED_RATINGS.len()],
}

impl Calibration {
    /// The expected points by which a move with `score` falls short of the best.
    pub fn loss(&self, best: Value, score: Value) -> f64 {
        expected_points(best, self.scale) - expected_points(score, self.scale)
    }

    /// From 0 for the best move to nearly 1 for any that is clearly worse. Unlike the loss, it still tells moves apart
    /// when the game is decided.
    pub fn inferiority(&self, best: Value, score: Value) -> f64 {
        let regret = f64::from(best - score) / (self.scale + f64::from(best.abs().min(score.abs())));
        regret / (regret + NEAR_BEST)
    }
}

/// What a player knows of a move that it has calculated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Choice {
    /// The instinct's logit, or in a known opening the move's popularity.
    pub appeal: f64,
    pub score: Value,
    /// Whether it needlessly settles the game; see `player::is_fatal`.
    pub is_fatal: bool,
}

/// For some ratings: depth, width, temperature, preference, care beyond the nearest fitted rating's, and vigilance.
/// The rows outside `FITTED_RATINGS` were set so that each step of 200 wins its match.
const STEPS: [(u32, [f64; 6]); 10] = [
    (600, [4.0, 14.0, 1.35, 0.6, 0.0, 0.3]),
    (800, [4.0, 12.0, 0.95, 0.6, 0.0, 0.45]),
    (1000, [4.0, 9.0, 0.52, 0.6, 0.0, 0.6]),
    (1100, [4.0, 7.0, 0.3, 0.6, 0.0, 0.66]),
    (1900, [4.0, 7.0, 0.3, 0.6, 0.0, 0.9]),
    (2000, [4.0, 7.0, 0.3, 0.7, 1.5, 0.92]),
    (2200, [5.0, 6.0, 0.3, 1.0, 5.0, 0.96]),
    (2400, [6.0, 5.0, 0.3, 1.6, 12.0, 1.0]),
    (2600, [7.0, 4.0, 0.3, 2.8, 30.0, 1.0]),
    (2800, [8.0, 3.0, 0.3, 10.0, 150.0, 1.0]),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    /// In plies.
    pub depth: u64,
    /// The most moves that the instinct may put forward.
    pub width: usize,
    /// Below 1, the likeliest moves are played more often than the logits say.
    temperature: f64,
    /// The logit that the search's best move gains over clearly worse ones.
    preference: f64,
    /// The logit that a move forfeits for each expected point that it loses. A low temperature alone plays better than
    /// a beginner, so there this is negative: of the natural moves, the faulty ones are played as often as people do.
    pub care: f64,
    /// The part of `care` that is not fitted.
    extra_care: f64,
    /// The chance that a last look before moving catches a fatal move.
    vigilance: f64,
    calibration: Calibration,
}

impl Style {
    pub fn new(elo: u32, calibration: &Calibration) -> Self {
        let [depth, width, temperature, preference, extra_care, vigilance] =
            std::array::from_fn(|column| interpolate(&STEPS.map(|(elo, row)| (elo, row[column])), elo));
        let fitted: Vec<(u32, f64)> = FITTED_RATINGS.into_iter().zip(calibration.care).collect();
        Self {
            depth: depth as u64,
            width: width as usize,
            temperature,
            preference,
            care: interpolate(&fitted, elo) + extra_care,
            extra_care,
            vigilance,
            calibration: *calibration,
        }
    }

    /// The chance of playing each of some moves, of which the best is never fatal.
    pub fn chances(&self, choices: &[Choice]) -> Vec<f64> {
        let best = best_score(choices);
        let logit = |&Choice { appeal, score, .. }: &Choice| {
            let loss = self.calibration.loss(best, score);
            let loss = if self.care < 0.0 { loss.min(MOST_TEMPTING_LOSS) } else { loss };
            let inferiority = self.calibration.inferiority(best, score);
            (appeal - self.preference * inferiority - self.care * loss) / self.temperature
        };
        let at_first = softmax(choices.iter().map(logit));
        // A vigilant player that has picked a fatal move picks again, among the others.
        let on_reflection = softmax(
            choices.iter().map(|choice| if choice.is_fatal { f64::NEG_INFINITY } else { logit(choice) }),
        );
        let blend = |(first, second)| (1.0 - self.vigilance) * first + self.vigilance * second;
        at_first.into_iter().zip(on_reflection).map(blend).collect()
    }

    /// Weights for opening moves. Only levels past the games' correct their popularity.
    pub fn opening_weights(&self, choices: &[Choice]) -> Vec<f64> {
        let (best, care) = (best_score(choices), self.extra_care.min(MOST_OPENING_CARE));
        let soundness =
            softmax(choices.iter().map(|choice| -care * self.calibration.loss(best, choice.score)));
        choices.iter().zip(soundness).map(|(choice, soundness)| choice.appeal * soundness).collect()
    }
}

fn best_score(choices: &[Choice]) -> Value {
    choices.iter().map(|choice| choice.score).max().unwrap_or_default()
}

/// Linear between the points, and constant outside them.
fn interpolate(points: &[(u32, f64)], elo: u32) -> f64 {
    let next = points.partition_point(|&(at, _)| at < elo).clamp(1, points.len() - 1);
    let ((low, below), (high, above)) = (points[next - 1], points[next]);
    below + (above - below) * (f64::from(elo.clamp(low, high) - low) / f64::from(high - low))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::levels::Model;

    #[test]
    fn a_higher_rating_never_sees_less_or_minds_less() {
        let style = |elo| Style::new(elo, &Model::embedded().calibration);
        for elo in LEAST_ELO..MOST_ELO {
            let (low, high) = (style(elo), style(elo + 1));
            assert!(low.depth <= high.depth && low.temperature >= high.temperature, "{elo}");
            assert!(low.care <= high.care && low.preference <= high.preference, "{elo}");
            assert!(low.vigilance <= high.vigilance, "{elo}");
        }
    }

    #[test]
    fn only_weak_levels_fall_for_a_natural_blunder() {
        let calibration = Calibration { scale: 800.0, care: [-4.0, -2.0, 1.0] };
        let choices =
            [(1.0, -500), (0.0, 0)].map(|(appeal, score)| Choice { appeal, score, is_fatal: false });
        let chance = |elo| Style::new(elo, &calibration).chances(&choices)[0];
        assert!(chance(1100) > chance(1900) && chance(1900) > chance(2200));
        assert!(chance(1100) > 0.9 && chance(2400) < 0.001);
    }

    #[test]
    fn a_fatal_move_is_seldom_played_however_natural_it_is() {
        let choices = [
            Choice { appeal: 9.0, score: 0, is_fatal: true },
            Choice { appeal: 0.0, score: 700, is_fatal: false },
        ];
        let chances = |elo| Style::new(elo, &Model::embedded().calibration).chances(&choices);
        assert!(chances(800)[0] > chances(1500)[0] && chances(1500)[0] < 0.25 && chances(2400)[0] == 0.0);
        assert!((chances(1500).iter().sum::<f64>() - 1.0).abs() < 1e-12);
    }
}
