//! The meaning of one word of movetext, such as `12.Nf3+!?`, `$14` or `1-0`.

use super::token::Token;
use crate::chess::notation::san;

/// Symbols that follow a move, each before any that it starts with, and their glyphs. 0 stands for none.
#[rustfmt::skip]
const SYMBOLS: [(&str, u8); 45] = [
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2), ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6),
    ("+--", 20), ("--+", 21), ("-++", 21), ("+/-", 16), ("-/+", 17), ("+/=", 14), ("=/+", 15),
    ("+-", 18), ("-+", 19), ("+=", 14), ("=+", 15), ("=/∞", 44), ("=∞", 44), ("~=", 44), ("~", 13),
    ("=", 10), ("∞", 13), ("⩲", 14), ("⩱", 15), ("±", 16), ("∓", 17), ("□", 7), ("⨀", 22), ("↑", 36),
    ("→", 40), ("⇆", 132), ("Δ", 140), ("⌓", 142), ("N", 146), ("TN", 146),
    ("+", 0), ("#", 0), ("†", 0), ("‡", 0), (".", 0),
];
/// More in one word are a rule under a heading.
const MAX_GLYPHS: usize = 3;

const NULL_MOVES: [&str; 6] = ["--", "Z0", "z0", "0000", "@@@@", "null"];
/// What books write after a move, apart or joined to it. The position says as much.
const MOVE_ENDINGS: [&str; 5] = ["e.p.", "e.p", "ep", "ch", "mate"];
#[rustfmt::skip]
const REMARKS: [&str; 24] = [
    "white", "black", "and", "resigns", "resigned", "resign", "wins", "won", "lost", "on", "time", "draw",
    "drawn", "agreed", "checkmate", "stalemate", "forfeit", "ff", "etc", "dbl", "dis", "diagram", "d", "rr",
];
/// A move has no more letters in a row than `Nbxd7` has.
const MAX_LETTERS_IN_A_ROW: usize = 4;

/// The standard spelling of a game's result. One that the standard lacks, such as a forfeit, is `*`.
pub(super) fn result(word: &[u8]) -> Option<&'static str> {
    plain_result(&plain(word))
}

fn plain_result(plain: &str) -> Option<&'static str> {
    if plain == "*" {
        return Some("*");
    }
    let halves = |points| match points {
        "0" | "O" => Some(0),
        "1/2" | "½" | "0.5" | "=" => Some(1),
        "1" => Some(2),
        _ => None,
    };
    let Some((white, black)) = plain.split_once(':').or_else(|| plain.split_once('-')) else {
        return matches!(plain, "1/2" | "½").then_some("1/2-1/2");
    };
    match (halves(white), halves(black)) {
        (Some(2), Some(0)) => Some("1-0"),
        (Some(0), Some(2)) => Some("0-1"),
        (Some(1), Some(1)) => Some("1/2-1/2"),
        // `0-0` is a result only where the `Result` tag says so.
        (Some(0), Some(0)) => (plain == "0:0").then_some("*"),
        (Some(_), Some(_)) => Some("*"),
        _ => matches!(plain, "+:-" | "-:+" | "-:-").then_some("*"),
    }
}

/// A quick test that spares most words `is_spaced_whole`.
pub(super) fn may_start_spaced(word: &[u8]) -> bool {
    matches!(word, [b'0' | b'O' | 0xbd | 0xc2, ..] | [b'1'] | [b'1', b'-' | b':' | b'/' | 0xe2, ..])
}

/// Whether these words are one result or one castling.
pub(super) fn is_spaced_whole(words: &[u8]) -> bool {
    let joined = plain(words);
    plain_result(&joined).is_some() || is_castling(&joined) && joined.contains('-')
}

/// After a move number, such a word is a piece parted from its square. Taking the `N` of `2. N f3` for the sign
/// of a novelty would turn the move into a pawn's.
pub(super) fn is_lone_letter(word: &str) -> bool {
    matches!(split_number(word).1.as_bytes(), [letter] if letter.is_ascii_alphabetic())
}

/// Gives `emit` the tokens of `word`, if it has any.
pub(super) fn read(word: &[u8], mut emit: impl FnMut(Token)) {
    let plain = plain(word);
    if let Some(result) = plain_result(&plain) {
        return emit(Token::Result(result));
    }
    if let Some(glyph) = plain.strip_prefix('$') {
        let (digits, symbols) = split_digits(glyph);
        let Ok(glyph) = digits.parse() else { return emit(Token::Remark) };
        emit(Token::Glyph(glyph));
        return read_symbols(symbols, emit);
    }
    let (number, rest) = split_number(&plain);
    number.into_iter().for_each(&mut emit);
    if let Some(glyphs) = glyphs(rest) {
        return glyphs.into_iter().map(Token::Glyph).for_each(emit);
    }
    if let Some(symbols) = NULL_MOVES.iter().find_map(|null| rest.strip_prefix(null))
        && glyphs(symbols).is_some()
    {
        emit(Token::NullMove);
        return read_symbols(symbols, emit);
    }
    // A result may cling to the mate that brings it.
    if let Some((mate, result)) = rest.split_once('#')
        && let Some(result) = plain_result(result)
    {
        read_move(mate, &mut emit);
        return emit(Token::Result(result));
    }
    read_move(rest, emit);
}

fn read_move(word: &str, mut emit: impl FnMut(Token)) {
    let is_symbol = |letter: char| !letter.is_alphanumeric() && !matches!(letter, '♔'..='♟' | ')');
    let word = word.trim_start_matches(is_symbol);
    let (mut body, symbols) = word.split_at(word.trim_end_matches(is_symbol).len());
    let mut is_novelty = false;
    if let Some(shorter) = MOVE_ENDINGS.iter().find_map(|ending| body.strip_suffix(ending)) {
        body = shorter.trim_end_matches(is_symbol);
        if body.is_empty() {
            return;
        }
    } else if let Some(shorter) = body.strip_suffix("TN").or_else(|| body.strip_suffix('N'))
        && shorter.ends_with(|rank| matches!(rank, '2'..='7'))
    {
        (body, is_novelty) = (shorter, true);
    }
    if has_shape_of_move(body) {
        emit(Token::Move(body.to_owned()));
        is_novelty.then(|| read_symbols("N", &mut emit));
        read_symbols(symbols, emit);
    } else if body.is_empty() || REMARKS.iter().any(|remark| remark.eq_ignore_ascii_case(body)) {
        emit(Token::Remark);
    } else {
        emit(Token::Prose);
    }
}

fn read_symbols(symbols: &str, mut emit: impl FnMut(Token)) {
    match glyphs(symbols) {
        Some(glyphs) => glyphs.into_iter().map(Token::Glyph).for_each(emit),
        None => emit(Token::Remark),
    }
}

/// `None` unless all the symbols are known.
fn glyphs(mut symbols: &str) -> Option<Vec<u8>> {
    let mut glyphs = Vec::new();
    while !symbols.is_empty() {
        let &(symbol, glyph) = SYMBOLS.iter().find(|(symbol, _)| symbols.starts_with(symbol))?;
        glyphs.extend((glyph != 0).then_some(glyph));
        symbols = &symbols[symbol.len()..];
    }
    (glyphs.len() <= MAX_GLYPHS).then_some(glyphs)
}

fn has_shape_of_move(body: &str) -> bool {
    let letters: Vec<char> = body.chars().collect();
    let has_square = letters.windows(2).any(|pair| pair[0].is_alphabetic() && pair[1].is_ascii_digit());
    let has_number = letters.windows(2).any(|pair| pair.iter().all(char::is_ascii_digit));
    let has_word =
        letters.windows(MAX_LETTERS_IN_A_ROW + 1).any(|run| run.iter().all(char::is_ascii_alphabetic));
    has_square && !has_number && !has_word || is_castling(body) || san::short_capture(body).is_some()
}

fn is_castling(body: &str) -> bool {
    let circles = body.replace('-', "");
    matches!(circles.len(), 2 | 3) && circles.bytes().all(|circle| matches!(circle, b'0' | b'o' | b'O'))
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(text.len()))
}

fn split_number(word: &str) -> (Option<Token>, &str) {
    let (digits, rest) = split_digits(word);
    let number = digits.parse().unwrap_or(u32::MAX);
    let token = match rest.len() - rest.trim_start_matches('.').len() {
        _ if digits.is_empty() => None,
        1 if number == 1 => Some(Token::FirstMoveNumber),
        1.. => Some(Token::MoveNumber(number)),
        // `0-0` and `0000` are moves, and `1972` is a year.
        0 if digits.starts_with('0') || digits.len() > 3 || rest.starts_with(['-', '/', ':']) => None,
        0 => Some(Token::BareNumber(number)),
    };
    let rest = if token.is_some() { rest } else { word };
    (token, rest.trim_start_matches('.'))
}

/// `word` without its spaces, and without what word processors and other alphabets make of its characters.
fn plain(word: &[u8]) -> String {
    let typed_form = |letter| match letter {
        '‐' | '‑' | '–' | '—' | '−' => '-',
        '×' | 'х' => 'x',
        // Cyrillic letters that look like Latin ones.
        'а' => 'a',
        'с' => 'c',
        'е' => 'e',
        'О' => 'O',
        other => other,
    };
    let mut plain = String::with_capacity(word.len());
    for chunk in word.utf8_chunks() {
        // One word is too short to guess an encoding from, and the signs of movetext are Western.
        let old = encoding_rs::WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
        plain.extend(
            chunk
                .valid()
                .chars()
                .chain(old.chars())
                .filter(|letter| !matches!(letter, ' ' | '\t'))
                .map(typed_form),
        );
    }
    plain.replace('…', "...")
}
