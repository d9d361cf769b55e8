//! How far a piece may go in a direction, and what its move changes.

use super::cells::{Cell, Cells, EMPTY, JUMPS, LEFT, LINES, RIGHT, cell, rank_of, step};
use super::{Move, TextBoard};
use crate::chess::PieceKind;

const PROMOTIONS: [Option<PieceKind>; 4] =
    [Some(PieceKind::Knight), Some(PieceKind::Bishop), Some(PieceKind::Rook), Some(PieceKind::Queen)];

/// The two ways to castle, in the order of `castling_rooks`.
pub(super) const WINGS: [u8; 2] = [RIGHT, LEFT];

/// Where the king and the rook end up.
fn castled_cells(king: Cell, direction: u8) -> (Cell, Cell) {
    let (king_file, rook_file) = if direction == RIGHT { (7, 6) } else { (3, 4) };
    (cell(king_file, rank_of(king)), cell(rook_file, rank_of(king)))
}

fn span(one: Cell, other: Cell) -> impl Iterator<Item = Cell> {
    one.min(other)..=one.max(other)
}

impl TextBoard {
    /// The legal moves in one direction of the mover's piece on `start`, shortest first.
    pub(super) fn moves_along(&self, start: u8, direction: u8) -> impl Iterator<Item = Move> {
        let origin = Cell::from(start);
        let promotes = self.kind_at(origin) == b'P' && rank_of(origin) == self.mover.rank(7);
        let promotions: &[_] = if promotes { &PROMOTIONS } else { &[None] };
        (1..=self.reach(origin, direction))
            .chain(self.castling_length(origin, direction))
            .flat_map(move |length| {
                promotions.iter().map(move |&promotion| Move { start, direction, length, promotion })
            })
            .filter(|&candidate| !self.cells_after(candidate).is_in_check(self.mover))
    }

    fn kind_at(&self, cell: Cell) -> u8 {
        self.cells.at(cell).to_ascii_uppercase()
    }

    /// The longest move in a direction, leaving checks and castling aside.
    fn reach(&self, start: Cell, direction: u8) -> u8 {
        let limit = match self.kind_at(start) {
            b'P' => return self.pawn_reach(start, direction),
            b'N' if JUMPS.contains(&direction) => 1,
            _ if JUMPS.contains(&direction) => return 0,
            b'K' => 1,
            b'Q' => 7,
            b'R' if direction % 2 == 1 => 7,
            b'B' if direction.is_multiple_of(2) => 7,
            _ => return 0,
        };
        let (length, obstacle) = self.cells.first_obstacle(start, direction);
        limit.min(if self.mover.opponent().owns(obstacle) { length } else { length - 1 })
    }

    fn pawn_reach(&self, start: Cell, direction: u8) -> u8 {
        let target = start + step(direction);
        match step(direction) - self.mover.ahead() {
            0 => {
                let limit = if rank_of(start) == self.mover.rank(2) { 2 } else { 1 };
                limit.min(self.cells.first_obstacle(start, direction).0 - 1)
            }
            -1 | 1 => {
                u8::from(self.mover.opponent().owns(self.cells.at(target)) || self.en_passant == Some(target))
            }
            _ => 0,
        }
    }

    /// The distance to the rook, if a king on `start` may castle this way. The king's safety afterwards is
    /// tested like that of any move.
    fn castling_length(&self, start: Cell, direction: u8) -> Option<u8> {
        let wing = WINGS.iter().position(|&wing| wing == direction)?;
        let rook = self.castling_rooks[self.mover as usize][wing].filter(|_| self.kind_at(start) == b'K')?;
        let (king_target, rook_target) = castled_cells(start, direction);
        let is_free = |cell| cell == start || cell == rook || self.cells.at(cell) == EMPTY;
        let is_safe = |cell| !self.cells.is_attacked(cell, self.mover.opponent());
        (span(start, king_target).chain(span(rook, rook_target)).all(is_free)
            && span(start, king_target).all(is_safe))
        .then_some(start.abs_diff(rook) as u8)
    }

    fn cells_after(&self, made: Move) -> Cells {
        let (start, target, mut cells) = (Cell::from(made.start), made.target(), self.cells);
        cells.set(start, EMPTY);
        if self.mover.owns(cells.at(target)) {
            let (king_target, rook_target) = castled_cells(start, made.direction);
            cells.set(target, EMPTY);
            cells.set(king_target, self.mover.piece(b'K'));
            cells.set(rook_target, self.mover.piece(b'R'));
            return cells;
        }
        if self.kind_at(start) == b'P' && self.en_passant == Some(target) {
            cells.set(target - self.mover.ahead(), EMPTY);
        }
        let kind = match made.promotion {
            None => self.kind_at(start),
            Some(PieceKind::Knight) => b'N',
            Some(PieceKind::Bishop) => b'B',
            Some(PieceKind::Rook) => b'R',
            Some(_) => b'Q',
        };
        cells.set(target, self.mover.piece(kind));
        cells
    }

    pub(super) fn after(&self, legal: Move) -> Self {
        let (start, target) = (Cell::from(legal.start), legal.target());
        let mut castling_rooks = self.castling_rooks;
        for right in castling_rooks.as_flattened_mut() {
            right.take_if(|rook| *rook == start || *rook == target);
        }
        // A king can be captured only from an illegal placement, but its rights must not outlive it.
        for (cell, side) in [(start, self.mover), (target, self.mover.opponent())] {
            if self.kind_at(cell) == b'K' {
                castling_rooks[side as usize] = [None; 2];
            }
        }
        let mut next = Self {
            cells: self.cells_after(legal),
            mover: self.mover.opponent(),
            castling_rooks,
            en_passant: None,
        };
        if self.kind_at(start) == b'P' && legal.length == 2 {
            next.offer_en_passant(start + self.mover.ahead());
        }
        next
    }

    /// Notes the cell that a pawn has just passed over, if the mover can capture there.
    pub(super) fn offer_en_passant(&mut self, passed: Cell) {
        self.en_passant = Some(passed);
        let captures = LINES.into_iter().any(|direction| {
            let start = passed - step(direction);
            self.cells.at(start) == self.mover.piece(b'P')
                && self.moves_along(start as u8, direction).next().is_some()
        });
        self.en_passant.take_if(|_| !captures);
    }
}
