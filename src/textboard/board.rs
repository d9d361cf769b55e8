//! The public board and its moves.

use std::fmt;

use super::cells::{Cell, Cells, JUMPS, LINES, Side, file_of, rank_of, step};
use crate::chess::{File, PieceKind, Rank, Square};

/// A move on a [`TextBoard`]. Moves compare in the order of the walk.
///
/// Castling is the king moving onto its own rook, which is unambiguous in Chess960 too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The cell that the piece leaves.
    pub start: u8,
    /// 1 is up, then clockwise to 8. Knight jumps follow, clockwise from 9 (two up, one right) to 16.
    pub direction: u8,
    /// The number of steps. A jump is one.
    pub length: u8,
    /// What a pawn becomes on the last rank.
    pub promotion: Option<PieceKind>,
}

impl Move {
    /// The origin and the target, if both are on the board.
    pub fn squares(self) -> Option<(Square, Square)> {
        let square = |cell| {
            let index = |coordinate: i16| usize::try_from(coordinate - 1).ok();
            Some(Square::new(*File::ALL.get(index(file_of(cell))?)?, *Rank::ALL.get(index(rank_of(cell))?)?))
        };
        let start = Cell::from(self.start);
        let stride = self.has_known_direction().then(|| step(self.direction))?;
        let target = (1..=Cell::from(self.length)).map(|steps| square(start + steps * stride));
        // Every step is looked at, since a long move could cross the border and come back in.
        Some((square(start)?, target.reduce(Option::and)??))
    }

    pub(super) fn target(self) -> Cell {
        Cell::from(self.start) + step(self.direction) * Cell::from(self.length)
    }

    fn has_known_direction(self) -> bool {
        LINES.contains(&self.direction) || JUMPS.contains(&self.direction)
    }
}

/// A position on the bordered board. It prints as ten lines, with rank 8 on top.
///
/// The default is the starting position. The move counters are not kept.
///
/// ```
/// use tessera::textboard::{Move, TextBoard};
///
/// let board = TextBoard::default();
/// assert_eq!(board.walk().count(), 20);
///
/// let knight_to_c3 = Move { start: 13, direction: 9, length: 1, promotion: None };
/// assert_eq!(board.walk().next(), Some(knight_to_c3));
///
/// let after = board.play(knight_to_c3).unwrap();
/// assert_eq!(&after.cells()[10..40], "XR0BQKBNRXXPPPPPPPPXX00N00000X");
/// assert_eq!(after.to_fen(), "rnbqkbnr/pppppppp/8/8/8/2N5/PPPPPPPP/R1BQKBNR b KQkq -");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TextBoard {
    pub(super) cells: Cells,
    pub(super) mover: Side,
    /// For each side, the rooks to the right and to the left of its king that may still castle.
    pub(super) castling_rooks: [[Option<Cell>; 2]; 2],
    /// The target of an en passant capture, only if one is legal.
    pub(super) en_passant: Option<Cell>,
}

impl TextBoard {
    /// The 100 characters, from cell 1 at the bottom left to cell 100 at the top right.
    pub fn cells(&self) -> &str {
        self.cells.as_str()
    }

    /// The legal moves by start cell, then direction, then length. Each is found only when it is asked for.
    ///
    /// A promotion comes four times: to a knight, a bishop, a rook and a queen.
    pub fn walk(&self) -> impl Iterator<Item = Move> {
        (1..=100).filter(|&start| self.mover.owns(self.cells.at(start.into()))).flat_map(move |start| {
            LINES.chain(JUMPS).flat_map(move |direction| self.moves_along(start, direction))
        })
    }

    /// The board after a move, or `None` if the move is not legal.
    #[must_use]
    pub fn play(&self, chosen: Move) -> Option<Self> {
        let is_legal = self.mover.owns(self.cells.at(chosen.start.into()))
            && chosen.has_known_direction()
            && self.moves_along(chosen.start, chosen.direction).any(|legal| legal == chosen);
        is_legal.then(|| self.after(chosen))
    }

    /// Whether the side to move is in check. With an empty walk, that tells checkmate from stalemate.
    pub fn in_check(&self) -> bool {
        self.cells.is_in_check(self.mover)
    }
}

impl Default for TextBoard {
    fn default() -> Self {
        Self::from_fen("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -")
            .expect("this FEN is well formed")
    }
}

impl fmt::Display for TextBoard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let rows: Vec<&str> = (0..10).rev().map(|row| &self.cells()[row * 10..][..10]).collect();
        out.write_str(&rows.join("\n"))
    }
}

impl fmt::Debug for TextBoard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("TextBoard").field(&self.to_fen()).finish()
    }
}
