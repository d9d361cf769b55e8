//! The results as text, PGN or JSON lines.

mod annotated;
mod graph;
mod jsonl;
mod text;

use super::evaluation::Evaluation;
use super::input::Entry;
use super::judge::is_solved;
use crate::notation::pgn;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Pgn,
    JsonLines { with_lines: bool },
}

/// Turns results into bytes as early as the format allows. What it returns is always whole records.
pub(crate) struct Report {
    format: Format,
    /// Those of the present entry, so far.
    evaluations: Vec<Evaluation>,
    tests: u64,
    solved: u64,
}

impl Report {
    pub fn new(format: Format) -> Self {
        Self { format, evaluations: Vec::new(), tests: 0, solved: 0 }
    }

    /// Takes the evaluations of the entry's next positions.
    pub fn add(&mut self, entry: &Entry, run: Vec<Evaluation>) -> Vec<u8> {
        let mut out = Vec::new();
        for found in run {
            if let Format::JsonLines { with_lines } = self.format {
                out.extend(jsonl::line(entry, self.evaluations.len(), &found, with_lines).bytes());
            }
            self.evaluations.push(found);
        }
        out
    }

    /// Ends an entry whose evaluations have all been added.
    pub fn finish_entry(&mut self, entry: &Entry) -> Vec<u8> {
        let (found, mut out) = (std::mem::take(&mut self.evaluations), Vec::new());
        match (self.format, entry) {
            (Format::Text, Entry::Game(game)) => out = text::game(game, &found).into(),
            (Format::Text, Entry::Position(record)) => {
                let solved = is_solved(record, &found[0]);
                self.tests += u64::from(solved.is_some());
                self.solved += u64::from(solved == Some(true));
                out = text::position(record, &found[0], solved).into();
            }
            (Format::Pgn, Entry::Game(game)) => pgn::write_game(&annotated::game(game, &found), &mut out),
            (Format::Pgn, Entry::Position(record)) => {
                pgn::write_game(&annotated::position(record, &found[0]), &mut out)
            }
            (Format::Pgn, Entry::Afterword(notes)) => pgn::write_afterword(notes, &mut out),
            (Format::Text, Entry::Afterword(_)) | (Format::JsonLines { .. }, _) => {}
        }
        out
    }

    /// What follows the last entry.
    pub fn finish(self) -> Vec<u8> {
        if self.tests == 0 {
            Vec::new()
        } else {
            format!("Solved {} of {}\n", self.solved, self.tests).into()
        }
    }
}
