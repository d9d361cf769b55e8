//! Accuracy in per cent, by the method that Lichess publishes at <https://lichess.org/page/accuracy>.

use super::standing::{Standing, curve};
use crate::chess::Color;

/// Any greater lead, and any mate, counts as so many of Lichess's centipawns.
const MAX_LEAD: f64 = 1000.0;
/// Each move is given this much, for the doubt in its scores.
const BONUS: f64 = 1.0;
/// A window is a tenth of the game, within these numbers of positions.
const WINDOW_POSITIONS: (usize, usize) = (2, 8);
/// The least and greatest weight of a move, in points of Win%.
const WEIGHTS: (f64, f64) = (0.5, 12.0);

/// Of `side`'s moves at `plies`, given the standing in each position of the game. `None` without moves.
///
/// It is the average of two means: one that weights the moves where the game swung, and the harmonic mean, which
/// lets one terrible move count.
pub(super) fn of(side: Color, plies: impl Iterator<Item = usize>, standings: &[Standing]) -> Option<f64> {
    let win_percent =
        |standing: &Standing| 50.0 + 50.0 * curve(standing.lichess_lead(side).clamp(-MAX_LEAD, MAX_LEAD));
    let percents: Vec<_> = standings.iter().map(win_percent).collect();
    let (mut count, mut weights, mut weighted, mut reciprocals) = (0.0, 0.0, 0.0, 0.0);
    for ply in plies {
        let loss = (percents[ply] - percents[ply + 1]).max(0.0);
        let accuracy = (103.1668 * libm::exp(-0.04354 * loss) - 3.1669 + BONUS).clamp(0.0, 100.0);
        let weight = swing(&percents, ply).clamp(WEIGHTS.0, WEIGHTS.1);
        count += 1.0;
        weights += weight;
        weighted += weight * accuracy;
        reciprocals += 1.0 / accuracy.max(1.0);
    }
    (count > 0.0).then(|| f64::midpoint(weighted / weights, count / reciprocals))
}

/// The standard deviation in the window that ends with the move at `ply`.
fn swing(percents: &[f64], ply: usize) -> f64 {
    let size = ((percents.len() - 1) / 10).clamp(WINDOW_POSITIONS.0, WINDOW_POSITIONS.1);
    let window = &percents[(ply + 2).saturating_sub(size)..][..size];
    let mean = window.iter().sum::<f64>() / size as f64;
    (window.iter().map(|percent| (percent - mean).powi(2)).sum::<f64>() / size as f64).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whites(leads: &[i32]) -> f64 {
        let standings: Vec<_> = leads.iter().copied().map(Standing::Centipawns).collect();
        of(Color::White, (0..leads.len() - 1).step_by(2), &standings).unwrap()
    }

    #[test]
    fn one_move_follows_the_published_curve_with_its_bonus_and_clamp() {
        for (leads, accuracy) in
            [([0, 0], 100.0), ([0, -1], 100.0), ([0, -80], 62.10), ([3000, 1000], 100.0), ([0, -9000], 10.85)]
        {
            assert!((whites(&leads) - accuracy).abs() < 0.02, "{leads:?}: {}", whites(&leads));
        }
    }

    #[test]
    fn a_swing_weighs_more_than_a_quiet_move() {
        let (weighted, harmonic) = ((0.5 * 100.0 + 5.43 * 62.10) / 5.93, 2.0 / (0.01 + 1.0 / 62.10));
        assert!((whites(&[0, 0, 0, -80]) - (weighted + harmonic) / 2.0).abs() < 0.02);
    }
}
