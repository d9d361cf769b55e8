//! The starting positions of Chess960.

use super::{PieceKind, Position};

/// The ways to put two knights on five free squares, in the standard order.
const KNIGHTS: [(usize, usize); 10] =
    [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];

impl Position {
    /// A start of Chess960 by its standard number, from 0 to 959; `None` for any other. 518 is the usual start.
    pub fn chess960(number: u32) -> Option<Self> {
        use PieceKind::{Bishop, King, Knight, Queen, Rook};
        let number = number as usize;
        let &(left_knight, right_knight) = KNIGHTS.get(number / 96)?;
        // The number counts places among the squares that are still free, so the last piece placed goes in first.
        let mut kinds = vec![Rook, King, Rook];
        kinds.insert(left_knight, Knight);
        kinds.insert(right_knight, Knight);
        kinds.insert(number / 16 % 6, Queen);
        let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
        kinds.insert(light.min(dark), Bishop);
        kinds.insert(light.max(dark), Bishop);
        Some(Self::with_back_rank(kinds.try_into().ok()?))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_starts_differ_and_have_their_standard_numbers() {
        let ranks: Vec<String> =
            (0..).map_while(Position::chess960).map(|start| start.fen()[..8].to_owned()).collect();
        assert_eq!(ranks.iter().collect::<HashSet<_>>().len(), 960);
        assert_eq!([&ranks[0], &ranks[1], &ranks[959]], ["bbqnnrkr", "bqnbnrkr", "rkrnnqbb"]);
        assert_eq!(Position::chess960(518), Some(Position::start()));
        assert_eq!(Position::chess960(u32::MAX), None);
    }
}
