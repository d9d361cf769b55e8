//! What the men on a board attack, defend and pin.

use crate::chess::{Bitboard, Color, Move, PieceKind, Position, Square, attacks};

/// In pawns, as players count. A king outranks the rest.
pub(super) fn worth(kind: PieceKind) -> i32 {
    [1, 3, 3, 5, 9, 100][kind.index()]
}

/// A man that cannot leave a line without exposing a greater one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Pin {
    pub pinner: Square,
    pub pinned: Square,
    pub shielded: Square,
}

impl Pin {
    pub fn forbids(self, to: Square) -> bool {
        !attacks::ray(self.shielded, self.pinner).contains(to)
    }
}

pub(super) trait Sight {
    fn kind_on(&self, square: Square) -> Option<PieceKind>;
    /// Nothing for an empty square.
    fn worth_on(&self, square: Square) -> i32;
    /// The men of `side` that bear on a square.
    fn bearing_on(&self, square: Square, side: Color) -> Bitboard;
    /// The squares that the man on `square` attacks.
    fn reach_of(&self, square: Square) -> Bitboard;
    /// The enemies that the man on `square` attacks.
    fn targets_of(&self, square: Square) -> Bitboard;
    /// The next man on the line from a bishop, rook or queen through one that it attacks.
    fn behind(&self, slider: Square, front: Square) -> Option<Square>;
    /// Whether taking `target` would pay, as it is worth more than `attacker` or has too few defenders.
    fn threatens(&self, attacker: Square, target: Square) -> bool;
    fn pin_on(&self, square: Square) -> Option<Pin>;
    /// The pin that the man on `pinner` holds on a piece that cannot take it.
    fn pin_by(&self, pinner: Square) -> Option<Pin>;
    /// The position if the side to move could pass.
    fn passed(&self) -> Option<Position>;
    fn mate_in_one(&self) -> Option<Move>;
    /// Whether a capture or promotion is legal here, and wins the exchange on its square.
    fn wins_by(&self, mv: Move) -> bool;
}

impl Sight for Position {
    fn kind_on(&self, square: Square) -> Option<PieceKind> {
        Some(self.board().piece_at(square)?.kind())
    }

    fn worth_on(&self, square: Square) -> i32 {
        self.kind_on(square).map_or(0, worth)
    }

    fn bearing_on(&self, square: Square, side: Color) -> Bitboard {
        self.board().attackers(square, self.board().occupied()) & self.board().color(side)
    }

    fn reach_of(&self, square: Square) -> Bitboard {
        let board = self.board();
        board.piece_at(square).map_or(Bitboard::EMPTY, |piece| attacks::of(piece, square, board.occupied()))
    }

    fn targets_of(&self, square: Square) -> Bitboard {
        let board = self.board();
        board
            .piece_at(square)
            .map_or(Bitboard::EMPTY, |piece| self.reach_of(square) & board.color(!piece.color()))
    }

    fn behind(&self, slider: Square, front: Square) -> Option<Square> {
        let (piece, others) = (self.board().piece_at(slider)?, self.board().occupied() ^ front);
        let uncovered = attacks::of(piece, slider, others) & !self.reach_of(slider);
        (uncovered & others).first()
    }

    fn threatens(&self, attacker: Square, target: Square) -> bool {
        let Some(victim) = self.board().piece_at(target) else { return false };
        let board = self.board();
        let bearing = board.attackers(target, board.occupied() ^ attacker);
        let [defenders, attackers] =
            [victim.color(), !victim.color()].map(|side| bearing & board.color(side));
        let price = self.worth_on(attacker) - worth(victim.kind());
        price < 0
            || defenders.is_empty()
            || attackers.count() > defenders.count()
                && defenders.into_iter().all(|defender| self.worth_on(defender) > price)
    }

    fn pin_on(&self, pinned: Square) -> Option<Pin> {
        let side = self.board().piece_at(pinned)?.color();
        let pins = self.bearing_on(pinned, !side).into_iter().filter_map(|pinner| {
            let shielded = self.behind(pinner, pinned)?;
            let is_undefended = (self.bearing_on(shielded, side) & !Bitboard::square(pinned)).is_empty();
            (self.board().color(side).contains(shielded)
                && self.worth_on(shielded) > self.worth_on(pinned)
                && (self.worth_on(shielded) > self.worth_on(pinner) || is_undefended))
                .then_some(Pin { pinner, pinned, shielded })
        });
        pins.max_by_key(|pin| self.worth_on(pin.shielded))
    }

    fn pin_by(&self, pinner: Square) -> Option<Pin> {
        let pieces = self
            .targets_of(pinner)
            .into_iter()
            .filter(|&target| self.worth_on(target) > 1 && !self.reach_of(target).contains(pinner));
        pieces.filter_map(|target| self.pin_on(target)).find(|pin| pin.pinner == pinner)
    }

    fn passed(&self) -> Option<Position> {
        (!self.in_check()).then(|| self.null_move())
    }

    fn wins_by(&self, mv: Move) -> bool {
        mv.is_noisy() && self.is_legal(mv) && self.see(mv, 1)
    }

    fn mate_in_one(&self) -> Option<Move> {
        self.generate_moves().into_iter().find(|&mv| {
            let next = self.after(mv);
            next.in_check() && !next.has_legal_move()
        })
    }
}
