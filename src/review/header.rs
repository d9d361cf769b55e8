//! What a report says about a game before its moves.

use unicode_normalization::UnicodeNormalization;

use super::data::Outcome;
use super::openings::Opening;
use super::subject::Subject;
use crate::chess::Color;
use crate::chess::notation::{pgn, text};

pub(crate) struct Header {
    /// White's and Black's, if they are known.
    pub names: [Option<String>; 2],
    /// As the game states it, which may be a form that the standard lacks, such as `0-0`.
    pub result: String,
    pub event: Option<String>,
    pub date: Option<String>,
    pub opening: Option<Opening>,
}

impl Header {
    pub fn of(subject: &Subject) -> Self {
        let Some(game) = subject.record() else {
            return Self {
                names: [None, None],
                result: "*".to_owned(),
                event: None,
                date: None,
                opening: None,
            };
        };
        let tagged_result = known_tag(game, "Result").filter(|_| game.result == "*");
        Self {
            names: Color::ALL.map(|side| known_tag(game, side.name())),
            result: tagged_result.unwrap_or(game.result.to_owned()),
            event: known_tag(game, "Event"),
            date: date(game),
            opening: Opening::of(game),
        }
    }

    /// `White` or `Black` stands in for an unknown name.
    pub fn name(&self, side: Color) -> &str {
        self.names[side.index()].as_deref().unwrap_or(side.name())
    }

    pub fn pairing(&self) -> String {
        format!("{} - {}", self.name(Color::White), self.name(Color::Black))
    }

    pub fn outcome(&self, side: Color) -> Option<Outcome> {
        let for_white = ["1-0", "1/2-1/2", "0-1"].iter().position(|result| *result == self.result)?;
        Some(
            [Outcome::Win, Outcome::Draw, Outcome::Loss]
                [if side == Color::White { for_white } else { 2 - for_white }],
        )
    }

    /// As in `2024-03`, if the date starts with its year.
    pub fn month(&self) -> Option<String> {
        let mut numbers =
            self.date.as_ref()?.split(['.', '-', '/']).map(|part| part.trim().parse::<u16>().ok());
        let (year, month) = (numbers.next()??, numbers.next()??);
        (year >= 1000 && (1..=12).contains(&month)).then(|| format!("{year}-{month:02}"))
    }
}

/// As much of it as is known.
pub(super) fn date(game: &pgn::Record) -> Option<String> {
    let date = ["Date", "UTCDate"].into_iter().find_map(|name| known_tag(game, name))?;
    Some(date.trim_end_matches(['?', '.']).to_owned())
}

/// Some programs write 0 for a player who has none, and Lichess puts `?` after one that is provisional.
pub(super) fn rating(game: &pgn::Record, side: Color) -> Option<u16> {
    let rating = known_tag(game, &format!("{}Elo", side.name()))?;
    rating.trim_end_matches('?').parse().ok().filter(|&rating| rating > 0)
}

/// What is left of a name without its letter case, accents, punctuation and word order.
pub(crate) fn person(name: &str) -> String {
    let is_accent = |letter: &char| ('\u{300}'..='\u{36f}').contains(letter);
    let plain =
        name.nfkd().filter(|letter| !is_accent(letter)).collect::<String>().to_lowercase().replace('’', "'");
    let is_separator = |letter: char| letter.is_whitespace() || matches!(letter, ',' | '.');
    let mut words: Vec<_> = plain.split(is_separator).filter(|word| !word.is_empty()).collect();
    words.sort_unstable();
    words.join(" ")
}

/// A tag's value as inert text, unless it is a placeholder such as `????.??.??`.
pub(crate) fn known_tag(game: &pgn::Record, name: &str) -> Option<String> {
    Some(text::shown(&game.raw_tag(name)?)).filter(|value| !value.trim_matches(['?', '.', '-']).is_empty())
}
