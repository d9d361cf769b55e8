//! The position at the start of a line.

use crate::chess::notation::Dialect;
use crate::chess::notation::fen::{self, FenError};
use crate::chess::{Bitboard, Castling, Color, Position};

/// Opcodes that follow at once where a suite leaves out the castling or en passant field.
const EARLY_OPCODES: [&str; 6] = ["bm", "am", "dm", "id", "c0", "pv"];
/// What a FEN's fields are if they are left out. The first two cannot be.
const DEFAULTS: [&str; 6] = ["", "", "-", "-", "0", "1"];
pub(super) const HALFMOVE_CLOCK: usize = 4;
pub(super) const MOVE_NUMBER: usize = 5;

/// The six fields of a FEN, and the operations after them.
pub(super) fn split(line: &str) -> ([&str; 6], &str) {
    let is_dash = |word: &str| word.chars().all(|letter| matches!(letter, '-' | '–' | '—'));
    let (mut fields, mut rest, mut index) = (DEFAULTS, without_label(line), 0);
    loop {
        rest = rest.trim_start();
        // As in `w - -bm Ra8`.
        if index >= 2 && rest.strip_prefix('-').is_some_and(starts_with_opcode) {
            rest = &rest[1..];
        }
        let (word, after) = rest.split_at(
            rest.find(|letter: char| letter.is_whitespace() || letter == ';').unwrap_or(rest.len()),
        );
        let is_operation = index >= 2 && starts_with_opcode(rest)
            || index >= HALFMOVE_CLOCK && word.starts_with(char::is_alphabetic);
        if word.is_empty() || is_operation || index == fields.len() && !is_dash(word) {
            fields[0] = fields[0].trim_end_matches('/');
            return (fields, rest.trim_end());
        }
        rest = after;
        let word = word.trim_matches('"');
        if index < 2 || !is_dash(word) {
            fields[index.min(MOVE_NUMBER)] = word;
            index += 1;
        } else if index < HALFMOVE_CLOCK {
            index += 1;
        }
    }
}

/// Without a label such as `12.`, `12)` or `FEN:` before the board.
fn without_label(line: &str) -> &str {
    let rest = match line.split_at_checked(3) {
        Some((word, rest)) if word.eq_ignore_ascii_case("fen") => rest,
        _ => line.trim_start_matches(|letter: char| letter.is_ascii_digit()),
    };
    rest.strip_prefix(['.', ')', ':', ' ', '\t']).filter(|_| rest.len() < line.len()).unwrap_or(line)
}

fn starts_with_opcode(text: &str) -> bool {
    let word = text.split([' ', '\t', ':']).next().unwrap_or_default();
    EARLY_OPCODES.iter().any(|opcode| opcode.eq_ignore_ascii_case(word))
}

/// Reads a FEN that nothing declares to be standard chess or Chess960.
///
/// `KQkq` are taken for Chess960 rights only if every letter then has its rook. Otherwise they are more
/// likely left over from a board editor, and mean the standard squares.
pub(in crate::chess::notation) fn parse_either_dialect(text: &str) -> Result<(Position, Dialect), FenError> {
    let position = fen::parse(text, Dialect::Chess960)?;
    let claims = text.split_ascii_whitespace().nth(2).map_or(0, |field| field.trim_matches('-').len());
    let position = if position.castling_rooks().count() as usize == claims {
        position
    } else {
        fen::parse(text, Dialect::Standard)?
    };
    Ok((position, dialect_of(&position)))
}

/// Chess960 only if the castling rights need it.
pub(crate) fn dialect_of(position: &Position) -> Dialect {
    let is_standard = Color::ALL.into_iter().all(|color| {
        let rooks = position.castling_rooks() & Bitboard::home_rank(color);
        rooks.into_iter().all(|rook| Castling { king: position.king(color), rook }.is_standard())
    });
    if is_standard { Dialect::Standard } else { Dialect::Chess960 }
}
