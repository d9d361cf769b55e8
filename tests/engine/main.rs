//! Tests that drive the real binary through UCI.

#[path = "../support/mod.rs"]
mod support;

mod files;
mod mangled;
mod openbench;
mod ordering;
mod perft;
mod protocol;
mod scripts;
mod search;
#[cfg(feature = "syzygy")]
mod tablebases;
