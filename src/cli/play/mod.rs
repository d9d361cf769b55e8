//! `tessera play`: a game against a limited level, in the terminal.

mod board;
mod collection;
mod dialogue;
mod farewell;
mod input;
mod words;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::SystemTime;

use self::collection::Collection;
use self::dialogue::Dialogue;
use super::task;
use crate::Level;
use crate::play::{self, Session, Setup};

/// The greatest value of the `Seed` option.
const MAX_SEED: u32 = i32::MAX as u32;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The opponent's level, from 600 to 2800
    #[arg(long, default_value_t = 1500, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(i64::from(Level::MIN.elo())..=i64::from(Level::MAX.elo())))]
    elo: u32,
    /// Your side; if absent, the one that moves first
    #[arg(long, ignore_case = true)]
    side: Option<Side>,
    /// The game to play
    #[arg(long, default_value = "chess", ignore_case = true)]
    variant: Variant,
    /// The starting position; for Dice Chess a DFEN
    #[arg(long, num_args = 1.., value_name = "FEN")]
    fen: Vec<String>,
    /// Makes the game repeat: the same moves get the same replies and dice; 0 picks a fresh one
    #[arg(long, default_value_t = 0, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_SEED)))]
    seed: u32,
    /// A PGN file to which the game is added; until it ends, each move is saved in a file beside that one
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    Black,
    Random,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Variant {
    Chess,
    Chess960,
    #[value(name = "dicechess")]
    DiceChess,
}

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    task::run_searching(|| {
        let level = Level::new(arguments.elo)?;
        let session = Session::new(&arguments.setup().level(level))?;
        let collection = arguments.output.as_deref().map(Collection::open).transpose()?;
        Dialogue::new(session, collection)?.run(level)
    })
}

impl Arguments {
    fn setup(&self) -> Setup {
        let variant = match self.variant {
            Variant::Chess => play::Variant::Chess,
            Variant::Chess960 => play::Variant::Chess960,
            Variant::DiceChess => play::Variant::DiceChess,
        };
        let side = match self.side {
            None => play::Side::ToMove,
            Some(Side::White) => play::Side::White,
            Some(Side::Black) => play::Side::Black,
            Some(Side::Random) => play::Side::Random,
        };
        let mut setup = Setup::default().variant(variant).side(side).seed(self.seed);
        if let Some((year, month, day)) = today() {
            setup = setup.date(year, month, day);
        }
        // A FEN that was not quoted arrives as several words.
        if self.fen.is_empty() { setup } else { setup.fen(self.fen.join(" ")) }
    }
}

fn today() -> Option<(u16, u8, u8)> {
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let mut fields = now.split(['-', 'T']);
    Some((fields.next()?.parse().ok()?, fields.next()?.parse().ok()?, fields.next()?.parse().ok()?))
}
