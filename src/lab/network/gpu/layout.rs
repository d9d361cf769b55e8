//! A model's weights as the GPU keeps them: one array of whole rows, where the CPU keeps tiles.

use std::ops::Range;

use crate::engine::cpu::{LANES, Lanes};
use crate::engine::nnue::{RELATIONS, Shape};
use crate::lab::network::model::{HEAD_ROWS, Model, RELATION_ROWS};

/// The parts of the array. The rows of the features come before the bias.
pub(super) struct Layout {
    pub bias: Range<usize>,
    pub outputs: Range<usize>,
    pub relations: Range<usize>,
    pub head: Range<usize>,
}

impl Layout {
    pub fn of(shape: &Shape) -> Self {
        let [bias, outputs, relations] =
            [shape.bias_row(), shape.output_row(0, 0), shape.rows()].map(|row| row * shape.width());
        let head = relations + RELATIONS * shape.relation_width();
        Self {
            bias: bias..outputs,
            outputs: outputs..relations,
            relations: relations..head,
            head: head..head + HEAD_ROWS * LANES,
        }
    }
}

pub(super) fn flatten(model: &mut Model) -> Vec<f32> {
    let mut weights = Vec::new();
    visit_in_order(model, |lanes| weights.extend(lanes.0));
    weights
}

pub(super) fn unflatten(weights: &[f32], model: &mut Model) {
    let mut chunks = weights.as_chunks().0.iter();
    visit_in_order(model, |lanes| lanes.0 = *chunks.next().expect("the shapes are the same"));
}

fn visit_in_order(model: &mut Model, mut visit: impl FnMut(&mut Lanes)) {
    let parts = [
        (&mut model.weights, model.shape.rows(), model.shape.rows()),
        (&mut model.relation_weights, RELATIONS, RELATION_ROWS),
        (&mut model.head_rows, HEAD_ROWS, HEAD_ROWS),
    ];
    for (tiles, rows, rows_per_tile) in parts {
        for row in 0..rows {
            tiles.iter_mut().skip(row).step_by(rows_per_tile).for_each(&mut visit);
        }
    }
}
