//! Probabilities. They use `libm`, since the system's functions may differ in the last bit from one machine to the next.

use crate::engine::score::Value;

pub(crate) fn dot<const TERMS: usize>(weights: &[f64; TERMS], terms: &[f64; TERMS]) -> f64 {
    weights.iter().zip(terms).map(|(weight, term)| weight * term).sum()
}

/// Turns logits into probabilities that sum to 1.
pub(crate) fn softmax(logits: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = logits.into_iter().collect();
    let greatest = values.iter().copied().fold(f64::MIN, f64::max);
    for value in &mut values {
        *value = libm::exp(*value - greatest);
    }
    let total: f64 = values.iter().sum();
    values.into_iter().map(|value| value / total).collect()
}

/// An index, drawn in proportion to its weight.
pub(crate) fn draw(weights: &[f64], random: &mut fastrand::Rng) -> usize {
    let share = f64::from(random.u32(..)) / (f64::from(u32::MAX) + 1.0);
    let mut left = share * weights.iter().sum::<f64>();
    let reaches = |&weight: &f64| {
        left -= weight;
        left < 0.0
    };
    weights.iter().position(reaches).unwrap_or_default()
}

/// The points that a person can expect with a lead of `score`, from 0 to 1. A lead of `scale` is worth 0.85.
pub(crate) fn expected_points(score: Value, scale: f64) -> f64 {
    let lead = f64::from(score) / scale;
    0.5 + 0.5 * lead / (1.0 + lead * lead).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_follow_the_weights() {
        let (mut random, mut counts) = (fastrand::Rng::with_seed(1), [0_u32; 3]);
        (0..4000).for_each(|_| counts[draw(&[3.0, 0.0, 1.0], &mut random)] += 1);
        assert!(counts[0].abs_diff(3000) < 100 && counts[1] == 0, "{counts:?}");
    }
}
