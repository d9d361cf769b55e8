//! A line of FEN or EPD as a board or a position.

use super::error::{Cause, Error};
use crate::chess::notation::Dialect;
use crate::chess::notation::fen::{self, FenError};
use crate::chess::{Board, Position};

/// The placement in a FEN, or in its first field alone.
pub(crate) fn read_board(line: &str) -> Result<Board, Error> {
    read(line, |text| {
        let mut fields = text.split_ascii_whitespace();
        let board = fen::parse_board(fields.next().ok_or(FenError::Missing("board"))?)?;
        fields.next().map(fen::parse_side).transpose()?;
        Ok(board)
    })
}

/// The legal position in a line of X-FEN, Shredder-FEN or EPD.
pub(crate) fn read_position(line: &str) -> Result<Position, Error> {
    let parse = |text: &str| fen::parse(text, Dialect::Chess960);
    // Most lines are a bare FEN, and looking for its end would add a fifth to the time.
    if !line.ends_with(';')
        && let Ok(position) = parse(line)
    {
        return Ok(position);
    }
    read(line, parse)
}

fn read<T>(line: &str, parse: impl FnOnce(&str) -> Result<T, FenError>) -> Result<T, Error> {
    let (text, operations) = fen::split_operations(line);
    // Operations are skipped, so a position whose line break was lost would vanish with them.
    let next_word = operations.split_ascii_whitespace().next().unwrap_or_default();
    if next_word.matches('/').count() == 7 || line.trim_ascii().contains('\r') {
        return Err(Cause::SecondFen.into_error());
    }
    parse(text).map_err(|error| Cause::Fen(error).into_error())
}
