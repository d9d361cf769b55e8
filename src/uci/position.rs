//! The words of `position`.

use super::options::Variant;
use crate::chess::notation::{Dialect, coordinate, fen, quote, san};
use crate::chess::{Board, Game, Position};
use crate::dice;

/// What a `position` command sets up.
#[derive(Clone)]
pub(super) enum GameState {
    Chess(Game),
    Dice(dice::Position),
}

impl GameState {
    pub fn start(variant: Variant) -> Self {
        match variant {
            Variant::Chess => Self::Chess(Game::new(Position::start())),
            Variant::DiceChess => Self::Dice(dice::Position::start()),
        }
    }

    pub fn parse(text: &str, variant: Variant, dialect: Dialect) -> Result<Self, String> {
        match variant {
            Variant::Chess => parse_chess(text, dialect).map(Self::Chess),
            Variant::DiceChess => parse_dice(text).map(Self::Dice),
        }
    }

    pub fn board_and_fen(&self, dialect: Dialect) -> (Board, String) {
        match self {
            Self::Chess(game) => (*game.position().board(), fen::write(game.position(), dialect)),
            Self::Dice(state) => (*state.board(), state.to_string()),
        }
    }
}

/// A `position` command in its parts, which both games share.
struct Parts<'a> {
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

fn parse_chess(text: &str, dialect: Dialect) -> Result<Game, String> {
    let parts = Parts::split(text)?;
    let start = parts.fen.map_or_else(|| Ok(Position::start()), |text| fen::parse(&text, dialect));
    let mut game = Game::new(start.map_err(|error| error.to_string())?);
    for (word, number) in parts.moves.zip(1..) {
        let Some(mv) = coordinate::parse(game.position(), word) else {
            let fault = match respell(game.position(), word, dialect) {
                Some(coordinates) => format!("is not in UCI notation: write {coordinates}"),
                None => "is illegal".to_owned(),
            };
            return Err(format!("move {number}, {}, {fault}", quote(word)));
        };
        game.push(mv);
    }
    Ok(game)
}

/// The coordinates of a legal move that was written another way, such as `e4`.
pub(super) fn respell(position: &Position, word: &str, dialect: Dialect) -> Option<String> {
    san::parse(position, word).ok().map(|mv| coordinate::write(mv, dialect))
}

fn parse_dice(text: &str) -> Result<dice::Position, String> {
    let parts = Parts::split(text)?;
    let start = parts.fen.map_or_else(|| Ok(dice::Position::start()), |dfen| dfen.parse());
    parts.moves.zip(1..).try_fold(start.map_err(|error| error.to_string())?, |state, (word, number)| {
        state.after_word(word).map_err(|cause| format!("move {number}, {}, is illegal: {cause}", quote(word)))
    })
}
