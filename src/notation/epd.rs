//! Files of EPD or FEN lines.

use std::io::{self, BufRead};

use super::fen::{self, FenError};
use super::lines::{LineRead, read_line};
use super::san::{self, SanError};
use super::{Dialect, quote};
use crate::chess::{Bitboard, Castling, Color, Move, Position};

const MAX_LINE_BYTES: usize = 64 << 10;

/// One position, with the operations that say what a test expects of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub line: u64,
    pub position: Position,
    pub dialect: Dialect,
    /// Everything after the position, as it was written.
    pub operations: String,
    pub id: Option<String>,
    /// From `bm`.
    pub best_moves: Vec<Move>,
    /// From `am`.
    pub moves_to_avoid: Vec<Move>,
    /// From `dm 3` or `bm #3`: moves to mate, negative if the mover is mated.
    pub mate: Option<i32>,
}

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {fault}")]
pub(crate) struct LineError {
    line: u64,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Move(#[from] SanError),
    #[error("{} is not a number of moves to mate", quote(.0))]
    MateDistance(String),
    #[error("the line is longer than the limit of {} KiB", MAX_LINE_BYTES >> 10)]
    TooLong,
    #[error("cannot read on: {0}")]
    Unreadable(#[from] io::Error),
}

/// Yields each line's record or error. Blank lines and comment lines are passed over.
pub(crate) struct Reader<R> {
    /// `None` after a read has failed.
    input: Option<R>,
    line: u64,
    inside_long_line: bool,
    /// Lines that ended in a lone CR arrive together; these are the ones still to do, last first.
    waiting: Vec<String>,
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R) -> Self {
        Self { input: Some(input), line: 0, inside_long_line: false, waiting: Vec::new() }
    }

    fn next_line(&mut self) -> Result<Option<String>, Fault> {
        self.line += 1;
        if let (true, Some(input)) = (self.waiting.is_empty(), &mut self.input) {
            // Skipped only now, so that the refusal did not wait for the line's end.
            if std::mem::take(&mut self.inside_long_line) {
                input.skip_until(b'\n')?;
            }
            let mut bytes = Vec::new();
            match read_line(input, MAX_LINE_BYTES, &mut bytes)? {
                LineRead::Whole => {
                    self.waiting.extend(String::from_utf8_lossy(&bytes).rsplit('\r').map(str::to_owned));
                }
                LineRead::TooLong => {
                    self.inside_long_line = true;
                    return Err(Fault::TooLong);
                }
                LineRead::EndOfInput => {}
            }
        }
        Ok(self.waiting.pop())
    }

    fn next_record(&mut self) -> Result<Option<Record>, Fault> {
        while let Some(text) = self.next_line()? {
            let text = text.replace(['\u{a0}', '\u{feff}', '\u{1a}'], " ");
            let text = text.trim();
            if !text.is_empty() && !text.starts_with(['#', ';', '%']) && !text.starts_with("//") {
                return parse(text, self.line).map(Some);
            }
        }
        Ok(None)
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Record, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.next_record();
        if let Err(Fault::Unreadable(_)) = record {
            self.input = None;
        }
        record.map_err(|fault| LineError { line: self.line, fault }).transpose()
    }
}

/// Reads a FEN that nothing declares to be standard chess or Chess960.
///
/// `KQkq` are taken for Chess960 rights only if every letter then has its rook. Otherwise they are more
/// likely left over from a board editor, and mean the standard squares.
pub(super) fn parse_either_dialect(text: &str) -> Result<(Position, Dialect), FenError> {
    let position = fen::parse(text, Dialect::Chess960)?;
    let claims = text.split_ascii_whitespace().nth(2).map_or(0, |field| field.trim_matches('-').len());
    let position = if position.castling_rooks().count() as usize == claims {
        position
    } else {
        fen::parse(text, Dialect::Standard)?
    };
    let is_standard = Color::ALL.into_iter().all(|color| {
        let rooks = position.castling_rooks() & Bitboard::home_rank(color);
        rooks.into_iter().all(|rook| Castling { king: position.king(color), rook }.is_standard())
    });
    Ok((position, if is_standard { Dialect::Standard } else { Dialect::Chess960 }))
}

fn parse(text: &str, line: u64) -> Result<Record, Fault> {
    let (fields, operations) = fen::split_operations(text);
    // Word processors lengthen a lone hyphen and curl quotes.
    let (position, dialect) = parse_either_dialect(&fields.replace(['–', '—'], "-"))?;
    let mut record = Record {
        line,
        position,
        dialect,
        operations: operations.to_owned(),
        id: None,
        best_moves: Vec::new(),
        moves_to_avoid: Vec::new(),
        mate: None,
    };
    let (mut quoted, mut escaped) = (false, false);
    let ends_operation = |letter| {
        quoted ^= matches!(letter, '"' | '“' | '”') && !escaped;
        escaped = letter == '\\' && !escaped;
        letter == ';' && !quoted
    };
    for operation in operations.split(ends_operation) {
        if let Some((opcode, operands)) = operation.trim().split_once(char::is_whitespace) {
            record.apply(&opcode.to_ascii_lowercase(), operands.trim())?;
        }
    }
    Ok(record)
}

impl Record {
    fn apply(&mut self, opcode: &str, operands: &str) -> Result<(), Fault> {
        let unquoted = operands
            .strip_prefix(['"', '“'])
            .and_then(|rest| rest.strip_suffix(['"', '”']))
            .unwrap_or(operands);
        let distance = |text: &str| text.parse().map_err(|_| Fault::MateDistance(text.to_owned()));
        let words = unquoted.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        match opcode {
            "id" => self.id = Some(unquoted.replace("\\\"", "\"")),
            "dm" => self.mate = Some(distance(unquoted)?),
            "bm" => {
                for word in words {
                    match word.strip_prefix('#') {
                        Some(moves) => self.mate = Some(distance(moves)?),
                        None => self.best_moves.push(san::parse(&self.position, word)?),
                    }
                }
            }
            "am" => {
                for word in words {
                    self.moves_to_avoid.push(san::parse(&self.position, word)?);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{legal_move, mangle, random_positions};

    const ROOK: &str = "4k3/8/8/8/8/8/8/4K2R w K -";

    fn read(text: &str) -> Vec<Result<Record, String>> {
        Reader::new(text.as_bytes()).map(|record| record.map_err(|error| error.to_string())).collect()
    }

    #[test]
    fn operations_are_read_in_any_case_and_spacing() {
        let line = format!(r#"{ROOK} 3 9  BM O-O, Rh8+! ;am	h1h2;c0 "bm e4; \" ; am"; id "a; \"b\""; dm 7"#);
        let record = read(&line).remove(0).unwrap();
        let [castle, check, lift] = ["e1g1", "h1h8", "h1h2"].map(|text| legal_move(&record.position, text));
        assert_eq!((record.best_moves, record.moves_to_avoid), (vec![castle, check], vec![lift]));
        assert_eq!((record.id.as_deref(), record.mate), (Some("a; \"b\""), Some(7)));
        assert_eq!(record.position.fullmove_number(), 9);
        assert_eq!(read(&format!("{ROOK} bm #-4;")).remove(0).unwrap().mate, Some(-4));
    }

    #[test]
    fn a_word_processors_punctuation_is_understood() {
        let record = read("4k3/8/8/8/8/8/8/4K2R w – – id “a; b”; bm Rh8+").remove(0).unwrap();
        assert_eq!((record.id.as_deref(), record.best_moves.len()), (Some("a; b"), 1));
    }

    #[test]
    fn a_bad_line_is_named_and_the_rest_are_read() {
        let long = "x".repeat(MAX_LINE_BYTES + 9);
        let text =
            format!("# title\r\n\r\n{ROOK} bm Qh5;\n{long}\n8/8 w\n{ROOK} dm x\n{ROOK}\r\u{feff}{ROOK}");
        let seen: Vec<_> = read(&text).into_iter().map(|record| record.map(|record| record.line)).collect();
        let errors = [
            "line 3: 'Qh5' is not a legal move for White",
            "line 4: the line is longer than the limit of 64 KiB",
            "line 5: the FEN has 2 ranks, not 8",
            "line 6: 'x' is not a number of moves to mate",
        ];
        assert_eq!(seen[..4], errors.map(|error| Err(error.to_owned())));
        assert_eq!(seen[4..], [Ok(7), Ok(8)]);
    }

    #[test]
    fn chess960_rights_are_told_from_stale_ones() {
        for (text, rights, dialect) in [
            ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq -", 4, Dialect::Standard),
            ("1rk3r1/8/8/8/8/8/8/1RK3R1 w KQkq -", 4, Dialect::Chess960),
            ("1rk3r1/8/8/8/8/8/8/1RK3R1 w Gb -", 2, Dialect::Chess960),
            ("r3k2r/8/8/8/8/8/8/R4RK1 w KQkq -", 2, Dialect::Standard),
        ] {
            let (position, read_as) = parse_either_dialect(text).unwrap();
            assert_eq!((position.castling_rooks().count(), read_as), (rights, dialect), "{text}");
        }
    }

    #[test]
    fn damaged_lines_give_an_error_or_legal_moves() {
        let mut random = fastrand::Rng::with_seed(5);
        for position in random_positions(5).take(5000) {
            let Some(legal) = random.choice(position.legal_moves()) else { continue };
            let (fields, best) = (fen::write(&position, Dialect::Standard), san::write(&position, legal));
            let line = format!("{fields} bm {best}; id \"x\";");
            assert_eq!(read(&line).remove(0).unwrap().best_moves, [legal]);
            for record in read(&mangle(&line, &mut random)).into_iter().flatten() {
                assert!(record.best_moves.iter().all(|&best| record.position.is_legal(best)));
            }
        }
    }
}
