//! Writing games in the standard's spelling.

use std::fmt;

use super::line::{Line, Note};
use super::record::Record;
use super::tag::Tag;
use crate::chess::notation::text::{decode, inert};
use crate::chess::notation::{fen, san};
use crate::chess::{Color, Position};

/// Lines break between tokens to stay within this. A comment is never broken, so it can run over.
const WIDTH: usize = 79;

/// Appends a game and the blank line after it.
pub(crate) fn write_game(game: &Record, out: &mut Vec<u8>) {
    for tag in &game.tags {
        let repaired = repaired_fen(tag, game);
        let Tag { name, escaped } = repaired.as_ref().unwrap_or(tag);
        out.extend([b"[", name.as_bytes(), b" \"", &inert(escaped), b"\"]\n"].concat());
    }
    out.extend((!game.tags.is_empty()).then_some(b'\n'));
    let mut movetext = Movetext { out, column: 0 };
    movetext.line(&game.main_line, game.start);
    movetext.token(game.result.as_bytes());
    out.extend(b"\n\n");
}

/// The game as PGN in UTF-8, and the blank line that parts it from the next.
impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut bytes = Vec::new();
        write_game(self, &mut bytes);
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
        lines.try_for_each(|line| out.write_str(&String::from_utf8_lossy(&inert(decode(line).as_bytes()))))
    }
}

/// Appends comments that belong to no game, in the form that other readers pass over.
pub(crate) fn write_afterword(notes: &[Note], out: &mut Vec<u8>) {
    for note in notes {
        let Note::Comment(text) = note else { continue };
        for line in inert(text).split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty()) {
            out.extend([b"; ", line.trim_ascii(), b"\n"].concat());
        }
    }
}

/// A `FEN` tag in the standard spelling, if stricter readers would refuse the one given.
fn repaired_fen(tag: &Tag, game: &Record) -> Option<Tag> {
    let standard = (tag.name == "FEN").then(|| fen::write(&game.start, game.dialect))?;
    let board_and_side = standard.split_inclusive(' ').take(2).collect::<String>();
    let is_plain = tag.escaped.is_ascii() && !tag.escaped.contains(&b';');
    (!is_plain || !tag.escaped.starts_with(board_and_side.as_bytes())).then(|| Tag::new("FEN", &standard))
}

struct Movetext<'a> {
    out: &'a mut Vec<u8>,
    column: usize,
}

impl Movetext<'_> {
    fn line(&mut self, line: &Line, mut position: Position) {
        self.notes(&line.preface, position);
        let mut interrupted = true;
        for ply in &line.plies {
            let mut text = ply.played.map_or("--".to_owned(), |mv| san::write(&position, mv));
            if interrupted || position.side_to_move() == Color::White {
                text = format!("{} {text}", san::move_number(&position));
            }
            self.token(text.as_bytes());
            ply.glyphs.iter().for_each(|glyph| self.token(format!("${glyph}").as_bytes()));
            self.notes(&ply.notes, position);
            interrupted = !ply.notes.is_empty();
            position = ply.play(&position);
        }
    }

    fn notes(&mut self, notes: &[Note], branch_point: Position) {
        for note in notes {
            match note {
                // Braces cannot hold a brace. Such a comment came after a semicolon, and goes back there.
                Note::Comment(text) if text.contains(&b'}') => {
                    self.token(&[b"; ", &inert(text)[..], b"\n"].concat());
                }
                Note::Comment(text) => self.token(&[b"{ ", &inert(text)[..], b" }"].concat()),
                Note::Variation(variation) => {
                    self.token(b"(");
                    self.line(variation, branch_point);
                    self.token(b")");
                }
            }
        }
    }

    fn token(&mut self, text: &[u8]) {
        if self.column > 0 {
            let fits = self.column + 1 + text.len() <= WIDTH;
            self.out.push(if fits { b' ' } else { b'\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.out.extend(text);
        self.column = text.iter().rev().position(|&byte| byte == b'\n').unwrap_or(self.column + text.len());
    }
}
