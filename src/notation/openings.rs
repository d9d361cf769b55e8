//! Files of starting positions.

use std::io::{BufRead, BufReader};
use std::path::Path;

use super::lines::{LineRead, read_line};
use super::{Dialect, decoded, fen, pgn};
use crate::chess::Position;

const MAX_LINE_BYTES: usize = 1 << 16;

/// Visits each game's last position if the name ends in `.pgn`, and else each FEN or EPD line's.
pub(crate) fn read(path: &Path, mut visit: impl FnMut(Position)) -> Result<(), String> {
    let mut input =
        BufReader::new(decoded(crate::sys::open_regular_file(path).map_err(|error| error.to_string())?));
    let mut count = 0;
    let mut visit = |position| {
        count += 1;
        visit(position);
    };
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn")) {
        pgn::final_positions(input)
            .try_for_each(|position| position.map(&mut visit).map_err(|error| error.to_string()))?;
    } else {
        read_lines(&mut input, visit)?;
    }
    if count == 0 { Err("it holds no position".to_owned()) } else { Ok(()) }
}

fn read_lines(input: &mut impl BufRead, mut visit: impl FnMut(Position)) -> Result<(), String> {
    let mut bytes = Vec::new();
    for number in 1.. {
        match read_line(input, MAX_LINE_BYTES, &mut bytes).map_err(|error| error.to_string())? {
            LineRead::EndOfInput => break,
            LineRead::TooLong => return Err(format!("line {number} is longer than {MAX_LINE_BYTES} bytes")),
            LineRead::Whole if bytes.trim_ascii().is_empty() => {}
            LineRead::Whole => {
                let line = String::from_utf8_lossy(&bytes);
                let position = fen::parse(fen::split_operations(&line).0, Dialect::Chess960);
                visit(position.map_err(|error| format!("line {number}: {error}"))?);
            }
        }
    }
    Ok(())
}
