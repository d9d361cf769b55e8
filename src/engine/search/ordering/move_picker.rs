//! The MovePicker yields each legal move once, best guesses first: the TT move, captures that do not lose by
//! SEE, the killer, quiet moves by their history, and last the losing captures.
//!
//! Most cutoffs come from the first moves, so each stage generates its moves only when it is reached, and
//! picks the best instead of sorting. The catch is that remembered moves must be checked for legality.

use super::history::{EarlierMoves, MoveHistory};
use super::quiet_scores::QuietScores;
use super::scored_moves::ScoredMoves;
use super::threats::Threats;
use crate::chess::{Move, MoveList, NOISY, PieceKind, Position};
use crate::engine::cpu::Cpu;
use crate::engine::search::params;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// What the picker needs to know about the node.
pub(in crate::engine::search) struct PickerContext<'a> {
    pub cpu: Cpu,
    pub position: &'a Position,
    pub threats: &'a Threats,
    pub earlier_moves: EarlierMoves,
}

pub(in crate::engine::search) struct MovePicker {
    stage: Stage,
    tt_move: Option<Move>,
    killer: Option<Move>,
    /// If set, noisy moves that win less are dropped; else the losing ones come last.
    see_threshold: Option<i32>,
    wants_quiets: bool,
    /// The moves of the present stage.
    moves: ScoredMoves,
    /// Put off until the end, and how many of them have been yielded.
    bad_noisy: (MoveList, usize),
}

impl MovePicker {
    /// The TT move must be legal. The killer need not be.
    #[inline(always)]
    pub fn new(tt_move: Option<Move>, killer: Option<Move>) -> Self {
        Self {
            stage: Stage::TtMove,
            tt_move,
            killer,
            see_threshold: None,
            wants_quiets: true,
            moves: ScoredMoves::new(),
            bad_noisy: (MoveList::new(), 0),
        }
    }

    /// Narrows a new picker to the TT move and the noisy moves that win at least `see_threshold`.
    #[inline(always)]
    pub fn only_noisy(&mut self, see_threshold: i32) {
        (self.see_threshold, self.wants_quiets) = (Some(see_threshold), false);
    }

    /// Whether the last move was a noisy one that passed SEE.
    #[inline(always)]
    pub fn was_good_noisy(&self) -> bool {
        self.stage == Stage::GoodNoisy
    }

    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    #[inline(always)]
    pub fn next(&mut self, context: &PickerContext, history: &MoveHistory) -> Option<Move> {
        loop {
            match self.stage {
                Stage::TtMove => {
                    self.stage = Stage::GenerateNoisy;
                    if self.tt_move.is_some() {
                        return self.tt_move;
                    }
                }
                Stage::GenerateNoisy => {
                    generate_noisy(context, history, &mut self.moves);
                    self.stage = Stage::GoodNoisy;
                }
                Stage::GoodNoisy => match self.moves.take_best(context.cpu) {
                    Some(noisy) if Some(noisy) == self.tt_move => {}
                    Some(noisy) if self.is_good(noisy, context, history) => return Some(noisy),
                    Some(noisy) if self.see_threshold.is_none() => self.bad_noisy.0.push(noisy),
                    Some(_) => {}
                    None => self.stage = Stage::Killer,
                },
                Stage::Killer | Stage::GenerateQuiet | Stage::Quiet if !self.wants_quiets => {
                    self.stage = Stage::BadNoisy
                }
                Stage::Killer => {
                    self.stage = Stage::GenerateQuiet;
                    if self.killer != self.tt_move
                        && self.killer.is_some_and(|killer| context.position.is_legal(killer))
                    {
                        return self.killer;
                    }
                }
                Stage::GenerateQuiet => {
                    generate_quiet(context, history, &mut self.moves);
                    self.stage = Stage::Quiet;
                }
                Stage::Quiet => match self.moves.take_best(context.cpu) {
                    None => self.stage = Stage::BadNoisy,
                    quiet if quiet == self.tt_move || quiet == self.killer => {}
                    quiet => return quiet,
                },
                Stage::BadNoisy => {
                    self.bad_noisy.1 += 1;
                    return self.bad_noisy.0.get(self.bad_noisy.1 - 1).copied();
                }
            }
        }
    }

    #[inline(always)]
    fn is_good(&self, noisy: Move, context: &PickerContext, history: &MoveHistory) -> bool {
        let position = context.position;
        let see_threshold = self.see_threshold.unwrap_or_else(|| {
            -params::good_noisy_loss() - history.noisy(position, context.threats.all, noisy) / 64
        });
        noisy.promotion().is_none_or(|kind| kind == PieceKind::Queen)
            && context.threats.see(position, noisy, see_threshold)
    }
}

/// `Cpu::run` is never inlined, so all kinds of node share one copy of this and of `generate_quiet`.
#[inline(always)]
fn generate_noisy(context: &PickerContext, history: &MoveHistory, moves: &mut ScoredMoves) {
    context.cpu.run(
        #[inline(always)]
        move || {
            let (position, threats) = (context.position, context.threats.all);
            moves.generate::<NOISY>(
                position,
                threats,
                #[inline(always)]
                |_, noisy| {
                    params::victim_weight() * position.immediate_gain(noisy)
                        + history.noisy(position, threats, noisy)
                },
            );
        },
    );
}

#[inline(always)]
fn generate_quiet(context: &PickerContext, history: &MoveHistory, moves: &mut ScoredMoves) {
    context.cpu.specialise(
        #[inline(always)]
        move |cpu| {
            QuietScores::new(context.position, context.threats, history, context.earlier_moves)
                .generate(cpu, moves)
        },
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::memory::Buffer;
    use crate::engine::search::ordering::PieceTo;
    use crate::testing::{legal_move, position, random_positions};

    fn picked(mut picker: MovePicker, position: &Position, history: &MoveHistory) -> Vec<Move> {
        let context = PickerContext {
            cpu: Cpu::detect(),
            position,
            threats: &Threats::against_side_to_move(Cpu::detect(), position),
            earlier_moves: [PieceTo::NONE; _],
        };
        std::iter::from_fn(|| picker.next(&context, history)).collect()
    }

    #[test]
    fn yields_each_legal_move_once_whatever_the_killer() {
        let (history, mut random, mut killer) =
            (Buffer::<MoveHistory>::zeroed(1).unwrap(), fastrand::Rng::with_seed(1), None);
        for position in random_positions(1).step_by(2).take(5000) {
            let mut mv = position.generate_moves().to_vec();
            let tt_move = random.choice(mv.clone()).filter(|_| random.bool());
            let mut picked = picked(MovePicker::new(tt_move, killer), &position, &history[0]);
            assert!(tt_move.is_none() || picked[0] == tt_move.unwrap());
            killer = random.choice(mv.clone()).filter(|mv| !mv.is_noisy());
            picked.sort_by_key(|mv| mv.bits());
            mv.sort_by_key(|mv| mv.bits());
            assert_eq!(picked, mv);
        }
    }

    #[test]
    fn winning_captures_come_first_and_losing_ones_last() {
        let position = position("4k3/p7/1p3r2/3n4/4P1N1/8/8/1Q2K3 w");
        let [rook, knight, killer, pawn] =
            ["g4f6", "e4d5", "e1d2", "b1b6"].map(|text| legal_move(&position, text));
        let picked = picked(
            MovePicker::new(None, Some(killer)),
            &position,
            &Buffer::<MoveHistory>::zeroed(1).unwrap()[0],
        );
        assert_eq!((&picked[..3], picked.last()), (&[rook, knight, killer][..], Some(&pawn)));
    }
}
