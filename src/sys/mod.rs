//! What the engine needs from the operating system.

#[cfg(target_os = "linux")]
mod cgroup;
mod files;
mod logging;
mod memory;

pub(crate) use files::{open_regular_file, replace_file};
pub(crate) use logging::{log_to_file, start_logging};
pub(crate) use memory::{
    Buffer, OutOfMemory, can_allocate, can_reserve, prefetch, prefetch_at, prefetch_lines,
};
