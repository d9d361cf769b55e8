//! Recognising, from two keys alone, that one piece move leads from one position to the other.

use super::{Bitboard, Piece, PieceKind, Position, Square, attacks, zobrist};

/// Under a quarter full, so that a miss seldom looks past its first slot.
const SLOTS: usize = 1 << 14;

/// Every move of a piece other than a pawn, by its effect on the key, with linear probing.
/// An entry is that effect with its low twelve bits replaced by the two squares.
static MOVES: [u64; SLOTS] = tabulate();

const SQUARE_BITS: u64 = 0xfff;

impl Position {
    /// Whether one move, of either side and along a clear path, separates this position from `other_key`'s.
    #[inline(always)]
    pub(crate) fn is_one_move_from(&self, other_key: u64) -> bool {
        let difference = self.key() ^ other_key ^ zobrist::BLACK_TO_MOVE;
        let mut slot = difference as usize % SLOTS;
        while MOVES[slot] != 0 {
            if (MOVES[slot] ^ difference) & !SQUARE_BITS == 0 {
                let [from, to] = [0, 6].map(|shift| Square::from_index(MOVES[slot] as usize >> shift));
                return (attacks::between(from, to) & self.board().occupied()).is_empty();
            }
            slot = (slot + 1) % SLOTS;
        }
        false
    }
}

const fn tabulate() -> [u64; SLOTS] {
    let mut table = [0; SLOTS];
    let mut index = Piece::WhiteKnight.index() * 64;
    while index < Piece::ALL.len() * 64 {
        let (piece, from) = (Piece::ALL[index / 64], Square::from_index(index));
        // A move and its reverse have the same effect, so only upward ones are kept.
        let mut targets = Bitboard(open_board_attacks(piece.kind(), from) & !0 << from.index());
        while let Some(to) = targets.first() {
            let difference = zobrist::piece(piece, from) ^ zobrist::piece(piece, to);
            let mut slot = difference as usize % SLOTS;
            while table[slot] != 0 {
                slot = (slot + 1) % SLOTS;
            }
            table[slot] = difference & !SQUARE_BITS | (from.index() | to.index() << 6) as u64;
            targets.0 &= targets.0 - 1;
        }
        index += 1;
    }
    table
}

const fn open_board_attacks(kind: PieceKind, from: Square) -> u64 {
    match kind {
        PieceKind::Pawn => 0,
        PieceKind::Knight => attacks::knight(from).0,
        PieceKind::Bishop => attacks::diagonals(from).0,
        PieceKind::Rook => attacks::orthogonals(from).0,
        PieceKind::Queen => attacks::diagonals(from).0 | attacks::orthogonals(from).0,
        PieceKind::King => attacks::king(from).0,
    }
}
