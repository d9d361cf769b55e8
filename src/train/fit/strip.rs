//! The inner loops: a batch forwards and backwards through one strip of the weights.

use super::plan::{Plan, Twig};
use crate::cpu::GROUPS;
use crate::nnue::Lanes;

/// A number for each group of one side's neurons. A strip's lanes belong to the groups in turn.
type ByGroup = [f32; GROUPS];

/// Adds the strip's share to each sample's group sums.
#[inline(always)]
pub(super) fn forward(weights: &[Lanes], plan: &Plan, sums: &mut [ByGroup]) {
    plan.for_each_trunk(
        #[inline(always)]
        |rows, twigs| {
            let trunk = sum_rows(weights, rows);
            for twig in twigs {
                let clipped = grow(weights, trunk, twig).clip(0.0, 1.0);
                (clipped * clipped * weights[usize::from(twig.output)])
                    .add_folded_to(&mut sums[twig.layer as usize]);
            }
        },
    );
}

/// Adds to the strip's gradient, given the loss's slope by each group sum.
/// The hidden layers are computed again: that is quicker than fetching them from memory.
#[inline(always)]
pub(super) fn backward(weights: &[Lanes], plan: &Plan, slopes: &[ByGroup], gradient: &mut [Lanes]) {
    let gradient = &mut gradient[..weights.len()];
    plan.for_each_trunk(
        #[inline(always)]
        |rows, twigs| {
            let trunk = sum_rows(weights, rows);
            let mut trunk_gradient = Lanes::ZERO;
            for twig in twigs {
                let clipped = grow(weights, trunk, twig).clip(0.0, 1.0);
                let slopes = slopes[twig.layer as usize];
                let scaled = clipped * Lanes(bytemuck::cast([slopes; 4]));
                let unclipped_gradient = (scaled + scaled) * weights[usize::from(twig.output)];
                let layer_gradient =
                    unclipped_gradient.zip(clipped, |slope, value| if value < 1.0 { slope } else { 0.0 });
                gradient[usize::from(twig.output)] += scaled * clipped;
                gradient[usize::from(twig.added)] += layer_gradient;
                gradient[usize::from(twig.removed)] -= layer_gradient;
                trunk_gradient += layer_gradient;
            }
            for &row in rows {
                gradient[usize::from(row)] += trunk_gradient;
            }
        },
    );
}

#[inline(always)]
pub(super) fn sum_rows(weights: &[Lanes], rows: &[u16]) -> Lanes {
    let mut sum = Lanes::ZERO;
    for &row in rows {
        sum += weights[usize::from(row)];
    }
    sum
}

#[inline(always)]
fn grow(weights: &[Lanes], trunk: Lanes, twig: &Twig) -> Lanes {
    trunk + weights[usize::from(twig.added)] - weights[usize::from(twig.removed)]
}
