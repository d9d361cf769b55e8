//! The results as text, PGN, JSON lines, a web page or exercises.

mod annotated;
mod graph;
mod jsonl;
mod page;
mod page_data;
mod puzzles;
mod text;
mod totals;

pub(super) use annotated::Annotated;
pub(super) use jsonl::JsonLines;
pub(super) use page::Page;
pub(super) use text::Text;

use super::effort::Effort;
use super::entry::Entry;
use super::evaluation::Evaluation;
use super::workers::Workers;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Pgn,
    JsonLines { with_lines: bool },
    Html,
    Puzzles,
}

impl Format {
    /// Exercises need searches of their own, which the workers make.
    pub fn report(self, workers: &Workers, effort: Effort) -> Box<dyn Report> {
        match self {
            Self::Text => Box::new(Text::default()),
            Self::Pgn => Box::new(Annotated),
            Self::JsonLines { with_lines } => Box::new(JsonLines::new(with_lines)),
            Self::Html => Box::new(Page::new()),
            Self::Puzzles => {
                Box::new(puzzles::Puzzles { workers: workers.clone(), effort: effort.confirming() })
            }
        }
    }
}

/// Turns results into bytes as early as the format allows. What it returns is always whole records.
pub(crate) trait Report {
    /// Takes the evaluations of the entry's positions so far.
    fn progress(&mut self, _entry: &Entry, _found: &[Evaluation]) -> Vec<u8> {
        Vec::new()
    }

    /// Takes all the evaluations of an entry.
    fn entry(&mut self, entry: &Entry, found: &[Evaluation]) -> Vec<u8>;

    /// What follows the last entry.
    fn finish(&mut self) -> Vec<u8> {
        Vec::new()
    }
}

/// For our own words, which start with a Latin letter.
fn capitalised(words: &str) -> String {
    words[..1].to_uppercase() + &words[1..]
}

fn rounded(number: f64, decimals: i32) -> f64 {
    (number * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals)
}
