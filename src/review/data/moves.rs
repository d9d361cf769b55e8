//! Moves, spelled out.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::chess::notation::{Dialect, coordinate, fen, san};
use crate::chess::{Castling, Move, MoveKind, Position};

/// A move in each notation. It shows as `12... Nf6`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoveText {
    /// `12.` or `12...`.
    pub number: String,
    /// Such as `Nf6`. A null move is `--`.
    pub san: String,
    /// Such as `g8f6`. A null move is `0000`.
    pub uci: String,
    /// The square that an arrow starts on. A null move has none.
    pub from: Option<String>,
    /// The square that it points at. In castling that is the king's, or its rook's if the king stays.
    pub to: Option<String>,
}

/// A move, and the position after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// The move.
    #[serde(flatten)]
    pub text: MoveText,
    /// The position after it.
    pub fen: String,
    /// The square of a king that is then in check.
    pub check: Option<String>,
}

impl MoveText {
    /// `None` is a null move.
    pub(super) fn new(position: &Position, mv: Option<Move>, dialect: Dialect) -> Self {
        let target = |mv: Move| {
            let king_target =
                mv.is(MoveKind::Castle).then(|| Castling { king: mv.from(), rook: mv.to() }.king_target());
            king_target.filter(|&square| square != mv.from()).unwrap_or(mv.to())
        };
        Self {
            number: san::move_number(position),
            san: mv.map_or("--".to_owned(), |mv| san::write(position, mv)),
            uci: mv.map_or("0000".to_owned(), |mv| coordinate::write(mv, dialect)),
            from: mv.map(|mv| mv.from().to_string()),
            to: mv.map(|mv| target(mv).to_string()),
        }
    }
}

impl fmt::Display for MoveText {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&format!("{} {}", self.number, self.san))
    }
}

impl Step {
    /// Spells out `moves` from `start`, for as long as they are legal. `is_chess960` sets how castling is written.
    pub fn line(start: &Position, moves: &[Move], is_chess960: bool) -> Vec<Self> {
        let dialect = if is_chess960 { Dialect::Chess960 } else { Dialect::Standard };
        let mut position = *start;
        let step = |&mv: &Move| {
            let step =
                position.generate_moves().contains(&mv).then(|| Self::new(&position, Some(mv), dialect))?;
            position = position.after(mv);
            Some(step)
        };
        moves.iter().map_while(step).collect()
    }

    /// Spells out a null move, which cannot be played in check.
    pub fn null_move(position: &Position, is_chess960: bool) -> Option<Self> {
        let dialect = if is_chess960 { Dialect::Chess960 } else { Dialect::Standard };
        (!position.in_check()).then(|| Self::new(position, None, dialect))
    }

    pub(super) fn new(position: &Position, mv: Option<Move>, dialect: Dialect) -> Self {
        let after = mv.map_or_else(|| position.null_move(), |mv| position.after(mv));
        Self {
            text: MoveText::new(position, mv, dialect),
            fen: fen::write(&after, dialect),
            check: check(&after),
        }
    }
}

pub(super) fn check(position: &Position) -> Option<String> {
    position.in_check().then(|| position.king(position.side_to_move()).to_string())
}
