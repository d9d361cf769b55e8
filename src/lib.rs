//! tessera is a UCI chess engine. This library also offers its packed board formats.

pub mod chess;
mod notation;
mod pack;
#[cfg(test)]
mod testing;
#[cfg(feature = "trainer")]
mod train;

#[cfg(feature = "trainer")]
#[doc(hidden)]
pub use train::run as run_trainer;
