//! The pieces of a table, as its file name gives them: `KRPvKR`.

use std::fmt::{self, Display};

/// Strongest first, which is their order in a name.
const LETTERS: &str = "KQRBNP";
const KING: u8 = 0;
const PAWN: u8 = 5;

/// Each side's pieces as sorted places in `LETTERS`. The side with more, or else with stronger ones, is first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Material([Vec<u8>; 2]);

impl Material {
    /// Takes the letters in any case and order. Only the name that `Display` gives is ever probed.
    pub fn parse(name: &str) -> Option<Self> {
        let side = |letters: &str| {
            let place = |letter| LETTERS.find(letter).map(|place| place as u8);
            let mut pieces = letters.chars().map(place).collect::<Option<Vec<_>>>()?;
            pieces.sort_unstable();
            (pieces.iter().filter(|&&piece| piece == KING).count() == 1).then_some(pieces)
        };
        let name = name.to_ascii_uppercase();
        let (first, second) = name.split_once('V')?;
        let mut sides = [side(first)?, side(second)?];
        sides.sort_by(|first, second| second.len().cmp(&first.len()).then(first.cmp(second)));
        Some(Self(sides)).filter(|material| (3..=7).contains(&material.pieces()))
    }

    pub fn pieces(&self) -> usize {
        self.0[0].len() + self.0[1].len()
    }

    pub fn is_symmetric(&self) -> bool {
        self.0[0] == self.0[1]
    }

    pub fn pawns(&self) -> [usize; 2] {
        self.0.each_ref().map(|side| side.iter().filter(|&&piece| piece == PAWN).count())
    }

    /// Whether a header's piece codes are these pieces. Codes run from pawn 1 to king 6, plus 8 for Black.
    pub fn has_codes(&self, codes: &[u8]) -> bool {
        let side = |colour: u8| {
            let own = codes.iter().filter(|&code| code & 8 == colour);
            let mut pieces: Vec<u8> = own.map(|code| 6_u8.wrapping_sub(code & 7)).collect();
            pieces.sort_unstable();
            pieces
        };
        self.0 == [side(0), side(8)] || self.0 == [side(8), side(0)]
    }
}

impl Display for Material {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let letter = |&piece: &u8| char::from(LETTERS.as_bytes()[usize::from(piece)]);
        let [first, second] = self.0.each_ref().map(|side| side.iter().map(letter).collect::<String>());
        write!(formatter, "{first}v{second}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_put_in_the_order_that_the_prober_asks_for() {
        let proper = |name| Material::parse(name).map(|material| material.to_string());
        for (name, expected) in [
            ("KvKR", "KRvK"),
            ("knbvk", "KBNvK"),
            ("KQvKPP", "KPPvKQ"),
            ("KRNvKRB", "KRBvKRN"),
            ("KRRvKQP", "KQPvKRR"),
        ] {
            assert_eq!(proper(name).unwrap(), expected);
        }
        assert_eq!(["KvK", "KKvK", "QvK", "KQvKvK", "KQQQvKQQQ", "notes"].map(proper), [const { None }; 6]);
    }
}
