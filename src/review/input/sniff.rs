//! Telling PGN from EPD by the content.

use std::io::{self, BufRead, Read};

/// How far into the input to look for a sign of its format.
const MAX_LOOKAHEAD_BYTES: u64 = 64 << 10;

/// Whether a line that starts with a board comes before one that starts as PGN does. What is read goes to `seen`.
pub(super) fn looks_like_epd(text: &mut impl BufRead, seen: &mut Vec<u8>) -> io::Result<bool> {
    let mut text = text.take(MAX_LOOKAHEAD_BYTES);
    loop {
        let start = seen.len();
        if text.read_until(b'\n', seen)? == 0 {
            return Ok(false);
        }
        for line in seen[start..].split(|&byte| byte == b'\r').map(<[u8]>::trim_ascii) {
            let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
            let first = words.next().unwrap_or_default();
            // Some suites number their lines.
            if is_board(first)
                || first.first().is_some_and(u8::is_ascii_digit) && words.next().is_some_and(is_board)
            {
                return Ok(true);
            }
            if is_binary(line) {
                return Err(io::Error::other(
                    "it is not text: unpack it if it is compressed, or save it as UTF-8",
                ));
            }
            if is_markup(first) {
                return Err(io::Error::other("it is a web page or XML; save the games as PGN"));
            }
            if [&b"["[..], b"{", b"1."].iter().any(|sign| first.starts_with(sign)) {
                return Ok(false);
            }
        }
    }
}

/// A web address has a colon, and a comment starts with its sign.
fn is_board(word: &[u8]) -> bool {
    let is_foreign = |byte: &u8| byte.is_ascii_control() || b":{".contains(byte);
    word.iter().filter(|&&byte| byte == b'/').count() >= 4 && !word.iter().any(is_foreign)
}

/// A page's styles and scripts have brackets that would pass for tags.
fn is_markup(word: &[u8]) -> bool {
    [&b"<!doctype"[..], b"<html", b"<?xml"].iter().any(|sign| word.to_ascii_lowercase().starts_with(sign))
}

/// Zeros that only end a line of text are no sign of it.
fn is_binary(line: &[u8]) -> bool {
    let text = &line[..line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    line.contains(&0) && (text.is_empty() || text.iter().any(|&byte| byte < b'\t'))
}
