//! The names of openings, found by position so that transpositions count.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::chess::Position;
use crate::chess::notation::fen::{self, CastlingStyle};
use crate::chess::notation::pgn;

/// Well past the longest named line.
const MAX_OPENING_PLIES: usize = 60;

/// By the first four fields of the FEN. `scripts/opening_names.py` makes the table.
static NAMES: LazyLock<HashMap<&str, Opening>> = LazyLock::new(|| {
    let row = |line: &'static str| {
        let (position, rest) = line.split_once('\t')?;
        let (eco, name) = rest.split_once('\t')?;
        Some((position, Opening { eco, name }))
    };
    include_str!("names.tsv").lines().filter_map(row).collect()
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Opening {
    /// The code in the Encyclopaedia of Chess Openings, such as `B90`.
    pub eco: &'static str,
    pub name: &'static str,
}

impl Opening {
    /// That of the last position with a name.
    pub fn of(game: &pgn::Record) -> Option<Self> {
        game.positions().take(MAX_OPENING_PLIES).filter_map(|position| Self::at(&position)).last()
    }

    fn at(position: &Position) -> Option<Self> {
        let mut fields = String::new();
        fen::push_four_fields(&mut fields, position, CastlingStyle::Portable);
        NAMES.get(fields.as_str()).copied()
    }

    /// The name without its variation, such as `Sicilian Defense`.
    pub fn family(self) -> &'static str {
        self.name.split_once([':', ',']).map_or(self.name, |(family, _)| family)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opening(moves: &str) -> Option<Opening> {
        Opening::of(&pgn::Reader::new(moves.as_bytes()).next().unwrap().unwrap())
    }

    #[test]
    fn the_last_named_position_counts_however_it_was_reached() {
        let najdorf = Some(Opening { eco: "B90", name: "Sicilian Defense: Najdorf Variation" });
        assert_eq!(opening("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6"), najdorf);
        assert_eq!(opening("Nf3 a6 d4 c5 Nc3 cxd4 Nxd4 d6 e4 Nf6 Kd2 Kd7"), najdorf);
        assert_eq!(najdorf.map(Opening::family), Some("Sicilian Defense"));
        assert_eq!(opening("[FEN \"4k3/8/8/8/8/8/8/R3K3 w - -\"] Ra7"), None);
    }

    #[test]
    #[ignore = "needs ../shared"]
    fn every_line_of_the_source_gets_its_name() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/opening-names/openings.tsv");
        for row in std::fs::read_to_string(path).unwrap().lines().skip(1) {
            let (named, moves) = row.rsplit_once('\t').unwrap();
            assert_eq!(opening(moves).map(|found| format!("{}\t{}", found.eco, found.name)).unwrap(), named);
        }
    }
}
