//! Whole turns, and the maximum rule that says which are legal.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

use super::Position;
use super::roll::{Dice, MAX_DICE};
use crate::chess::{Move, MoveKind};

/// Up to three moves, written as in `e2e4,g1f3,f1c4`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Turn([Option<Move>; MAX_DICE as usize]);

impl Turn {
    /// The turn without moves, `0000`. It is legal only when nothing can move.
    pub const PASS: Self = Self([None; MAX_DICE as usize]);

    /// This turn and one more micro-move. The moves keep to the end of the array, so no length is needed.
    #[inline(always)]
    pub(crate) fn then(self, step: Move) -> Self {
        Self([self.0[1], self.0[2], Some(step)])
    }

    /// The moves, in the order in which they are made.
    #[inline(always)]
    pub fn moves(self) -> impl DoubleEndedIterator<Item = Move> {
        self.0.into_iter().flatten()
    }

    #[inline(always)]
    pub(super) fn last(self) -> Option<Move> {
        self.0[2]
    }
}

#[inline(always)]
pub(super) fn dice_for(step: Move) -> u32 {
    1 + u32::from(step.is(MoveKind::Castle))
}

/// How many legal turns there are, and to how many different positions they lead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TurnCount {
    pub turns: usize,
    pub distinct: usize,
}

impl Position {
    /// Whether there is a turn to play: dice have been rolled and both kings stand.
    pub(crate) fn awaits_turn(&self) -> bool {
        self.dice() != Dice::NONE && self.loser().is_none()
    }

    /// The state after a legal turn.
    #[inline(always)]
    pub(crate) fn after_turn(&self, turn: Turn) -> Self {
        let mut position = *self;
        for step in turn.moves() {
            position = position.after(step);
        }
        position.handed_over()
    }

    /// The most dice that any sequence of micro-moves spends: the M of the maximum rule.
    pub(crate) fn most_dice(&self) -> u32 {
        let (held, mut most) = (self.dice().count(), 0);
        let _ = self.each_move(|step| {
            let is_last = dice_for(step) == held || self.is_king_capture(step);
            most = most.max(dice_for(step) + if is_last { 0 } else { self.after(step).most_dice() });
            if most == held { Break(()) } else { Continue(()) }
        });
        most
    }

    /// Visits each sequence that goes on from `so_far` and spends `due` dice, or takes the king for no more.
    /// With it come its last move, and the position before that.
    fn walk(&self, due: u32, so_far: Turn, visit: &mut impl FnMut(Turn, &Self, Move)) {
        let _: ControlFlow<()> = self.each_move(
            #[inline(always)]
            |step| {
                if dice_for(step) >= due || self.is_king_capture(step) {
                    visit(so_far.then(step), self, step);
                } else {
                    self.after(step).walk(due - dice_for(step), so_far.then(step), visit);
                }
                Continue(())
            },
        );
    }

    /// Visits each legal turn once, with the state after it.
    pub(crate) fn each_turn(&self, mut visit: impl FnMut(Turn, Self)) {
        if !self.awaits_turn() {
            return;
        }
        match self.most_dice() {
            0 => visit(Turn::PASS, self.handed_over()),
            due => self.walk(due, Turn::PASS, &mut |turn, before: &Self, last| {
                visit(turn, before.after(last).handed_over());
            }),
        }
    }

    /// Visits each legal turn once, and counts them.
    pub(crate) fn list_turns(&self, mut visit: impl FnMut(Turn)) -> TurnCount {
        let (mut turns, mut outcomes) = (0, HashSet::new());
        self.each_turn(|turn, after| {
            visit(turn);
            turns += 1;
            outcomes.insert(after.with_live_targets_only().key());
        });
        TurnCount { turns, distinct: outcomes.len() }
    }

    /// A turn that takes the king with the fewest micro-moves.
    pub(super) fn king_capture(&self) -> Option<Turn> {
        let mut shortest: Option<Turn> = None;
        self.walk(self.dice().count(), Turn::PASS, &mut |turn: Turn, before: &Self, last| {
            if before.is_king_capture(last)
                && shortest.is_none_or(|known| turn.moves().count() < known.moves().count())
            {
                shortest = Some(turn);
            }
        });
        shortest
    }

    /// The micro-moves that begin some legal turn.
    #[cfg(any(test, feature = "unstable"))]
    pub(crate) fn first_moves(&self) -> Vec<Move> {
        self.moves_towards(self.most_dice())
    }

    /// The micro-moves that begin a sequence that takes the king or spends `due` dice.
    pub(super) fn moves_towards(&self, due: u32) -> Vec<Move> {
        let mut moves = Vec::new();
        let _: ControlFlow<()> = self.each_move(|step| {
            if self.begins_turn(step, due) {
                moves.push(step);
            }
            Continue(())
        });
        moves
    }

    /// Whether some sequence that starts with `step` takes the king or spends `due` dice.
    fn begins_turn(&self, step: Move, due: u32) -> bool {
        if dice_for(step) >= due || self.is_king_capture(step) {
            return true;
        }
        let (next, due) = (self.after(step), due - dice_for(step));
        next.each_move(|step| if next.begins_turn(step, due) { Break(()) } else { Continue(()) }).is_break()
    }
}
