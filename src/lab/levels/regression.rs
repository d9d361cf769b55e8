//! Fitting a few weights.

const SWEEPS: usize = 60;
/// The step of the finite differences.
const PROBE: f64 = 1e-3;
/// Far from the least loss, Newton's step overshoots.
const LONGEST_STEP: f64 = 0.5;

/// The weights at which a convex `loss` is least, by Newton's method on one weight at a time.
pub(super) fn minimise<const COUNT: usize>(
    mut weights: [f64; COUNT],
    loss: impl Fn(&[f64; COUNT]) -> f64,
) -> [f64; COUNT] {
    for index in (0..COUNT).cycle().take(SWEEPS * COUNT) {
        let [below, here, above] = [-PROBE, 0.0, PROBE].map(|change| {
            let mut changed = weights;
            changed[index] += change;
            loss(&changed)
        });
        let curvature = below + above - 2.0 * here;
        if curvature > 0.0 {
            weights[index] +=
                (PROBE * (below - above) / (2.0 * curvature)).clamp(-LONGEST_STEP, LONGEST_STEP);
        }
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_least_loss_and_leaves_an_idle_weight_alone() {
        let loss = |&[x, y, _]: &[f64; 3]| (x - 3.0).powi(2) + (x + y).exp() - (x + y);
        let [x, y, idle] = minimise([0.0, 0.0, 7.0], loss);
        assert!((x - 3.0).abs() < 1e-3 && (y + 3.0).abs() < 1e-3 && idle == 7.0, "{x} {y}");
    }
}
