//! Files of starting positions.

use std::fmt::Display;
use std::io::BufReader;
use std::path::Path;

use crate::chess::Position;
use crate::chess::notation::{decoded, epd, pgn};

/// Visits each game's last position if the name ends in `.pgn`, and else each FEN or EPD line's.
pub(crate) fn read(path: &Path, visit: impl FnMut(Position)) -> Result<(), String> {
    let file = super::open_regular_file(path).map_err(|error| error.to_string())?;
    let input = BufReader::new(decoded(file));
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn")) {
        visit_all(pgn::final_positions(input), visit)
    } else {
        visit_all(epd::Reader::new(input).map(|record| record.map(|record| record.position)), visit)
    }
}

fn visit_all(
    positions: impl Iterator<Item = Result<Position, impl Display>>,
    mut visit: impl FnMut(Position),
) -> Result<(), String> {
    let mut positions = positions.peekable();
    positions.peek().ok_or("it holds no position")?;
    positions.try_for_each(|position| position.map(&mut visit).map_err(|error| error.to_string()))
}
