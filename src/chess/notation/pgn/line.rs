//! Moves with their glyphs, comments and variations.

use super::error::{MAX_LINE_PLIES, MAX_NESTING};
use crate::chess::notation::text;
use crate::chess::{Move, Position};

/// The main line of a game, or a variation.
///
/// ```
/// let record: tessera::pgn::Record = "1. e4 e5 {solid} (1... c5 2. Nf3) *".parse()?;
/// let reply = &record.main_line().plies()[1];
/// assert_eq!(reply.comments().next().unwrap(), "solid");
/// assert_eq!(reply.variations().next().unwrap().plies().len(), 2);
/// # Ok::<(), tessera::pgn::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// The comments before the first move.
    pub(crate) preface: Vec<Note>,
    pub(crate) plies: Vec<Ply>,
}

/// A move and what is written after it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ply {
    pub(crate) played: Option<Move>,
    pub(crate) glyphs: Vec<u8>,
    pub(crate) notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    /// Trimmed, and not empty.
    Comment(Vec<u8>),
    /// Played in place of the move that it follows.
    Variation(Line),
}

impl Line {
    /// The moves, in order.
    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// The comments before the first move.
    pub fn comments(&self) -> impl Iterator<Item = String> {
        comments(&self.preface)
    }

    /// Adds a move, and returns it for its notes. [`Record::set_main_line`](super::Record::set_main_line) checks it.
    pub fn push(&mut self, ply: Ply) -> &mut Ply {
        let index = self.plies.len();
        self.plies.push(ply);
        &mut self.plies[index]
    }

    /// Adds a comment before the first move.
    pub fn add_comment(&mut self, text: &str) {
        self.preface.extend(comment(text));
    }

    pub(crate) fn of(moves: &[Move]) -> Self {
        Self { preface: Vec::new(), plies: moves.iter().map(|&mv| Ply::new(Some(mv))).collect() }
    }

    /// Whether the reader would take it from `position`, inside `depth` other variations.
    pub(super) fn is_playable(&self, mut position: Position, depth: usize) -> bool {
        let is_playable = |ply: &Ply| {
            let is_sound =
                ply.played.map_or(!position.in_check(), |mv| position.generate_moves().contains(&mv))
                    && ply.variations().all(|line| line.is_playable(position, depth + 1));
            is_sound.then(|| position = ply.play(&position)).is_some()
        };
        depth <= MAX_NESTING && self.plies.len() <= MAX_LINE_PLIES && self.plies.iter().all(is_playable)
    }
}

impl Ply {
    /// A move without notes. `None` is a null move.
    pub fn new(played: Option<Move>) -> Self {
        Self { played, ..Self::default() }
    }

    /// The move, or `None` for a null move.
    pub fn played(&self) -> Option<Move> {
        self.played
    }

    /// Its numeric annotation glyphs, such as 2 for `?`.
    pub fn glyphs(&self) -> &[u8] {
        &self.glyphs
    }

    /// The comments after it.
    pub fn comments(&self) -> impl Iterator<Item = String> {
        comments(&self.notes)
    }

    /// The lines that could be played in its place.
    pub fn variations(&self) -> impl Iterator<Item = &Line> {
        self.notes.iter().filter_map(|note| match note {
            Note::Variation(line) => Some(line),
            Note::Comment(_) => None,
        })
    }

    /// Adds a numeric annotation glyph.
    pub fn add_glyph(&mut self, glyph: u8) {
        self.glyphs.push(glyph);
    }

    /// Adds a comment after the move.
    pub fn add_comment(&mut self, text: &str) {
        self.notes.extend(comment(text));
    }

    /// Adds a line that could be played in its place.
    pub fn add_variation(&mut self, line: Line) {
        self.notes.extend((!line.plies.is_empty()).then_some(Note::Variation(line)));
    }

    pub(crate) fn play(&self, position: &Position) -> Position {
        self.played.map_or_else(|| position.null_move(), |mv| position.after(mv))
    }
}

fn comments(notes: &[Note]) -> impl Iterator<Item = String> {
    notes.iter().filter_map(|note| match note {
        Note::Comment(bytes) => Some(text::decode(bytes).into_owned()),
        Note::Variation(_) => None,
    })
}

/// On one line and without braces, which would end it early or leave it open.
fn comment(text: &str) -> Option<Note> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ").replace('{', "(").replace('}', ")");
    (!text.is_empty()).then(|| Note::Comment(text.into()))
}
