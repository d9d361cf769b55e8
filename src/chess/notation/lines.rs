//! Reading lines in bounded memory.

use std::io::{self, BufRead, Read};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineRead {
    Whole,
    /// Only the start was read. `skip_until(b'\n')` drops the rest.
    TooLong,
    EndOfInput,
}

/// Reads a line of at most `limit` bytes into `line`, without its LF or CRLF.
pub(crate) fn read_line(input: &mut impl BufRead, limit: usize, line: &mut Vec<u8>) -> io::Result<LineRead> {
    line.clear();
    // One byte more than the limit leaves room for a CR, and never swallows the LF of a line that is too long.
    if input.take(limit as u64 + 1).read_until(b'\n', line)? == 0 {
        return Ok(LineRead::EndOfInput);
    }
    if line.len() > limit && line.ends_with(b"\r") && input.fill_buf()?.starts_with(b"\n") {
        input.consume(1);
    } else {
        line.pop_if(|last| *last == b'\n');
        if line.len() > limit {
            return Ok(LineRead::TooLong);
        }
    }
    line.pop_if(|last| *last == b'\r');
    Ok(LineRead::Whole)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_does_not_count_the_line_ending() {
        let (mut input, mut line, mut seen) =
            (&b"abc\nabc\r\nabcd\nabcde\r\n\nab"[..], Vec::new(), Vec::new());
        loop {
            match read_line(&mut input, 3, &mut line).unwrap() {
                LineRead::Whole => seen.push(String::from_utf8(line.clone()).unwrap()),
                LineRead::TooLong => seen.push(format!("skipped {}", input.skip_until(b'\n').unwrap())),
                LineRead::EndOfInput => break,
            }
        }
        assert_eq!(seen, ["abc", "abc", "skipped 1", "skipped 3", "", "ab"]);
    }
}
