//! tessera is a UCI chess engine. This library also offers its board formats: [`pack`] for chess in
//! 32 bytes, [`shogi`] for shogi in 60, and [`textboard`] for the bordered text board.

// Without the programs, some of what they share with the library has no user.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod chess;
#[cfg(feature = "cli")]
mod cli;
pub mod dice;
mod engine;
#[cfg(any(feature = "trainer", feature = "unstable"))]
mod lab;
#[cfg(feature = "cli")]
mod os;
pub mod pack;
pub mod play;
pub mod review;
pub mod shogi;
#[cfg(test)]
mod testing;
pub mod textboard;
#[cfg(feature = "uci")]
pub mod uci;
#[cfg(feature = "unstable")]
#[doc(hidden)]
pub mod unstable;

#[doc(inline)]
pub use chess::notation::pgn;
pub use chess::{
    Color, Ending, FenError, File, Game, IllegalMove, IllegalPosition, Move, Piece, PieceKind, Position,
    Rank, SanError, Square,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run;
#[cfg(feature = "syzygy")]
pub use engine::Tablebases;
pub use engine::{
    Analysis, Book, Bound, Chances, Clock, Config, Engine, EngineError, Level, Limits, Line, Progress, Score,
    Statistics,
};
#[cfg(feature = "trainer")]
#[doc(hidden)]
pub use lab::run as run_trainer;
