//! Proving mates in up to three by trying everything. Pruning can hide one that needs a quiet sacrifice or zugzwang.

use std::collections::HashSet;

use crate::chess::{Game, Move, Position};

pub(super) const MAX_PLIES: usize = 6;
/// An ordinary position takes about 100,000 moves. In a crowded one the proof is given up.
const MAX_MOVES: u32 = 1_000_000;
const MOVES_PER_POLL: u32 = 4096;

/// The shortest mate for either side against the longest defence, if there is a short one.
pub(super) fn shortest_mate(
    game: &Game,
    root_moves: &[Move],
    must_stop: &dyn Fn() -> bool,
) -> Option<Vec<Move>> {
    let mut proof = Proof { moves_made: 0, is_given_up: false, drawn_keys: game.repeated_keys(), must_stop };
    let plies = (1..=MAX_PLIES).find(|&plies| proof.ends_within(game.position(), root_moves, plies))?;

    let (mut position, mut line) = (*game.position(), Vec::new());
    for left in (1..=plies).rev() {
        let choices = if line.is_empty() { root_moves } else { &position.generate_moves() };
        // The attacker needs a move that still mates in time, and the defender one that allows nothing quicker.
        let best = choices.iter().copied().find(|&mv| match left {
            2 => true,
            _ if left % 2 == 1 => proof.ends_after(&position, mv, left - 1),
            _ => !proof.ends_after(&position, mv, left - 3),
        })?;
        line.push(best);
        position = position.after(best);
    }
    (!proof.is_given_up).then_some(line)
}

struct Proof<'a> {
    /// Not counted as nodes: they are so much cheaper that they would flatter the speed.
    moves_made: u32,
    is_given_up: bool,
    drawn_keys: HashSet<u64>,
    must_stop: &'a dyn Fn() -> bool,
}

impl Proof<'_> {
    /// Whether mate is forced within `plies`: by the side to move if that is odd, and against it if it is even.
    fn ends_within(&mut self, position: &Position, choices: &[Move], plies: usize) -> bool {
        let ends = |&mv: &Move| self.ends_after(position, mv, plies - 1);
        if plies % 2 == 1 { choices.iter().any(ends) } else { choices.iter().all(ends) }
    }

    fn ends_after(&mut self, position: &Position, mv: Move, plies: usize) -> bool {
        if self.is_given_up {
            return false;
        }
        self.moves_made += 1;
        self.is_given_up = self.moves_made >= MAX_MOVES
            || self.moves_made.is_multiple_of(MOVES_PER_POLL) && (self.must_stop)();
        let child = position.after(mv);
        if plies == 0 {
            return child.in_check() && !child.has_legal_move();
        }
        match &child.generate_moves()[..] {
            [] => plies.is_multiple_of(2) && child.in_check(),
            _ if child.halfmove_clock() >= 100 || self.drawn_keys.contains(&child.key()) => false,
            choices => self.ends_within(&child, choices, plies),
        }
    }
}
