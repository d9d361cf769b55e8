//! What is settled before a game.

use std::fmt;

use crate::chess::Color;
use crate::engine::Level;

/// The greatest value of UCI's `Seed` option, with which a game can be repeated there.
const MAX_FRESH_SEED: u32 = i32::MAX as u32;
const DEFAULT_ELO: u32 = 1500;
/// Streams below these are the rolls of Dice Chess, by turn.
const SIDE_STREAM: u32 = u32::MAX;
const START_STREAM: u32 = u32::MAX - 1;

/// The game to play. It displays as its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variant {
    /// The usual game.
    #[default]
    Chess,
    /// Chess from one of 960 starts, which the seed draws.
    Chess960,
    /// Three dice say which pieces move: see [`dice`](crate::dice).
    DiceChess,
}

impl fmt::Display for Variant {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Chess => "Chess",
            Self::Chess960 => "Chess960",
            Self::DiceChess => "Dice Chess",
        })
    }
}

/// The side that the person takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Side {
    /// Whichever moves first.
    #[default]
    ToMove,
    /// White.
    White,
    /// Black.
    Black,
    /// The seed draws one.
    Random,
}

/// How a [`Session`](super::Session) starts. The default is chess, as the side that moves first, against level 1500.
///
/// ```
/// use tessera::Level;
/// use tessera::play::{Session, Setup, Side, Variant};
///
/// let setup = Setup::default().variant(Variant::Chess960).side(Side::Black).level(Level::new(900)?).seed(7);
/// let [first, again] = [Session::new(&setup)?.reply(), Session::new(&setup)?.reply()];
/// assert!(first.is_some() && first == again);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Setup {
    pub(super) variant: Variant,
    pub(super) level: Level,
    side: Side,
    pub(super) fen: Option<String>,
    pub(super) seed: u32,
    /// As PGN writes it.
    pub(super) date: String,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            variant: Variant::default(),
            level: Level::new(DEFAULT_ELO).expect("the default is one of the levels"),
            side: Side::default(),
            fen: None,
            seed: 0,
            date: "????.??.??".to_owned(),
        }
    }
}

impl Setup {
    /// The game to play.
    #[must_use]
    pub fn variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// The opponent.
    #[must_use]
    pub fn level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// The person's side.
    #[must_use]
    pub fn side(self, side: Side) -> Self {
        Self { side, ..self }
    }

    /// The starting position; for Dice Chess a DFEN.
    #[must_use]
    pub fn fen(self, fen: impl Into<String>) -> Self {
        Self { fen: Some(fen.into()), ..self }
    }

    /// With the same seed, the same moves get the same replies and dice. 0, the default, picks a fresh one.
    #[must_use]
    pub fn seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }

    /// The day of the game, for its PGN. It is written as given.
    #[must_use]
    pub fn date(self, year: u16, month: u8, day: u8) -> Self {
        Self { date: format!("{year:04}.{month:02}.{day:02}"), ..self }
    }

    /// The same, with a seed that is not 0.
    pub(super) fn seeded(&self) -> Self {
        self.clone().seed(if self.seed == 0 { fastrand::u32(1..=MAX_FRESH_SEED) } else { self.seed })
    }

    pub(super) fn person(&self, first_to_move: Color) -> Color {
        match self.side {
            Side::ToMove => first_to_move,
            Side::White => Color::White,
            Side::Black => Color::Black,
            Side::Random => Color::ALL[usize::from(self.stream(SIDE_STREAM).bool())],
        }
    }

    pub(super) fn chess960_number(&self) -> u16 {
        self.stream(START_STREAM).u16(..960)
    }

    /// One of the seed's independent streams of numbers, so that no draw depends on how many came before it.
    fn stream(&self, number: u32) -> fastrand::Rng {
        fastrand::Rng::with_seed(u64::from(self.seed) << 32 | u64::from(number))
    }
}
