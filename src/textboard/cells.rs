//! The hundred characters, and steps between them.

use std::ops::RangeInclusive;

/// A cell's number. It is signed because a knight can jump over the border and off the string.
pub(super) type Cell = i16;

pub(super) const BORDER: u8 = b'X';
pub(super) const EMPTY: u8 = b'0';

pub(super) const UP: u8 = 1;
pub(super) const RIGHT: u8 = 3;
pub(super) const DOWN: u8 = 5;
pub(super) const LEFT: u8 = 7;
pub(super) const LINES: RangeInclusive<u8> = 1..=8;
pub(super) const JUMPS: RangeInclusive<u8> = 9..=16;

/// What one step in a direction from 1 to 16 adds to a cell's number.
pub(super) fn step(direction: u8) -> Cell {
    [10, 11, 1, -9, -10, -11, -1, 9, 21, 12, -8, -19, -21, -12, 8, 19][usize::from(direction) - 1]
}

/// The cell on a file and a rank, each from 1 to 8.
pub(super) fn cell(file: i16, rank: i16) -> Cell {
    rank * 10 + file + 1
}

pub(super) fn file_of(cell: Cell) -> i16 {
    (cell - 1) % 10
}

pub(super) fn rank_of(cell: Cell) -> i16 {
    (cell - 1) / 10
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Side {
    Capitals,
    SmallLetters,
}

impl Side {
    pub fn opponent(self) -> Self {
        if self == Self::Capitals { Self::SmallLetters } else { Self::Capitals }
    }

    /// This side's piece of the kind that `capital` names.
    pub fn piece(self, capital: u8) -> u8 {
        if self == Self::Capitals { capital } else { capital.to_ascii_lowercase() }
    }

    pub fn owns(self, symbol: u8) -> bool {
        match self {
            Self::Capitals => symbol.is_ascii_uppercase() && symbol != BORDER,
            Self::SmallLetters => symbol.is_ascii_lowercase(),
        }
    }

    /// What a pawn's step adds to its cell.
    pub fn ahead(self) -> Cell {
        step(if self == Self::Capitals { UP } else { DOWN })
    }

    /// The rank that is this side's `nth`.
    pub fn rank(self, nth: i16) -> i16 {
        if self == Self::Capitals { nth } else { 9 - nth }
    }
}

/// Cell `n` is the `n`th character.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cells([u8; 100]);

impl Cells {
    pub fn empty() -> Self {
        let inside = |coordinate| (1..=8).contains(&coordinate);
        Self(std::array::from_fn(
            |index| if inside(index % 10) && inside(index / 10) { EMPTY } else { BORDER },
        ))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("cells hold ASCII")
    }

    /// Beyond either end of the string there is only more border.
    pub fn at(&self, cell: Cell) -> u8 {
        if (1..=100).contains(&cell) { self.0[cell as usize - 1] } else { BORDER }
    }

    pub fn set(&mut self, cell: Cell, symbol: u8) {
        self.0[cell as usize - 1] = symbol;
    }

    /// The number of steps to the first piece or border in a direction, and what is there.
    pub fn first_obstacle(&self, start: Cell, direction: u8) -> (u8, u8) {
        let mut length = 1;
        loop {
            match self.at(start + step(direction) * Cell::from(length)) {
                EMPTY => length += 1,
                obstacle => return (length, obstacle),
            }
        }
    }

    pub fn is_attacked(&self, target: Cell, by: Side) -> bool {
        let slides_or_steps_here = |direction| {
            let (length, found) = self.first_obstacle(target, direction);
            let slider = if direction % 2 == 1 { b'R' } else { b'B' };
            found == by.piece(slider) || found == by.piece(b'Q') || length == 1 && found == by.piece(b'K')
        };
        [-1, 1].into_iter().any(|across| self.at(target - by.ahead() + across) == by.piece(b'P'))
            || JUMPS.into_iter().any(|direction| self.at(target + step(direction)) == by.piece(b'N'))
            || LINES.into_iter().any(slides_or_steps_here)
    }

    pub fn is_in_check(&self, side: Side) -> bool {
        let king = side.piece(b'K');
        (1..).zip(self.0).any(|(cell, symbol)| symbol == king && self.is_attacked(cell, side.opponent()))
    }
}
