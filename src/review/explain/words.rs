//! Naming men and moves in a sentence.

use super::line::Line;
use super::sight::Sight;
use crate::chess::notation::san;
use crate::chess::{PieceKind, Position, Square};

/// More plies than this are hard to follow in a sentence.
pub(super) const MAX_SPELT_PLIES: usize = 5;

pub(super) fn noun(kind: PieceKind) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][kind.index()]
}

/// `the rook`.
pub(super) fn the(position: &Position, square: Square) -> String {
    format!("the {}", position.kind_on(square).map_or("man", noun))
}

/// `the rook on a1`, or `the king`.
pub(super) fn man(position: &Position, square: Square) -> String {
    match position.kind_on(square) {
        Some(PieceKind::King) => the(position, square),
        _ => format!("{} on {square}", the(position, square)),
    }
}

/// `the king and the rook on a1`, or `the rooks on a1 and e1`.
pub(super) fn men(position: &Position, squares: &[Square]) -> String {
    match *squares {
        [first, second] if position.kind_on(first) == position.kind_on(second) => {
            format!("{}s on {first} and {second}", the(position, first))
        }
        _ => list(&squares.iter().map(|&square| man(position, square)).collect::<Vec<_>>()),
    }
}

/// `a, b and c`.
pub(super) fn list(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub(super) fn move_at(line: &Line, ply: usize) -> String {
    line.get(ply).map_or_else(String::new, |mv| san::write(line.at(ply), mv))
}

/// The moves up to and with a ply: `Bxf7+ Kxf7 Ng5+`.
pub(super) fn moves_to(line: &Line, last: usize) -> String {
    if last < MAX_SPELT_PLIES {
        (0..=last).map(|ply| move_at(line, ply)).collect::<Vec<_>>().join(" ")
    } else {
        format!("{} and later {}", move_at(line, 0), move_at(line, last))
    }
}

pub(super) fn number(count: usize) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    words.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}
