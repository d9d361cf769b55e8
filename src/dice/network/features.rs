//! What the network is told about a position.

use arrayvec::ArrayVec;

use super::measures::{MEASURES, measure};
use crate::chess::{Color, File, Piece, Square};
use crate::dice::Position;
use crate::dice::dfen::MAX_PIECES;
use crate::dice::roll::RollSet;

const BY_SQUARE: usize = 64;
const BY_ENEMY_KING: Grid = Grid { files: 8, behind: 7, ahead: 2 };
const BY_OWN_KING: Grid = Grid { files: 4, behind: 2, ahead: 3 };
const PER_PIECE: usize = BY_SQUARE + BY_ENEMY_KING.cells() + BY_OWN_KING.cells();

/// Each piece has an input for its square, and one for where it stands from each king.
pub(crate) const PLACEMENTS: usize = Piece::ALL.len() * PER_PIECE;

static FROM_ENEMY_KING: [[u8; 64]; 64] = BY_ENEMY_KING.tabulate(BY_SQUARE);
static FROM_OWN_KING: [[u8; 64]; 64] = BY_OWN_KING.tabulate(BY_SQUARE + BY_ENEMY_KING.cells());

/// The places around a king that are told apart. Left and right are alike, and farther ones count as the edge.
struct Grid {
    files: usize,
    behind: usize,
    ahead: usize,
}

impl Grid {
    const fn cells(&self) -> usize {
        self.files * (self.behind + 1 + self.ahead)
    }

    /// The cell of each square from each square of the king, numbered from `first`.
    const fn tabulate(&self, first: usize) -> [[u8; 64]; 64] {
        const fn at_most(value: usize, most: usize) -> usize {
            if value < most { value } else { most }
        }
        let mut table = [[0; 64]; 64];
        let mut pair: usize = 0;
        while pair < 64 * 64 {
            let (king, square) = (pair / 64, pair % 64);
            let file = at_most((king % 8).abs_diff(square % 8), self.files - 1);
            let rank = at_most((square / 8 + self.behind).saturating_sub(king / 8), self.behind + self.ahead);
            table[king][square] = (first + rank * self.files + file) as u8;
            pair += 1;
        }
        table
    }
}

/// A position from the point of view of the side to move, mirrored so that its king is on the king's side.
pub(crate) struct Features {
    /// The rolls with which the side to move takes the king in this turn.
    pub winning: RollSet,
    pub measures: [i16; MEASURES],
    pub placements: ArrayVec<[u16; 3], { 2 * MAX_PIECES as usize }>,
}

impl Features {
    /// For a position with both kings.
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let (board, mover) = (position.board(), position.side_to_move());
        let king = |color| position.king(color).expect("both kings stand");
        let (winning, measures) = measure(position, [king(mover), king(!mover)]);
        let mirror = if king(mover).file() < File::E { 7 } else { 0 };
        let mut placements = ArrayVec::new();
        for owner in Color::ALL {
            let seen = |square: Square| square.relative_to(owner).index();
            let (from_enemy, from_own) =
                (&FROM_ENEMY_KING[seen(king(!owner))], &FROM_OWN_KING[seen(king(owner))]);
            for (piece, square) in board.placements(board.color(owner)) {
                // The colour is the lowest bit of a piece's index.
                let first = ((piece.index() ^ mover.index()) * PER_PIECE) as u16;
                let at = seen(square);
                placements.push([
                    first + (at ^ mirror) as u16,
                    first + u16::from(from_enemy[at]),
                    first + u16::from(from_own[at]),
                ]);
            }
        }
        Self { winning, measures, placements }
    }
}
