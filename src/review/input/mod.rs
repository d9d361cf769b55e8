//! Reading files of PGN or EPD as one stream of entries and problems.

mod player;
mod problem;
mod sniff;

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::Arc;

pub(crate) use player::games_of;
pub(crate) use problem::Problem;

use super::entry::{Content, Entry};
use crate::chess::notation::{PieceLetters, decoded, epd, pgn, text};

/// An entry with what was wrong in it. If it is missing, nothing of it could be read.
#[derive(Debug, Default)]
pub(crate) struct Item {
    pub entry: Option<Entry>,
    pub problems: Vec<Problem>,
}

pub(crate) type Items = Box<dyn Iterator<Item = Item> + Send>;

/// A file or stream, which is opened only when its turn comes.
pub(crate) struct Input {
    pub name: String,
    pub open: Box<dyn FnOnce() -> io::Result<Box<dyn Read + Send>> + Send>,
}

impl From<Content> for Item {
    fn from(content: Content) -> Self {
        Self { entry: Some(content.into()), problems: Vec::new() }
    }
}

impl From<Problem> for Item {
    fn from(problem: Problem) -> Self {
        Self { entry: None, problems: vec![problem] }
    }
}

/// Nothing is read before it is asked for.
pub(crate) fn read_all(inputs: Vec<Input>, letters: PieceLetters) -> Items {
    let has_several = inputs.len() > 1;
    Box::new(inputs.into_iter().flat_map(move |Input { name, open }| -> Items {
        let unreadable = |cause: &dyn std::fmt::Display| {
            Item::from(Problem::error(format!("cannot read {name}: {cause}")))
        };
        let items = match open().and_then(|bytes| read(bytes, letters.clone())) {
            Ok(items) => items,
            Err(error) => return Box::new(std::iter::once(unreadable(&error))),
        };
        let if_empty = unreadable(&"it holds no game or position");
        let file: Option<Arc<str>> = has_several.then(|| text::shown(name.as_bytes()).into());
        Box::new(or_else(items.map(move |item| item.in_file(file.clone())), if_empty))
    }))
}

/// `items`, and then `if_empty` unless one of them was meant for a game or position.
fn or_else(mut items: impl Iterator<Item = Item>, if_empty: Item) -> impl Iterator<Item = Item> {
    let mut if_empty = Some(if_empty);
    std::iter::from_fn(move || {
        let Some(item) = items.next() else { return if_empty.take() };
        match &item.entry {
            Some(Entry { content: Content::Afterword(_), .. }) => return if_empty.take().or(Some(item)),
            None if !item.problems.iter().any(|problem| problem.is_error) => {}
            _ => if_empty = None,
        }
        Some(item)
    })
}

impl Item {
    fn in_file(mut self, file: Option<Arc<str>>) -> Self {
        let Some(file) = file else { return self };
        for problem in &mut self.problems {
            problem.message = format!("{file}: {}", problem.message);
        }
        if let Some(entry) = &mut self.entry {
            entry.file = Some(file);
        }
        self
    }
}

/// Reads as far as the first line that shows the format. The rest is read as the items are asked for.
pub(super) fn read(bytes: impl Read + Send + 'static, letters: PieceLetters) -> io::Result<Items> {
    let (mut text, mut seen) = (BufReader::new(decoded(bytes)), Vec::new());
    let holds_positions = sniff::looks_like_epd(&mut text, &mut seen)?;
    let text = Cursor::new(seen).chain(text);
    Ok(if holds_positions { positions(text, letters) } else { games(text, letters) })
}

fn positions(text: impl BufRead + Send + 'static, letters: PieceLetters) -> Items {
    Box::new(epd::Reader::with_letters(text, letters).map(|line| match line {
        Ok(record) => Content::Position(record).into(),
        Err(title) if title.is_prose() => Problem::warning(format!("{title}, and is passed over")).into(),
        Err(error) => Problem::error(&error).with_advice(error.failed_move()).into(),
    }))
}

fn games(text: impl BufRead + Send + 'static, letters: PieceLetters) -> Items {
    let mut games = pgn::Reader::with_letters(text, letters);
    Box::new(std::iter::from_fn(move || {
        let Some(pgn::Reading { game, warnings, error }) = games.next_reading() else {
            let afterword = std::mem::take(&mut games.afterword);
            return (!afterword.is_empty()).then(|| Content::Afterword(afterword).into());
        };
        let error = error.map(|error| Problem::error(&error).with_advice(error.failed_move()));
        let problems = warnings.iter().map(Problem::warning).chain(error).collect();
        Some(Item { entry: game.map(|game| Content::Game(game).into()), problems })
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kinds(text: &'static str) -> Vec<&'static str> {
        let kind = |item: Item| match item.entry.map(|entry| entry.content) {
            Some(Content::Game(_)) => "game",
            Some(Content::Position(_)) => "position",
            Some(Content::Afterword(_)) => "afterword",
            None if item.problems[0].is_error => "error",
            None => "warning",
        };
        read(text.as_bytes(), PieceLetters::default()).unwrap().map(kind).collect()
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
            assert!(
                read(binary, PieceLetters::default())
                    .is_err_and(|error| error.to_string().contains("not text"))
            );
        }
    }
}
