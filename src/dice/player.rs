//! Choosing a turn: iterative deepening at the root, within the limits.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::evaluate::{Evaluator, Value, WIN, points};
use super::expectimax::{Aborted, Expectimax, Window};
use super::network::Network;
use super::shortlist::Shortlister;
use super::table::Table;
use super::words::PlayError;
use super::{DiceState, Turn};
use crate::limits::{Budget, Control, Limits};
use crate::score::{self, Chances, Score};
use crate::sys::OutOfMemory;

/// In turns. Each one costs some fifty times the last, so this is out of reach but in the barest endings.
const MAX_DEPTH: u8 = 12;

/// Which turns an iteration looks at.
#[derive(Clone, Copy)]
struct Breadth {
    turns: usize,
    /// How far below the best a turn may have been in the iteration before.
    margin: Value,
}

impl Breadth {
    const fn at(depth: u8) -> Self {
        match depth {
            1 => Self { turns: 160, margin: WIN },
            2 => Self { turns: 48, margin: WIN / 10 },
            _ => Self { turns: 6, margin: WIN / 50 },
        }
    }
}

/// A turn and its value for the side that plays it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub turn: Turn,
    pub value: Value,
}

/// Up to `width` promising turns by their evaluation, best first. The dice must not be able to take the king.
pub(super) fn evaluated_turns(evaluator: &Evaluator, state: &DiceState, width: usize) -> Vec<Candidate> {
    let mut outcomes = HashSet::new();
    let mut candidates = Vec::new();
    for turn in Shortlister::new(evaluator, state).best_turns(state.dice(), width) {
        let after = state.play(turn).with_live_targets_only();
        if outcomes.insert(after.key()) {
            candidates.push(Candidate { turn, value: WIN - evaluator.value(&after) });
        }
    }
    candidates.sort_by_key(|candidate| Reverse(candidate.value));
    candidates
}

/// The best turn so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub turn: Turn,
    /// On chess's scale of winning chances.
    pub score: Score,
    pub chances: Chances,
    /// In turns.
    pub depth: u8,
    /// The positions evaluated.
    pub nodes: u64,
    pub permille_full: u32,
}

/// The evaluation and the table, which last from turn to turn.
pub(crate) struct DicePlayer {
    evaluator: Evaluator,
    table: Table,
}

impl DicePlayer {
    pub fn new(table_bytes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { evaluator: Evaluator::new(Network::fitted()), table: Table::new(table_bytes)? })
    }

    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// Searches until a limit is reached, and tells `report` of each finished iteration before the last.
    pub fn choose(
        &mut self,
        state: &DiceState,
        limits: &Limits,
        control: &Control,
        mut report: impl FnMut(Choice),
    ) -> Result<Choice, PlayError> {
        state.check_playable()?;
        let evaluator = &self.evaluator;
        let calls_before = evaluator.calls();
        let nodes = || (evaluator.calls() - calls_before).max(1);
        let describe = |best: Candidate, depth, table: &Table| Choice {
            turn: best.turn,
            score: score::from_expected_points(points(best.value)),
            chances: chances(state, best),
            depth,
            nodes: nodes(),
            permille_full: table.permille_full(),
        };
        if state.winning_rolls().covers(state.dice())
            && let Some(turn) = state.king_capture()
        {
            return Ok(Choice {
                score: score::mate_in(1),
                ..describe(Candidate { turn, value: WIN }, 1, &self.table)
            });
        }

        let budget = Budget::new(limits, state.move_number());
        let must_stop = || {
            control.is_stopped()
                || control.has_used(budget.hard)
                || limits.nodes.is_some_and(|most| nodes() >= most)
        };
        let mut search = Expectimax { evaluator, table: &mut self.table, must_stop: &must_stop };
        let mut root =
            Root { state, depth: 1, candidates: evaluated_turns(evaluator, state, Breadth::at(1).turns) };
        // Only a king capture is a proven mate, so `go mate` alone has been answered.
        let last_depth = limits.depth.or(limits.mate.map(|_| 2)).unwrap_or(u64::MAX).min(MAX_DEPTH.into());
        while u64::from(root.depth) < last_depth && !must_stop() {
            let finished = describe(root.candidates[0], root.depth, search.table);
            root.narrow();
            if root.candidates.len() == 1 && budget.soft.is_some() {
                break;
            }
            report(finished);
            if root.deepen(&mut search, || control.has_used(budget.soft)).is_err() {
                break;
            }
        }
        Ok(describe(root.candidates[0], root.depth, search.table))
    }
}

/// The static evaluation for the side to move, before its roll.
pub(crate) fn static_score(state: &DiceState) -> Result<Score, PlayError> {
    state.check_unfinished()?;
    Ok(score::from_expected_points(points(Evaluator::new(Network::fitted()).value(state))))
}

/// Draws are too rare to estimate, so one is shown only when the turn makes it.
fn chances(state: &DiceState, best: Candidate) -> Chances {
    let after = state.play(best.turn);
    if after.loser().is_none() && after.may_be_drawn_within(0) {
        return Chances { win: 0, draw: 1000, loss: 0 };
    }
    let win = (1000.0 * points(best.value)).round() as u32;
    Chances { win, draw: 0, loss: 1000 - win }
}

struct Root<'a> {
    state: &'a DiceState,
    depth: u8,
    /// Searched to `depth`, best first; never empty.
    candidates: Vec<Candidate>,
}

impl Root<'_> {
    /// Drops the turns that the next iteration will not look at.
    fn narrow(&mut self) {
        let breadth = Breadth::at(self.depth + 1);
        let least = self.candidates[0].value - breadth.margin;
        self.candidates.retain(|candidate| candidate.value > least);
        self.candidates.truncate(breadth.turns);
    }

    /// Searches one turn deeper. If cut short it keeps the turns it has finished, the old best among them.
    fn deepen(&mut self, search: &mut Expectimax, is_late: impl Fn() -> bool) -> Result<(), Aborted> {
        let depth = self.depth + 1;
        // Turns that the next iteration may want need true values, and not only bounds.
        let margin = Breadth::at(depth + 1).margin;
        let mut window = Window::FULL;
        for Candidate { turn, .. } in self.candidates.clone() {
            if is_late() {
                return Err(Aborted);
            }
            let value = search.turn_value(self.state, turn, depth, window)?;
            if self.depth < depth {
                self.depth = depth;
                self.candidates.clear();
            }
            let place = self.candidates.partition_point(|other| other.value >= value);
            self.candidates.insert(place, Candidate { turn, value });
            window.alpha = window.alpha.max(value - margin);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::dice::testing::{random_states, state};

    fn choose(state: &DiceState, limits: Limits) -> Result<Choice, PlayError> {
        DicePlayer::new(1 << 16).unwrap().choose(state, &limits, &Control::new(Instant::now()), |_| {})
    }

    fn to_depth(depth: u64) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    #[test]
    fn takes_the_king_by_the_shortest_way() {
        let choice = choose(&state("8/8/8/2k5/8/1N6/2P5/K7 w - - 0 1 PPN"), Limits::default()).unwrap();
        assert_eq!(
            (&*choice.turn.to_string(), choice.score, choice.chances.win),
            ("b3c5", score::mate_in(1), 1000)
        );
    }

    #[test]
    fn removes_the_threat_to_its_king() {
        let threatened = state("rnb1kbnr/pppp1ppp/8/4p3/7q/5P1R/PPPPP1P1/RNBQKBN1 w Qkq - 0 3 R");
        for depth in [1, 2] {
            let choice = choose(&threatened, to_depth(depth)).unwrap();
            assert_eq!((&*choice.turn.to_string(), u64::from(choice.depth)), ("h3h4", depth));
        }
    }

    #[test]
    fn a_lost_side_runs_out_the_clock() {
        let choice = choose(&state("qq2k3/rr6/8/8/8/8/7n/6K1 w - - 99 80 K"), to_depth(2)).unwrap();
        assert_eq!((choice.score, choice.chances.draw), (0, 1000));
    }

    #[test]
    fn a_winning_side_resets_a_spent_clock() {
        let ahead = state("6nk/6pp/8/8/8/8/8/KR1R4 w - - 100 80 RRK");
        let choice = choose(&ahead, to_depth(1)).unwrap();
        assert!(choice.turn.steps().any(|step| step.is_capture()), "{}", choice.turn);
    }

    #[test]
    fn a_node_limit_gives_the_same_legal_turn_every_time() {
        for state in random_states(13).take(30) {
            let limits = Limits { nodes: Some(2000), ..Limits::default() };
            let choice = choose(&state, limits).unwrap();
            assert_eq!(state.parse_turn(&choice.turn.to_string()), Ok(choice.turn));
            assert_eq!(choose(&state, limits), Ok(choice));
            assert!(choice.nodes < 2500);
        }
    }

    #[test]
    fn a_stopped_search_still_answers() {
        let (rolled, control) = (DiceState::start().after_word("PNB").unwrap(), Control::new(Instant::now()));
        control.stop();
        let choice =
            DicePlayer::new(0).unwrap().choose(&rolled, &Limits::default(), &control, |_| {}).unwrap();
        assert_eq!((choice.depth, choice.turn.steps().count()), (1, 3));
    }

    #[test]
    fn there_is_no_choice_without_dice() {
        assert_eq!(choose(&DiceState::start(), to_depth(1)), Err(PlayError::NoDice));
    }
}
