//! tessera is a UCI chess engine. This library also offers its board formats: [`pack`] for chess in
//! 32 bytes, [`shogi`] for shogi in 60, and [`textboard`] for the bordered text board.

pub mod chess;
mod cli;
mod dice;
mod engine;
#[cfg(any(feature = "trainer", feature = "unstable"))]
mod lab;
mod os;
pub mod pack;
mod review;
pub mod shogi;
#[cfg(test)]
mod testing;
pub mod textboard;
mod uci;
#[cfg(feature = "unstable")]
#[doc(hidden)]
pub mod unstable;

#[doc(hidden)]
pub use cli::run;
#[cfg(feature = "trainer")]
#[doc(hidden)]
pub use lab::run as run_trainer;
