//! The relations' part of a batch: their lists of rows, and both passes through one tile of them.
//!
//! A child changes many more relations than pieces. So the sum of its rows is kept from the forward pass, where
//! the pieces' rows are summed again.

use super::plan::Plan;
use super::tile::{CHILDREN_AHEAD, prefetch_row, subtract, sum_rows};
use crate::engine::cpu::{Lanes, Vector};
use crate::engine::nnue::{RELATIONS, RelationChanges};

/// The row of zeros.
const PADDING: u16 = RELATIONS as u16;

/// Appends a parent's list: its length, and then its rows.
pub(super) fn write_parent(lists: &mut Vec<u16>, all: &RelationChanges, side: usize) {
    lists.push(all.added.rows().len() as u16);
    lists.extend(all.added.rows().iter().map(|rows| rows[side]));
}

/// Appends a child's list: its length, and then an added and a removed row in turn. The end of each loop over a
/// list is a mispredicted branch, so one padded list is quicker than two.
pub(super) fn write_child(lists: &mut Vec<u16>, changes: &RelationChanges, side: usize) {
    let (added, removed) = (changes.added.rows(), changes.removed.rows());
    let pairs = added.len().max(removed.len());
    let row = |rows: &[[u16; 2]], index: usize| rows.get(index).map_or(PADDING, |rows| rows[side]);
    lists.push(2 * pairs as u16);
    lists.extend((0..pairs).flat_map(|index| [row(added, index), row(removed, index)]));
}

/// The list of a child that is its own parent.
pub(super) const NO_CHANGES: [u16; 1] = [0];

#[inline(always)]
fn read<'a>(lists: &mut &'a [u16]) -> &'a [u16] {
    let list;
    (list, *lists) = lists[1..].split_at(lists[0].into());
    list
}

/// Sets each child's sum.
#[inline(always)]
pub(super) fn forward<V: Vector>(weights: &[Lanes], plan: &Plan, sums: &mut [Lanes]) {
    let (mut lists, mut child) = (&plan.relations[..], 0);
    for parent in &plan.parents {
        let parent_sum = sum_rows::<V>(weights, read(&mut lists));
        for _ in 0..parent.delta_count {
            prefetch_row(sums, child + CHILDREN_AHEAD);
            let (mut gained, mut lost) = (parent_sum, V::splat(0.0));
            for &[added, removed] in read(&mut lists).as_chunks().0 {
                gained = gained + V::load(&weights[usize::from(added)]);
                lost = lost + V::load(&weights[usize::from(removed)]);
            }
            sums[child] = (gained - lost).lanes();
            child += 1;
        }
    }
}

/// Adds to the tile's gradient, given the loss's gradient by each child's sum.
#[inline(always)]
pub(super) fn backward<V: Vector>(plan: &Plan, by_sums: &[Lanes], gradient: &mut [Lanes]) {
    let (mut lists, mut child) = (&plan.relations[..], 0);
    for parent in &plan.parents {
        let (rows, mut by_parent) = (read(&mut lists), V::splat(0.0));
        for _ in 0..parent.delta_count {
            prefetch_row(by_sums, child + CHILDREN_AHEAD);
            let by_child = V::load(&by_sums[child]);
            by_parent = by_parent + by_child;
            for &[added, removed] in read(&mut lists).as_chunks().0 {
                by_child.add_to(&mut gradient[usize::from(added)]);
                subtract(by_child, &mut gradient[usize::from(removed)]);
            }
            child += 1;
        }
        for &row in rows {
            by_parent.add_to(&mut gradient[usize::from(row)]);
        }
    }
}
