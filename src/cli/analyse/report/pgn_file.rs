//! A file of PGN in one encoding, whatever those of its games.

use encoding_rs::{Encoding, UTF_8};
use unicode_normalization::UnicodeNormalization;

use super::Report;
use crate::chess::notation::pgn::{self, Note, Record};
use crate::chess::notation::text;
use crate::review::annotate::annotated;
use crate::review::study::Study;

const BOM: &str = "\u{feff}";

#[derive(Default)]
pub(super) struct PgnFile {
    /// That of the first game which is not ASCII.
    encoding: Option<&'static Encoding>,
    is_begun: bool,
}

impl PgnFile {
    /// Some programs take a file for UTF-8 only by its byte order mark, so the first game keeps that of its file.
    pub fn game(&mut self, game: &Record, has_bom: bool) -> Vec<u8> {
        let mut bytes = Vec::new();
        if !std::mem::replace(&mut self.is_begun, true) && has_bom {
            self.encoding = Some(UTF_8);
            bytes.extend(BOM.bytes());
        }
        pgn::write_game(game, &mut bytes);
        self.recoded(bytes)
    }

    fn recoded(&mut self, bytes: Vec<u8>) -> Vec<u8> {
        if bytes.is_ascii() {
            return bytes;
        }
        let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
        let encoding = *self.encoding.get_or_insert_with(|| {
            let older = lines().filter(|line| str::from_utf8(line).is_err()).collect::<Vec<_>>().concat();
            if older.is_empty() { UTF_8 } else { text::older_encoding(&older) }
        });
        lines().flat_map(|line| recoded_line(line, encoding)).collect()
    }
}

/// A line stays as it is rather than lose a letter, unless it is an opening's name, which can spare its accents.
fn recoded_line(line: &[u8], encoding: &'static Encoding) -> Vec<u8> {
    match str::from_utf8(line).map(|text| (text, encoding.encode(text))) {
        Err(_) if encoding == UTF_8 => text::inert(text::decode(line).as_bytes()),
        Ok((_, (bytes, _, false))) => bytes.into(),
        Ok((text, _)) if text.starts_with("[Opening ") && text.nfd().all(|letter| letter < '\u{370}') => {
            text.nfd().filter(char::is_ascii).collect::<String>().into()
        }
        _ => line.into(),
    }
}

impl Report for PgnFile {
    fn entry(&mut self, study: &Study) -> Vec<u8> {
        self.game(&annotated(study), study.subject.has_bom)
    }

    fn afterword(&mut self, notes: &[Note]) -> Vec<u8> {
        let mut bytes = Vec::new();
        pgn::write_afterword(notes, &mut bytes);
        self.recoded(bytes)
    }
}
