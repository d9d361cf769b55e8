//! What the engine needs from the operating system.

mod files;
mod memory;

pub(crate) use files::{open_regular_file, replace_file};
pub(crate) use memory::{Buffer, OutOfMemory, prefetch};
