//! The notes that analysis adds to a game. Each is marked, so that a later run can take it out again.

use super::standing::Standing;
use super::verdict::Mark;
use crate::chess::notation::pgn::{Line, Note, Ply, Record};
use crate::chess::notation::{san, text};
use crate::chess::{Move, Position};

/// The comment that ends a variation of ours.
const LINE_MARK: &str = "[%tessera line]";
/// Clocks, arrows and the like, as Lichess, ChessBase and DGT boards write them.
const DISPLAY_COMMANDS: [&str; 10] =
    ["[%clk", "[%emt", "[%egt", "[%cal", "[%csl", "[%evp", "[%mdl", "[%wdl", "[%anno", "[%timestamp"];
/// More than any note of ours has.
const MAX_WORDS: usize = 64;
/// How the reasons of every release begin.
const REASON_VERBS: [&str; 14] = [
    "allows", "draws", "exposes", "gives", "hangs", "ignores", "lays", "leaves", "lets", "loses", "misses",
    "takes", "trades", "weakens",
];
/// The glyphs from `!` to `?!`.
const MOVE_JUDGEMENTS: std::ops::RangeInclusive<u8> = 1..=6;

/// Sets the evaluation in a move's or a game's first comment.
pub(crate) fn add_evaluation(notes: &mut Vec<Note>, standing: Standing) {
    add_command(notes, format!("[%eval {standing}]"));
}

/// Marks a move, unless its annotator has judged it already.
pub(super) fn add_glyph(ply: &mut Ply, mark: Mark) {
    if !ply.glyphs.iter().any(|glyph| MOVE_JUDGEMENTS.contains(glyph)) {
        let glyph = glyph(mark);
        ply.glyphs.insert(0, glyph);
        add_command(&mut ply.notes, format!("[%tessera ${glyph}]"));
    }
}

fn glyph(mark: Mark) -> u8 {
    [6, 2, 4][mark as usize]
}

/// The mark that a verdict's first word names, as in `Blunder.`
fn named_mark(word: &[u8]) -> Option<Mark> {
    Mark::ALL.into_iter().find(|mark| word.eq_ignore_ascii_case(format!("{}.", mark.name()).as_bytes()))
}

fn words(text: &[u8]) -> Vec<&[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect()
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
        let words = words(text);
        let is_ours = |run: &[&[u8]]| named_mark(run[0]).is_some() && fingerprint(run) == wanted;
        if let Some(start) = words.windows(count).position(is_ours) {
            *text = [&words[..start], &words[start + count..]].concat().join(&b' ');
            break;
        }
    }
    notes.retain(|note| !matches!(note, Note::Comment(text) if text.is_empty()));
}

pub(super) fn add_variation(ply: &mut Ply, moves: &[Move]) {
    let mut line = Line::of(moves);
    // It may be there already, from a run whose marks another program stripped.
    let is_new = ply.variations().all(|known| *known != line);
    if let Some(last) = line.plies.last_mut().filter(|_| is_new) {
        last.notes.push(Note::Comment(LINE_MARK.into()));
        ply.notes.push(Note::Variation(line));
    }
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

/// The operand of the first command with this opening, such as `[%clk`.
pub(super) fn command(notes: &[Note], opening: &str) -> Option<String> {
    notes.iter().find_map(|note| {
        let Note::Comment(text) = note else { return None };
        let start =
            text.windows(opening.len()).position(|found| found.eq_ignore_ascii_case(opening.as_bytes()))?;
        let operand = text[start + opening.len()..].split(|&byte| byte == b']').next()?;
        Some(String::from_utf8_lossy(operand).trim().to_owned())
    })
}

/// Takes out what an earlier run added to a game, and any other program's evaluations.
pub(crate) fn remove_analysis(game: &mut Record) {
    remove_evaluations(&mut game.main_line.preface);
    let may_be_stripped = game.main_line.plies.iter().all(|ply| command(&ply.notes, "[%tessera").is_none());
    let mut position = game.start;
    for ply in &mut game.main_line.plies {
        if may_be_stripped {
            remove_stripped(ply, &position);
        }
        remove_from(ply);
        position = ply.play(&position);
    }
}

/// Takes out a verdict of ours by its wording, with its glyph and line. A Lichess study drops the commands that mark them.
fn remove_stripped(ply: &mut Ply, position: &Position) {
    let Some(played) = ply.played.map(|mv| san::write(position, mv)) else { return };
    let has_score = command(&ply.notes, "[%eval").is_some();
    let found = ply.notes.iter_mut().find_map(|note| {
        let Note::Comment(text) = note else { return None };
        let words = words(text);
        let (start, mark, best) = words.windows(4).enumerate().find_map(|(start, run)| {
            let [mark, best, b"was", b"best."] = run else { return None };
            Some((start, named_mark(mark)?, san::parse(position, str::from_utf8(best).ok()?).ok()?))
        })?;
        let reason = match &words[start + 4..] {
            rest @ [mv, verb, ..]
                if *mv == played.as_bytes() && REASON_VERBS.iter().any(|known| known.as_bytes() == *verb) =>
            {
                rest.iter().position(|word| word.ends_with(b".")).map_or(0, |last| last + 1)
            }
            _ => 0,
        };
        // Lichess's own verdicts have the same first words. They come with a score, and give no reason.
        let kept = (reason > 0 || !has_score)
            .then(|| [&words[..start], &words[start + 4 + reason..]].concat().join(&b' '))?;
        *text = kept;
        Some((mark, best))
    });
    let Some((mark, best)) = found else { return };
    ply.glyphs.retain(|&found| found != glyph(mark));
    let is_ours = |line: &Line| {
        line.plies.first().is_some_and(|first| first.played == Some(best))
            && line.preface.is_empty()
            && line.plies.iter().all(|ply| *ply == Ply::new(ply.played))
    };
    if let Some(index) =
        ply.notes.iter().rposition(|note| matches!(note, Note::Variation(line) if is_ours(line)))
    {
        ply.notes.remove(index);
    }
}

fn remove_from(ply: &mut Ply) {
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
pub(super) fn prose(notes: &[Note]) -> Option<String> {
    let comments = notes.iter().filter(|note| matches!(note, Note::Comment(_)));
    let mut ply = Ply { notes: comments.cloned().collect(), ..Ply::default() };
    remove_from(&mut ply);
    remove_commands(&mut ply.notes, &DISPLAY_COMMANDS);
    let texts = ply.notes.iter().filter_map(|note| match note {
        Note::Comment(comment) => Some(text::shown(comment)),
        Note::Variation(_) => None,
    });
    Some(texts.collect::<Vec<_>>().join(" ")).filter(|prose| !prose.is_empty())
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
