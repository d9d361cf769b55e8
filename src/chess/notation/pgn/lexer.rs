//! Cutting PGN into tokens. It never gives up: what it cannot read becomes a token too.

use std::collections::VecDeque;
use std::io::BufRead;
use std::ops::Range;

use super::error::{Fault, MAX_GAME_BYTES};
use super::tag::{self, Tag};
use super::token::{Located, Token, without_braces};
use super::words;
use crate::chess::notation::source::Source;

/// Longer than any move with its number and symbols, any tag's name, and any likely indentation.
const MAX_WORD_BYTES: usize = 255;
/// As in `O - O - O`.
const MAX_SPACED_WORDS: usize = 5;
/// A no-break space in UTF-8 and in Latin-1, and the byte order mark that joining files leaves inside.
const UNUSUAL_SPACES: [&[u8]; 3] = [b"\xc2\xa0", b"\xa0", b"\xef\xbb\xbf"];
/// Straight, and curled in UTF-8.
const QUOTES: [&[u8]; 5] = [b"\"", b"'", "“".as_bytes(), "”".as_bytes(), "„".as_bytes()];

pub(super) struct Lexer<R> {
    pub source: Source<R>,
    /// The rest of the last word's tokens.
    queued: VecDeque<Token>,
    /// Where the last word or other token started.
    token_start: u64,
    breaks: u64,
    follows_tag: bool,
    /// Whether a variation has been opened with `<`. Otherwise a `>` is only part of a symbol, such as `->`.
    is_in_angles: bool,
    /// A search for nested braces failed at this offset. Searching that text again would take quadratic time.
    unbalanced_until: u64,
}

impl<R: BufRead> Lexer<R> {
    pub fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            queued: VecDeque::new(),
            token_start: 0,
            breaks: 1,
            follows_tag: false,
            is_in_angles: false,
            unbalanced_until: 0,
        }
    }

    pub fn next(&mut self) -> Option<Located> {
        if let Some(token) = self.queued.pop_front() {
            let span = self.token_start..self.source.consumed();
            return Some(Located { token, span, line: self.source.line, breaks: 0 });
        }
        let first = self.skip_space(u64::MAX)?;
        let (line, breaks) = (self.source.line, std::mem::take(&mut self.breaks));
        self.token_start = self.source.consumed();
        let token = match first {
            b'{' => self.brace_comment(),
            b';' => {
                let end = self.line_end(1);
                Token::Comment(self.source.take(end)[1..].trim_ascii().to_vec())
            }
            b'[' => self.tag(breaks > 0).unwrap_or_else(|| self.mark(Token::Open)),
            b'(' => self.mark(Token::Open),
            b')' | b']' => self.mark(Token::Close),
            b'<' if self.source.peek(1).is_some_and(|next| next.is_ascii_digit()) => {
                self.is_in_angles = true;
                self.mark(Token::Open)
            }
            b'>' if std::mem::take(&mut self.is_in_angles) => self.mark(Token::Close),
            b'}' => self.mark(Token::Filler),
            _ => self.word(),
        };
        self.follows_tag = matches!(token, Token::Tag(_));
        self.is_in_angles &= !self.follows_tag;
        Some(Located { token, span: self.token_start..self.source.consumed(), line, breaks })
    }

    /// A token of one byte.
    fn mark(&mut self, token: Token) -> Token {
        self.source.take(1);
        token
    }

    /// The next token's first byte, unless a blank line comes first. It waits for no input past that line.
    pub fn next_byte_in_paragraph(&mut self) -> Option<u8> {
        self.skip_space(2)
    }

    fn skip_space(&mut self, max_breaks: u64) -> Option<u8> {
        while self.breaks < max_breaks {
            let byte = self.source.peek(0)?;
            let length = match byte {
                // DOS ends a file with 0x1a, and some programs pad one with zeros.
                0 | b' ' | b'\t' | b'\n' | b'\x0b' | b'\x0c' | b'\x1a' | b',' => 1,
                b'%' if self.breaks > 0 => self.line_end(1),
                _ => match UNUSUAL_SPACES.iter().find(|space| self.source.holds(0, space)) {
                    Some(space) => space.len(),
                    None => return Some(byte),
                },
            };
            self.breaks += u64::from(byte == b'\n');
            self.source.take(length);
        }
        None
    }

    fn line_end(&mut self, from: usize) -> usize {
        self.source.scan(from, MAX_GAME_BYTES + 1, |byte| byte != b'\n')
    }

    fn after_blanks(&mut self, from: usize) -> usize {
        self.source.scan(from, from + MAX_WORD_BYTES, |byte| matches!(byte, b' ' | b'\t'))
    }

    fn word_end(&mut self, from: usize) -> usize {
        let mut end = from;
        while end < from + MAX_WORD_BYTES
            && self.source.peek(end).is_some_and(|byte| byte > b' ' && !b"{}()[];$,*".contains(&byte))
            && !(self.is_in_angles && self.source.holds(end, b">"))
            && !UNUSUAL_SPACES.iter().any(|space| self.source.holds(end, space))
        {
            end = self.letter_end(end);
        }
        end
    }

    /// A letter of UTF-8 is passed whole, since a byte of `†` or `à` is Latin-1's no-break space.
    fn letter_end(&mut self, start: usize) -> usize {
        let length = self.source.peek(start).map_or(1, |first| first.leading_ones().clamp(1, 4) as usize);
        let end = self.source.scan(start + 1, start + length, |byte| byte.leading_ones() == 1);
        if end == start + length { end } else { start + 1 }
    }

    /// Where a result or a castling ends that starts with this word and has spaces inside, as `1 - 0` has.
    fn spaced_end(&mut self, first_end: usize) -> Option<usize> {
        if !words::may_start_spaced(self.source.ahead(first_end)) {
            return None;
        }
        let (mut end, mut longest) = (first_end, None);
        for _ in 0..MAX_SPACED_WORDS - 1 {
            let start = self.after_blanks(end);
            let next_end = self.word_end(start);
            if next_end == start {
                break;
            }
            end = next_end;
            longest = words::is_spaced_whole(self.source.ahead(end)).then_some(end).or(longest);
        }
        longest
    }

    fn word(&mut self) -> Token {
        let mut end = if self.source.holds(0, b"*") {
            1
        } else {
            let first_end = self.letter_end(0);
            self.word_end(first_end)
        };
        end = self.spaced_end(end).unwrap_or(end);
        // The brackets of `e8(Q)` are no variation.
        if matches!(self.source.ahead(end), [.., b'a'..=b'h' | b'A'..=b'H', b'1' | b'8'] | [.., b'='])
            && self.source.holds(end, b"(")
            && self.source.peek(end + 1).is_some_and(|letter| letter.is_ascii_uppercase())
            && self.source.holds(end + 2, b")")
        {
            end += 3;
        }
        // `1. ... e5` is Black's move, as `1... e5` is.
        if self.source.ahead(end) == b"1." {
            let next = self.after_blanks(end);
            if self.source.holds(next, b"..") || self.source.holds(next, "…".as_bytes()) {
                self.source.take(end);
                return Token::Filler;
            }
        }
        words::read(self.source.take(end), |token| self.queued.push_back(token));
        self.queued.pop_front().unwrap_or(Token::Filler)
    }

    /// A forgotten `}` must not swallow the games that follow. So where a comment runs into what looks like
    /// a new game, and no `}` comes before the next `{`, reading resumes at that game.
    fn brace_comment(&mut self) -> Token {
        let mut next_game = None;
        for offset in 1..=MAX_GAME_BYTES {
            match self.source.peek(offset) {
                Some(b'}') => {
                    return Token::Comment(match self.nested_end(offset) {
                        Some(end) => without_braces(&self.source.take(end + 1)[1..end]),
                        None => self.source.take(offset + 1)[1..offset].trim_ascii().to_vec(),
                    });
                }
                Some(b'\n') if next_game.is_none() => {
                    next_game = self.starts_game(offset + 1).then_some(offset)
                }
                Some(b'{') if next_game.is_some() => break,
                Some(_) => {}
                None => {
                    next_game.get_or_insert(offset);
                    break;
                }
            }
        }
        self.source.take(next_game.unwrap_or(MAX_GAME_BYTES));
        Token::Fault(if next_game.is_some() { Fault::OpenComment } else { Fault::TooLarge })
    }

    /// The standard ends a comment at its first `}`, but programs paste comments into comments. So if braces
    /// open inside one and balance before the game ends, this is where.
    fn nested_end(&mut self, first_close: usize) -> Option<usize> {
        let mut depth = self.source.ahead(first_close).iter().filter(|&&byte| byte == b'{').count() - 1;
        if depth == 0 || self.source.consumed() < self.unbalanced_until {
            return None;
        }
        let mut offset = first_close;
        while offset < MAX_GAME_BYTES {
            offset += 1;
            match self.source.peek(offset) {
                Some(b'{') => depth += 1,
                Some(b'}') if depth == 1 => return Some(offset),
                Some(b'}') => depth -= 1,
                // A brace after a semicolon belongs to a comment of the other kind.
                Some(b' ' | b'\n') if self.source.holds(offset + 1, b";") => break,
                Some(b'\n') if self.starts_game(offset + 1) => break,
                Some(_) => {}
                None => break,
            }
        }
        self.unbalanced_until = self.source.consumed() + offset as u64;
        None
    }

    fn starts_game(&mut self, line_start: usize) -> bool {
        let first = self.after_blanks(line_start);
        self.source.holds(first, b"\n1.") || self.source.holds(first, b"[") && self.tag_head(first).is_some()
    }

    fn tag_name(&mut self, bracket: usize) -> Option<Range<usize>> {
        let start = self.after_blanks(bracket + 1);
        self.source.peek(start).filter(u8::is_ascii_alphanumeric)?;
        let in_name = |byte: u8| byte.is_ascii_alphanumeric() || b"_+#=:-".contains(&byte);
        Some(start..self.source.scan(start, start + MAX_WORD_BYTES, in_name))
    }

    /// For `[Name "` at `bracket`, where the value starts.
    fn tag_head(&mut self, bracket: usize) -> Option<usize> {
        let name = self.tag_name(bracket)?;
        let quote = self.after_blanks(name.end);
        self.source.holds(quote, b"\"").then_some(quote + 1)
    }

    /// Where a value and its tag end. People leave inner quotes bare, so only `"]` closes it.
    fn tag_tail(&mut self, value_start: usize) -> Option<(usize, usize)> {
        let (mut escaped, mut is_wrapped) = (false, false);
        for offset in value_start..MAX_GAME_BYTES {
            let byte = self.source.peek(offset)?;
            // Mail wraps a long value, once.
            if byte == b'\n' && std::mem::replace(&mut is_wrapped, true) || is_wrapped && byte == b'[' {
                return None;
            }
            if byte == b'"' {
                let bracket = self.after_blanks(offset + 1);
                if self.source.holds(bracket, b"]") {
                    // At the end of the line, `\"]` can only be a path's last backslash.
                    let after = self.after_blanks(bracket + 1);
                    if !escaped || matches!(self.source.peek(after), None | Some(b'\n')) {
                        return Some((offset, bracket + 1));
                    }
                }
            }
            escaped = byte == b'\\' && !escaped;
        }
        None
    }

    /// `None` if the bracket opens a variation or a remark, as in books.
    fn tag(&mut self, starts_line: bool) -> Option<Token> {
        let (name, head) = (self.tag_name(0)?, self.tag_head(0));
        let tag = |text: &[u8], value: &[u8]| {
            Some(Token::Tag(Tag::repaired(&String::from_utf8_lossy(&text[name.clone()]), value)))
        };
        if let Some(value_start) = head
            && let Some((value_end, end)) = self.tag_tail(value_start)
        {
            let text = self.source.take(end);
            return tag(text, &text[value_start..value_end]);
        }
        let is_named = self.source.peek(name.start).is_some_and(|first| first.is_ascii_alphabetic())
            && !self.source.holds(name.end, b"]")
            && (self.follows_tag || starts_line && tag::is_known(&self.source.ahead(name.end)[name.start..]));
        if head.is_none() && !is_named {
            return None;
        }
        // The quotes are curled or missing, or the bracket is.
        let value_end = if head.is_some() {
            self.line_end(name.end)
        } else {
            self.source.scan(name.end, MAX_GAME_BYTES + 1, |byte| !matches!(byte, b']' | b'\n'))
        };
        let end = value_end + usize::from(self.source.holds(value_end, b"]"));
        let text = self.source.take(end);
        let value = text[name.end..value_end].trim_ascii();
        tag(text, unquoted(value.strip_suffix(b"]").unwrap_or(value).trim_ascii()))
    }
}

fn unquoted(value: &[u8]) -> &[u8] {
    let value = QUOTES.iter().find_map(|quote| value.strip_prefix(*quote)).unwrap_or(value);
    QUOTES.iter().find_map(|quote| value.strip_suffix(*quote)).unwrap_or(value)
}
