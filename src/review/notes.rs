//! The notes that analysis adds to a game. Each is marked, so that a later run can take it out again.

use super::standing::Standing;
use super::verdict::Severity;
use crate::chess::Move;
use crate::chess::notation::pgn::{Line, Note, Ply, Record};
use crate::chess::notation::text;

/// The comment that ends a variation of ours.
const LINE_MARK: &str = "[%tessera line]";
/// Clocks, arrows and the like, as Lichess, ChessBase and DGT boards write them.
const DISPLAY_COMMANDS: [&str; 10] =
    ["[%clk", "[%emt", "[%egt", "[%cal", "[%csl", "[%evp", "[%mdl", "[%wdl", "[%anno", "[%timestamp"];
/// More than any note of ours has.
const MAX_WORDS: usize = 32;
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

/// Adds a comment of its own, after the move's other comments. Its mark has the number of words and their
/// checksum, so they are found again however another program joins or wraps comments, unless they were edited.
pub(super) fn add_words(ply: &mut Ply, words: &str) {
    let mark =
        format!("[%tessera words {}]", fingerprint(&words.split(' ').map(str::as_bytes).collect::<Vec<_>>()));
    let place = ply.notes.iter().take_while(|note| matches!(note, Note::Comment(_))).count();
    ply.notes.insert(place, Note::Comment(format!("{words} {mark}").into()));
}

fn fingerprint(words: &[&[u8]]) -> String {
    format!("{} {:04x}", words.len(), crc32fast::hash(&words.join(&b' ')) as u16)
}

/// Removes the first run of words with this fingerprint.
fn remove_words(notes: &mut Vec<Note>, wanted: &str) {
    let count = wanted.split(' ').next().and_then(|count| count.parse().ok());
    let Some(count) = count.filter(|count| (1..=MAX_WORDS).contains(count)) else { return };
    for note in notes.iter_mut() {
        let Note::Comment(text) = note else { continue };
        let words: Vec<_> = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect();
        let is_ours = |run: &[&[u8]]| {
            Severity::ALL
                .iter()
                .any(|severity| run[0].eq_ignore_ascii_case(format!("{}.", severity.name()).as_bytes()))
                && fingerprint(run) == wanted
        };
        if let Some(start) = words.windows(count).position(is_ours) {
            *text = [&words[..start], &words[start + count..]].concat().join(&b' ');
            break;
        }
    }
    notes.retain(|note| !matches!(note, Note::Comment(text) if text.is_empty()));
}

pub(super) fn add_variation(ply: &mut Ply, moves: &[Move]) {
    let mut line = bare_line(moves);
    if let Some(last) = line.plies.last_mut() {
        last.notes.push(Note::Comment(LINE_MARK.into()));
        ply.notes.push(Note::Variation(line));
    }
}

pub(super) fn bare_line(moves: &[Move]) -> Line {
    let plies = moves.iter().map(|&mv| Ply { played: Some(mv), ..Ply::default() });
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

/// Leaves a game as it was before any analysis.
pub(crate) fn remove_analysis(game: &mut Record) {
    remove_evaluations(&mut game.main_line.preface);
    game.main_line.plies.iter_mut().for_each(remove_from);
}

/// Takes out what an earlier run added to a move, and any other program's evaluation.
pub(super) fn remove_from(ply: &mut Ply) {
    let mut fingerprint = None;
    for operand in remove_commands(&mut ply.notes, &["[%eval", "[%tessera"]) {
        ply.glyphs.retain(|glyph| operand != format!("${glyph}").as_bytes());
        let operand = String::from_utf8_lossy(&operand).split_whitespace().collect::<Vec<_>>().join(" ");
        fingerprint = operand.strip_prefix("words ").map(str::to_owned).or(fingerprint);
    }
    if let Some(fingerprint) = fingerprint {
        remove_words(&mut ply.notes, &fingerprint);
    }
    ply.notes.retain(|note| !matches!(note, Note::Variation(line) if is_untouched(line)));
}

/// The comments on a move as a reader wants them: without commands, and without what an earlier run added.
pub(super) fn prose(notes: &[Note]) -> String {
    let comments = notes.iter().filter(|note| matches!(note, Note::Comment(_)));
    let mut ply = Ply { notes: comments.cloned().collect(), ..Ply::default() };
    remove_from(&mut ply);
    remove_commands(&mut ply.notes, &DISPLAY_COMMANDS);
    let texts = ply.notes.iter().filter_map(|note| match note {
        Note::Comment(comment) => Some(text::shown(comment)),
        Note::Variation(_) => None,
    });
    texts.collect::<Vec<_>>().join(" ")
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
