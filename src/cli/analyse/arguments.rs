//! The flags of `tessera analyse`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::value_parser;

use super::input::Input;
use super::report::Format;
use crate::chess::MAX_MOVES;
use crate::chess::notation::PieceLetters;
use crate::engine::limits::Limits;
use crate::engine::score::MAX_PLY;
use crate::review::{Exercises, Settings};

const MAX_JOBS: i64 = 1024;
const MAX_HASH_MEBIBYTES: i64 = 1 << 20;
const MAX_MOVE_MILLISECONDS: u64 = 1 << 40;

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// PGN games, or lines of EPD or FEN, plain or in a .gz, .zst or .zip; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Search each position to this depth
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u64).range(1..MAX_PLY as u64))]
    depth: Option<u64>,
    /// Search this many nodes in each position [default: 200000, if no other limit is given]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search each position for this many milliseconds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=MAX_MOVE_MILLISECONDS))]
    movetime: Option<u64>,
    /// Search the best N moves of each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_MOVES as i64))]
    multipv: Option<u16>,
    /// Search this many positions at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_JOBS))]
    jobs: Option<u16>,
    /// Size of each job's hash table in MiB [default: 1 to 64, to suit the limit]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u32).range(1..=MAX_HASH_MEBIBYTES))]
    hash: Option<u32>,
    /// Folders of Syzygy tablebases, separated as in PATH
    #[arg(long, value_name = "FOLDERS")]
    pub(super) syzygy: Option<String>,
    /// Write to this file; only an earlier report is replaced [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the output whatever it holds, unless it is the input
    #[arg(long)]
    pub(super) force: bool,
    /// What to write
    #[arg(long, value_enum, default_value_t = FormatName::Text, ignore_case = true)]
    format: FormatName,
    /// Take only this player's games, and add them up; repeat it for the player's other names
    #[arg(long = "player", value_name = "NAME")]
    pub(super) players: Vec<String>,
    /// The rating of a player whose games give none, for priorities and praise
    #[arg(long, value_name = "ELO", default_value_t = 1500, value_parser = value_parser!(u16).range(100..=4000))]
    rating: u16,
    /// Keep the searches in this file, so that a later run searches only what is new
    #[arg(long, value_name = "FILE")]
    pub(super) cache: Option<PathBuf>,
    /// The input's letters for king, queen, rook, bishop and knight, such as KDTLS for German
    #[arg(long, value_name = "LETTERS")]
    piece_letters: Option<PieceLetters>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    /// A graph, accuracy and mistakes for each game; the best line for each position
    Text,
    /// The same games with evaluations, marks and better lines
    Pgn,
    /// One JSON object for each position
    Jsonl,
    /// One web page with a board for each game, an index and totals
    Html,
    /// Exercises made from the mistakes, as PGN
    Puzzles,
}

impl Arguments {
    /// `None` is standard input.
    pub(super) fn inputs(&self) -> impl Iterator<Item = Option<&Path>> + Clone {
        self.files.iter().map(|file| unless_dash(file))
    }

    /// `None` is standard output.
    pub(super) fn output(&self) -> Option<&Path> {
        unless_dash(self.output.as_ref()?)
    }

    pub(super) fn input(&self) -> Input {
        Input {
            files: self.inputs().map(|path| path.map(Path::to_owned)).collect(),
            letters: self.piece_letters.clone().unwrap_or_default(),
            players: self.players.clone(),
        }
    }

    /// Each format asks only for the searches that it shows.
    pub(super) fn settings(&self) -> Settings {
        let move_time = self.movetime.map(Duration::from_millis);
        let limits = Limits { depth: self.depth, nodes: self.nodes, move_time, ..Limits::default() };
        let mut settings =
            Settings::new(limits.lines(self.multipv.map_or(1, usize::from))).rating(self.rating);
        settings.rates_difficulty = !matches!(self.format, FormatName::Pgn | FormatName::Puzzles);
        settings.exercises = match self.format {
            FormatName::Puzzles => Exercises::Thorough,
            FormatName::Html => Exercises::Quick,
            _ => Exercises::None,
        };
        settings
    }

    pub(super) fn jobs(&self) -> usize {
        self.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
    }

    pub(super) fn hash_mebibytes(&self) -> usize {
        self.hash.map_or(self.settings().hash_mebibytes(), |given| given as usize)
    }

    pub(super) fn format(&self) -> Format {
        match self.format {
            FormatName::Text => Format::Text,
            FormatName::Pgn => Format::Pgn,
            FormatName::Jsonl => Format::JsonLines { with_lines: self.multipv.is_some() },
            FormatName::Html => Format::Html,
            FormatName::Puzzles => Format::Puzzles,
        }
    }

    /// The format that the output's name suggests, if another one is written.
    pub(super) fn suggested_format(&self) -> Option<&'static str> {
        let extension = self.output()?.extension()?.to_ascii_lowercase();
        match (extension.to_str()?, self.format) {
            ("html" | "htm", FormatName::Html)
            | ("pgn", FormatName::Pgn | FormatName::Puzzles)
            | ("jsonl", FormatName::Jsonl) => None,
            ("html" | "htm", _) => Some("html"),
            ("pgn", _) => Some("pgn"),
            ("jsonl", _) => Some("jsonl"),
            _ => None,
        }
    }
}

fn unless_dash(path: &Path) -> Option<&Path> {
    (path != Path::new("-")).then_some(path)
}
