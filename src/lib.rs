//! A strong chess engine to build into your own program. It finds the best move, plays like a person of a given rating,
//! and reviews games as a coach would. Its neural network is inside the crate, so it needs no other file or process.
//!
//! Unoptimised, the search is dozens of times slower: see [Adding it to a project](#adding-it-to-a-project).
//!
//! # The best move
//!
//! A [`Game`] is a [`Position`] with the moves that led to it. An [`Engine`] searches one, within [`Limits`].
//!
//! ```
//! use tessera::{Config, Engine, Game, Limits, Position};
//!
//! let mut engine = Engine::new(Config::default())?;
//! let game = Game::new(Position::from_fen("r3k3/8/8/3N4/8/8/4P3/4K3 w - - 0 1")?);
//! let best = &engine.search(&game, &Limits::depth(10)).lines[0];
//! println!("{} {}", game.position().san(best.moves[0])?, best.score);
//! assert_eq!(best.moves[0].to_string(), "d5c7");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # A bot that plays at 1500
//!
//! ```
//! use tessera::{Config, Engine, Game, Level};
//!
//! let (mut engine, mut game) = (Engine::new(Config::default())?, Game::default());
//! game.play(game.position().parse_san("e4")?)?;
//! if let Some(reply) = engine.play(&game, Level::new(1500)?) {
//!     println!("I play {}", game.position().san(reply)?);
//!     game.play(reply)?;
//! }
//! assert_eq!((game.moves().len(), game.ending()), (2, None));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For a whole game against a person, [`play::Session`] is easier: it explains an illegal move, and says who won.
//!
//! # A game's blunders
//!
//! ```
//! use tessera::review::{Mark, Review, Settings};
//! use tessera::{Engine, Limits, pgn};
//!
//! let file = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0".as_bytes();
//! let settings = Settings::new(Limits::nodes(10_000));
//! let mut engine = Engine::new(settings.config())?;
//! for game in pgn::Reader::new(file) {
//!     let Ok(game) = game.inspect_err(|error| eprintln!("{error}")) else { continue };
//!     let review = Review::new(game, &mut engine, &settings);
//!     for fault in review.faults().filter(|fault| fault.mark == Mark::Blunder) {
//!         let reason = fault.reason.as_deref().unwrap_or("is a blunder");
//!         println!("{}: {} {reason}", review.summary.place, fault.played);
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | Make moves; read and write FEN and SAN | [`Position`], [`Game`], [`Move`] |
//! | Read and write PGN | [`pgn`] |
//! | Follow a search, or stop it | [`Engine::search_with`] |
//! | Have threads, tablebases or an opening book | [`Config`], [`Book`] |
//! | Run a person's game, with hints, take-backs and draw offers | [`play`] |
//! | Find and explain mistakes, and make exercises of them | [`review`] |
//! | Play Dice Chess | [`dice`] |
//! | Store a board in a few bytes | [`pack`], [`shogi`] |
//! | Play on a bordered board of characters | [`textboard`] |
//!
//! Moves are checked, and errors are types. No input from a caller causes a panic.
//!
//! # Adding it to a project
//!
//! The name `tessera` on crates.io belongs to another project, so depend on this one by its repository:
//!
//! ```toml
//! [dependencies]
//! tessera = { git = "<the repository's URL>", default-features = false }
//!
//! # Keeps the search fast in your debug builds.
//! [profile.dev.package.tessera]
//! opt-level = 3
//! ```
//!
//! With no features it needs no C compiler, terminal or file system, and it compiles for `wasm32-unknown-unknown`.
//!
//! | Feature | Adds |
//! |---|---|
//! | `syzygy` (default) | `Tablebases`, for perfect endings. It compiles C |
//! | `uci` | The module `uci`: the protocol, for a program that carries its lines |
//! | `cli` (default) | The `tessera` binary, and `uci`. A library has no use for it |

// Without the programs, some of what they share with the library has no user.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod chess;
#[cfg(feature = "cli")]
mod cli;
pub mod dice;
mod engine;
#[cfg(feature = "trainer")]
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
