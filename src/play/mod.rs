//! A game between a person and one of tessera's levels, in chess, Chess960 or Dice Chess.
//!
//! A [`Session`] keeps the game and its rules. You show it, and pass on what the person types.
//!
//! ```
//! use tessera::Level;
//! use tessera::play::{Session, Setup};
//!
//! let mut session = Session::new(&Setup::default().level(Level::new(1200)?))?;
//! session.play("e4")?;
//! while let Some(reply) = session.reply() {
//!     println!("tessera plays {}", reply.moves);
//! }
//! let refusal = session.play("Ke3").unwrap_err();
//! assert_eq!(refusal.to_string(), "'Ke3' is not legal: no king of yours can go that way to e3");
//! session.resign();
//! assert!(session.pgn().contains("[Result \"0-1\"]"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The functions of this module are the same rules without a session, for a program that keeps the game itself.

mod chess;
mod contest;
mod dice;
mod error;
mod outcome;
mod session;
mod setup;
mod spelling;

pub use chess::{accepts_draw, can_mate, parse_move};
pub use contest::State;
pub use dice::{accepts_dice_draw, dice_move_name, dice_record, parse_dice_moves};
pub use error::{MoveError, MoveErrorKind, SetupError};
pub use outcome::{Cause, Outcome};
pub use session::{Reply, Session};
pub use setup::{Setup, Side, Variant};

#[cfg(test)]
mod tests;
