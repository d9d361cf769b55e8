//! Accuracy in per cent, by the method that Lichess publishes at <https://lichess.org/page/accuracy>.

/// A window is a tenth of the game, within these numbers of positions.
const WINDOW_POSITIONS: (usize, usize) = (2, 8);
/// The least and greatest weight of a move, in points of Win%.
const WEIGHTS: (f64, f64) = (0.5, 12.0);
/// Winning chances run from -1 to 1, and Lichess's Win% from 0 to 100.
const PERCENT_PER_CHANCE: f64 = 50.0;

/// One move's part in an accuracy.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    accuracy: f64,
    weight: f64,
}

impl Sample {
    /// For the move at `ply`, which lost `loss`. `chances` has White's in each position of the game.
    pub fn new(loss: f64, ply: usize, chances: &[f64]) -> Self {
        let accuracy = 103.1668 * (-0.04354 * PERCENT_PER_CHANCE * loss).exp() - 3.1669;
        let size = ((chances.len() - 1) / 10).clamp(WINDOW_POSITIONS.0, WINDOW_POSITIONS.1);
        let window = &chances[(ply + 2).saturating_sub(size)..][..size];
        let mean = window.iter().sum::<f64>() / size as f64;
        let variance = window.iter().map(|chance| (chance - mean).powi(2)).sum::<f64>() / size as f64;
        Self {
            accuracy: accuracy.max(0.0),
            weight: (PERCENT_PER_CHANCE * variance.sqrt()).clamp(WEIGHTS.0, WEIGHTS.1),
        }
    }
}

/// The average of two means: one that weights the moves where the game swung, and the harmonic mean, which
/// lets one terrible move count. `None` without moves.
pub(super) fn overall(samples: impl Iterator<Item = Sample>) -> Option<f64> {
    let (mut count, mut weights, mut weighted, mut reciprocals) = (0.0, 0.0, 0.0, 0.0);
    for Sample { accuracy, weight } in samples {
        count += 1.0;
        weights += weight;
        weighted += weight * accuracy;
        reciprocals += 1.0 / accuracy.max(1.0);
    }
    (count > 0.0).then(|| f64::midpoint(weighted / weights, count / reciprocals))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_move_follows_the_published_curve() {
        for (loss, accuracy) in [(0.0, 100.0), (0.2, 63.58), (1.0, 8.53)] {
            let found = overall([Sample::new(loss, 0, &[0.0, -loss])].into_iter()).unwrap();
            assert!((found - accuracy).abs() < 0.01, "{loss}: {found}");
        }
    }

    #[test]
    fn a_swing_weighs_more_than_a_quiet_move() {
        let chances = [0.0, 0.0, 0.0, -0.2];
        let found = overall([Sample::new(0.0, 0, &chances), Sample::new(0.2, 2, &chances)].into_iter());
        let (weighted, harmonic) = ((0.5 * 100.0 + 5.0 * 63.58) / 5.5, 2.0 / (0.01 + 1.0 / 63.58));
        assert!((found.unwrap() - (weighted + harmonic) / 2.0).abs() < 0.01, "{found:?}");
    }
}
