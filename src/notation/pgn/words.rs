//! The meaning of one word of movetext, such as `12.Nf3+!?`, `$14` or `1-0`.

use super::error::Fault;
use super::lexer::Token;

/// Symbols that follow a move, each before any that it starts with, and their glyphs. 0 stands for none.
#[rustfmt::skip]
const SYMBOLS: [(&str, u8); 26] = [
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2),
    ("+/-", 16), ("-/+", 17), ("+/=", 14), ("=/+", 15), ("+-", 18), ("-+", 19), ("+=", 14), ("=+", 15),
    ("=", 10), ("∞", 13), ("⩲", 14), ("⩱", 15), ("±", 16), ("∓", 17), ("□", 7), ("N", 146),
    ("+", 0), ("#", 0), ("†", 0), (".", 0),
];

const NULL_MOVES: [&str; 5] = ["--", "Z0", "z0", "0000", "@@@@"];

/// The standard spelling of a game's result.
pub(super) fn result(word: &[u8]) -> Option<&'static str> {
    match word {
        b"1-0" | b"1:0" => Some("1-0"),
        b"0-1" | b"0:1" => Some("0-1"),
        // Halves in UTF-8, and in Latin-1.
        b"1/2-1/2" | b"1/2" | b"0.5-0.5" | b"\xc2\xbd-\xc2\xbd" | b"\xbd-\xbd" => Some("1/2-1/2"),
        b"*" => Some("*"),
        _ => None,
    }
}

/// Gives `emit` at least one token for `word`.
pub(super) fn read(word: &[u8], mut emit: impl FnMut(Token)) {
    let plain: String = String::from_utf8_lossy(word).replace('…', "...").chars().map(typed_form).collect();
    if let Some(result) = result(word).or_else(|| result(plain.as_bytes())) {
        return emit(Token::Result(result));
    }
    let stray = || Token::Fault(Fault::Stray(plain.clone()));
    if let Some(digits) = plain.strip_prefix('$') {
        return emit(digits.parse().map_or_else(|_| stray(), Token::Glyph));
    }

    if plain.starts_with("1.") && !plain.starts_with("1..") {
        emit(Token::FirstMoveNumber);
    }
    let rest = without_number(&plain).replace("e.p.", "");
    let mut symbols = match NULL_MOVES.iter().find_map(|null| rest.strip_prefix(null)) {
        Some(symbols) => {
            emit(Token::NullMove);
            symbols
        }
        None => {
            let body = rest.trim_end_matches(|letter: char| !letter.is_ascii_alphanumeric() && letter != ')');
            let (body, symbols) = rest.split_at(if body == "N" { 0 } else { body.len() });
            emit(if body.is_empty() || body == "ep" { Token::Filler } else { Token::Move(body.to_owned()) });
            symbols
        }
    };
    while !symbols.is_empty() {
        let Some(&(symbol, glyph)) = SYMBOLS.iter().find(|(symbol, _)| symbols.starts_with(symbol)) else {
            return emit(stray());
        };
        if glyph != 0 {
            emit(Token::Glyph(glyph));
        }
        symbols = &symbols[symbol.len()..];
    }
}

/// No move number starts with a zero, but `0-0` and `0000` do.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_number = !word.starts_with('0') && !rest.starts_with(['-', '/', ':']);
    if is_number { rest.trim_start_matches('.') } else { word }
}

/// Undoes what word processors and figurine fonts make of a character.
fn typed_form(letter: char) -> char {
    match letter {
        '‐' | '‑' | '–' | '—' | '−' => '-',
        '×' => 'x',
        '♔' | '♚' => 'K',
        '♕' | '♛' => 'Q',
        '♖' | '♜' => 'R',
        '♗' | '♝' => 'B',
        '♘' | '♞' => 'N',
        '♙' | '♟' => 'P',
        other => other,
    }
}
