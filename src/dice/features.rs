//! What the network is told about a position.

use arrayvec::ArrayVec;

use super::Position;
use super::capture::winning_rolls;
use super::dfen::MAX_PIECES;
use super::flags::Field;
use super::reach::Reach;
use super::roll::ORDERED_ROLLS;
use super::state::rights_of;
use crate::chess::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Board, Color, File, Piece, Square, attacks};

/// One for each piece on each square.
pub(super) const PLACEMENTS: usize = 12 * 64;
pub(super) const MEASURES: usize = 2 * size_of::<Side>() / size_of::<f32>();

/// The worth of no victim, a pawn, a minor piece, a rook and a queen.
const VICTIM_WORTH: [f32; 5] = [0.0, 0.15, 0.4, 0.55, 1.0];
/// The number of moves of each kind that is scaled to 1.
const USUAL_MOBILITY: [f32; 6] = [12.0, 10.0, 12.0, 12.0, 16.0, 5.0];

/// The measures of one side, each scaled to about 0 to 1. Arrays of six are indexed by piece kind.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Side {
    king_chance: f32,
    king_chance_root: f32,
    counts: [f32; 5],
    presence: [f32; 5],
    mobility: [f32; 6],
    /// A die is wasted if its kind cannot move, and the move is compulsory if it can.
    can_move: [f32; 6],
    best_victim: [f32; 6],
    best_later_victim: [f32; 6],
    /// For each class of victim, the chance of a roll that takes one in one or two moves.
    victim_chances: [f32; 4],
    loose_victims: f32,
    king_ring_attacks: [f32; 6],
    /// The king's moves to squares that the enemy attacks now, after a move, or not at all.
    king_steps: [f32; 3],
    open_king_lines: [f32; 2],
    may_castle: f32,
}

/// A position from the point of view of the side to move.
pub(super) struct Features {
    /// The exact chance that the side to move takes the king in this turn.
    pub king_chance: f32,
    pub measures: [f32; MEASURES],
    pub placements: ArrayVec<u16, { 2 * MAX_PIECES as usize }>,
}

impl Features {
    /// For a position with both kings.
    #[inline(always)]
    pub fn of(state: &Position) -> Self {
        let (board, mover) = (state.board(), state.side_to_move());
        let (ours, theirs) = (Reach::of(board, mover), Reach::of(board, !mover));
        let sides = [Side::of(state, &ours, &theirs), Side::of(&state.handed_over(), &theirs, &ours)];
        let is_mirrored = state.king(mover).is_some_and(|king| king.file() < File::E);
        let mut placements = ArrayVec::new();
        for (piece, square) in board.iter() {
            let square =
                Square::from_index(square.index() ^ (7 * usize::from(is_mirrored))).relative_to(mover);
            // The colour is the lowest bit of a piece's index.
            placements.push(placement(Piece::ALL[piece.index() ^ mover.index()], square) as u16);
        }
        Self { king_chance: sides[0].king_chance, measures: bytemuck::cast(sides), placements }
    }
}

/// The input for a piece on a square, with the side to move as White.
#[inline(always)]
pub(super) fn placement(piece: Piece, square: Square) -> usize {
    piece.index() * 64 + square.index()
}

#[inline(always)]
fn union(sets: &[Bitboard; 6]) -> Bitboard {
    sets.iter().fold(Bitboard::EMPTY, |all, &set| all | set)
}

#[inline(always)]
fn share(squares: Bitboard, usual: f32) -> f32 {
    squares.count() as f32 * usual.recip()
}

#[inline(always)]
fn flag(condition: bool) -> f32 {
    u8::from(condition).into()
}

impl Side {
    /// Measures the side to move, whose reach is `ours`.
    #[inline(always)]
    fn of(state: &Position, ours: &Reach, theirs: &Reach) -> Self {
        let (board, color) = (state.board(), state.side_to_move());
        let king_chance = winning_rolls(state, ours).chance();
        let mut side = Self {
            king_chance,
            king_chance_root: king_chance.sqrt(),
            may_castle: flag(state.flags().get(Field::RIGHTS) & rights_of(color) != 0),
            ..Self::default()
        };
        for kind in [Pawn, Knight, Bishop, Rook, Queen] {
            let pieces = board.pieces(color, kind);
            side.counts[kind.index()] = share(pieces, if kind == Pawn { 8.0 } else { 2.0 });
            side.presence[kind.index()] = flag(pieces.any());
        }
        let ring = theirs.attacks[King.index()];
        for kind in PieceKind::ALL.map(PieceKind::index) {
            side.mobility[kind] = share(ours.moves[kind], USUAL_MOBILITY[kind]);
            side.can_move[kind] = flag(ours.moves[kind].any());
            side.king_ring_attacks[kind] = share(ours.attacks[kind] & ring, 2.0);
        }
        side.measure_victims(board, color, ours, union(&theirs.attacks));
        if let Some(king) = state.king(color) {
            let (now, later) = (union(&theirs.attacks), union(&theirs.later_attacks));
            let steps = ours.moves[King.index()];
            side.king_steps = [
                share(steps & now, 3.0),
                share(steps & later & !now, 3.0),
                share(steps & !(now | later), 3.0),
            ];
            let (occupied, open) = (board.occupied(), !board.color(color));
            side.open_king_lines = [
                share(attacks::bishop(king, occupied) & open, 8.0),
                share(attacks::rook(king, occupied) & open, 8.0),
            ];
        }
        side
    }

    #[inline(always)]
    fn measure_victims(&mut self, board: &Board, color: Color, ours: &Reach, defended: Bitboard) {
        let enemy = |kind| board.pieces(!color, kind);
        let classes = [enemy(Pawn), enemy(Knight) | enemy(Bishop), enemy(Rook), enemy(Queen)];
        // Faces that take a victim of each class with one die, and those that need a pair.
        let (mut singles, mut pairs) = ([0; 4], [0; 4]);
        for kind in PieceKind::ALL.map(PieceKind::index) {
            let (mut best, mut best_later) = (0, 0);
            for class in 0..classes.len() {
                let now = (ours.attacks[kind] & classes[class]).any();
                let later = (ours.later_attacks[kind] & classes[class]).any();
                singles[class] += i32::from(now);
                pairs[class] += i32::from(later & !now);
                best = if now { class + 1 } else { best };
                best_later = if later { class + 1 } else { best_later };
            }
            (self.best_victim[kind], self.best_later_victim[kind]) =
                (VICTIM_WORTH[best], VICTIM_WORTH[best_later]);
        }
        let loose = union(&ours.attacks) & !defended;
        for class in 0..classes.len() {
            self.victim_chances[class] = chance_of_faces(singles[class], pairs[class]);
            self.loose_victims += (loose & classes[class]).count() as f32 * VICTIM_WORTH[class + 1];
        }
    }
}

/// The chance that a roll shows one of `singles` faces, or twice one of `pairs` other faces.
#[inline(always)]
fn chance_of_faces(singles: i32, pairs: i32) -> f32 {
    let others = 6 - singles;
    let misses = others.pow(3) - pairs * (1 + 3 * (others - 1));
    (ORDERED_ROLLS - misses) as f32 * (ORDERED_ROLLS as f32).recip()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn face_chances_count_ordered_rolls() {
        let rolls = |(singles, pairs)| (chance_of_faces(singles, pairs) * 216.0).round();
        assert_eq!([(0, 0), (1, 0), (0, 1), (1, 1), (6, 0)].map(rolls), [0.0, 91.0, 16.0, 104.0, 216.0]);
    }
}
