//! Reading PGN or EPD as one stream of subjects and problems.

mod problem;
mod sniff;

use std::io::{self, BufRead, BufReader, Cursor, Read};

pub use problem::Problem;

use super::subject::{Content, Subject};
use crate::chess::notation::{PieceLetters, decoded, epd, pgn};

/// A game or position that was read, and what was wrong in it.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Item {
    /// `None` if nothing of it could be read. Beside an error, a game has the moves before that.
    pub subject: Option<Subject>,
    /// Errors and warnings.
    pub problems: Vec<Problem>,
    /// Comments after a file's last game.
    pub(crate) afterword: Vec<pgn::Note>,
}

impl From<Problem> for Item {
    fn from(problem: Problem) -> Self {
        Self { problems: vec![problem], ..Self::default() }
    }
}

/// Reads games in PGN, or positions in EPD or FEN, as `tessera analyse` does and with its messages.
///
/// ```
/// let items: Vec<_> = tessera::review::read("1. e4 Ke7 *\n\n1. d4 *".as_bytes()).collect();
/// assert_eq!(items[0].problems[0].to_string(), "error: game 1, line 1: 'Ke7' is not a legal move for Black");
/// assert_eq!(items[1].subject.as_ref().unwrap().position_count(), 2);
/// ```
pub fn read<'a>(input: impl Read + 'a) -> impl Iterator<Item = Item> + 'a {
    read_named(input, "the input".to_owned(), PieceLetters::default())
        .filter(|item| item.afterword.is_empty())
}

/// Reads as far as the first line that shows the format. The rest is read as the items are asked for.
pub(crate) fn read_named<'a>(
    input: impl Read + 'a,
    name: String,
    letters: PieceLetters,
) -> impl Iterator<Item = Item> + 'a {
    let unreadable =
        |cause: &dyn std::fmt::Display| Item::from(Problem::error(format!("cannot read {name}: {cause}")));
    let items = items(input, letters).unwrap_or_else(|error| Box::new(std::iter::once(unreadable(&error))));
    or_else(items, unreadable(&"it holds no game or position"))
}

/// `items`, and then `if_empty` unless one of them was meant for a game or position.
fn or_else(mut items: impl Iterator<Item = Item>, if_empty: Item) -> impl Iterator<Item = Item> {
    let mut if_empty = Some(if_empty);
    std::iter::from_fn(move || {
        let Some(item) = items.next() else { return if_empty.take() };
        if !item.afterword.is_empty() {
            return if_empty.take().or(Some(item));
        }
        if item.subject.is_some() || item.problems.iter().any(Problem::is_error) {
            if_empty = None;
        }
        Some(item)
    })
}

fn items<'a>(
    mut input: impl Read + 'a,
    letters: PieceLetters,
) -> io::Result<Box<dyn Iterator<Item = Item> + 'a>> {
    let mut start = Vec::new();
    input.by_ref().take(3).read_to_end(&mut start)?;
    let has_bom = encoding_rs::Encoding::for_bom(&start).is_some();
    let (mut text, mut seen) = (BufReader::new(decoded(Cursor::new(start).chain(input))), Vec::new());
    let holds_positions = sniff::looks_like_epd(&mut text, &mut seen)?;
    let text = Cursor::new(seen).chain(text);
    let marked = move |mut item: Item| {
        item.subject.iter_mut().for_each(|subject| subject.has_bom = has_bom);
        item
    };
    Ok(if holds_positions {
        Box::new(positions(text, letters).map(marked))
    } else {
        Box::new(games(text, letters).map(marked))
    })
}

fn positions(text: impl BufRead, letters: PieceLetters) -> impl Iterator<Item = Item> {
    epd::Reader::with_letters(text, letters).map(|line| match line {
        Ok(record) => Item { subject: Some(Subject::new(Content::Position(record))), ..Item::default() },
        Err(title) if title.is_prose() => Problem::warning(format!("{title}, and is passed over")).into(),
        Err(error) => Problem::error(&error).with_advice(error.failed_move()).into(),
    })
}

fn games(text: impl Read, letters: PieceLetters) -> impl Iterator<Item = Item> {
    let mut games = pgn::Reader::with_letters(text, letters);
    std::iter::from_fn(move || {
        let Some(pgn::Reading { game, warnings, error }) = games.next_reading() else {
            let afterword = std::mem::take(&mut games.afterword);
            return (!afterword.is_empty()).then(|| Item { afterword, ..Item::default() });
        };
        let error = error.map(|error| Problem::error(&error).with_advice(error.failed_move()));
        let problems = warnings.iter().map(Problem::warning).chain(error).collect();
        Some(Item { subject: game.map(Subject::from), problems, afterword: Vec::new() })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kinds(text: &'static str) -> Vec<&'static str> {
        let kind = |item: Item| match item.subject.map(|subject| subject.content) {
            Some(Content::Game(_)) => "game",
            Some(Content::Position(_)) => "position",
            None if !item.afterword.is_empty() => "afterword",
            None if item.problems[0].is_error() => "error",
            None => "warning",
        };
        items(text.as_bytes(), PieceLetters::default()).unwrap().map(kind).collect()
    }

    #[test]
    fn the_first_telling_line_decides_the_format() {
        assert_eq!(kinds("\u{feff}\n# suite\n  4k3/8/8/8/8/8/8/4K3 w - -"), ["position"]);
        assert_eq!(
            kinds("a title\n4k3/8/8/8/8/8/4K3 w\n4k3/8/8/8/8/8/8/4K3 w"),
            ["warning", "error", "position"]
        );
        assert_eq!(kinds("1. 4k3/8/8/8/8/8/8/4K3 w\0\n"), ["position"]);
        assert_eq!(kinds("{\n4k3/8/8/8/8/8/8/4K3 w\n} 1.e4 *\n\n; end"), ["game", "afterword"]);
        assert_eq!(kinds("https://a/b/c/d\n[Event \"\"]\0\n*"), ["game"]);
        assert_eq!(kinds("FEN 4k3/8/8/8/8/8/8/4K3 w\n[Event \"\"] *"), ["game"]);
        assert_eq!(kinds("e4 e5 1/2-1/2"), ["game"]);
    }

    #[test]
    fn binary_input_is_refused_at_once() {
        let binaries: [Box<dyn Read + Send>; 2] = [Box::new(io::repeat(0)), Box::new(&b"[\0E\0v\0\n\0"[..])];
        for binary in binaries {
            assert!(read(binary).next().unwrap().problems[0].to_string().contains("not text"));
        }
    }
}
