//! The reflections that keep a position's value, and the form that stands for all of them.

use super::Position;
use super::flags::Field;
use crate::chess::{Color, Piece};

impl Position {
    /// Reverses the ranks and swaps the colours. For states outside a turn or at its start.
    pub(crate) fn flipped(&self) -> Self {
        let (old, mut flags) = (self.flags(), self.flags());
        let rights = old.get(Field::RIGHTS);
        flags.set(Field::RIGHTS, rights >> 2 | (rights & 3) << 2);
        flags.set(Field::BLACK_TO_MOVE, old.get(Field::BLACK_TO_MOVE) ^ 1);
        for color in Color::ALL {
            flags.set(Field::targets(color), old.get(Field::targets(!color)));
        }
        let pieces = self.board().iter();
        let board = pieces.map(|(piece, at)| (Piece::new(!piece.color(), piece.kind()), at.flip_rank()));
        Self::new(board.collect(), flags, self.move_number())
    }

    /// Reverses the files, unless a castling right tells the wings apart.
    pub(super) fn mirrored(&self) -> Option<Self> {
        let mut flags = self.flags();
        if flags.get(Field::RIGHTS) != 0 {
            return None;
        }
        for targets in Color::ALL.map(Field::targets) {
            flags.set(targets, flags.get(targets).reverse_bits() >> 8);
        }
        let board = self.board().iter().map(|(piece, at)| (piece, at.flip_file()));
        Some(Self::new(board.collect(), flags, self.move_number()))
    }

    /// White to move; and of a position and its mirror image, the one with the smaller DFEN.
    pub(super) fn canonical(&self) -> Self {
        let upright = if self.side_to_move() == Color::Black { self.flipped() } else { *self };
        upright.mirrored().filter(|mirror| mirror.to_string() < upright.to_string()).unwrap_or(upright)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::chess::Move;
    use crate::dice::Turn;
    use crate::dice::testing::{random_states, state, turns};

    /// The legal turns, with each square's number changed by `reflection`.
    fn reflected_turns(state: &Position, reflection: u16) -> HashSet<Turn> {
        let reflect = |step: Move| Move::from_bits(step.bits() ^ reflection ^ reflection << 6).unwrap();
        turns(state).into_iter().map(|turn| turn.moves().map(reflect).fold(Turn::PASS, Turn::then)).collect()
    }

    #[test]
    fn flipping_keeps_the_set_of_turns() {
        for state in random_states(4).take(400) {
            assert_eq!(reflected_turns(&state.flipped(), 56), reflected_turns(&state, 0), "{state}");
            assert_eq!(state.flipped().flipped(), state);
        }
    }

    #[test]
    fn mirroring_keeps_the_set_of_turns() {
        for (state, mirror) in random_states(5).filter_map(|state| Some((state, state.mirrored()?))).take(400)
        {
            assert_eq!(reflected_turns(&mirror, 7), reflected_turns(&state, 0), "{state}");
            assert_eq!(mirror.mirrored(), Some(state));
        }
    }

    #[test]
    fn reflections_share_one_canonical_form() {
        for state in random_states(6).take(1000) {
            assert_eq!(state.flipped().canonical(), state.canonical());
            assert_eq!(state.mirrored().unwrap_or(state).canonical(), state.canonical());
        }
        let canonical = |text| state(text).canonical().to_string();
        assert_eq!(canonical("k7/8/8/8/P7/8/8/K7 b - a3 0 1 pq"), "7k/8/8/7p/8/8/8/7K w - h6 0 1 PQ");
        assert_eq!(canonical("r3k3/8/8/8/8/8/8/K7 b q - 0 1"), "k7/8/8/8/8/8/8/R3K3 w Q - 0 1");
    }
}
