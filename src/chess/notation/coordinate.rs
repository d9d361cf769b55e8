//! Moves in the coordinate notation of UCI, such as `e2e4` and `e7e8q`.

use super::Dialect;
use crate::chess::{Castling, Move, MoveKind, PieceKind, Position, Square};

pub(crate) fn write(mv: Move, dialect: Dialect) -> String {
    let mut text = format!("{}{}", mv.from(), written_target(mv, dialect));
    text.extend(mv.promotion().map(|kind| kind.letter().to_ascii_lowercase()));
    text
}

/// The legal move that `text` names, in either dialect.
pub(crate) fn parse(position: &Position, text: &str) -> Option<Move> {
    let (from, to) = (Square::from_name(text.get(..2)?)?, Square::from_name(text.get(2..4)?)?);
    let promotion = match text.as_bytes()[4..] {
        [] => None,
        [letter] => Some(PieceKind::from_letter(letter.into())?),
        _ => return None,
    };
    position.generate_moves().into_iter().find(|&mv| {
        mv.from() == from
            && mv.promotion() == promotion
            && (mv.to() == to || written_target(mv, Dialect::Standard) == to)
    })
}

fn written_target(mv: Move, dialect: Dialect) -> Square {
    let castling = Castling { king: mv.from(), rook: mv.to() };
    if mv.is(MoveKind::Castle) && dialect == Dialect::Standard && castling.is_standard() {
        castling.king_target()
    } else {
        mv.to()
    }
}
