//! Telling what a user's file is by its first bytes.

use crate::chess::Position;
use crate::chess::notation::pgn::Reader;
use crate::chess::notation::{epd, san};

/// A game has one of these, where a settings file may have a line such as `[remote "origin"]`.
const USUAL_TAGS: [&str; 8] = ["event", "site", "date", "round", "white", "black", "result", "fen"];
/// Pages, programs and documents that only quote a game have one of these before it, and a title has none.
const MARKUP: &[u8] = b"<=#`\"";

/// UTF-16 counts too.
pub(crate) fn is_binary(start: &[u8]) -> bool {
    start.contains(&0)
}

/// Whether a game comes first, after nothing but comments and a title. Blanks and comments alone will do.
pub(crate) fn starts_as_pgn(start: &[u8]) -> bool {
    let (mut rest, mut has_only_comments) = (without_byte_order_mark(start), true);
    while let Some(&first) = rest.first() {
        let ends_item =
            |&byte: &u8| if first == b'{' { byte == b'}' } else { byte == b'\n' || byte == b'\r' };
        let (item, after) = rest.split_at(rest.iter().position(ends_item).map_or(rest.len(), |end| end + 1));
        match first {
            // JSON has braces too.
            b'{' if item[1..].trim_ascii_start().starts_with(b"\"")
                && item.windows(2).any(|pair| pair == b"\":") =>
            {
                return false;
            }
            b'{' | b';' | b'%' => {}
            b'[' if is_usual_tag(item) => return !is_binary(start),
            _ if has_only_comments && starts_with_moves(rest) => return !is_binary(start),
            _ if first != b'[' && item.iter().any(|byte| MARKUP.contains(byte)) => return false,
            _ => has_only_comments = false,
        }
        rest = after.trim_ascii_start();
    }
    // A `%` also starts a document of PDF or TeX.
    has_only_comments && !is_binary(start) && !start.starts_with(b"%")
}

/// Whether it holds games or test positions.
pub(super) fn holds_chess(start: &[u8]) -> bool {
    let text = without_byte_order_mark(start);
    !text.is_empty() && starts_as_pgn(text)
        || epd::Reader::with_letters(text, Default::default()).take(3).any(|line| line.is_ok())
}

fn without_byte_order_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii_start()
}

fn is_usual_tag(line: &[u8]) -> bool {
    let name = line[1..].split(|&byte| byte == b'"').next().unwrap_or_default().trim_ascii();
    line.contains(&b'"') && USUAL_TAGS.iter().any(|usual| usual.as_bytes().eq_ignore_ascii_case(name))
}

/// The reader finds moves in prose too, so the first word must be one.
fn starts_with_moves(text: &[u8]) -> bool {
    let text_after_number = text.strip_prefix(b"1").unwrap_or(text);
    let mut words = text_after_number.split(|&byte| byte.is_ascii_whitespace() || byte == b'.');
    let first = String::from_utf8_lossy(words.find(|word| !word.is_empty()).unwrap_or_default());
    san::parse(&Position::start(), &first).is_ok()
        && Reader::new(text).next().is_some_and(|game| game.is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_are_known_however_they_were_saved() {
        for text in [
            "\u{feff}\r\n [Event \"Club\"]\r\n\r\n1. e4 *",
            "[ white \"A\" ]\r[black \"B\"]\r\r*",
            "[Annotator \"Me\"]\n[FEN \"8/8/8/8/8/8/8/8 w\"]\n",
            "% made by <me>\n; a = b\n{ two\n\"lines\" }\n[Site \"?\"]",
            "My games, 2024\n--------------\n\n[Event \"\"]\n[Variant \"Atomic\"]\n\n1. e4 *",
            "1.e4 e5 2.Nf3",
            "{ Blitz } d4 d5 1-0",
            "; Nothing yet\n",
            "\n",
        ] {
            assert!(starts_as_pgn(text.as_bytes()), "{text}");
        }
    }

    #[test]
    fn other_files_are_not_games_even_if_they_quote_one() {
        let game = "\n[Event \"Club\"]\n\n1. e4 e5 *\n";
        for before in ["<!DOCTYPE html>\n<pre>", "# Notes\n", "See:\n```", "GAME = '''", "PK\0"] {
            assert!(!starts_as_pgn(format!("{before}{game}").as_bytes()), "{before}");
        }
        for text in [
            "[\"e4\", \"e5\"]\n",
            "[\n  {\"White\": \"A\"}\n]\n",
            "{\"moves\": \"1. e4 e5\"}\n",
            "[remote \"origin\"]\n\turl = a\n",
            "[site]\nname: a\n",
            "1. Buy milk.\n",
            "Game 1: White - Black, *\n  1. e4\n",
            "4k3/8/8/8/8/8/8/4K3 w - - bm Kd1;\n",
            "%PDF-1.4\n",
        ] {
            assert!(!starts_as_pgn(text.as_bytes()), "{text}");
        }
    }
}
