//! What the evaluation thinks of each single change to a position, and what several changes promise together.

use std::ops::Add;

use crate::chess::{Bitboard, Piece, PieceKind, Square};
use crate::dice::Position;
use crate::dice::dfen::MAX_PIECES;
use crate::dice::evaluate::{Evaluator, Judgement};
use crate::dice::network::squash;
use crate::dice::roll::{ORDERED_ROLLS, RollSet};

/// A row for each of the mover's pieces, and one for each kind that a pawn may have become.
const ROWS: usize = MAX_PIECES as usize + PieceKind::ALL.len();

/// A piece, as it is known throughout a turn.
#[derive(Clone, Copy)]
pub(super) struct Traveller {
    pub origin: Square,
    pub promotion: Option<PieceKind>,
}

/// What some changes do for the mover.
#[derive(Clone, Copy, Default)]
pub(super) struct Effect {
    /// Added to its lead.
    gain: f32,
    /// The opponent's rolls that no longer take its king. Two changes often parry the same ones.
    parried: RollSet,
    /// And those that now do.
    opened: RollSet,
}

impl Add for Effect {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            gain: self.gain + other.gain,
            parried: self.parried | other.parried,
            opened: self.opened | other.opened,
        }
    }
}

/// The effects of putting one piece on each square, without the gain of what it captures there.
#[derive(Clone, Copy)]
pub(super) struct Shifts {
    effects: [Effect; 64],
    pub measured: Bitboard,
    /// No measured shift does more than this, with its capture.
    pub most: Effect,
}

/// The single changes to a position, each measured when it is first needed.
pub(super) struct Changes<'a> {
    evaluator: &'a Evaluator,
    position: Position,
    /// The opponent's prospects if the mover could pass.
    standing: Judgement,
    shifts: [Shifts; ROWS],
    loot: [Option<Effect>; 64],
}

impl<'a> Changes<'a> {
    pub fn new(evaluator: &'a Evaluator, position: Position) -> Self {
        let most = Effect { gain: -1e6, ..Effect::default() };
        let shifts = [Shifts { effects: [Effect::default(); 64], measured: Bitboard::EMPTY, most }; ROWS];
        Self {
            evaluator,
            position,
            standing: evaluator.judge(&position.handed_over()),
            shifts,
            loot: [None; 64],
        }
    }

    /// The mover's chance of winning after some changes, in ordered rolls.
    #[inline(always)]
    pub fn promise(&self, effect: Effect) -> f32 {
        let threats = self.standing.winning.without(effect.parried) | effect.opened;
        // One more, so that turns are still told apart where every roll takes the king.
        (ORDERED_ROLLS + 1 - threats.weight()) as f32 * squash(effect.gain - self.standing.lead)
    }

    fn effect_of(&self, changed: Position) -> Effect {
        let (before, after) = (self.standing, self.evaluator.judge(&changed.handed_over()));
        Effect {
            gain: before.lead - after.lead,
            parried: before.winning.without(after.winning),
            opened: after.winning.without(before.winning),
        }
    }

    /// The effect of removing an enemy piece. What that opens is left out, as the taker fills the gap.
    #[inline(never)]
    pub fn loot(&mut self, square: Square) -> Effect {
        let effect = self.loot[square.index()].unwrap_or_else(|| {
            let mut changed = self.position;
            changed.lift(square);
            Effect { opened: RollSet::NONE, ..self.effect_of(changed) }
        });
        *self.loot[square.index()].insert(effect)
    }

    #[inline(always)]
    fn row(&self, traveller: Traveller) -> usize {
        let own = self.position.board().color(self.position.side_to_move());
        let number = (own.0 & ((1 << traveller.origin.index()) - 1)).count_ones() as usize;
        traveller.promotion.map_or(number, |kind| MAX_PIECES as usize + kind.index())
    }

    #[inline(always)]
    pub fn shifts(&self, traveller: Traveller) -> &Shifts {
        &self.shifts[self.row(traveller)]
    }

    #[inline(always)]
    pub fn shift(&mut self, traveller: Traveller, to: Square) -> Effect {
        let row = self.row(traveller);
        if !self.shifts[row].measured.contains(to) {
            self.measure_shift(traveller, to);
        }
        self.shifts[row].effects[to.index()]
    }

    #[inline(never)]
    fn measure_shift(&mut self, traveller: Traveller, to: Square) {
        let mut changed = self.position;
        let piece = changed.lift(traveller.origin).expect("a journey starts from a piece");
        let piece = traveller.promotion.map_or(piece, |kind| Piece::new(piece.color(), kind));
        let occupant = changed.lift(to).map(Piece::color);
        changed.place(piece, to);
        let loot = if occupant == Some(!piece.color()) { self.loot(to) } else { Effect::default() };
        // If another piece has to make room first, this is no single change.
        let whole = if occupant == Some(piece.color()) { Effect::default() } else { self.effect_of(changed) };
        let shifts = &mut self.shifts[self.row(traveller)];
        shifts.effects[to.index()] = Effect { gain: whole.gain - loot.gain, ..whole };
        shifts.measured |= to;
        shifts.most.gain = shifts.most.gain.max(whole.gain - loot.gain.min(0.0));
        shifts.most.parried |= whole.parried | loot.parried;
    }
}
