//! Picking the few promising turns of a roll without evaluating the thousands that it allows.
//!
//! The evaluation is asked once what it thinks of each single change to the position: one piece put on
//! another square, or one enemy piece removed. A turn's promise comes from its changes together. Rolls
//! share both the answers and the first moves, so one walk serves them all.

mod changes;
mod lists;

use std::ops::ControlFlow;

use changes::{Changes, Effect, Traveller};
use lists::Lists;

use super::evaluate::Evaluator;
use super::movegen::destinations;
use super::roll::{Dice, MAX_DICE};
use super::{Position, Turn};
use crate::chess::{Bitboard, Castling, Move, MoveKind, Piece, PieceKind, Square, attacks};
use crate::engine::cpu::Cpu;

/// For each of `rolls`, from 1 to `width` legal turns, most promising first. No roll may take the king.
pub(crate) fn shortlists(
    evaluator: &Evaluator,
    position: &Position,
    rolls: &[Dice],
    width: usize,
) -> Vec<Vec<Turn>> {
    // With a spent clock every change would look like the same draw.
    let position = position.with_clock_reset();
    let mut walk = Walk {
        cpu: evaluator.cpu,
        changes: Changes::new(evaluator, position),
        lists: Lists::new(rolls, width),
        is_thorough: rolls.len() == 1,
    };
    walk.go_on(&position, &Path::default());
    rolls.iter().map(|&dice| walk.lists.legal_turns(dice)).collect()
}

/// A piece that has moved in this turn.
#[derive(Clone, Copy)]
struct Journey {
    traveller: Traveller,
    at: Square,
    effect: Effect,
}

#[derive(Clone, Copy, Default)]
struct Path {
    turn: Turn,
    spent: Dice,
    loot: Effect,
    /// The latest first.
    journeys: [Option<Journey>; 2],
}

impl Path {
    /// The piece on `from`, and this path without its journey.
    #[inline(always)]
    fn take(&self, from: Square) -> (Traveller, Self) {
        match self.journeys {
            [Some(journey), other] | [other, Some(journey)] if journey.at == from => {
                (journey.traveller, Self { journeys: [other, None], ..*self })
            }
            _ => (Traveller { origin: from, promotion: None }, *self),
        }
    }

    #[inline(always)]
    fn effect(&self) -> Effect {
        self.journeys.iter().flatten().fold(self.loot, |sum, journey| sum + journey.effect)
    }

    /// Of two moves that could swap places, the one from the lower square is made first. So a piece on a lower
    /// square than the last one goes only over the square that was left, or onto the path that was used.
    #[inline(always)]
    fn goals(&self, from: Square) -> Bitboard {
        match self.turn.last() {
            Some(last) if from < last.from() && from != last.to() && !is_special(last) => {
                attacks::ray(from, last.from()) | last.from() | attacks::between(last.from(), last.to())
            }
            _ => Bitboard::FULL,
        }
    }
}

#[inline(always)]
fn is_special(step: Move) -> bool {
    step.is(MoveKind::Castle) || step.is(MoveKind::EnPassant)
}

struct Walk<'a> {
    cpu: Cpu,
    changes: Changes<'a>,
    lists: Lists,
    /// Whether to measure the squares that take one piece all three dice. Among many rolls they hardly count.
    is_thorough: bool,
}

impl Walk<'_> {
    /// Makes each move that a wanted roll allows after `path`, which has led to `position`.
    fn go_on(&mut self, position: &Position, path: &Path) {
        self.cpu.run(
            #[inline(always)]
            || {
                let faces = self.lists.of(path.spent).next_faces;
                let (position, mover) = (position.with_dice(faces), position.side_to_move());
                let effect = path.effect();
                for kind in PieceKind::ALL.into_iter().filter(|&kind| faces.has(kind)) {
                    for from in position.board().pieces(mover, kind) {
                        self.move_piece(&position, path, effect, kind, from);
                    }
                }
                if faces.has(PieceKind::Pawn) && position.entitled_pawns().any() {
                    position.en_passant_captures().for_each(|step| self.make_special(&position, path, step));
                }
                if faces.has(PieceKind::King) && faces.has(PieceKind::Rook) {
                    position.castlings().for_each(|step| self.make_special(&position, path, step));
                }
            },
        );
    }

    #[inline(always)]
    fn move_piece(
        &mut self,
        position: &Position,
        path: &Path,
        effect: Effect,
        kind: PieceKind,
        from: Square,
    ) {
        let (board, mover) = (position.board(), position.side_to_move());
        let mut goals = path.goals(from)
            & destinations(Piece::new(mover, kind), from, board.color(mover), board.color(!mover));
        if goals.is_empty() {
            return;
        }
        let (traveller, rest) = path.take(from);
        let others = if traveller.origin == from { effect } else { rest.effect() };
        let spent = path.spent.and(kind);
        let is_last = self.lists.of(spent).next_faces == Dice::NONE;
        let shifts = self.changes.shifts(traveller);
        // The first turn found is always kept, since the maximum rule may allow no other.
        if !self.is_thorough
            && spent.count() == MAX_DICE
            && rest.journeys[0].is_none()
            && !self.lists.of(spent).is_empty()
        {
            goals &= shifts.measured | board.color(!mover);
        }
        // If its best known shift cannot enter the list, only the unknown ones are worth a look.
        if is_last && self.changes.promise(others + shifts.most) <= self.lists.of(spent).threshold {
            goals &= !shifts.measured;
        }
        let _: ControlFlow<()> = position.each_move_between(
            from.into(),
            goals,
            #[inline(always)]
            |step| {
                let traveller =
                    Traveller { promotion: step.promotion().or(traveller.promotion), ..traveller };
                let journey =
                    Journey { traveller, at: step.to(), effect: self.changes.shift(traveller, step.to()) };
                let loot = if step.is_capture() { self.changes.loot(step.to()) } else { Effect::default() };
                let promise = self.changes.promise(others + journey.effect + loot);
                if !is_last || promise > self.lists.of(spent).threshold {
                    let journeys = [Some(journey), rest.journeys[0]];
                    let path = Path { turn: path.turn.then(step), spent, loot: path.loot + loot, journeys };
                    self.arrive(&position.after(step), &path, promise);
                }
                ControlFlow::Continue(())
            },
        );
    }

    #[inline(never)]
    fn make_special(&mut self, position: &Position, path: &Path, step: Move) {
        let (from, to) = (step.from(), step.to());
        let is_castling = step.is(MoveKind::Castle);
        let spent = if is_castling {
            path.spent.and(PieceKind::King).and(PieceKind::Rook)
        } else {
            path.spent.and(PieceKind::Pawn)
        };
        if !self.lists.wants(spent) {
            return;
        }
        // None of these pieces can have moved before.
        let mut journey = |origin, at| {
            let traveller = Traveller { origin, promotion: None };
            Some(Journey { traveller, at, effect: self.changes.shift(traveller, at) })
        };
        let (journeys, loot) = if is_castling {
            let castling = Castling { king: from, rook: to };
            ([journey(from, castling.king_target()), journey(to, castling.rook_target())], Effect::default())
        } else {
            ([journey(from, to), None], self.changes.loot(step.victim_square()))
        };
        let made = Path { turn: path.turn.then(step), spent, loot, journeys };
        let promise = self.changes.promise(path.effect() + made.effect());
        let journeys = [journeys[0], journeys[1].or(path.journeys[0])];
        self.arrive(&position.after(step), &Path { loot: path.loot + loot, journeys, ..made }, promise);
    }

    #[inline(always)]
    fn arrive(&mut self, position: &Position, path: &Path, promise: f32) {
        let spent = path.spent;
        if promise > self.lists.of(spent).threshold {
            self.lists.keep(spent, promise, position.handed_over().with_live_targets_only().key(), path.turn);
        }
        if self.lists.of(spent).next_faces != Dice::NONE {
            self.go_on(position, path);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::dice::evaluate::{WIN, points};
    use crate::dice::network::Network;
    use crate::dice::roll::ROLLS;
    use crate::dice::testing::{random_states, scattered_states};

    #[test]
    fn a_wide_list_misses_no_position() {
        let evaluator = Evaluator::new(Network::fitted());
        for state in random_states(14).filter(|state| state.king_capture().is_none()).take(200) {
            let listed = shortlists(&evaluator, &state, &[state.dice()], usize::MAX).concat();
            let keys: HashSet<u64> =
                listed.iter().map(|&turn| state.after_turn(turn).with_live_targets_only().key()).collect();
            assert_eq!(keys.len(), state.list_turns(|_| {}).distinct, "{state}");
        }
    }

    #[test]
    fn rolls_that_share_a_walk_each_get_legal_turns() {
        let evaluator = Evaluator::new(Network::fitted());
        for state in random_states(17).take(60).chain(scattered_states(18).take(200)) {
            let winning = state.winning_rolls();
            let rolls: Vec<Dice> =
                ROLLS.iter().map(|roll| roll.dice).filter(|&dice| !winning.covers(dice)).collect();
            for (&dice, turns) in rolls.iter().zip(shortlists(&evaluator, &state, &rolls, 3)) {
                let rolled = state.with_dice(dice);
                assert!((1..=3).contains(&turns.len()), "{rolled}");
                assert!(
                    turns.iter().all(|&turn| rolled.parse_turn(&turn.to_string()) == Ok(turn)),
                    "{rolled}"
                );
            }
        }
    }

    #[test]
    fn a_short_list_loses_little_against_evaluating_every_turn() {
        const POSITIONS: usize = 100;
        let evaluator = Evaluator::new(Network::fitted());
        let mut loss = 0.0;
        for state in random_states(11).filter(|state| state.king_capture().is_none()).take(POSITIONS) {
            let listed = shortlists(&evaluator, &state, &[state.dice()], 12).concat();
            let found = listed.iter().map(|&turn| evaluator.value(&state.after_turn(turn))).min().unwrap();
            let mut best = WIN;
            state.each_turn(|_, after| best = best.min(evaluator.value(&after)));
            loss += points(found - best) / POSITIONS as f64;
        }
        assert!(loss < 0.01, "{loss}");
    }
}
