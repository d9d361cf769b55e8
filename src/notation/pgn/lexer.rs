//! Cutting PGN into tokens. It never gives up: what it cannot read becomes a token too.

use std::collections::VecDeque;
use std::io::BufRead;

use super::error::{Fault, MAX_GAME_BYTES};
use super::source::Source;
use super::{Tag, words};

/// Longer than any move with its number and symbols, any tag's name, and any likely indentation.
const MAX_WORD_BYTES: usize = 255;
/// A no-break space in UTF-8 and in Latin-1, and the byte order mark that joining files leaves inside.
const UNUSUAL_SPACES: [&[u8]; 3] = [b"\xc2\xa0", b"\xa0", b"\xef\xbb\xbf"];

#[derive(Debug)]
pub(super) enum Token {
    Tag(Result<Tag, Fault>),
    Comment(Vec<u8>),
    Move(String),
    NullMove,
    Glyph(u8),
    Open,
    Close,
    Result(&'static str),
    /// `1.`, which may be the only sign that a new game starts.
    FirstMoveNumber,
    /// Another move number, or the like.
    Filler,
    Fault(Fault),
}

#[derive(Debug)]
pub(super) struct Located {
    pub token: Token,
    pub line: u64,
    /// The line ends since the token before: 1 at the start of a line, more after a blank line.
    pub breaks: u64,
}

pub(super) struct Lexer<R> {
    pub source: Source<R>,
    /// The rest of the last word's tokens.
    queued: VecDeque<Token>,
    breaks: u64,
}

impl<R: BufRead> Lexer<R> {
    pub fn new(input: R) -> Self {
        Self { source: Source::new(input), queued: VecDeque::new(), breaks: 1 }
    }

    pub fn next(&mut self) -> Option<Located> {
        if let Some(token) = self.queued.pop_front() {
            return Some(Located { token, line: self.source.line, breaks: 0 });
        }
        let first = self.skip_space(u64::MAX)?;
        let (line, breaks) = (self.source.line, std::mem::take(&mut self.breaks));
        let token = match first {
            b'{' => self.brace_comment(),
            b';' => {
                let end = self.line_end(1);
                Token::Comment(self.source.take(end)[1..].trim_ascii().to_vec())
            }
            b'[' => self.tag(breaks > 0),
            b'(' | b')' => {
                self.source.take(1);
                if first == b'(' { Token::Open } else { Token::Close }
            }
            _ => self.word(),
        };
        Some(Located { token, line, breaks })
    }

    /// The next token's first byte, unless a blank line comes first. It waits for no input past that line.
    pub fn next_byte_in_paragraph(&mut self) -> Option<u8> {
        self.skip_space(2)
    }

    fn skip_space(&mut self, max_breaks: u64) -> Option<u8> {
        while self.breaks < max_breaks {
            let byte = self.source.peek(0)?;
            let length = match byte {
                // DOS ends a file with 0x1a.
                b' ' | b'\t' | b'\n' | b'\x0b' | b'\x0c' | b'\x1a' | b',' => 1,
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

    fn word(&mut self) -> Token {
        let mut end = 1;
        while end < MAX_WORD_BYTES
            && self.source.peek(end).is_some_and(|byte| byte > b' ' && !b"{}()[];$,*".contains(&byte))
            && !UNUSUAL_SPACES.iter().any(|space| self.source.holds(end, space))
        {
            end += 1;
        }
        // The brackets of `e8(Q)` are no variation.
        if [b"(Q)", b"(R)", b"(B)", b"(N)"].iter().any(|piece| self.source.holds(end, *piece)) {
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
                    return Token::Comment(self.source.take(offset + 1)[1..offset].trim_ascii().to_vec());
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

    fn starts_game(&mut self, line_start: usize) -> bool {
        let first = self.after_blanks(line_start);
        self.source.holds(first, b"\n1.") || self.source.holds(first, b"[") && self.tag_head(first).is_some()
    }

    /// For `[Name "` at `bracket`: where the name lies, and where the value starts.
    fn tag_head(&mut self, bracket: usize) -> Option<(std::ops::Range<usize>, usize)> {
        let start = self.after_blanks(bracket + 1);
        self.source.peek(start).filter(u8::is_ascii_alphanumeric)?;
        let in_name = |byte: u8| byte.is_ascii_alphanumeric() || b"_+#=:-".contains(&byte);
        let end = self.source.scan(start, start + MAX_WORD_BYTES, in_name);
        let quote = self.after_blanks(end);
        self.source.holds(quote, b"\"").then_some((start..end, quote + 1))
    }

    /// Where a value and its tag end. People leave inner quotes bare, so only `"]` closes it.
    fn tag_tail(&mut self, value_start: usize) -> Option<(usize, usize)> {
        let mut escaped = false;
        for offset in value_start..MAX_GAME_BYTES {
            let byte = self.source.peek(offset).filter(|&byte| byte != b'\n')?;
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

    fn tag(&mut self, starts_line: bool) -> Token {
        let head = self.tag_head(0);
        if let Some((name, value_start)) = head.clone()
            && let Some((value_end, end)) = self.tag_tail(value_start)
        {
            let text = self.source.take(end);
            let name = String::from_utf8_lossy(&text[name]);
            return Token::Tag(Ok(Tag::repaired(&name, &text[value_start..value_end])));
        }
        if head.is_some() || starts_line && self.source.peek(1).is_some_and(|byte| byte.is_ascii_alphabetic())
        {
            let end = self.line_end(1);
            return Token::Tag(Err(Fault::Tag(String::from_utf8_lossy(self.source.take(end)).into_owned())));
        }
        self.source.take(1);
        Token::Fault(Fault::Stray("[".to_owned()))
    }
}
