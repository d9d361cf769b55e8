//! Proving mates in up to three by trying everything. Pruning can hide one that needs a quiet sacrifice or zugzwang.

use std::collections::HashSet;

use super::state::Search;
use super::{Bound, Line};
use crate::chess::{Move, Position};
use crate::score::{self, Score};

const MAX_PLIES: usize = 6;
/// An ordinary position takes about 100,000 moves. In a crowded one the proof is given up.
const MAX_MOVES: u32 = 1_000_000;
const MOVES_PER_POLL: u32 = 4096;
/// The proof waits until it is a small part of the search: longest where a close game needs the clock.
const NODES_BEFORE_PROOF_ON_CLOCK: u64 = 500_000;
const NODES_BEFORE_PROOF: u64 = 80_000;
const NODES_BEFORE_PROOF_WHEN_DECIDED: u64 = 15_000;
const DECIDED: Score = 600;

impl Search<'_> {
    pub fn is_proof_due(&self, last_score: Score) -> bool {
        let due_after = match self.task.limits.clock {
            _ if last_score.abs() >= DECIDED => NODES_BEFORE_PROOF_WHEN_DECIDED,
            Some(_) => NODES_BEFORE_PROOF_ON_CLOCK,
            None => NODES_BEFORE_PROOF,
        };
        // After so short a mate, hundreds of iterations would pass before the nodes were reached.
        let is_in_sight = score::plies_to_mate(last_score).is_some_and(|plies| plies <= MAX_PLIES);
        self.thread == 0 && (self.nodes >= due_after || is_in_sight || self.task.limits.mate.is_some())
    }

    /// The shortest mate for either side against the longest defence, if there is a short one.
    pub fn prove_short_mate(&mut self) -> Option<Line> {
        let root = self.task.game.position();
        let top_rank = self.root_moves[0].rank;
        let choices: Vec<Move> =
            self.root_moves.iter().filter(|each| each.rank == top_rank).map(|each| each.legal).collect();
        let mut proof = Proof { moves_made: 0, drawn_keys: self.task.game.repeated_keys(), search: self };
        let plies = (1..=MAX_PLIES).find(|&plies| proof.ends_within(root, &choices, plies))?;

        let (mut position, mut moves) = (*root, Vec::new());
        for left in (1..=plies).rev() {
            let choices = if moves.is_empty() { &choices[..] } else { &position.legal_moves() };
            let best = choices.iter().copied().find(|&legal| match left {
                2 => true,
                _ if left % 2 == 1 => proof.ends_after(&position, legal, left - 1),
                _ => !proof.ends_after(&position, legal, left - 3),
            })?;
            moves.push(best);
            position = position.play(best);
        }
        let score = if plies % 2 == 1 { score::mate_in(plies) } else { score::mated_in(plies) };
        (!proof.is_given_up()).then_some(Line {
            score,
            bound: Bound::Exact,
            depth: 0,
            selective_depth: plies as u32,
            moves,
        })
    }
}

struct Proof<'a, 'task> {
    search: &'a mut Search<'task>,
    /// Not counted as nodes: they are so much cheaper that they would flatter the speed.
    moves_made: u32,
    drawn_keys: HashSet<u64>,
}

impl Proof<'_, '_> {
    fn is_given_up(&self) -> bool {
        self.search.aborted || self.moves_made >= MAX_MOVES
    }

    /// Whether mate is forced within `plies`: by the mover if that is odd, and against it if it is even.
    fn ends_within(&mut self, position: &Position, choices: &[Move], plies: usize) -> bool {
        let ends = |&legal: &Move| self.ends_after(position, legal, plies - 1);
        if plies % 2 == 1 { choices.iter().any(ends) } else { choices.iter().all(ends) }
    }

    fn ends_after(&mut self, position: &Position, legal: Move, plies: usize) -> bool {
        if self.is_given_up() {
            return false;
        }
        self.moves_made += 1;
        if self.moves_made.is_multiple_of(MOVES_PER_POLL) {
            self.search.poll();
        }
        let child = position.play(legal);
        if plies == 0 {
            return child.in_check() && !child.has_legal_move();
        }
        match &child.legal_moves()[..] {
            [] => plies.is_multiple_of(2) && child.in_check(),
            _ if child.halfmove_clock() >= 100 || self.drawn_keys.contains(&child.key()) => false,
            choices => self.ends_within(&child, choices, plies),
        }
    }
}
