//! Slider attacks by kindergarten bitboards: a multiplication gathers a line's blockers into six bits, which
//! index a table for lines of eight squares.
//!
//! Magic bitboards take half the instructions, but their tables are a hundred times as large, and the
//! network's rows keep pushing them out of the cache.

use super::attacks::reach;
use super::{Bitboard, File, Square};

const A_FILE: u64 = Bitboard::file(File::A).0;
/// The ends of a line hide nothing, so only its six inner squares count as blockers.
const INNER_A_FILE: u64 = A_FILE & !Bitboard::BACK_RANKS.0;
/// Multiplying by these moves the inner squares of a diagonal, or of the a-file, to the top six bits.
const GATHER_DIAGONAL: u64 = Bitboard::file(File::B).0;
const GATHER_FILE: u64 = 0x0004_0810_2040_8000;

static RISING: [Bitboard; 64] = reach(&[(1, 1), (-1, -1)], 7);
static FALLING: [Bitboard; 64] = reach(&[(1, -1), (-1, 1)], 7);
/// By the slider's file and its line's blockers, all of each file that it reaches.
static FILES_REACHED: [[u64; 64]; 8] = tabulate(A_FILE, 1);
/// By the slider's rank and its file's blockers, all of each rank that it reaches.
static RANKS_REACHED: [[u64; 64]; 8] = tabulate(0xff, 8);

#[inline(always)]
pub(crate) fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    along_diagonal(RISING[square.index()], square, occupied)
        | along_diagonal(FALLING[square.index()], square, occupied)
}

#[inline(always)]
fn along_diagonal(line: Bitboard, square: Square, occupied: Bitboard) -> Bitboard {
    let blockers = (occupied & line).0.wrapping_mul(GATHER_DIAGONAL) >> 58;
    line & Bitboard(FILES_REACHED[square.index() % 8][blockers as usize])
}

#[inline(always)]
pub(crate) fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    let (file, rank) = (square.index() % 8, square.index() / 8);
    let on_rank = occupied.0 >> (8 * rank + 1) & 63;
    let on_file = (occupied.0 >> file & INNER_A_FILE).wrapping_mul(GATHER_FILE) >> 58;
    let files = FILES_REACHED[file][on_rank as usize] & 0xff << (8 * rank);
    let ranks = RANKS_REACHED[rank][on_file as usize] & A_FILE << file;
    Bitboard(files | ranks)
}

/// Place `n` of a line stands for the squares `first << n * step`.
const fn tabulate(first: u64, step: usize) -> [[u64; 64]; 8] {
    let mut table = [[0; 64]; 8];
    let mut index = 0;
    while index < 8 * 64 * 8 {
        let (from, inner_blockers, to) = (index / 512, index / 8 % 64, index % 8);
        let (low, high) = if from < to { (from, to) } else { (to, from) };
        if from != to && inner_blockers << 1 & ((1 << high) - (2 << low)) == 0 {
            table[from][inner_blockers] |= first << (to * step);
        }
        index += 1;
    }
    table
}
