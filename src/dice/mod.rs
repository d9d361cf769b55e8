//! Dice Chess: three dice say which pieces may move, and taking the king wins.
//!
//! A turn starts with a roll, and each die pays for one move by a piece of its kind. There is no check.
//! This is a whole game between two levels:
//!
//! ```
//! use tessera::Level;
//! use tessera::dice::{Dice, Player, Position};
//!
//! let (player, levels) = (Player::new(), [Level::new(2000)?, Level::new(1000)?]);
//! let (mut position, mut turns) = (Position::start(), 0);
//! while position.ending().is_none() {
//!     let rolled = position.roll(Dice::seeded(7, turns))?;
//!     let turn = player.play(&rolled, levels[turns as usize % 2], 7)?;
//!     println!("{} {turn}", rolled.dice());
//!     (position, turns) = (rolled.play(turn)?, turns + 1);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Player`] also searches at full strength, and [`PartialTurn`] takes a person's turn move by move.

mod analysis;
mod capture;
mod dfen;
pub(crate) mod evaluate;
pub(crate) mod expectimax;
mod flags;
mod level;
mod movegen;
pub(crate) mod network;
mod partial;
mod player;
mod reach;
pub(crate) mod roll;
mod rules;
pub(crate) mod shortlist;
mod state;
mod symmetry;
mod table;
#[cfg(test)]
pub(crate) mod testing;
mod turn;
mod words;

pub use analysis::{Analysis, Line, Progress};
pub use dfen::DfenError;
pub use partial::PartialTurn;
pub(crate) use partial::unchecked_moves;
pub use player::Player;
pub(crate) use player::static_score;
pub use roll::Dice;
pub use rules::Ending;
pub use state::Position;
pub use turn::Turn;
pub(crate) use turn::TurnCount;
pub use words::PlayError;

#[cfg(test)]
mod tests;
