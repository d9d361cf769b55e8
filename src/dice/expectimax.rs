//! Expectimax over the 56 rolls, with Star1 and Star2 pruning.

use super::evaluate::{Evaluator, Value, WIN};
use super::roll::{Dice, ORDERED_ROLLS, ROLLS, Roll};
use super::shortlist::shortlists;
use super::table::Table;
use super::{Position, Turn};

/// How many turns of each roll are evaluated below the root.
const EVALUATED_REPLIES: usize = 5;
/// At most so many of those are searched, where depth remains.
const SEARCHED_REPLIES: usize = 2;
/// The weight of the rolls with three different faces.
const LIKELY: i32 = 6;

/// A limit was reached, and the value is not known.
#[derive(Debug)]
pub(super) struct Aborted;

/// Values at or outside these need only be bounded.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub alpha: Value,
    pub beta: Value,
}

impl Window {
    pub const FULL: Self = Self { alpha: -1, beta: WIN + 1 };
}

/// The rolls that do not take the king, each with its most promising turns.
pub(crate) fn replies(evaluator: &Evaluator, state: &Position) -> Vec<(Roll, Vec<Turn>)> {
    let winning = state.winning_rolls();
    let rolls = ROLLS.into_iter().filter(|roll| !winning.covers(roll.dice));
    let dice: Vec<Dice> = rolls.clone().map(|roll| roll.dice).collect();
    rolls.zip(shortlists(evaluator, state, &dice, EVALUATED_REPLIES)).collect()
}

/// One roll of a chance node that does not take the king.
struct Branch {
    rolled: Position,
    weight: i32,
    turns: Vec<Turn>,
    /// To which they are searched.
    depth: u8,
    /// The value of the first turn, which the mover can have at least.
    floor: Value,
}

pub(super) struct Expectimax<'a> {
    pub evaluator: &'a Evaluator,
    pub table: &'a mut Table,
    pub must_stop: &'a dyn Fn() -> bool,
}

impl Expectimax<'_> {
    /// The value of `turn` for the side that plays it, looking `depth` turns ahead, this one included.
    pub fn turn_value(
        &mut self,
        state: &Position,
        turn: Turn,
        depth: u8,
        window: Window,
    ) -> Result<Value, Aborted> {
        let window = Window { alpha: WIN - window.beta, beta: WIN - window.alpha };
        Ok(WIN
            - self.value_before_roll(&state.after_turn(turn).with_live_targets_only(), depth - 1, window)?)
    }

    fn value_before_roll(&mut self, state: &Position, depth: u8, window: Window) -> Result<Value, Aborted> {
        if depth == 0 || state.may_be_drawn_within(0) {
            return Ok(self.evaluator.value(state));
        }
        // Searching the canonical form gives all reflections the same value, and one table entry.
        let state = state.canonical();
        if state.may_be_drawn_within(depth) {
            // The key does not cover the counters.
            return self.average_rolls(&state, depth, window);
        }
        let mut known = self.table.probe(state.key(), depth);
        if known.low >= window.beta || known.low == known.high {
            return Ok(known.low);
        }
        if known.high <= window.alpha {
            return Ok(known.high);
        }
        let value = self.average_rolls(&state, depth, window)?;
        if value > window.alpha {
            known.low = value;
        }
        if value < window.beta {
            known.high = value;
        }
        self.table.store(state.key(), depth, known);
        Ok(value)
    }

    /// A chance node. Sums are of values times weights, so 216 times a value.
    fn average_rolls(&mut self, state: &Position, depth: u8, window: Window) -> Result<Value, Aborted> {
        // The node's value is its sum rounded down.
        let (least_useful, enough) = ((window.alpha + 1) * ORDERED_ROLLS, window.beta * ORDERED_ROLLS);
        let mut low = state.winning_rolls().weight() * WIN;

        // Star2: one turn of each roll gives a lower bound, which may be enough.
        let mut branches = Vec::with_capacity(ROLLS.len());
        for (roll, turns) in replies(self.evaluator, state) {
            if low >= enough {
                return Ok(low / ORDERED_ROLLS);
            }
            self.check_limits()?;
            let (rolled, depth) = (state.with_dice(roll.dice), depth_for(roll, depth));
            let turns = self.narrowed(&rolled, turns, depth);
            let beta = divide_up(enough - low, roll.weight).min(Window::FULL.beta);
            let floor = self.turn_value(&rolled, turns[0], depth, Window { beta, ..Window::FULL })?;
            low += roll.weight * floor;
            branches.push(Branch { rolled, weight: roll.weight, turns, depth, floor });
        }

        // Star1: each finished roll narrows the bounds, until they leave the window.
        let mut high = ORDERED_ROLLS * WIN;
        for branch in &branches {
            if low >= enough {
                return Ok(low / ORDERED_ROLLS);
            }
            self.check_limits()?;
            let (others_low, others_high) = (low - branch.weight * branch.floor, high - branch.weight * WIN);
            let window = Window {
                alpha: divide_up(least_useful - others_high, branch.weight) - 1,
                beta: divide_up(enough - others_low, branch.weight).min(Window::FULL.beta),
            };
            let value = self.best_of(branch, window)?;
            (low, high) = (others_low + branch.weight * value, others_high + branch.weight * value);
            if high < least_useful {
                return Ok(high / ORDERED_ROLLS);
            }
        }
        Ok(low / ORDERED_ROLLS)
    }

    /// A decision node, whose first turn has been searched.
    fn best_of(&mut self, branch: &Branch, window: Window) -> Result<Value, Aborted> {
        let mut best = branch.floor;
        for &turn in &branch.turns[1..] {
            if best >= window.beta {
                break;
            }
            let window = Window { alpha: window.alpha.max(best), ..window };
            best = best.max(self.turn_value(&branch.rolled, turn, branch.depth, window)?);
        }
        Ok(best)
    }

    /// Where each turn costs a search, only those that evaluate best.
    fn narrowed(&self, rolled: &Position, mut turns: Vec<Turn>, depth: u8) -> Vec<Turn> {
        if depth > 1 {
            turns.sort_by_cached_key(|&turn| self.evaluator.value(&rolled.after_turn(turn)));
            turns.truncate(SEARCHED_REPLIES.min(usize::from(depth) - 1));
        }
        turns
    }

    fn check_limits(&self) -> Result<(), Aborted> {
        if (self.must_stop)() { Err(Aborted) } else { Ok(()) }
    }
}

/// The 36 rolls with a pair or a triple are less than half of all throws, so they are searched a turn less deep.
fn depth_for(roll: Roll, depth: u8) -> u8 {
    if roll.weight == LIKELY { depth } else { (depth - 1).max(1) }
}

fn divide_up(sum: i32, weight: i32) -> Value {
    (sum + weight - 1).div_euclid(weight)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::network::Network;
    use crate::dice::testing::{random_states, state};

    /// The same tree with no pruning and no table.
    fn plain_value(search: &Expectimax, state: &Position, depth: u8) -> Value {
        if depth == 0 {
            return search.evaluator.value(state);
        }
        let state = state.canonical();
        let mut lists = replies(search.evaluator, &state).into_iter();
        let weighted = ROLLS.iter().map(|roll| {
            let (rolled, depth) = (state.with_dice(roll.dice), depth_for(*roll, depth));
            if rolled.king_capture().is_some() {
                return roll.weight * WIN;
            }
            let turns = search.narrowed(&rolled, lists.next().unwrap().1, depth);
            let after = turns.into_iter().map(|turn| rolled.after_turn(turn).with_live_targets_only());
            roll.weight * after.map(|after| WIN - plain_value(search, &after, depth - 1)).max().unwrap()
        });
        weighted.sum::<i32>() / ORDERED_ROLLS
    }

    #[test]
    fn pruning_and_the_table_keep_the_value() {
        let (evaluator, mut table) = (Evaluator::new(Network::fitted()), Table::new(1 << 16).unwrap());
        let mut search = Expectimax { evaluator: &evaluator, table: &mut table, must_stop: &|| false };
        let shallow = random_states(12).take(10).map(|state| (state.handed_over(), 1));
        for (state, depth) in shallow.chain([(state("8/2k2p2/8/8/2N5/8/P7/6K1 w - - 0 1"), 2)]) {
            let exact = plain_value(&search, &state, depth);
            for offset in [WIN / 3, -WIN / 3, WIN / 50, -WIN / 50, 0, -2, -1] {
                let alpha = (exact + offset).clamp(-1, WIN - 1);
                let window = Window { alpha, beta: alpha + 2 };
                let found = search.value_before_roll(&state, depth, window).unwrap();
                assert_eq!(found.clamp(alpha, window.beta), exact.clamp(alpha, window.beta), "{state}");
                assert!((found <= alpha || found <= exact) && (found >= window.beta || found >= exact));
            }
            let calls = evaluator.calls();
            assert_eq!(search.value_before_roll(&state.flipped(), depth, Window::FULL).unwrap(), exact);
            assert_eq!(evaluator.calls(), calls, "the reflection is found in the table");
        }
    }
}
