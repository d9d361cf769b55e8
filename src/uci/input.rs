//! Where command lines come from: stdin, read on its own thread, or the program's arguments.

use std::borrow::Cow;
use std::io::{self, BufRead};

use crossbeam_channel::Receiver;
use encoding_rs::WINDOWS_1252;

use super::server::{MAX_LINE_BYTES, Received};
use crate::chess::notation::lines::{LineRead, read_line};

const LINES_READ_AHEAD: usize = 8;

/// Cute Chess and Arena write the accents of a path in Latin-1, and other clients in UTF-8.
pub(super) fn decode(line: &[u8]) -> Cow<'_, str> {
    str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode(line).0, Cow::Borrowed)
}

/// The channel closes at the end of input, or when reading fails.
pub(super) fn read_stdin() -> Receiver<Received> {
    let (sender, receiver) = crossbeam_channel::bounded(LINES_READ_AHEAD);
    std::thread::spawn(move || -> io::Result<()> {
        let (mut stdin, mut bytes) = (io::stdin().lock(), Vec::new());
        loop {
            let read = read_line(&mut stdin, MAX_LINE_BYTES, &mut bytes)?;
            let line = decode(&bytes);
            let received = match read {
                LineRead::EndOfInput => return Ok(()),
                LineRead::Whole => Received::new(&line),
                LineRead::TooLong => Received::too_long(&line),
            };
            sender.send(received).map_err(io::Error::other)?;
            if read == LineRead::TooLong {
                stdin.skip_until(b'\n')?;
            }
        }
    });
    receiver
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_reads_the_same_in_latin_1_and_in_utf_8() {
        let mut misread = Vec::new();
        for name in [
            "José",
            "Müller",
            "François",
            "Muñoz",
            "João",
            "Søren",
            "Åke",
            "Niccolò",
            "Eröffnungen",
            "Échecs",
            "Straße",
            "André",
            "Jérôme",
            "Hélène",
            "Björn",
            "Iván",
            "Bücher",
            "Peña",
            "Zoë",
            "Günther",
            "Ângelo",
            "Città",
        ] {
            let line = format!(r"setoption name SyzygyPath value C:\Users\{name}\syzygy");
            assert_eq!(decode(line.as_bytes()), line);
            let latin_1: Vec<u8> = line.chars().map(|letter| u8::try_from(letter).unwrap()).collect();
            if decode(&latin_1) != line {
                misread.push(decode(&latin_1).into_owned());
            }
        }
        assert_eq!(misread, [""; 0]);
    }
}
