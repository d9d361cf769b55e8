//! The source of some kernels, and its compilation.

use std::fmt::Display;

use anyhow::{Result, anyhow};
use cudarc::nvrtc::{CompileError, CompileOptions, Ptx};

use crate::lab::network::data::record::MAX_SIBLINGS;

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
