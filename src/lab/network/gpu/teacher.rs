//! The teacher's network on the GPU.

use anyhow::Result;
use bytemuck::{bytes_of, cast_slice};
use cudarc::driver::{CudaFunction, CudaSlice, CudaViewMut};

use super::device::{Device, Grid, WARP, launch};
use super::source::Source;
use crate::chess::PieceKind;
use crate::engine::cpu::BLOCK_LANES;
use crate::lab::network::data::record::{MAX_SIBLINGS, RecordBytes, UNSCORED};
use crate::lab::network::teacher::{CENTIPAWNS_PER_UNIT, FULL_MATERIAL, MATERIAL_SWING, TeacherNetwork};

/// That of `LayerStack` in the kernel.
const STACK_ALIGNMENT: usize = 16;

pub(super) struct GpuTeacher {
    device: Device,
    score: CudaFunction,
    bias: CudaSlice<i16>,
    rows: CudaSlice<i16>,
    linear: CudaSlice<i32>,
    stacks: CudaSlice<u8>,
}

impl GpuTeacher {
    pub fn new(device: &Device, network: &TeacherNetwork) -> Result<Self> {
        let mut stacks = Vec::new();
        for stack in &network.stacks {
            let biases = [bytes_of(&stack.first_bias), bytes_of(&stack.second_bias)].concat();
            let later = [bytes_of(&stack.second), bytes_of(&stack.last), bytes_of(&stack.last_bias)].concat();
            stacks.extend([cast_slice(&stack.first), &biases[..], &later].concat());
            stacks.resize(stacks.len().next_multiple_of(STACK_ALIGNMENT), 0);
        }
        Ok(Self {
            device: device.clone(),
            score: device.load(&source(network.row_blocks * BLOCK_LANES))?.load_function("score")?,
            bias: device.upload(network.bias.as_flattened())?,
            rows: device.upload(network.rows.as_flattened())?,
            linear: device.upload(network.linear.as_flattened())?,
            stacks: device.upload(&stacks)?,
        })
    }

    /// Gives a score to each label that is `UNSCORED`.
    pub fn score(&self, records: &mut CudaViewMut<RecordBytes>) -> Result<()> {
        let grid = Grid { blocks: records.len(), threads_per_block: MAX_SIBLINGS * WARP };
        launch!(self.device, self.score, grid; records, &self.bias, &self.rows, &self.linear, &self.stacks)
    }
}

pub(super) fn source(width: usize) -> Source {
    let mut source = Source::new();
    source.integer("TEACHER_WIDTH", width);
    source.integer("UNSCORED", UNSCORED);
    source.float("CENTIPAWNS_PER_UNIT", CENTIPAWNS_PER_UNIT);
    source.float("MATERIAL_SWING", MATERIAL_SWING);
    source.float("FULL_MATERIAL", FULL_MATERIAL);
    source.table("PIECE_VALUES", &PieceKind::ALL.map(PieceKind::see_value));
    source.add(concat!(
        include_str!("kernels/warp.cuh"),
        include_str!("kernels/board.cuh"),
        include_str!("kernels/record.cuh"),
        include_str!("kernels/row_sets.cuh"),
        include_str!("kernels/teacher.cu"),
    ));
    source
}
