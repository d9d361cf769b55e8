//! Who attacks what: the part of a position that a player takes in at a glance.

use crate::chess::{Bitboard, Board, Color, Piece, PieceKind, Square, attacks};

/// Pawn, minor piece, rook, queen and king.
const CLASSES: usize = 5;

/// A kind's place among the classes. Knights and bishops are worth the same.
pub(super) fn class(kind: PieceKind) -> usize {
    [0, 1, 1, 2, 3, 4][kind.index()]
}

/// The squares that one side attacks.
#[derive(Clone, Copy)]
pub(super) struct Control {
    by_class: [Bitboard; CLASSES],
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl Control {
    pub fn of(board: &Board, color: Color) -> Self {
        let advanced = board.pieces(color, PieceKind::Pawn).forward(color);
        let mut control =
            Self { by_class: [Bitboard::EMPTY; CLASSES], once: Bitboard::EMPTY, twice: Bitboard::EMPTY };
        control.add(PieceKind::Pawn, advanced.west());
        control.add(PieceKind::Pawn, advanced.east());
        for &kind in &PieceKind::ALL[1..] {
            for square in board.pieces(color, kind) {
                control.add(kind, attacks::of(Piece::new(color, kind), square, board.occupied()));
            }
        }
        control
    }

    fn add(&mut self, kind: PieceKind, attacked: Bitboard) {
        self.by_class[class(kind)] |= attacked;
        self.twice |= self.once & attacked;
        self.once |= attacked;
    }

    pub fn by(&self, kind: PieceKind) -> Bitboard {
        self.by_class[class(kind)]
    }

    /// 0, 1, or 2 for more.
    pub fn attackers(&self, square: Square) -> usize {
        usize::from(self.once.contains(square)) + usize::from(self.twice.contains(square))
    }

    /// The class of the cheapest attacker, or 5 if there is none.
    pub fn cheapest_attacker(&self, square: Square) -> usize {
        self.by_class.iter().position(|attacked| attacked.contains(square)).unwrap_or(CLASSES)
    }

    /// Those of `owner`'s pieces that this side seems to win: undefended, outnumbered or attacked by a cheaper one.
    pub fn en_prise(&self, board: &Board, owner: Color, defence: &Self) -> Bitboard {
        let [pawns, minors, rooks, ..] = self.by_class;
        let outnumbered = self.twice & !defence.twice & !defence.by(PieceKind::Pawn);
        let threatened = self.once & !defence.once
            | outnumbered & board.kind(PieceKind::Pawn)
            | pawns & !board.kind(PieceKind::Pawn)
            | minors & board.orthogonal_sliders()
            | rooks & board.kind(PieceKind::Queen);
        threatened & board.color(owner) & !board.kind(PieceKind::King)
    }
}

/// The most valuable piece on `squares`, kings aside: 0 for none, then 1 for a pawn up to 4 for a queen.
pub(super) fn dearest(board: &Board, squares: Bitboard) -> usize {
    let is_there = |&&kind: &&PieceKind| (board.kind(kind) & squares).any();
    PieceKind::ALL[..PieceKind::King.index()].iter().rfind(is_there).map_or(0, |&kind| 1 + class(kind))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::position;

    #[test]
    fn loose_pieces_and_those_attacked_by_cheaper_ones_are_en_prise() {
        let position = position("4k3/4r3/2p5/1n1r1n2/B3P3/8/4R3/4K3 w");
        let board = position.board();
        let [white, black] = Color::ALL.map(|color| Control::of(board, color));
        let en_prise = white.en_prise(board, Color::Black, &black);
        let names: Vec<String> = en_prise.into_iter().map(|square| square.to_string()).collect();
        assert_eq!(names, ["d5", "f5"]);
        assert_eq!(dearest(board, en_prise), 3);
    }
}
