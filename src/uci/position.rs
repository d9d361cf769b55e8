//! The words of `position`.

use crate::chess::{Game, Position};
use crate::notation::{Dialect, coordinate, fen, quote};

/// A `position` command in its parts, which both games share.
pub(super) struct Parts<'a> {
    /// None for `startpos`.
    pub fen: Option<String>,
    pub moves: std::str::SplitAsciiWhitespace<'a>,
}

impl<'a> Parts<'a> {
    pub fn split(text: &'a str) -> Result<Self, String> {
        let mut words = text.split_ascii_whitespace();
        let first = words.next();
        let fields = words.by_ref().take_while(|&word| word != "moves").collect::<Vec<_>>().join(" ");
        match first {
            Some("fen") => Ok(Self { fen: Some(fields), moves: words }),
            Some("startpos") if fields.is_empty() => Ok(Self { fen: None, moves: words }),
            Some("startpos") => Err(format!("only moves may follow startpos, not {}", quote(&fields))),
            _ => Err("position takes startpos or fen <fen>".to_owned()),
        }
    }
}

pub(super) fn parse(text: &str, dialect: Dialect) -> Result<Game, String> {
    let parts = Parts::split(text)?;
    let start = parts.fen.map_or_else(|| Ok(Position::start()), |text| fen::parse(&text, dialect));
    let mut game = Game::new(start.map_err(|error| error.to_string())?);
    for (word, number) in parts.moves.zip(1..) {
        game.play(
            coordinate::parse(game.position(), word)
                .ok_or_else(|| format!("move {number}, {}, is illegal", quote(word)))?,
        );
    }
    Ok(game)
}
