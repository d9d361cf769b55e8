//! Backpropagation: one batch's loss and gradient, shared out among threads.
//!
//! The gradient says how the loss would change with each weight, and the optimiser steps against it. The
//! forward pass finds the outputs; the backward pass carries their errors back through each layer by the chain
//! rule. It is written by hand for speed, so a test compares it with finite differences.
//!
//! `by_x`, or "the gradient by x", is the gradient of the loss with respect to x.

mod head;
mod objective;
mod plan;
mod relations;
#[cfg(test)]
mod tests;
mod tile;

use std::marker::PhantomData;
use std::mem::take;
use std::sync::{Mutex, MutexGuard};

use anyhow::{Context, Result};
use rayon::prelude::*;

pub(super) use objective::{Loss, Objective};

use super::data::record::{Record, RecordBytes};
use super::model::{HEAD_ROWS, Model, RELATION_ROWS};
use super::optimiser::{Optimiser, Step};
use crate::engine::cpu::{Lanes, Vector};
use crate::engine::memory::Buffer;
use plan::Plan;
use tile::{ByGroup, GroupSums};

/// The forward pass takes this many parents through every tile, so that their children's sums stay in the cache.
const PARENTS_PER_RUN: usize = 1024;

/// One thread's share of a batch. Its memory is used again for the next, so the buffers have stale tails,
/// and lengths must come from the plan.
#[derive(Default)]
struct Part {
    plan: Plan,
    /// For each tile in turn, every parent accumulator.
    parents: Buffer<Lanes>,
    /// For each tile that relations reach, and each delta: the sum of their rows, and at last the gradient by it.
    related: Vec<Mutex<Buffer<Lanes>>>,
    /// For each delta: its group sums, and after the head's pass the gradient by them.
    children: Buffer<ByGroup>,
    /// The same in the order of the samples, as the head wants them.
    groups: Buffer<GroupSums>,
    head_gradient: Buffer<Lanes>,
}

impl Part {
    /// The forward pass, and if it `learns` the backward pass through the head.
    fn run<V: Vector>(
        &mut self,
        model: &Model,
        records: &[RecordBytes],
        objective: Objective,
        learns: bool,
    ) -> Result<Loss> {
        let Self { plan, parents, related, children, groups, head_gradient } = self;
        plan.clear();
        for bytes in records {
            let record = Record::decode(bytes).context("the data holds a damaged record")?;
            V::run(
                #[inline(always)]
                || plan.add(V::CPU, &model.shape, &record),
            );
        }
        plan.finish();

        children.grow(plan.deltas.len())?;
        // The margin spares the next batches a new buffer.
        if parents.len() < model.tiles().len() * plan.parents.len() {
            parents.grow(model.tiles().len() * plan.parents.len() * 17 / 16)?;
        }
        related.resize_with(model.relation_tiles().len(), Mutex::default);
        let mut related: Vec<_> = related.iter().map(lock).collect();
        for (weights, sums) in model.relation_tiles().zip(&mut related) {
            sums.grow(plan.deltas.len())?;
            V::run(
                #[inline(always)]
                || relations::forward::<V>(weights, plan, sums),
            );
        }
        let mut first_child = 0;
        for (index, run) in plan.runs(PARENTS_PER_RUN).enumerate() {
            let sums = &mut children[first_child..][..run.deltas.len()];
            sums.fill(ByGroup::default());
            for (tile, (weights, parents)) in
                model.tiles().zip(parents.chunks_mut(plan.parents.len())).enumerate()
            {
                let related = related.get(tile).map_or(&[][..], |related| &related[first_child..]);
                V::run(
                    #[inline(always)]
                    || {
                        tile::forward::<V>(
                            weights,
                            &run,
                            related,
                            sums,
                            &mut parents[index * PARENTS_PER_RUN..],
                        )
                    },
                );
            }
            first_child += sums.len();
        }

        groups.grow(plan.samples.len())?;
        for (&accumulator, &sums) in plan.accumulators.iter().zip(children.iter()) {
            groups.as_flattened_mut()[accumulator as usize] = sums;
        }
        head_gradient.grow(HEAD_ROWS)?;
        let loss = V::run(
            #[inline(always)]
            || {
                head::pass::<V>(
                    model.head(),
                    plan,
                    groups,
                    objective,
                    learns.then_some(&mut head_gradient[..HEAD_ROWS]),
                )
            },
        );
        for (&accumulator, by_sums) in plan.accumulators.iter().zip(children.iter_mut()) {
            *by_sums = groups.as_flattened()[accumulator as usize];
        }
        Ok(loss)
    }

    fn add_tile_gradient<V: Vector>(&self, tile: usize, weights: &[Lanes], gradient: &mut [Lanes]) {
        let parents = &self.parents[tile * self.plan.parents.len()..];
        let mut related = self.related.get(tile).map(lock);
        let related = related.as_mut().map_or(&mut [][..], |related| related);
        V::run(
            #[inline(always)]
            || tile::backward::<V>(weights, &self.plan, parents, related, &self.children, gradient),
        );
    }

    /// It must follow `add_tile_gradient`.
    fn add_relation_gradient<V: Vector>(&self, tile: usize, gradient: &mut [Lanes]) {
        let by_sums = &lock(&self.related[tile])[..];
        V::run(
            #[inline(always)]
            || relations::backward::<V>(&self.plan, by_sums, gradient),
        );
    }
}

pub(super) struct Backprop<V> {
    objective: Objective,
    parts: Vec<Part>,
    /// For each thread, room for a tile's gradient. It is all zeros between tiles.
    gradients: Vec<Mutex<Buffer<Lanes>>>,
    vectors: PhantomData<fn() -> V>,
}

impl<V: Vector> Backprop<V> {
    pub fn new(objective: Objective) -> Self {
        let parts = (0..rayon::current_num_threads()).map(|_| Part::default()).collect();
        let gradients = (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect();
        Self { objective, parts, gradients, vectors: PhantomData }
    }

    pub fn loss(&mut self, model: &Model, records: &[RecordBytes]) -> Result<Loss> {
        self.run_parts(model, records, false)
    }

    /// Takes one step down the gradient. Returns the loss before it.
    pub fn learn(
        &mut self,
        model: &mut Model,
        records: &[RecordBytes],
        optimiser: &mut Optimiser,
        step: Step,
    ) -> Result<Loss> {
        let (loss, shape) = (self.run_parts(model, records, true)?, model.shape);
        let mut head_gradients: Vec<_> =
            self.parts.iter_mut().map(|part| take(&mut part.head_gradient)).collect();
        let move_head = || {
            V::run(
                #[inline(always)]
                || {
                    step.move_head::<V>(
                        &mut model.head_rows,
                        &mut optimiser.head,
                        gather::<V>(&mut head_gradients),
                    )
                },
            );
        };
        // A tile's gradient is used up while it is still in the cache.
        let tiles = model.weights.par_chunks_mut(shape.rows());
        let tiles =
            tiles.zip(optimiser.tiles.par_chunks_mut(Optimiser::moments_per_tile(&shape))).enumerate();
        let relation_tiles = model.relation_weights.chunks_mut(RELATION_ROWS);
        let relation_tiles: Vec<_> =
            relation_tiles.zip(optimiser.relations.chunks_mut(RELATION_ROWS)).map(Mutex::new).collect();
        let move_tile = |(tile, (weights, moments)): (usize, (&mut [Lanes], _))| {
            let gradient = &mut *lock(&self.gradients[rayon::current_thread_index().unwrap_or(0)]);
            gradient.grow(shape.rows().max(RELATION_ROWS))?;
            for part in &self.parts {
                part.add_tile_gradient::<V>(tile, weights, gradient);
            }
            V::run(
                #[inline(always)]
                || step.move_tile::<V>(&shape, weights, moments, gradient),
            );
            if let Some((weights, moments)) = relation_tiles.get(tile).map(lock).as_deref_mut() {
                for part in &self.parts {
                    part.add_relation_gradient::<V>(tile, gradient);
                }
                V::run(
                    #[inline(always)]
                    || step.move_relations::<V>(weights, moments, gradient),
                );
            }
            Ok(())
        };
        let ((), moved): (_, Result<()>) =
            rayon::join(move_head, || tiles.with_max_len(1).try_for_each(move_tile));
        for (part, gradient) in self.parts.iter_mut().zip(head_gradients) {
            part.head_gradient = gradient;
        }
        moved.map(|()| loss)
    }

    fn run_parts(&mut self, model: &Model, records: &[RecordBytes], learns: bool) -> Result<Loss> {
        let (objective, count) = (self.objective, self.parts.len());
        let run = |(index, part): (usize, &mut Part)| {
            let share = &records[index * records.len() / count..(index + 1) * records.len() / count];
            part.run::<V>(model, share, objective, learns)
        };
        let losses: Vec<Loss> = self.parts.par_iter_mut().enumerate().map(run).collect::<Result<_>>()?;
        Ok(losses.into_iter().fold(Loss::default(), |sum, loss| sum + loss))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no other thread takes it")
}

/// The first of the gradients, with the others moved into it.
#[inline(always)]
fn gather<V: Vector>(head_gradients: &mut [Buffer<Lanes>]) -> &mut [Lanes] {
    let (total, others) = head_gradients.split_first_mut().expect("there is a thread");
    for other in others {
        for (sum, term) in total[..HEAD_ROWS].iter_mut().zip(other.iter_mut()) {
            V::load(term).add_to(sum);
            *term = Lanes::ZERO;
        }
    }
    &mut total[..HEAD_ROWS]
}
