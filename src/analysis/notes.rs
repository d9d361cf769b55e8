//! The notes that analysis adds to a game. Each is marked, so that a later run can take it out again.

use super::judge::Severity;
use super::standing::Standing;
use crate::chess::Move;
use crate::notation::pgn::{Line, Note, Ply};

/// The comment that ends a variation of ours.
const LINE_MARK: &str = "[%tessera line]";
/// The glyphs from `!` to `?!`.
const MOVE_JUDGEMENTS: std::ops::RangeInclusive<u8> = 1..=6;

/// Sets the evaluation in a move's or a game's first comment.
pub(super) fn add_evaluation(notes: &mut Vec<Note>, standing: Standing) {
    add_command(notes, format!("[%eval {standing}]"));
}

/// Marks a move, unless its annotator has judged it already.
pub(super) fn add_glyph(ply: &mut Ply, severity: Severity) {
    if !ply.glyphs.iter().any(|glyph| MOVE_JUDGEMENTS.contains(glyph)) {
        let glyph = match severity {
            Severity::Inaccuracy => 6,
            Severity::Mistake => 2,
            Severity::Blunder => 4,
        };
        ply.glyphs.insert(0, glyph);
        add_command(&mut ply.notes, format!("[%tessera ${glyph}]"));
    }
}

pub(super) fn add_variation(ply: &mut Ply, moves: &[Move]) {
    let mut line = bare_line(moves);
    if let Some(last) = line.plies.last_mut() {
        last.notes.push(Note::Comment(LINE_MARK.into()));
        ply.notes.push(Note::Variation(line));
    }
}

pub(super) fn bare_line(moves: &[Move]) -> Line {
    let plies = moves.iter().map(|&legal| Ply { played: Some(legal), ..Ply::default() });
    Line { preface: Vec::new(), plies: plies.collect() }
}

fn add_command(notes: &mut Vec<Note>, command: String) {
    match notes.first_mut() {
        // A comment with a brace is written after a semicolon, where other programs see no commands.
        Some(Note::Comment(text)) if !text.contains(&b'}') => {
            *text = [command.as_bytes(), b" ", text].concat()
        }
        _ => notes.insert(0, Note::Comment(command.into())),
    }
}

/// Takes out what an earlier run added to a move, and any other program's evaluation.
pub(super) fn remove_from(ply: &mut Ply) {
    for operand in remove_commands(&mut ply.notes, &["[%eval", "[%tessera"]) {
        ply.glyphs.retain(|glyph| operand != format!("${glyph}").as_bytes());
    }
    ply.notes.retain(|note| !matches!(note, Note::Variation(line) if is_untouched(line)));
}

/// Whether there were any.
pub(super) fn remove_evaluations(notes: &mut Vec<Note>) -> bool {
    !remove_commands(notes, &["[%eval"]).is_empty()
}

/// Whether a variation is ours, and nobody has extended or annotated it since.
fn is_untouched(line: &Line) -> bool {
    let Some((last, earlier)) = line.plies.split_last() else { return false };
    let [Note::Comment(text)] = &last.notes[..] else { return false };
    // Other programs may have broken the line inside the mark.
    String::from_utf8_lossy(text).split_whitespace().eq(LINE_MARK.split(' '))
        && line.preface.is_empty()
        && earlier.iter().all(|ply| ply.notes.is_empty())
        && line.plies.iter().all(|ply| ply.glyphs.is_empty())
}

/// Removes each command with one of these openings, and any comment left empty. Returns their operands.
fn remove_commands(notes: &mut Vec<Note>, openings: &[&str]) -> Vec<Vec<u8>> {
    let mut operands = Vec::new();
    notes.retain_mut(|note| {
        let Note::Comment(text) = note else { return true };
        // Brackets are paired, so that a command left open takes no other text with it.
        let (mut kept, mut open_brackets, mut rest) = (Vec::new(), Vec::new(), &text[..]);
        while let Some(&byte) = rest.split_off_first() {
            if byte == b'[' {
                open_brackets.push(kept.len());
            } else if byte == b']'
                && let Some(start) = open_brackets.pop()
                && let Some(operand) =
                    openings.iter().find_map(|name| kept[start..].strip_prefix(name.as_bytes()))
                && operand.first().is_some_and(u8::is_ascii_whitespace)
            {
                operands.push(operand.trim_ascii().to_vec());
                kept.truncate(start);
                rest = rest.trim_ascii_start();
                continue;
            }
            kept.push(byte);
        }
        *text = kept.trim_ascii().to_vec();
        !text.is_empty()
    });
    operands
}
