//! The inner loops: the forward and backward pass of a batch through one tile of the feature transformer.

use super::plan::{Delta, Plan, Run};
use crate::engine::cpu::{GROUPS, LANES, Lanes, Vector};
use crate::engine::memory;

/// The kept accumulators come from far memory, so they are asked for this many parents early.
const PARENTS_AHEAD: usize = 8;
/// The same for the sums of relations, of which each child has its own.
pub(super) const CHILDREN_AHEAD: usize = 24;

/// A number for each group of one accumulator's neurons. A tile's lanes belong to the groups in turn.
pub(super) type ByGroup = [f32; GROUPS];
/// Those of the side to move, then the opponent's.
pub(super) type GroupSums = [ByGroup; 2];

/// Adds the tile's share to each child's group sums, and keeps each parent accumulator for the backward pass.
/// `related` holds each child's sum of relations, or nothing if they do not reach this tile.
#[inline(always)]
pub(super) fn forward<V: Vector>(
    weights: &[Lanes],
    run: &Run,
    related: &[Lanes],
    mut sums: &mut [ByGroup],
    kept: &mut [Lanes],
) {
    let (mut rows, mut deltas, mut related) = (run.rows, run.deltas, related.iter());
    for (index, parent) in run.parents.iter().enumerate() {
        prefetch_row(kept, index + PARENTS_AHEAD);
        let accumulator = sum_rows::<V>(weights, take(&mut rows, parent.row_count));
        let output = V::load(&weights[usize::from(parent.output)]);
        let own_sums;
        (own_sums, sums) = sums.split_at_mut(parent.delta_count.into());
        for (delta, sums) in take(&mut deltas, parent.delta_count).iter().zip(own_sums) {
            let mut child = apply(weights, accumulator, delta);
            if let Some(related) = related.next() {
                prefetch_row(std::slice::from_ref(related), CHILDREN_AHEAD);
                child = child + V::load(related);
            }
            let clipped = child.clip(0.0, 1.0);
            (clipped * clipped * output).add_folded_to(sums);
        }
        kept[index] = accumulator.lanes();
    }
}

/// Adds to the tile's gradient, given the loss's gradient by each child's group sums.
/// The children are derived again: that is quicker than fetching them from memory.
/// Each of the sums in `related` is replaced by the gradient by it.
#[inline(always)]
pub(super) fn backward<V: Vector>(
    weights: &[Lanes],
    plan: &Plan,
    kept: &[Lanes],
    related: &mut [Lanes],
    mut by_sums: &[ByGroup],
    gradient: &mut [Lanes],
) {
    let (gradient, mut rows, mut deltas) = (&mut gradient[..weights.len()], &plan.rows[..], &plan.deltas[..]);
    let (zero, one, mut related) = (V::splat(0.0), V::splat(1.0), related.iter_mut());
    for (index, (parent, accumulator)) in plan.parents.iter().zip(kept).enumerate() {
        prefetch_row(kept, index + PARENTS_AHEAD);
        let (accumulator, output) = (V::load(accumulator), V::load(&weights[usize::from(parent.output)]));
        let (mut by_parent, mut by_output, twice_output) = (zero, zero, output + output);
        let own_deltas = take(&mut deltas, parent.delta_count);
        for (delta, by_sums) in own_deltas.iter().zip(take(&mut by_sums, parent.delta_count)) {
            let (mut child, related) = (apply(weights, accumulator, delta), related.next());
            if let Some(related) = &related {
                prefetch_row(std::slice::from_ref(related), CHILDREN_AHEAD);
                child = child + V::load(related);
            }
            let clipped = child.clip(0.0, 1.0);
            let scaled = clipped * V::repeat(by_sums);
            let by_child = (scaled * twice_output).where_less(clipped, one);
            if let Some(related) = related {
                *related = by_child.lanes();
            }
            by_output = scaled.mul_add(clipped, by_output);
            by_parent = by_parent + by_child;
            by_child.add_to(&mut gradient[usize::from(delta.added)]);
            subtract(by_child, &mut gradient[usize::from(delta.removed)]);
            if let Some(captured) = delta.captured {
                subtract(by_child, &mut gradient[usize::from(captured)]);
            }
        }
        by_output.add_to(&mut gradient[usize::from(parent.output)]);
        for &row in take(&mut rows, parent.row_count) {
            by_parent.add_to(&mut gradient[usize::from(row)]);
        }
    }
}

#[inline(always)]
pub(super) fn sum_rows<V: Vector>(weights: &[Lanes], rows: &[u16]) -> V {
    // Two sums, so that one addition need not wait for the last.
    let ((pairs, last), mut even, mut odd) = (rows.as_chunks(), V::splat(0.0), V::splat(0.0));
    for &[one, other] in pairs {
        even = even + V::load(&weights[usize::from(one)]);
        odd = odd + V::load(&weights[usize::from(other)]);
    }
    if let Some(&last) = last.first() {
        even = even + V::load(&weights[usize::from(last)]);
    }
    even + odd
}

#[inline(always)]
pub(super) fn prefetch_row(rows: &[Lanes], index: usize) {
    let lines: &[[f32; LANES / 2]] = bytemuck::cast_slice(rows);
    memory::prefetch_at(lines, 2 * index);
    memory::prefetch_at(lines, 2 * index + 1);
}

#[inline(always)]
fn apply<V: Vector>(weights: &[Lanes], parent: V, delta: &Delta) -> V {
    let child =
        parent + V::load(&weights[usize::from(delta.added)]) - V::load(&weights[usize::from(delta.removed)]);
    match delta.captured {
        Some(captured) => child - V::load(&weights[usize::from(captured)]),
        None => child,
    }
}

#[inline(always)]
pub(super) fn subtract<V: Vector>(term: V, sum: &mut Lanes) {
    *sum = (V::load(sum) - term).lanes();
}

#[inline(always)]
fn take<'a, Item>(items: &mut &'a [Item], count: u8) -> &'a [Item] {
    let taken;
    (taken, *items) = items.split_at(count.into());
    taken
}
