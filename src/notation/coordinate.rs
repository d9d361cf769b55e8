//! Moves in the coordinate notation of UCI, such as `e2e4` and `e7e8q`.

use super::Dialect;
use crate::chess::{Castling, Move, MoveKind, PieceKind, Position, Square};

pub(crate) fn write(legal: Move, dialect: Dialect) -> String {
    let mut text = format!("{}{}", legal.from(), written_target(legal, dialect));
    text.extend(legal.promotion().map(|kind| kind.letter().to_ascii_lowercase()));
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
    position.legal_moves().into_iter().find(|&legal| {
        legal.from() == from
            && legal.promotion() == promotion
            && (legal.to() == to || written_target(legal, Dialect::Standard) == to)
    })
}

fn written_target(legal: Move, dialect: Dialect) -> Square {
    let castling = Castling { king: legal.from(), rook: legal.to() };
    if legal.is(MoveKind::Castle) && dialect == Dialect::Standard && castling.is_standard() {
        castling.king_target()
    } else {
        legal.to()
    }
}
