//! A stream of bytes with lookahead and line numbers.

use std::io::{self, BufRead};
use std::ops::Range;

/// Consumed bytes are forgotten beyond this many, whatever `keep_from` asked for.
const MAX_KEPT_BYTES: usize = 16 << 20;

/// Every line ends in LF here, whether it came with LF, CRLF or CR. Nothing is read before it is asked for.
pub(super) struct Source<R> {
    /// `None` once it has ended or failed.
    input: Option<R>,
    buffer: Vec<u8>,
    /// Where the unconsumed part of `buffer` starts.
    start: usize,
    /// How many bytes of the input came before `buffer`.
    forgotten: u64,
    kept_from: u64,
    after_carriage_return: bool,
    pub line: u64,
    /// Why the input ended early.
    pub failure: Option<io::Error>,
}

/// The consumed bytes that a source still holds.
#[derive(Clone, Copy)]
pub(super) struct Kept<'a> {
    offset: u64,
    bytes: &'a [u8],
}

impl<'a> Kept<'a> {
    /// The bytes between two offsets into the input; none if they are forgotten.
    pub fn get(self, span: Range<u64>) -> &'a [u8] {
        let Some(start) = span.start.checked_sub(self.offset) else { return &[] };
        self.bytes.get(start as usize..span.end.saturating_sub(self.offset) as usize).unwrap_or_default()
    }
}

impl<R: BufRead> Source<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: Some(input),
            buffer: Vec::new(),
            start: 0,
            forgotten: 0,
            kept_from: 0,
            after_carriage_return: false,
            line: 1,
            failure: None,
        }
    }

    pub fn peek(&mut self, offset: usize) -> Option<u8> {
        while self.start + offset >= self.buffer.len() {
            self.refill()?;
        }
        Some(self.buffer[self.start + offset])
    }

    pub fn holds(&mut self, offset: usize, expected: &[u8]) -> bool {
        expected.iter().zip(offset..).all(|(&byte, at)| self.peek(at) == Some(byte))
    }

    /// The first offset in `from..limit` whose byte is not `wanted`, or else where the input or the range ends.
    pub fn scan(&mut self, from: usize, limit: usize, wanted: impl Fn(u8) -> bool) -> usize {
        (from..limit).find(|&offset| !self.peek(offset).is_some_and(&wanted)).unwrap_or(limit.max(from))
    }

    /// The next `length` bytes, which must have been peeked at.
    pub fn ahead(&self, length: usize) -> &[u8] {
        &self.buffer[self.start..][..length]
    }

    /// Consumes `length` bytes, which must have been peeked at.
    pub fn take(&mut self, length: usize) -> &[u8] {
        let taken = &self.buffer[self.start..][..length];
        self.line += taken.iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.start += length;
        taken
    }

    pub fn consumed(&self) -> u64 {
        self.forgotten + self.start as u64
    }

    /// Lets go of what was consumed before `offset`.
    pub fn keep_from(&mut self, offset: u64) {
        self.kept_from = offset;
    }

    pub fn kept(&self) -> Kept<'_> {
        Kept { offset: self.forgotten, bytes: &self.buffer[..self.start] }
    }

    #[cold]
    fn refill(&mut self) -> Option<()> {
        let input = self.input.as_mut()?;
        let unwanted = self.kept_from.saturating_sub(self.forgotten) as usize;
        let spent = if self.start - unwanted > MAX_KEPT_BYTES { self.start } else { unwanted };
        // Waiting until half is spent keeps the copying in proportion to the input.
        if spent >= self.buffer.len() / 2 {
            self.buffer.drain(..spent);
            self.start -= spent;
            self.forgotten += spent as u64;
        }
        match input.fill_buf() {
            Ok([]) => self.input = None,
            Ok(bytes) => {
                for &byte in bytes {
                    if !(byte == b'\n' && self.after_carriage_return) {
                        self.buffer.push(if byte == b'\r' { b'\n' } else { byte });
                    }
                    self.after_carriage_return = byte == b'\r';
                }
                let length = bytes.len();
                input.consume(length);
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => (self.input, self.failure) = (None, Some(error)),
        }
        Some(())
    }
}
