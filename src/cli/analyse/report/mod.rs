//! The results as text, PGN, JSON lines, a web page or exercises.

#[cfg(any(test, feature = "unstable"))]
pub(crate) mod check;
mod graph;
mod jsonl;
mod page;
mod pgn_file;
mod puzzles;
mod text;
mod totals;

use crate::chess::notation::pgn::Note;
use crate::review::study::Study;

pub(super) use jsonl::JSON_KEYS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Text,
    Pgn,
    JsonLines { with_lines: bool },
    Html,
    Puzzles,
}

impl Format {
    /// `players` are the names that `--player` gave.
    pub fn report(self, players: &[String]) -> Box<dyn Report> {
        match self {
            Self::Text => Box::new(text::Text::new(players)),
            Self::Pgn => Box::<pgn_file::PgnFile>::default(),
            Self::JsonLines { with_lines } => Box::new(jsonl::JsonLines::new(with_lines)),
            Self::Html => Box::<page::Page>::default(),
            Self::Puzzles => Box::<puzzles::Puzzles>::default(),
        }
    }
}

/// Turns results into bytes as early as the format allows. What it returns is always whole records.
pub(super) trait Report {
    /// Takes what is known so far of the next subject.
    fn progress(&mut self, _study: &Study) -> Vec<u8> {
        Vec::new()
    }

    /// Takes a subject that is done.
    fn entry(&mut self, study: &Study) -> Vec<u8>;

    /// Takes the comments after a file's last game.
    fn afterword(&mut self, _notes: &[Note]) -> Vec<u8> {
        Vec::new()
    }

    /// What follows the last entry.
    fn finish(&mut self) -> Vec<u8> {
        Vec::new()
    }

    /// What the user should be told at the end, outside the report.
    fn remark(&self) -> Option<String> {
        None
    }
}

/// As one line of JSON. That lets DEL and the C1 controls stand bare, but a terminal would obey them.
fn json(value: &impl serde::Serialize, is_also_escaped: impl Fn(char) -> bool) -> String {
    let mut text = String::new();
    for letter in serde_json::to_string(value).expect("the data has only strings for keys").chars() {
        if letter.is_control() || is_also_escaped(letter) {
            text += &format!("\\u{:04x}", u32::from(letter));
        } else {
            text.push(letter);
        }
    }
    text
}
