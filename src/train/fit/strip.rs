//! The inner loops: a batch forwards and backwards through one strip of the weights.

use super::plan::{Plan, Twig};
use crate::cpu::GROUPS;
use crate::nnue::Lanes;

/// A number for each group of one side's neurons. A strip's lanes belong to the groups in turn.
pub(super) type ByGroup = [f32; GROUPS];

/// Adds the strip's share to each twig's group sums, and appends each trunk's sum to `kept`.
#[inline(always)]
pub(super) fn forward(weights: &[Lanes], plan: &Plan, sums: &mut [ByGroup], kept: &mut Vec<Lanes>) {
    let mut sums = sums.iter_mut();
    for zone in &plan.zones {
        for trunk in &zone.trunks {
            let (sum, output) = (sum_rows(weights, &trunk.rows), weights[usize::from(trunk.output)]);
            for (twig, sums) in trunk.twigs.iter().zip(&mut sums) {
                let clipped = grow(weights, sum, twig).clip(0.0, 1.0);
                (clipped * clipped * output).add_folded_to(sums);
            }
            kept.push(sum);
        }
    }
}

/// Adds to the strip's gradient, given the loss's slope by each twig's group sums.
/// The twigs are grown again: that is quicker than fetching them from memory.
#[inline(always)]
pub(super) fn backward(
    weights: &[Lanes],
    plan: &Plan,
    kept: &[Lanes],
    slopes: &[ByGroup],
    gradient: &mut [Lanes],
) {
    let (gradient, mut kept, mut slopes) = (&mut gradient[..weights.len()], kept.iter(), slopes.iter());
    for zone in &plan.zones {
        for (trunk, sum) in zone.trunks.iter().zip(&mut kept) {
            let (mut trunk_gradient, output) = (Lanes::ZERO, usize::from(trunk.output));
            for (twig, &slopes) in trunk.twigs.iter().zip(&mut slopes) {
                let clipped = grow(weights, *sum, twig).clip(0.0, 1.0);
                let scaled = clipped * Lanes(bytemuck::cast([slopes; 4]));
                let unclipped_gradient = (scaled + scaled) * weights[output];
                let layer_gradient =
                    unclipped_gradient.zip(clipped, |slope, value| if value < 1.0 { slope } else { 0.0 });
                gradient[output] += scaled * clipped;
                gradient[usize::from(twig.added)] += layer_gradient;
                gradient[usize::from(twig.removed)] -= layer_gradient;
                trunk_gradient += layer_gradient;
            }
            for &row in &trunk.rows {
                gradient[usize::from(row)] += trunk_gradient;
            }
        }
    }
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
