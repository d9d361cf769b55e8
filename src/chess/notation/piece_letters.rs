//! The letters that a language gives the pieces.

use std::str::FromStr;

use super::san::{self, SanError};
use crate::chess::{Move, Position};

const ENGLISH: [&str; 5] = ["K", "Q", "R", "B", "N"];
/// What is understood beside any language's letters.
#[rustfmt::skip]
const UNIVERSAL: [(&str, &str); 13] = [
    ("♔", "K"), ("♕", "Q"), ("♖", "R"), ("♗", "B"), ("♘", "N"), ("♙", "P"),
    ("♚", "K"), ("♛", "Q"), ("♜", "R"), ("♝", "B"), ("♞", "N"), ("♟", "P"), ("Kt", "N"),
];

/// For the king, queen, rook, bishop and knight. The default is English.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PieceLetters(Vec<String>);

/// Reads `KDTLS`, or `Кр,Ф,Л,С,К` where a piece has two letters.
impl FromStr for PieceLetters {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut names: Vec<String> =
            text.split([',', ' ']).filter(|name| !name.is_empty()).map(str::to_lowercase).collect();
        if let [joined] = &names[..] {
            names = joined.chars().map(String::from).collect();
        }
        let is_sound = |(index, name): (usize, &String)| {
            name.chars().all(char::is_alphabetic) && !names[..index].contains(name)
        };
        if names.len() == ENGLISH.len() && names.iter().enumerate().all(is_sound) {
            Ok(Self(names))
        } else {
            Err("give five different letters, for king, queen, rook, bishop and knight, such as KDTLS")
        }
    }
}

impl PieceLetters {
    /// `san::parse` for a move that is written with these letters, or with figurines.
    pub fn parse_move(&self, position: &Position, written: &str) -> Result<Move, SanError> {
        // A piece is named at the start of a move, and after the last digit of a promotion.
        let (body, promotion) = written.split_at(
            written.rfind(|letter: char| letter.is_ascii_digit()).map_or(written.len(), |digit| digit + 1),
        );
        let (sign, promotion) =
            promotion.split_at(promotion.find(|letter| !"=/(".contains(letter)).unwrap_or(0));
        // In German, `Dxe4` is the queen's move, but `dxe4` and `D4` are a pawn's.
        let names_file = body.starts_with(|first| matches!(first, 'a'..='h'))
            || body.chars().nth(1).is_some_and(|second| second.is_ascii_digit()) && body.len() == 2;
        let body = if names_file { body.to_owned() } else { self.in_english(body) };
        san::parse(position, &[&body, sign, &self.in_english(promotion)].concat())
            .map_err(|error| error.about(written))
    }

    /// `text` with the piece at its start, if there is one, named in English.
    fn in_english(&self, text: &str) -> String {
        let own = self.0.iter().zip(ENGLISH).filter_map(|(name, english)| {
            let start = text.get(..name.len())?;
            (start.to_lowercase() == *name).then_some((start, english))
        });
        let universal = UNIVERSAL.into_iter().filter(|(name, _)| text.starts_with(name));
        match own.chain(universal).max_by_key(|(name, _)| name.len()) {
            Some((name, english)) => [english, &text[name.len()..]].concat(),
            None => text.to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::random_positions;

    #[test]
    fn every_move_reads_back_in_every_language() {
        for (given, names) in [
            ("KDTLS", ["K", "D", "T", "L", "S"]),
            ("rdtfc", ["R", "D", "T", "F", "C"]),
            ("K D T L P", ["K", "D", "T", "L", "P"]),
            ("KVBFH", ["K", "V", "B", "F", "H"]),
            ("Кр,Ф,Л,С,К", ["Кр", "Ф", "Л", "С", "К"]),
            ("RDTFC", ["♔", "♛", "♖", "♝", "♘"]),
        ] {
            let letters: PieceLetters = given.parse().unwrap();
            let translated = |letter: char| {
                "KQRBN".find(letter).map_or(letter.to_string(), |index| names[index].to_owned())
            };
            for position in random_positions(11).step_by(3).take(200) {
                for mv in position.generate_moves() {
                    let written: String = san::write(&position, mv).chars().map(translated).collect();
                    assert_eq!(letters.parse_move(&position, &written), Ok(mv), "{written} in {given}");
                }
            }
        }
    }

    #[test]
    fn the_letters_must_be_five_and_differ() {
        for given in ["", "KDTL", "KDTLSB", "KDTLK", "KDTL5", "german"] {
            assert!(given.parse::<PieceLetters>().is_err(), "{given}");
        }
    }
}
