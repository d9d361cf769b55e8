//! A line of FEN or EPD as a board or a position.

use super::error::{Cause, Error};
use crate::chess::{Board, Position};
use crate::notation::Dialect;
use crate::notation::fen::{self, FenError};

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
    read(line, |text| fen::parse(text, Dialect::Chess960))
}

fn read<T>(line: &str, parse: impl FnOnce(&str) -> Result<T, FenError>) -> Result<T, Error> {
    let (text, operations) = fen::split_operations(line);
    // Operations are skipped, so a position whose line break was lost would vanish with them.
    if operations.split_ascii_whitespace().next().is_some_and(|word| word.matches('/').count() == 7) {
        return Err(Cause::SecondFen.into_error());
    }
    parse(text).map_err(|error| Cause::Fen(error).into_error())
}
