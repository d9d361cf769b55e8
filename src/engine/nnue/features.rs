//! Which weights a position selects. The engine and the trainer share this, so they cannot disagree.

use crate::chess::{Board, Color, File, Piece, Position, Square};

/// Twelve pieces on 64 squares.
pub(crate) const FEATURES: usize = 768;
pub(crate) const OUTPUT_BUCKETS: usize = 8;
const FLIP_FILE: u16 = 7;
/// The colour and the rank.
const FLIP_SIDE: u16 = 64 + 56;

/// King buckets. What a piece is worth depends on where its king stands, so each region of the king's squares
/// has its own set of weights. The catch is that each set sees only its share of the training data, and a
/// king that changes buckets forces a refresh. This is the bucket of files a to d of each rank in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KingBuckets(pub [u8; 32]);

impl KingBuckets {
    pub fn count(&self) -> usize {
        self.0.iter().max().map_or(1, |&last| usize::from(last) + 1)
    }

    /// White's and Black's.
    #[inline(always)]
    pub fn perspectives(&self, position: &Position) -> [Perspective; 2] {
        Color::ALL.map(|side| self.perspective(side, position.king(side)))
    }

    /// How `side` sees the board while its king is on `king`.
    #[inline(always)]
    pub fn perspective(&self, side: Color, king: Square) -> Perspective {
        let mirrored = king.file() >= File::E;
        let seen = if mirrored { king.flip_file() } else { king }.relative_to(side);
        let king_bucket = self.0[seen.rank().index() * 4 + seen.file().index() % 4];
        Perspective {
            first_row: u16::from(king_bucket) * FEATURES as u16,
            flips: FLIP_SIDE * side as u16 + FLIP_FILE * u16::from(mirrored),
        }
    }
}

/// A perspective is the board as one side sees it: that side plays upwards, and the files are mirrored to put
/// its king on the left half. So the same weights serve both colours and both wings, at the cost of an
/// accumulator for each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(4))]
pub(crate) struct Perspective {
    /// Where the rows of its king bucket begin.
    first_row: u16,
    /// The bits of a feature's number that it turns over: the piece's colour, the rank and the file.
    flips: u16,
}

impl Perspective {
    /// The row of weights that a piece on a square switches on.
    #[inline(always)]
    pub fn row(self, (piece, square): (Piece, Square)) -> usize {
        usize::from(self.first_row) + ((piece.index() * 64 + square.index()) ^ usize::from(self.flips))
    }

    #[inline(always)]
    pub(super) fn flips(self) -> usize {
        self.flips.into()
    }

    #[inline(always)]
    pub fn king_bucket(self) -> usize {
        usize::from(self.first_row) / FEATURES
    }

    /// A number of its own. There are four for each king bucket.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        4 * self.king_bucket()
            + 2 * usize::from(self.flips & FLIP_FILE != 0)
            + usize::from(self.flips & FLIP_SIDE != 0)
    }
}

/// Output buckets. The output weights are chosen by the number of pieces, so that an ending is judged
/// differently from a middlegame at no cost in time.
#[inline(always)]
pub(crate) fn output_bucket(board: &Board) -> usize {
    (board.occupied().count() as usize - 1) / 4 % OUTPUT_BUCKETS
}
