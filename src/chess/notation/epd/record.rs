//! One line: a position and its operations.

use super::error::Fault;
use super::fields::{self, HALFMOVE_CLOCK, MOVE_NUMBER};
use crate::chess::notation::fen::FenError;
use crate::chess::notation::san::SanError;
use crate::chess::notation::{Dialect, PieceLetters};
use crate::chess::{Move, Position};

/// Words that stand among the moves of `bm` and `am`.
const FILLERS: [&str; 7] = ["or", "and", "ep", "e.p.", "e.p", "ch", "mate"];
/// Opcodes that take moves or numbers.
const OTHER_OPCODES: [&str; 9] = ["bm", "am", "acd", "acn", "acs", "ce", "pm", "pv", "sm"];
const QUOTES: [char; 3] = ['"', '“', '”'];

/// One position, with the operations that say what a test expects of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub line: u64,
    pub position: Position,
    pub dialect: Dialect,
    /// Everything after the position, as it was written.
    pub operations: String,
    pub id: Option<String>,
    /// From `bm`.
    pub best_moves: Vec<Move>,
    /// From `am`.
    pub moves_to_avoid: Vec<Move>,
    /// From `dm 3` or `bm #3`: moves to mate, negative if the mover is mated.
    pub mate: Option<i32>,
    /// What each good move earns, as the Strategic Test Suite gives it: in `c0`, or in `c8` with `c9`.
    pub points: Vec<(Move, u32)>,
}

/// An opcode in lower case, and its operands without their quotes.
type Operation<'a> = (String, &'a str);

pub(super) fn parse(text: &str, line: u64, letters: &PieceLetters) -> Result<Record, Fault> {
    if !text.contains('/') {
        return Err(Fault::Prose(text.to_owned()));
    }
    let (mut fields, written) = fields::split(text);
    refuse_other_games(written)?;
    let operations = operations(written);
    let operand =
        |wanted: &str| operations.iter().rfind(|(opcode, _)| opcode == wanted).map(|&(_, operand)| operand);
    for (opcode, field) in [("hmvc", HALFMOVE_CLOCK), ("fmvn", MOVE_NUMBER)] {
        fields[field] = operand(opcode).unwrap_or(fields[field]);
    }
    let given = if fields[1].is_empty() { &fields[..1] } else { &fields[..] };
    let (position, dialect) = fields::parse_either_dialect(&given.join(" "))?;

    let read_move = |word: &str| letters.parse_move(&position, &word.replace(['–', '—'], "-"));
    let distance = |text: &str| text.parse().map_err(|_| Fault::MateDistance(text.to_owned()));
    let (mut best_moves, mut moves_to_avoid) = (Vec::new(), Vec::new());
    let mut mate = operand("dm").map(distance).transpose()?;
    for (opcode, operands) in &operations {
        let moves = match opcode.as_str() {
            "bm" => &mut best_moves,
            "am" => &mut moves_to_avoid,
            _ => continue,
        };
        for word in move_words(operands) {
            match word.strip_prefix('#') {
                Some(length) if opcode == "bm" => mate = Some(distance(length)?),
                _ => moves.extend(alternatives(word, read_move)?),
            }
        }
    }
    let points = operand("c8")
        .zip(operand("c9"))
        .and_then(|(worths, moves)| listed_points(worths, moves, read_move))
        .or_else(|| paired_points(operand("c0")?, read_move))
        .unwrap_or_default();
    let id = operand("id").map(|id| id.replace("\\\"", "\""));
    Ok(Record {
        line,
        position,
        dialect,
        operations: written.to_owned(),
        id,
        best_moves,
        moves_to_avoid,
        mate,
        points,
    })
}

/// A seventh field holds the dice of Dice Chess, or the checks of three-check.
fn refuse_other_games(operations: &str) -> Result<(), Fault> {
    let first = operations.split([' ', '\t', ';']).next().unwrap_or_default();
    if matches!(first.len(), 1..=3) && first.chars().all(|die| "pnbrqk".contains(die.to_ascii_lowercase())) {
        return Err(Fault::Dice(first.to_owned()));
    }
    if matches!(first.as_bytes(), [b'+', _, b'+', _]) {
        return Err(FenError::ExtraField(first.to_owned()).into());
    }
    Ok(())
}

fn operations(text: &str) -> Vec<Operation<'_>> {
    let (mut quoted, mut escaped) = (false, false);
    let ends_operation = |letter| {
        quoted ^= QUOTES.contains(&letter) && !escaped;
        escaped = letter == '\\' && !escaped;
        letter == ';' && !quoted
    };
    let mut found = Vec::new();
    for mut rest in text.split(ends_operation) {
        while let Some((opcode, operands)) = rest.trim().split_once(char::is_whitespace) {
            let opcode = opcode.trim_end_matches(':').to_ascii_lowercase();
            let end = next_opcode(&opcode, operands).unwrap_or(operands.len());
            rest = &operands[end..];
            let operands = operands[..end].trim();
            let unquoted = operands
                .strip_prefix(['"', '“', '\''])
                .and_then(|inner| inner.strip_suffix(['"', '”', '\'']));
            found.push((opcode, unquoted.unwrap_or(operands)));
        }
    }
    found
}

/// Where another operation starts among the operands of `opcode`, in a suite that forgets its semicolons.
fn next_opcode(opcode: &str, operands: &str) -> Option<usize> {
    let is_name = opcode == "id" || is_comment(opcode);
    let (mut quoted, mut offset, mut has_operand) = (false, 0, false);
    for word in operands.split_inclusive(char::is_whitespace) {
        let (name, rest) = (word.trim().to_ascii_lowercase(), operands[offset + word.len()..].trim_start());
        // `c4` is a move as well, and a name without quotes may hold any word, as in `id I am lost`.
        let starts = match name.as_str() {
            "c0" | "id" => true,
            "bm" | "am" if is_name => rest.split_whitespace().next().is_some_and(is_like_a_move),
            "dm" | "hmvc" | "fmvn" => rest.starts_with(|first: char| first.is_ascii_digit() || first == '-'),
            name if is_comment(name) => rest.starts_with(QUOTES),
            name => !is_name && OTHER_OPCODES.contains(&name),
        };
        if starts && has_operand && !quoted && !rest.is_empty() {
            return Some(offset);
        }
        quoted ^= word.replace("\\\"", "").matches(QUOTES).count() % 2 == 1;
        has_operand |= !name.is_empty();
        offset += word.len();
    }
    None
}

fn is_comment(opcode: &str) -> bool {
    matches!(opcode.as_bytes(), [b'c', b'0'..=b'9'])
}

fn is_like_a_move(word: &str) -> bool {
    word.starts_with(['#', 'O', '0'])
        || word.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']))
}

/// The operands of `bm` or `am`, without move numbers, loose marks and a closing remark in brackets.
fn move_words(operands: &str) -> impl Iterator<Item = &str> {
    let moves = operands.split_once(" (").map_or(operands, |(moves, _)| moves);
    moves.split([' ', '\t', ',']).filter(|word| !FILLERS.contains(word)).filter_map(|word| {
        let after_digits = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let word = if after_digits.starts_with(['.', '…']) {
            after_digits.trim_start_matches(['.', '…'])
        } else {
            word
        };
        let word = FILLERS[2..].iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word);
        word.contains(char::is_alphanumeric).then_some(word)
    })
}

/// One move, or several as in `Nf3/Nc3`. A promotion may have a slash too.
fn alternatives(
    word: &str,
    read_move: impl Fn(&str) -> Result<Move, SanError>,
) -> Result<Vec<Move>, SanError> {
    read_move(word).map(|mv| vec![mv]).or_else(|_| word.split('/').map(read_move).collect())
}

/// From `c8 "10 3"` and `c9 "f4f5 d4e5"`.
fn listed_points(
    worths: &str,
    moves: &str,
    read_move: impl Fn(&str) -> Result<Move, SanError>,
) -> Option<Vec<(Move, u32)>> {
    let [worths, moves] = [worths, moves].map(|list| list.split_whitespace().collect::<Vec<_>>());
    let pairs = moves.iter().zip(&worths).map(|(mv, worth)| Some((read_move(mv).ok()?, worth.parse().ok()?)));
    (worths.len() == moves.len()).then(|| pairs.collect())?
}

/// From `c0 "f5=10, Be5+=3"`. Any other comment gives none.
fn paired_points(
    comment: &str,
    read_move: impl Fn(&str) -> Result<Move, SanError>,
) -> Option<Vec<(Move, u32)>> {
    let mut points = Vec::new();
    for pair in comment.split([',', ' ']).filter(|pair| !pair.is_empty()) {
        let (mv, worth) = pair.rsplit_once('=')?;
        let worth = worth.parse().ok()?;
        // A misprinted move could never be earned, so it need not cost the others.
        points.extend(read_move(mv).ok().map(|mv| (mv, worth)));
    }
    Some(points)
}
