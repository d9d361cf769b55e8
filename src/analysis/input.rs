//! Telling PGN from EPD, and reading either as a stream of entries.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use crate::chess::Game;
use crate::notation::{Dialect, decoded, epd, pgn};

/// How far into the input to look for a sign of its format.
const MAX_LOOKAHEAD_BYTES: u64 = 64 << 10;

#[derive(Debug)]
pub(crate) enum Entry {
    Game(pgn::Record),
    Position(epd::Record),
    /// Comments after the last game.
    Afterword(Vec<pgn::Note>),
}

/// An entry that cannot be read. Those after it still can.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadEntry {
    #[error(transparent)]
    Game(#[from] pgn::GameError),
    #[error(transparent)]
    Position(#[from] epd::LineError),
}

pub(crate) type Entries = Box<dyn Iterator<Item = Result<Entry, BadEntry>> + Send>;

impl Entry {
    pub fn position_count(&self) -> usize {
        match self {
            Self::Game(game) => game.main_line.plies.len() + 1,
            Self::Position(_) => 1,
            Self::Afterword(_) => 0,
        }
    }

    /// Each position to search, with the history that led to it.
    pub(super) fn positions(&self) -> impl Iterator<Item = Game> {
        let (start, plies) = match self {
            Self::Game(game) => (Some(game.start), &game.main_line.plies[..]),
            Self::Position(record) => (Some(record.position), &[][..]),
            Self::Afterword(_) => (None, &[][..]),
        };
        let mut plies = plies.iter();
        std::iter::successors(start.map(Game::new), move |game| {
            let Some(legal) = plies.next()?.played else { return Some(Game::new(game.position().pass())) };
            let mut next = game.clone();
            next.play(legal);
            Some(next)
        })
    }

    pub(super) fn dialect(&self) -> Dialect {
        match self {
            Self::Game(game) => game.dialect,
            Self::Position(record) => record.dialect,
            Self::Afterword(_) => Dialect::Standard,
        }
    }
}

/// Reads as far as the first line that shows the format. The rest is read as the entries are asked for.
pub(crate) fn entries(bytes: impl Read + Send + 'static) -> io::Result<Entries> {
    let (mut text, mut seen) = (BufReader::new(decoded(bytes)), Vec::new());
    let holds_positions = looks_like_epd(&mut (&mut text).take(MAX_LOOKAHEAD_BYTES), &mut seen)?;
    let text = Cursor::new(seen).chain(text);
    if holds_positions {
        return Ok(Box::new(epd::Reader::new(text).map(|record| Ok(Entry::Position(record?)))));
    }
    let mut games = pgn::Reader::new(text);
    Ok(Box::new(std::iter::from_fn(move || match games.next() {
        Some(game) => Some(game.map(Entry::Game).map_err(BadEntry::from)),
        None if games.afterword.is_empty() => None,
        None => Some(Ok(Entry::Afterword(std::mem::take(&mut games.afterword)))),
    })))
}

/// Whether a line that starts with a board comes before one that starts as PGN does.
fn looks_like_epd(text: &mut impl BufRead, seen: &mut Vec<u8>) -> io::Result<bool> {
    loop {
        let start = seen.len();
        if text.read_until(b'\n', seen)? == 0 {
            return Ok(false);
        }
        if seen[start..].contains(&0) {
            return Err(io::Error::other(
                "it is not text: unpack it if it is compressed, or save it as UTF-8",
            ));
        }
        for line in seen[start..].split(|&byte| byte == b'\r') {
            let word = line.trim_ascii().split(u8::is_ascii_whitespace).next().unwrap_or_default();
            if [&b"["[..], b"{", b"1."].iter().any(|sign| word.starts_with(sign)) {
                return Ok(false);
            }
            // A web address has a colon.
            if word.iter().filter(|&&byte| byte == b'/').count() >= 4 && !word.contains(&b':') {
                return Ok(true);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kinds(text: &'static str) -> Vec<&'static str> {
        let kind = |entry| match entry {
            Ok(Entry::Game(_)) => "game",
            Ok(Entry::Position(_)) => "position",
            Ok(Entry::Afterword(_)) => "afterword",
            Err(BadEntry::Game(_)) => "bad game",
            Err(BadEntry::Position(_)) => "bad position",
        };
        entries(text.as_bytes()).unwrap().map(kind).collect()
    }

    #[test]
    fn the_first_telling_line_decides_the_format() {
        assert_eq!(kinds("\u{feff}\n# suite\n  4k3/8/8/8/8/8/8/4K3 w - -"), ["position"]);
        assert_eq!(
            kinds("a title\n4k3/8/8/8/8/8/4K3 w\n4k3/8/8/8/8/8/8/4K3 w"),
            ["bad position", "bad position", "position"]
        );
        assert_eq!(kinds("{\n4k3/8/8/8/8/8/8/4K3 w\n} 1.e4 *\n\n; end"), ["game", "afterword"]);
        assert_eq!(kinds("https://a/b/c/d\n[Event \"\"] *"), ["bad game", "game"]);
        assert_eq!(kinds("e4 e5 1/2-1/2"), ["game"]);
    }

    #[test]
    fn binary_input_is_refused_at_once() {
        assert!(entries(io::repeat(0)).is_err_and(|error| error.to_string().contains("not text")));
    }

    #[test]
    fn positions_carry_their_history_back_to_the_last_null_move() {
        let entry = entries(&b"Nf3 Nf6 -- Ng8"[..]).unwrap().next().unwrap().unwrap();
        let histories: Vec<_> = entry.positions().map(|game| game.earlier_keys().len()).collect();
        assert_eq!((entry.position_count(), histories), (5, vec![0, 1, 2, 0, 1]));
    }
}
