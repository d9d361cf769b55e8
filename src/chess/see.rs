//! Static exchange evaluation (SEE): what a move wins once all captures on its target are over.
//!
//! Each side recaptures with its cheapest piece, and stops when that would lose. It needs no search, so
//! ordering and pruning can ask it of every move. The catch is that it sees only that one square.

use super::{Bitboard, Color, Move, MoveKind, Piece, PieceKind, Position, Square, attacks};

impl PieceKind {
    /// The textbook worth in centipawns. A king is never exchanged, so it has none.
    #[inline(always)]
    pub(crate) const fn see_value(self) -> i32 {
        [100, 320, 320, 500, 950, 0][self.index()]
    }
}

/// By piece, and last for an empty square. Tables spare `immediate_gain` the branches that it would mispredict.
const VALUES: [i32; EMPTY + 1] = {
    let (mut values, mut piece) = ([0; EMPTY + 1], 0);
    while piece < EMPTY {
        values[piece] = PieceKind::ALL[piece / 2].see_value();
        piece += 1;
    }
    values
};
const EMPTY: usize = 12;

/// By a move's flags, what it wins besides the piece on its target.
const SPECIAL_GAINS: [i32; 16] = {
    let (mut gains, mut flags) = ([0; 16], 1);
    while flags < gains.len() {
        if let Some(kind) = Move::from_bits((flags as u16) << 12).unwrap().promotion() {
            gains[flags] = kind.see_value() - PieceKind::Pawn.see_value();
        }
        flags += 1;
    }
    gains[MoveKind::EnPassant as usize] = PieceKind::Pawn.see_value();
    // The target holds the mover's own rook.
    gains[MoveKind::Castle as usize] = -PieceKind::Rook.see_value();
    gains
};

impl Position {
    /// What a move wins if nothing recaptures.
    #[inline(always)]
    pub(crate) fn immediate_gain(&self, mv: Move) -> i32 {
        let on_target = self.board().piece_at(mv.to()).map_or(EMPTY, Piece::index);
        VALUES[on_target] + SPECIAL_GAINS[usize::from(mv.flags())]
    }

    /// Whether the exchange that a legal move starts wins at least `threshold`. A pinned piece captures only
    /// along its line.
    #[inline(always)]
    pub(crate) fn see(&self, mv: Move, threshold: i32) -> bool {
        if mv.is(MoveKind::Castle) {
            return threshold <= 0;
        }
        // How far the side that captured last is above its goal, should it now lose the capturing piece.
        let mut surplus = self.immediate_gain(mv) - threshold;
        if surplus < 0 {
            return false;
        }
        surplus -= mv.promotion().unwrap_or(self.moved_piece(mv).kind()).see_value();
        if surplus >= 0 {
            return true;
        }

        let (board, target) = (self.board(), mv.to());
        let mut occupied = board.occupied() & !(Bitboard::square(mv.from()) | mv.victim_square());
        let mut attackers = board.attackers(target, occupied) & occupied;
        let mut last_to_capture = self.side_to_move();
        loop {
            let mut candidates = attackers & board.color(!last_to_capture);
            // Pins are dear to find, and only a piece in line with its king can be in one.
            let king = self.king(!last_to_capture);
            if (candidates & (attacks::diagonals(king) | attacks::orthogonals(king))).any() {
                candidates &= !self.pinned_away(!last_to_capture, target, occupied);
            }
            if candidates.is_empty() {
                break;
            }
            let mut present = 1_u32 << PieceKind::King.index();
            for kind in PieceKind::ALL {
                present |= u32::from((candidates & board.kind(kind)).any()) << kind.index();
            }
            let cheapest = PieceKind::ALL[present.trailing_zeros() as usize];
            if cheapest == PieceKind::King && (attackers & board.color(last_to_capture)).any() {
                break;
            }
            last_to_capture = !last_to_capture;
            surplus = -surplus - 1 - cheapest.see_value();
            if surplus >= 0 {
                break;
            }
            let choices = (candidates & board.kind(cheapest)).0;
            occupied ^= Bitboard(choices & choices.wrapping_neg());
            attackers |= attacks::bishop(target, occupied) & board.diagonal_sliders()
                | attacks::rook(target, occupied) & board.orthogonal_sliders();
            attackers &= occupied;
        }
        last_to_capture == self.side_to_move()
    }

    /// The pieces of `color` whose pin keeps them from `target`, once a move there has left these `occupied`.
    #[inline(always)]
    fn pinned_away(&self, color: Color, target: Square, occupied: Bitboard) -> Bitboard {
        let (board, king) = (self.board(), self.king(color));
        let aimed = attacks::diagonals(king) & board.diagonal_sliders()
            | attacks::orthogonals(king) & board.orthogonal_sliders();
        let mut pinned = Bitboard::EMPTY;
        for slider in aimed & board.color(!color) & occupied & !attacks::ray(king, target) {
            let blockers = attacks::between(king, slider) & occupied;
            if !blockers.several() {
                pinned |= blockers & board.color(color);
            }
        }
        pinned
    }
}
