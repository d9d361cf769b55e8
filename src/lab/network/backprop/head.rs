//! The forward and backward pass through the head. The siblings of a record go through together, so that
//! each row of weights is loaded once for several of them.

use super::objective::{Loss, Objective};
use super::plan::{Plan, Sample};
use super::tile::{GroupSums, prefetch_row, sum_rows};
use crate::engine::cpu::{GROUPS, LANES, Lanes, Vector};
use crate::engine::nnue::{Head, MOTIFS};
use crate::lab::network::data::record::MAX_SIBLINGS;
use crate::lab::network::model::HeadWeights;

/// A row for each sibling. The rows past the last sibling hold anything finite, and get no gradient.
type Siblings = [Lanes; MAX_SIBLINGS];

/// Siblings that share a pass over a matrix: as many as the registers hold.
const SIBLINGS_AT_ONCE: usize = 4;

/// What the forward pass leaves for the backward one.
#[derive(bytemuck::Zeroable)]
struct Activations {
    /// In the first lanes.
    groups: Siblings,
    /// Clipped to 0..1, and then squared.
    first: Siblings,
    squared: Siblings,
    /// Not yet rectified.
    second: Siblings,
}

/// Returns the loss. With `gradient`, adds to it for each of the head's rows, and replaces each sample's
/// group sums by the loss's gradient by them.
#[inline(always)]
pub(super) fn pass<V: Vector>(
    weights: HeadWeights,
    plan: &Plan,
    groups: &mut [GroupSums],
    objective: Objective,
    mut gradient: Option<&mut [Lanes]>,
) -> Loss {
    let (transposed, mut loss) = (Transposed::new(weights.head), Loss::default());
    let mut activations: Activations = bytemuck::Zeroable::zeroed();
    for run in &plan.records {
        let (samples, groups) = (&plan.samples[run.clone()], &mut groups[run.clone()]);
        // Siblings share most motifs, so the next record's first stands for them all.
        for &motif in plan.samples.get(run.end).map_or(&[][..], |next| plan.motifs(next)) {
            prefetch_row(weights.motifs, motif.into());
            prefetch_row(gradient.as_deref().unwrap_or(weights.motifs), motif.into());
        }
        let mut outputs = activations.forward::<V>(&weights, plan, samples, groups);
        objective.differentiate(samples, &mut outputs[..samples.len()], &mut loss);
        if let Some(gradient) = &mut gradient {
            let (by_motif_rows, by_head) = gradient.split_at_mut(MOTIFS);
            let by_head = &mut bytemuck::cast_slice_mut(by_head)[0];
            let by_first = activations.backward::<V>(weights.head, &transposed, samples, &outputs, by_head);
            let mut by_groups = [Lanes::ZERO; MAX_SIBLINGS];
            multiply_add::<V>(&mut by_groups, &by_first, &transposed.first_weights);
            for (index, (sample, groups)) in samples.iter().zip(groups).enumerate() {
                let by_sum = V::load(&by_first[index]);
                for &motif in plan.motifs(sample) {
                    by_sum.add_to(&mut by_motif_rows[usize::from(motif)]);
                }
                let by_groups = (V::load(&by_groups[index]) + V::splat(outputs[index])).lanes();
                groups.as_flattened_mut().copy_from_slice(&by_groups.0[..2 * GROUPS]);
            }
        }
    }
    loss
}

impl Activations {
    /// Returns the network's output for each sibling.
    #[inline(always)]
    fn forward<V: Vector>(
        &mut self,
        &HeadWeights { motifs, head }: &HeadWeights,
        plan: &Plan,
        samples: &[Sample],
        groups: &[GroupSums],
    ) -> [f32; MAX_SIBLINGS] {
        for (index, (sample, groups)) in samples.iter().zip(groups).enumerate() {
            self.groups[index].0[..2 * GROUPS].copy_from_slice(groups.as_flattened());
            self.first[index] = sum_rows::<V>(motifs, plan.motifs(sample)).lanes();
        }
        multiply_add::<V>(&mut self.first, &self.groups, &head.first_weights);
        for index in 0..MAX_SIBLINGS {
            let clipped = V::load(&self.first[index]).clip(0.0, 1.0);
            (self.first[index], self.squared[index]) = (clipped.lanes(), (clipped * clipped).lanes());
            self.second[index] = head.second_bias;
        }
        multiply_add::<V>(&mut self.second, &self.squared, &head.second_weights);

        let mut outputs = [0.0; MAX_SIBLINGS];
        for (index, sample) in samples.iter().enumerate() {
            let [from_first, from_second] = &head.outputs[sample.bucket];
            let terms =
                V::load(&self.squared[index]).mul_add(V::load(from_first), V::load(&self.groups[index]));
            outputs[index] =
                V::load(&self.second[index]).max(V::splat(0.0)).mul_add(V::load(from_second), terms).sum();
        }
        outputs
    }

    /// Adds to the gradient by the dense weights, and returns that by the first layer's sums.
    #[inline(always)]
    fn backward<V: Vector>(
        &self,
        head: &Head,
        transposed: &Transposed,
        samples: &[Sample],
        by_outputs: &[f32],
        by_head: &mut Head,
    ) -> Siblings {
        let (mut by_first, mut by_second) = ([Lanes::ZERO; MAX_SIBLINGS], [Lanes::ZERO; MAX_SIBLINGS]);
        for (index, sample) in samples.iter().enumerate() {
            let (by_output, zero) = (V::splat(by_outputs[index]), V::splat(0.0));
            let (second, [from_first, from_second]) =
                (V::load(&self.second[index]), &head.outputs[sample.bucket]);
            (V::load(&self.squared[index]) * by_output).add_to(&mut by_head.outputs[sample.bucket][0]);
            (second.max(zero) * by_output).add_to(&mut by_head.outputs[sample.bucket][1]);
            let by_sum = (V::load(from_second) * by_output).where_less(zero, second);
            by_sum.add_to(&mut by_head.second_bias);
            (by_first[index], by_second[index]) = ((V::load(from_first) * by_output).lanes(), by_sum.lanes());
        }
        multiply_add::<V>(&mut by_first, &by_second, &transposed.second_weights);
        for (by_first, first) in by_first.iter_mut().zip(&self.first) {
            let first = V::load(first);
            *by_first = (V::load(by_first) * (first + first)).where_less(first, V::splat(1.0)).lanes();
        }
        add_outer_products::<V>(&mut by_head.second_weights, &self.squared, &by_second);
        add_outer_products::<V>(&mut by_head.first_weights, &self.groups, &by_first);
        by_first
    }
}

/// Adds to each sibling's sums its inputs times the matrix.
#[inline(always)]
fn multiply_add<V: Vector>(sums: &mut Siblings, inputs: &Siblings, matrix: &[Lanes]) {
    for (sums, inputs) in
        sums.as_chunks_mut::<SIBLINGS_AT_ONCE>().0.iter_mut().zip(inputs.chunks(SIBLINGS_AT_ONCE))
    {
        let mut totals = [V::load(&sums[0]), V::load(&sums[1]), V::load(&sums[2]), V::load(&sums[3])];
        for (input, row) in matrix.iter().enumerate() {
            for sibling in 0..SIBLINGS_AT_ONCE {
                totals[sibling] = V::load(row).mul_add(V::splat(inputs[sibling].0[input]), totals[sibling]);
            }
        }
        for sibling in 0..SIBLINGS_AT_ONCE {
            sums[sibling] = totals[sibling].lanes();
        }
    }
}

#[inline(always)]
fn add_outer_products<V: Vector>(by_matrix: &mut [Lanes], inputs: &Siblings, by_sums: &Siblings) {
    // Several rows at once, so that one multiply-add need not wait for the last.
    for (index, rows) in by_matrix.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let mut totals = [V::load(&rows[0]), V::load(&rows[1]), V::load(&rows[2]), V::load(&rows[3])];
        for (inputs, by_sum) in inputs.iter().zip(by_sums) {
            for (total, &input) in totals.iter_mut().zip(&inputs.0[4 * index..][..4]) {
                *total = V::load(by_sum).mul_add(V::splat(input), *total);
            }
        }
        for row in 0..4 {
            rows[row] = totals[row].lanes();
        }
    }
}

/// The head's matrices with rows and columns swapped, so that the backward pass needs no sums across a row.
struct Transposed {
    first_weights: [Lanes; LANES],
    second_weights: [Lanes; LANES],
}

impl Transposed {
    fn new(head: &Head) -> Self {
        let transpose = |rows: &[Lanes]| {
            std::array::from_fn(|column| {
                Lanes(std::array::from_fn(|row| rows.get(row).map_or(0.0, |row| row.0[column])))
            })
        };
        Self {
            first_weights: transpose(&head.first_weights),
            second_weights: transpose(&head.second_weights),
        }
    }
}
