//! The GPU: its memory, and the kernels that it compiles and runs.
#![allow(unsafe_code)]

use std::fmt::Display;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use cudarc::driver::{
    CudaContext, CudaModule, CudaSlice, CudaStream, DeviceRepr, LaunchArgs, LaunchConfig, ValidAsZeroBits,
};
use cudarc::nvrtc::{CompileError, CompileOptions, Ptx};

use crate::lab::network::data::record::{MAX_SIBLINGS, RecordBytes};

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

/// CUDA code: constants, and then the files that use them.
pub(super) struct Source(String);

impl Source {
    pub fn new() -> Self {
        let mut source = Self(String::new());
        source.integer("MAX_SIBLINGS", MAX_SIBLINGS);
        source
    }

    pub fn integer(&mut self, name: &str, value: impl Display) {
        self.add(&format!("constexpr int {name} = {value};"));
    }

    pub fn float(&mut self, name: &str, value: f32) {
        self.add(&format!("constexpr float {name} = {value:?}f;"));
    }

    pub fn table(&mut self, name: &str, values: &[impl ToString]) {
        let values: Vec<_> = values.iter().map(ToString::to_string).collect();
        self.add(&format!("__device__ const int {name}[] = {{{}}};", values.join(", ")));
    }

    pub fn add(&mut self, code: &str) {
        self.0.extend([code, "\n"]);
    }

    /// For a GPU of this compute capability.
    pub fn compile(&self, (major, minor): (i32, i32)) -> Result<Ptx> {
        let options = [&format!("--gpu-architecture=compute_{major}{minor}"), "--std=c++17", "--ftz=true"];
        let options = CompileOptions { options: options.map(String::from).into(), ..Default::default() };
        cudarc::nvrtc::compile_ptx_with_opts(&self.0, options).map_err(|error| match error {
            CompileError::CompileError { log, .. } => {
                anyhow!("the kernels do not compile: {}", log.to_string_lossy())
            }
            other => other.into(),
        })
    }
}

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
