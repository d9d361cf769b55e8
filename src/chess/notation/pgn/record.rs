//! A game with its tags, notes and variations.

use super::error::BadLine;
use super::line::Line;
use super::tag::{self, Tag};
use super::words;
use crate::chess::notation::{Dialect, epd, text};
use crate::chess::{Color, Ending, Game, Position};

/// One game as PGN holds it. Every move in it is legal.
///
/// ```
/// use tessera::{Game, Position, pgn::Record};
///
/// let mut game = Game::new(Position::start());
/// game.play(game.position().parse_san("e4")?)?;
///
/// let mut record = Record::from(&game);
/// record.set_tag("White", "Level 1500");
/// assert!(record.to_string().ends_with("1. e4 *\n\n"));
/// assert_eq!(record.game().moves(), game.moves());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The game's place in its file, from 1.
    pub(crate) number: u64,
    pub(crate) tags: Vec<Tag>,
    pub(crate) start: Position,
    pub(crate) dialect: Dialect,
    pub(crate) main_line: Line,
    pub(crate) result: &'static str,
}

impl Record {
    /// The value of the first tag of that name.
    pub fn tag(&self, name: &str) -> Option<String> {
        self.raw_tag(name).map(|value| text::decode(&value).into_owned())
    }

    /// The name and value of each tag, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, String)> {
        self.tags.iter().map(|tag| (tag.name.as_str(), text::decode(&tag.value()).into_owned()))
    }

    /// Sets or adds a tag, and returns whether it did. `Result` also sets the word that ends the game.
    ///
    /// It refuses a name of other than letters, digits and `_`, a `Result` that is none, and the tags that would
    /// change the start: `FEN`, `SetUp` and `Variant`.
    pub fn set_tag(&mut self, name: &str, value: &str) -> bool {
        let mut tag = Tag::repaired(name, &Tag::new(name, &value.replace('\r', "")).escaped);
        let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_name || matches!(tag.name.as_str(), "FEN" | "SetUp" | "Variant") {
            return false;
        }
        if tag.name == "Result" {
            let Some(result) = words::result(value.as_bytes()) else { return false };
            (self.result, tag) = (result, Tag::new("Result", result));
        }
        match self.tags.iter_mut().find(|old| old.name == tag.name) {
            Some(old) => *old = tag,
            None => self.tags.push(tag),
        }
        true
    }

    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub fn result(&self) -> &str {
        self.result
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Whether the game is Chess960.
    pub fn is_chess960(&self) -> bool {
        self.dialect == Dialect::Chess960
    }

    /// The moves with their comments and variations.
    pub fn main_line(&self) -> &Line {
        &self.main_line
    }

    /// Replaces the moves, if all of them are legal from [`start`](Self::start).
    pub fn set_main_line(&mut self, line: Line) -> Result<(), BadLine> {
        line.is_playable(self.start, 0).then(|| self.main_line = line).ok_or(BadLine)
    }

    /// The main line, played out. A [`Game`] has no null moves, so it starts after the last of those.
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start);
        for ply in &self.main_line.plies {
            match ply.played {
                Some(mv) => game.push(mv),
                None => game = Game::new(game.position().null_move()),
            }
        }
        game
    }

    /// A game with the seven tags that the standard asks for, and those that give its start.
    pub(crate) fn new(start: Position, dialect: Dialect, main_line: Line, result: &'static str) -> Self {
        let mut tags = tag::required(result);
        if dialect == Dialect::Chess960 || start != Position::start() {
            tags.extend(tag::setting_up(&start, dialect));
        }
        Self { number: 1, tags, start, dialect, main_line, result }
    }

    /// A tag's value in the encoding of its file.
    pub(crate) fn raw_tag(&self, name: &str) -> Option<Vec<u8>> {
        tag::find(&self.tags, name)
    }

    /// The start, and the position after each move of the main line.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> {
        let mut plies = self.main_line.plies.iter();
        std::iter::successors(Some(self.start), move |position| Some(plies.next()?.play(position)))
    }
}

/// The result is the one that the rules give, or `*`. The game is Chess960 if its castling rights need that.
impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        let result = match (game.ending(), game.position().side_to_move()) {
            (None, _) => "*",
            (Some(Ending::Checkmate), Color::White) => "0-1",
            (Some(Ending::Checkmate), Color::Black) => "1-0",
            (Some(_), _) => "1/2-1/2",
        };
        Self::new(*game.start(), epd::dialect_of(game.start()), Line::of(game.moves()), result)
    }
}
