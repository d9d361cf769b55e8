//! Reading a file's lines, one at a time.

use std::io::BufRead;

use super::error::{Fault, LineError, MAX_LINE_BYTES};
use super::record::{self, Record};
use crate::chess::notation::source::Source;
use crate::chess::notation::{PieceLetters, text};

/// Yields each line's record or error. Blank lines and comment lines are passed over.
pub(crate) struct Reader<R> {
    source: Source<R>,
    letters: PieceLetters,
    is_inside_long_line: bool,
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R) -> Self {
        Self::with_letters(input, PieceLetters::default())
    }

    pub fn with_letters(input: R, letters: PieceLetters) -> Self {
        Self { source: Source::new(input), letters, is_inside_long_line: false }
    }

    /// The next line, or as much of it as the limit allows. Some programs end lines with a zero byte.
    fn next_line(&mut self) -> Option<Result<String, Fault>> {
        self.source.keep_from(self.source.consumed());
        let length = self.source.scan(0, MAX_LINE_BYTES + 1, |byte| !matches!(byte, b'\n' | 0));
        self.is_inside_long_line = length > MAX_LINE_BYTES;
        if self.is_inside_long_line {
            self.source.take(length);
            return Some(Err(Fault::TooLong));
        }
        let has_end = self.source.peek(length).is_some();
        let line = text::decode(&self.source.take(length + usize::from(has_end))[..length])
            .replace(['\u{a0}', '\u{feff}', '\u{1a}'], " ");
        match self.source.failure.take() {
            Some(failure) => Some(Err(Fault::Unreadable(failure))),
            None => (has_end || length > 0).then(|| Ok(line.trim().to_owned())),
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Record, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            // The rest of a long line is skipped only now, so that its refusal did not wait for its end.
            let (line, is_refused) = (self.source.line, self.is_inside_long_line);
            let record = match self.next_line()? {
                Ok(_) | Err(Fault::TooLong) if is_refused => continue,
                Ok(text)
                    if text.is_empty() || text.starts_with(['#', ';', '%']) || text.starts_with("//") =>
                {
                    continue;
                }
                Ok(text) => record::parse(&text, line, &self.letters),
                Err(fault) => Err(fault),
            };
            return Some(record.map_err(|fault| LineError { line, fault }));
        }
    }
}
