//! The flags of `tessera analyse`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::value_parser;

use crate::chess::MAX_MOVES;
use crate::chess::notation::PieceLetters;
use crate::engine::limits::Limits;
use crate::engine::score::MAX_PLY;
use crate::review::{Effort, Format};

const DEFAULT_NODES: u64 = 200_000;
const MAX_JOBS: i64 = 1024;
const MAX_HASH_MEBIBYTES: i64 = 1 << 20;
const MAX_MOVE_MILLISECONDS: u64 = 1 << 40;

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// PGN games, or lines of EPD or FEN; `-` is standard input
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
    /// The input's letters for king, queen, rook, bishop and knight, such as KDTLS for German
    #[arg(long, value_name = "LETTERS")]
    pub(super) piece_letters: Option<PieceLetters>,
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

    pub(super) fn effort(&self) -> Effort {
        let unlimited = self.depth.is_none() && self.movetime.is_none();
        let limits = Limits {
            depth: self.depth,
            nodes: self.nodes.or(unlimited.then_some(DEFAULT_NODES)),
            move_time: self.movetime.map(Duration::from_millis),
            ..Limits::default()
        };
        Effort { limits, lines: self.multipv.map_or(1, usize::from) }
    }

    pub(super) fn jobs(&self) -> usize {
        self.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
    }

    pub(super) fn hash_bytes(&self) -> usize {
        let mebibytes = self.hash.map_or(self.effort().default_hash_mebibytes(), |given| given as usize);
        mebibytes.saturating_mul(1 << 20)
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
