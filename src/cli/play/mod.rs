//! `tessera play`: a game against a limited level, in the terminal.

mod board;
mod chess;
mod contest;
mod dialogue;
mod dice;
mod game_file;
mod input;
mod spelling;

use std::path::PathBuf;
use std::process::ExitCode;

use self::chess::ChessContest;
use self::contest::Contest;
use self::dialogue::Dialogue;
use self::dice::DiceContest;
use self::game_file::GameFile;
use super::task::{self, Failure};
use crate::chess::Color;
use crate::engine::levels::{LEAST_ELO, MOST_ELO};

/// The greatest value of the `Seed` option.
const MAX_SEED: u32 = i32::MAX as u32;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The opponent's level, from 600 to 2800
    #[arg(long, default_value_t = 1500, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(i64::from(LEAST_ELO)..=i64::from(MOST_ELO)))]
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
    /// A PGN file to which the game is added, and saved after every move
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    Black,
    Random,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Variant {
    Chess,
    Chess960,
    #[value(name = "dicechess")]
    DiceChess,
}

/// Who plays.
#[derive(Clone, Copy)]
struct Seating {
    person: Color,
    elo: u32,
    /// Never 0.
    seed: u32,
}

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    task::run_searching(|| {
        let seed = if arguments.seed == 0 { fastrand::u32(1..=MAX_SEED) } else { arguments.seed };
        // A FEN that was not quoted arrives as several words.
        let fen = (!arguments.fen.is_empty()).then(|| arguments.fen.join(" "));
        let refusal = |cause| format!("cannot start from that position: {cause}");
        match arguments.variant {
            Variant::DiceChess => {
                play(DiceContest::new(fen.as_deref(), seed).map_err(refusal)?, arguments, seed)
            }
            variant => {
                let contest = ChessContest::new(fen.as_deref(), variant == Variant::Chess960, seed);
                play(contest.map_err(refusal)?, arguments, seed)
            }
        }
    })
}

fn play(contest: impl Contest, arguments: &Arguments, seed: u32) -> Result<(), Failure> {
    let person = match arguments.side {
        None => contest.side_to_move(),
        Some(Side::White) => Color::White,
        Some(Side::Black) => Color::Black,
        Some(Side::Random) => {
            Color::ALL[usize::from(contest::random_stream(seed, contest::SIDE_STREAM).bool())]
        }
    };
    let file = arguments.output.as_deref().map(GameFile::open).transpose()?;
    Dialogue::new(contest, Seating { person, elo: arguments.elo, seed }, file)?.run()
}
