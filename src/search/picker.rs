//! Yields each legal move once, best guesses first, generating a class of moves only when it is reached.

use arrayvec::ArrayVec;

use super::history::{Context, History, Landing, QuietIndex};
use super::params;
use super::threats::{Threats, checking_squares};
use crate::chess::{MAX_MOVES, Move, MoveList, NOISY, PieceKind, Position, QUIET};

/// A check that loses more than this is ordered like any other move.
const SAFE_CHECK_LOSS: i32 = 50;
/// For taking each kind of piece out of a cheaper one's reach; as much is lost for putting it there.
const ESCAPE_BONUS: [i32; 6] = [0, 8000, 8000, 12_000, 18_000, 0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    TableMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// What the picker needs to know about the node.
pub(super) struct Situation<'a> {
    pub position: &'a Position,
    pub threats: &'a Threats,
    pub context: Context,
}

pub(super) struct Picker {
    pub stage: Stage,
    table_move: Option<Move>,
    killer: Option<Move>,
    /// If set, noisy moves that win less are dropped; else the losing ones come last.
    least_gain: Option<i32>,
    wants_quiets: bool,
    moves: MoveList,
    /// For each move not yet yielded, its score above its index in `moves`, so that one maximum finds both.
    ranks: ArrayVec<i32, MAX_MOVES>,
    /// Put off until the end, and how many of them have been yielded.
    bad_noisy: (MoveList, usize),
}

impl Picker {
    /// The table move must be legal. The killer need not be.
    #[inline(always)]
    pub fn all(table_move: Option<Move>, killer: Option<Move>) -> Self {
        Self {
            stage: Stage::TableMove,
            table_move,
            killer,
            least_gain: None,
            wants_quiets: true,
            moves: MoveList::new(),
            ranks: ArrayVec::new(),
            bad_noisy: (MoveList::new(), 0),
        }
    }

    /// Narrows a new picker to the table move and the noisy moves that win at least `least_gain`.
    #[inline(always)]
    pub fn only_noisy(&mut self, least_gain: i32) {
        (self.least_gain, self.wants_quiets) = (Some(least_gain), false);
    }

    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    #[inline(always)]
    pub fn next(&mut self, situation: &Situation, history: &History) -> Option<Move> {
        loop {
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::GenerateNoisy;
                    if self.table_move.is_some() {
                        return self.table_move;
                    }
                }
                Stage::GenerateNoisy => {
                    self.generate_noisy(situation, history);
                    self.stage = Stage::GoodNoisy;
                }
                Stage::GoodNoisy => match self.take_best() {
                    Some(noisy) if self.is_good(noisy, situation, history) => return Some(noisy),
                    Some(noisy) if self.least_gain.is_none() => self.bad_noisy.0.push(noisy),
                    Some(_) => {}
                    None => self.stage = Stage::Killer,
                },
                Stage::Killer | Stage::GenerateQuiet | Stage::Quiet if !self.wants_quiets => {
                    self.stage = Stage::BadNoisy
                }
                Stage::Killer => {
                    self.stage = Stage::GenerateQuiet;
                    if self.killer != self.table_move
                        && self.killer.is_some_and(|killer| situation.position.is_legal(killer))
                    {
                        return self.killer;
                    }
                }
                Stage::GenerateQuiet => {
                    self.generate_quiet(situation, history);
                    self.stage = Stage::Quiet;
                }
                Stage::Quiet => match self.take_best() {
                    None => self.stage = Stage::BadNoisy,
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
    fn is_good(&self, noisy: Move, situation: &Situation, history: &History) -> bool {
        let position = situation.position;
        let least_gain = self
            .least_gain
            .unwrap_or_else(|| -40 - history.noisy(position, situation.threats.all, noisy) / 64);
        noisy.promotion().is_none_or(|kind| kind == PieceKind::Queen)
            && situation.threats.exchange_reaches(position, noisy, least_gain)
    }

    #[inline(always)]
    fn generate_noisy(&mut self, &Situation { position, threats, .. }: &Situation, history: &History) {
        self.generate::<NOISY>(position, threats, [self.table_move; 2]);
        for (index, &noisy) in self.moves.iter().enumerate() {
            let score = params::victim_weight() * position.immediate_gain(noisy)
                + history.noisy(position, threats.all, noisy);
            self.ranks.push(rank(score, index));
        }
    }

    #[inline(always)]
    fn generate_quiet(&mut self, &Situation { position, threats, context }: &Situation, history: &History) {
        self.generate::<QUIET>(position, threats, [self.table_move, self.killer]);
        let (checking, unsafe_squares) = (checking_squares(position), threats.by_cheaper());
        for (index, &quiet) in self.moves.iter().enumerate() {
            let piece = position.mover(quiet);
            let kind = piece.kind().index();
            let in_danger = |square| i32::from(unsafe_squares[kind].contains(square));
            let checks_safely = checking[kind].contains(quiet.to())
                && threats.exchange_reaches(position, quiet, -SAFE_CHECK_LOSS);
            let score = history.quiet(
                QuietIndex::new(position, threats.all, quiet),
                Landing::new(piece, quiet.to()),
                context,
            ) + params::check_bonus() * i32::from(checks_safely)
                + ESCAPE_BONUS[kind] * (in_danger(quiet.from()) - in_danger(quiet.to()));
            self.ranks.push(rank(score, index));
        }
    }

    #[inline(always)]
    fn generate<const CLASS: u8>(
        &mut self,
        position: &Position,
        threats: &Threats,
        yielded: [Option<Move>; 2],
    ) {
        self.moves.clear();
        position.for_each_move_under::<CLASS>(
            threats.all,
            #[inline(always)]
            |legal| {
                if Some(legal) != yielded[0] && Some(legal) != yielded[1] {
                    self.moves.push(legal);
                }
            },
        );
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        let index = (self.ranks.iter().copied().max()? & 0xff) as usize;
        let last = self.ranks.len() - 1;
        self.ranks[index] = rank(self.ranks[last] >> 8, index);
        self.ranks.truncate(last);
        // `swap_remove` would not be inlined.
        let best = self.moves[index];
        self.moves[index] = self.moves[last];
        self.moves.truncate(last);
        Some(best)
    }
}

#[inline(always)]
fn rank(score: i32, index: usize) -> i32 {
    score << 8 | index as i32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sys::Buffer;
    use crate::testing::{legal_move, position, random_positions};

    fn picked(mut picker: Picker, position: &Position, history: &History) -> Vec<Move> {
        let situation =
            Situation { position, threats: &Threats::against_mover(position), context: [Landing::NONE; 3] };
        std::iter::from_fn(|| picker.next(&situation, history)).collect()
    }

    #[test]
    fn yields_each_legal_move_once_whatever_the_killer() {
        let (history, mut random, mut killer) =
            (Buffer::<History>::zeroed(1).unwrap(), fastrand::Rng::with_seed(1), None);
        for position in random_positions(1).step_by(2).take(5000) {
            let mut legal = position.legal_moves().to_vec();
            let table_move = random.choice(legal.clone()).filter(|_| random.bool());
            let mut picked = picked(Picker::all(table_move, killer), &position, &history[0]);
            assert!(table_move.is_none() || picked[0] == table_move.unwrap());
            killer = random.choice(legal.clone()).filter(|legal| !legal.is_noisy());
            picked.sort_by_key(|legal| legal.bits());
            legal.sort_by_key(|legal| legal.bits());
            assert_eq!(picked, legal);
        }
    }

    #[test]
    fn winning_captures_come_first_and_losing_ones_last() {
        let position = position("4k3/p7/1p3r2/3n4/4P1N1/8/8/1Q2K3 w");
        let [rook, knight, killer, pawn] =
            ["g4f6", "e4d5", "e1d2", "b1b6"].map(|text| legal_move(&position, text));
        let picked =
            picked(Picker::all(None, Some(killer)), &position, &Buffer::<History>::zeroed(1).unwrap()[0]);
        assert_eq!((&picked[..3], picked.last()), (&[rook, knight, killer][..], Some(&pawn)));
    }
}
