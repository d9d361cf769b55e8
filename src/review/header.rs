//! What a report says about a game before its moves.

use super::openings::Opening;
use crate::chess::Color;
use crate::chess::notation::{pgn, text};

pub(super) struct Header {
    /// White's and Black's, if they are known.
    pub names: [Option<String>; 2],
    /// As the game states it, which may be a form that the standard lacks, such as `0-0`.
    pub result: String,
    pub event: Option<String>,
    pub date: Option<String>,
    pub opening: Option<Opening>,
}

impl Header {
    pub fn of(game: &pgn::Record) -> Self {
        let tagged_result = known_tag(game, "Result").filter(|_| game.result == "*");
        let date = ["Date", "UTCDate"].into_iter().find_map(|name| known_tag(game, name));
        Self {
            names: Color::ALL.map(|side| known_tag(game, side.name())),
            result: tagged_result.unwrap_or(game.result.to_owned()),
            event: known_tag(game, "Event"),
            date: date.map(|date| date.trim_end_matches(['?', '.']).to_owned()),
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

    /// Whether `side` won, drew or lost, as 0, 1 or 2.
    pub fn outcome(&self, side: Color) -> Option<usize> {
        let for_white = ["1-0", "1/2-1/2", "0-1"].iter().position(|result| *result == self.result)?;
        Some(if side == Color::White { for_white } else { 2 - for_white })
    }
}

/// A tag's value as inert text, unless it is a placeholder such as `????.??.??`.
pub(super) fn known_tag(game: &pgn::Record, name: &str) -> Option<String> {
    Some(text::shown(&game.tag(name)?)).filter(|value| !value.trim_matches(['?', '.', '-']).is_empty())
}
