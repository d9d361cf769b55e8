//! The GPU: its memory, and the kernels that it runs.
#![allow(unsafe_code)]

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use cudarc::driver::{
    CudaContext, CudaModule, CudaSlice, CudaStream, DeviceRepr, LaunchArgs, LaunchConfig, ValidAsZeroBits,
};

use super::source::Source;
use crate::lab::network::data::record::RecordBytes;

pub(super) const WARP: usize = 32;
/// For the kernels whose threads each work alone.
const THREADS_PER_BLOCK: usize = 128;

/// Work is queued and done in order, so only a download waits for it.
#[derive(Clone)]
pub(super) struct Device(pub Arc<CudaStream>);

impl Device {
    pub fn open() -> Result<Self> {
        // SAFETY: this only loads NVIDIA's libraries.
        let (has_driver, has_compiler) =
            unsafe { (cudarc::driver::sys::is_culib_present(), cudarc::nvrtc::sys::is_culib_present()) };
        ensure!(has_driver, "NVIDIA's driver (libcuda) is not installed");
        ensure!(has_compiler, "CUDA's compiler library (libnvrtc) is not on the library path");
        let context = CudaContext::new(0).context("cannot open the GPU")?;
        // Waiting in a loop would take a core from the games.
        context.set_blocking_synchronize()?;
        Ok(Self(context.default_stream()))
    }

    pub fn name(&self) -> Result<String> {
        Ok(self.0.context().name()?)
    }

    pub fn load(&self, source: &Source) -> Result<Arc<CudaModule>> {
        let context = self.0.context();
        Ok(context.load_module(source.compile(context.compute_capability()?)?)?)
    }

    pub fn upload<Item: DeviceRepr>(&self, items: &[Item]) -> Result<CudaSlice<Item>> {
        self.0.clone_htod(items).context("the GPU has too little memory")
    }

    pub fn zeros<Item: DeviceRepr + ValidAsZeroBits>(&self, length: usize) -> Result<CudaSlice<Item>> {
        self.0.alloc_zeros(length).context("the GPU has too little memory")
    }
}

pub(super) type Records = CudaSlice<RecordBytes>;

/// How many threads a kernel runs on.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub blocks: usize,
    pub threads_per_block: usize,
}

impl Grid {
    /// At least so many.
    pub fn of(threads: usize) -> Self {
        Self { blocks: threads.div_ceil(THREADS_PER_BLOCK), threads_per_block: THREADS_PER_BLOCK }
    }
}

/// Queues a kernel, with its arguments in the order that its source declares them.
macro_rules! launch {
    ($device:expr, $kernel:expr, $grid:expr; $($argument:expr),+) => {{
        use cudarc::driver::PushKernelArg;
        $crate::lab::network::gpu::device::queue($device.0.launch_builder(&$kernel)$(.arg($argument))+, $grid)
    }};
}
pub(super) use launch;

pub(super) fn queue(call: &mut LaunchArgs, Grid { blocks, threads_per_block }: Grid) -> Result<()> {
    let [blocks, threads] = [blocks, threads_per_block].map(|count| (count as u32, 1, 1));
    // SAFETY: the kernels are our own, and write only to the GPU's memory, where any bits are valid numbers.
    unsafe { call.launch(LaunchConfig { grid_dim: blocks, block_dim: threads, shared_mem_bytes: 0 }) }?;
    Ok(())
}
