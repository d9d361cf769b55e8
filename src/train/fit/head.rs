//! Running the head over a batch, forwards and backwards.

use bytemuck::Zeroable;

use super::model::HeadWeights;
use super::objective::{Loss, Objective};
use super::plan::Plan;
use super::strip::sum_rows;

use crate::nnue::{Activations, GroupSums, Head, LANES, Lanes, add_scaled_rows};

/// The loss over some samples, and its derivatives by all that the head takes in.
pub(super) struct Errors {
    pub loss: Loss,
    pub by_weights: Box<Head>,
    /// For each sample, by the sum of its motifs' rows.
    pub by_motifs: Vec<Lanes>,
    pub by_groups: Vec<GroupSums>,
}

/// `groups` has the wide layer's sums for each sample.
#[inline(always)]
pub(super) fn judge(
    weights: HeadWeights,
    plan: &Plan,
    mut groups: Vec<GroupSums>,
    objective: Objective,
) -> Errors {
    let (head, transposed) = (weights.head, Transposed::new(weights.head));
    let (mut loss, mut by_weights) = (Loss::default(), Box::new(Head::zeroed()));
    let mut by_motifs = Vec::with_capacity(groups.len());

    let (mut activations, mut slopes) = (Vec::new(), Vec::new());
    for run in &plan.records {
        let (samples, groups) = (&plan.samples[run.clone()], &mut groups[run.clone()]);
        activations.clear();
        slopes.clear();
        for (sample, groups) in samples.iter().zip(&*groups) {
            let layers = head.activate(sum_rows(weights.motifs, plan.motifs(sample)), groups);
            activations.push(layers);
            slopes.push(
                groups.as_flattened().iter().sum::<f32>() + head.output_terms(&layers, sample.bucket).sum(),
            );
        }
        objective.differentiate(samples, &mut slopes, &mut loss);

        for (index, (sample, groups)) in samples.iter().zip(groups).enumerate() {
            let (Activations { first, second }, slope) = (activations[index], slopes[index]);
            let ([from_first, from_second], squared) = (head.outputs[sample.bucket], first * first);
            let by_second =
                (from_second * slope).zip(second, |slope, value| if value > 0.0 { slope } else { 0.0 });
            let by_squared = add_scaled_rows(from_first * slope, &transposed.linking, &by_second.0);
            let by_first = (by_squared * (first + first))
                .zip(first, |slope, value| if value < 1.0 { slope } else { 0.0 });

            by_weights.outputs[sample.bucket][0] += squared * slope;
            by_weights.outputs[sample.bucket][1] += second * slope;
            by_weights.second_bias += by_second;
            add_outer_product(&mut by_weights.linking, &squared.0, by_second);
            add_outer_product(&mut by_weights.mixing, groups.as_flattened(), by_first);
            by_motifs.push(by_first);
            let by_groups = add_scaled_rows(Lanes([slope; LANES]), &transposed.mixing, &by_first.0);
            groups.as_flattened_mut().iter_mut().zip(by_groups.0).for_each(|(slot, slope)| *slot = slope);
        }
    }
    Errors { loss, by_weights, by_motifs, by_groups: groups }
}

/// The head's matrices with rows and columns swapped, so that the way back needs no sums across a row.
struct Transposed {
    mixing: [Lanes; LANES],
    linking: [Lanes; LANES],
}

impl Transposed {
    fn new(head: &Head) -> Self {
        let transpose = |rows: &[Lanes]| {
            std::array::from_fn(|column| {
                Lanes(std::array::from_fn(|row| rows.get(row).map_or(0.0, |row| row.0[column])))
            })
        };
        Self { mixing: transpose(&head.mixing), linking: transpose(&head.linking) }
    }
}

#[inline(always)]
fn add_outer_product(rows: &mut [Lanes], factors: &[f32], lanes: Lanes) {
    for (row, &factor) in rows.iter_mut().zip(factors) {
        *row += lanes * factor;
    }
}
