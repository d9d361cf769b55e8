//! Entry points for the benchmarks and the fuzz targets. They may change in any release.

pub mod dice;
pub mod engine;
pub mod games;
