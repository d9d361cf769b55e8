//! Choosing a turn: iterative deepening at the root, within the limits.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::Duration;

use super::evaluate::{Evaluator, Value, WIN, points};
use super::expectimax::{Aborted, Expectimax, Window};
use super::level::{self, Candidate};
use super::network::Network;
use super::shortlist::Shortlister;
use super::table::Table;
use super::words::PlayError;
use super::{DiceState, Turn};
use crate::engine::limits::{Budget, Control, Limits};
use crate::engine::memory::OutOfMemory;
use crate::engine::score::{self, Chances};

/// In turns. Each one costs some fifty times the last, so this is out of reach but in the barest endings.
const MAX_DEPTH: u8 = 12;
const LONG_SEARCH: Duration = Duration::from_secs(3);
const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);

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

/// The best `lines` of all the turns that lead to different positions, where some take the king.
fn king_captures_first(
    evaluator: &Evaluator,
    state: &DiceState,
    shortest: Turn,
    lines: usize,
) -> Vec<Candidate> {
    let outcome = |after: DiceState| after.with_live_targets_only().key();
    let mut outcomes = HashSet::from([outcome(state.play(shortest))]);
    let mut candidates = vec![Candidate { turn: shortest, value: WIN }];
    if lines > 1 {
        state.each_turn(|turn, after| {
            if outcomes.insert(outcome(after)) {
                let value =
                    if after.loser().is_some() { WIN } else { (WIN - evaluator.value(&after)).min(WIN - 1) };
                candidates.push(Candidate { turn, value });
            }
        });
    }
    candidates.sort_by_key(|candidate| Reverse(candidate.value));
    candidates.truncate(lines);
    candidates
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ScoredTurn {
    pub turn: Turn,
    /// On chess's scale of winning chances.
    pub score: score::Value,
    pub chances: Chances,
}

impl ScoredTurn {
    fn new(state: &DiceState, Candidate { turn, value }: Candidate) -> Self {
        let after = state.play(turn);
        let win = (1000.0 * points(value)).round() as u32;
        // Draws are too rare to estimate, so one is shown only when the turn makes it.
        let chances = match after.is_drawn() {
            true => Chances { win: 0, draw: 1000, loss: 0 },
            false => Chances { win, draw: 0, loss: 1000 - win },
        };
        let score = if after.loser().is_some() {
            score::mate_in(1)
        } else {
            score::from_expected_points(points(value))
        };
        Self { turn, score, chances }
    }
}

/// The best turns so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    /// Best first; never empty.
    pub lines: Vec<ScoredTurn>,
    /// In turns.
    pub depth: u8,
    pub effort: Effort,
}

impl Choice {
    pub fn turn(&self) -> Turn {
        self.lines[0].turn
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effort {
    /// The positions evaluated.
    pub nodes: u64,
    pub permille_full: u32,
}

/// What a search tells while it runs.
pub(crate) enum DiceProgress {
    /// An iteration before the last has finished.
    Lines(Choice),
    /// About once a second, in a long search.
    Heartbeat(Effort),
    /// Every few milliseconds.
    Tick,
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

    /// Searches for the best `lines` turns until a limit is reached.
    pub fn choose(
        &mut self,
        state: &DiceState,
        lines: usize,
        limits: &Limits,
        control: &Control,
        report: &dyn Fn(DiceProgress),
    ) -> Result<Choice, PlayError> {
        state.check_playable()?;
        let evaluator = &self.evaluator;
        let calls_before = evaluator.calls();
        // The search holds the table, so a heartbeat tells how full it was after the last iteration.
        let permille_full = Cell::new(0);
        let effort = || Effort {
            nodes: (evaluator.calls() - calls_before).max(1),
            permille_full: permille_full.get(),
        };
        let describe = |best_first: &[Candidate], depth, table: &Table| {
            permille_full.set(table.permille_full());
            let lines = best_first.iter().take(lines).map(|&candidate| ScoredTurn::new(state, candidate));
            Choice { lines: lines.collect(), depth, effort: effort() }
        };
        if let Some(turn) = winning_turn(state) {
            return Ok(describe(&king_captures_first(evaluator, state, turn, lines), 1, &self.table));
        }

        let (budget, next_heartbeat) = (Budget::new(limits, state.move_number()), Cell::new(LONG_SEARCH));
        let last_tick = std::cell::RefCell::new(Duration::ZERO);
        let must_stop = || {
            if control.is_tick_due(&mut last_tick.borrow_mut()) {
                report(DiceProgress::Tick);
            }
            if control.elapsed() >= next_heartbeat.get() {
                next_heartbeat.set(control.elapsed() + HEARTBEAT_INTERVAL);
                report(DiceProgress::Heartbeat(effort()));
            }
            control.is_stopped()
                || control.has_used(budget.hard)
                || limits.nodes.is_some_and(|most| effort().nodes >= most)
        };
        let mut search = Expectimax { evaluator, table: &mut self.table, must_stop: &must_stop };
        let candidates = evaluated_turns(evaluator, state, Breadth::at(1).turns.max(lines));
        let mut root = Root { state, lines: lines.min(candidates.len()), depth: 1, candidates };
        // Only a king capture is a proven mate, so `go mate` alone has been answered.
        let last_depth = limits.depth.or(limits.mate.map(|_| 2)).unwrap_or(u64::MAX).min(MAX_DEPTH.into());
        while u64::from(root.depth) < last_depth && !must_stop() {
            root.narrow();
            if root.candidates.len() == 1 && budget.soft.is_some() {
                break;
            }
            report(DiceProgress::Lines(describe(&root.candidates, root.depth, search.table)));
            if root.deepen(&mut search, || control.has_used(budget.soft)).is_err() {
                break;
            }
        }
        Ok(describe(&root.candidates, root.depth, search.table))
    }

    /// The turn of a limited level, with its true score. It looks one turn ahead, and so needs no limits.
    pub fn choose_as(
        &self,
        state: &DiceState,
        elo: u32,
        random: &mut fastrand::Rng,
    ) -> Result<Choice, PlayError> {
        state.check_playable()?;
        let calls_before = self.evaluator.calls();
        let chosen = match winning_turn(state) {
            Some(turn) => Candidate { turn, value: WIN },
            None => level::pick(&evaluated_turns(&self.evaluator, state, Breadth::at(1).turns), elo, random),
        };
        let effort = Effort { nodes: (self.evaluator.calls() - calls_before).max(1), permille_full: 0 };
        Ok(Choice { lines: vec![ScoredTurn::new(state, chosen)], depth: 1, effort })
    }
}

fn winning_turn(state: &DiceState) -> Option<Turn> {
    state.winning_rolls().covers(state.dice()).then(|| state.king_capture())?
}

/// The static evaluation for the side to move, before its roll.
pub(crate) fn static_score(state: &DiceState) -> Result<score::Value, PlayError> {
    state.check_unfinished()?;
    Ok(score::from_expected_points(points(Evaluator::new(Network::fitted()).value(state))))
}

struct Root<'a> {
    state: &'a DiceState,
    /// How many turns need a true value; no more than there are candidates.
    lines: usize,
    depth: u8,
    /// Searched to `depth`, best first; never empty.
    candidates: Vec<Candidate>,
}

impl Root<'_> {
    /// Drops the turns that the next iteration will not look at.
    fn narrow(&mut self) {
        let breadth = Breadth::at(self.depth + 1);
        let least = self.candidates[0].value - breadth.margin;
        let close = self.candidates.partition_point(|candidate| candidate.value > least);
        self.candidates.truncate(close.min(breadth.turns).max(self.lines));
    }

    /// Searches one turn deeper. If cut short it keeps the turns it has finished, once the old lines are among them.
    fn deepen(&mut self, search: &mut Expectimax, is_late: impl Fn() -> bool) -> Result<(), Aborted> {
        let depth = self.depth + 1;
        // Turns that the next iteration may want need true values, and not only bounds.
        let margin = Breadth::at(depth + 1).margin;
        let (mut window, mut finished) = (Window::FULL, Vec::<Candidate>::new());
        for Candidate { turn, .. } in self.candidates.clone() {
            if is_late() {
                return Err(Aborted);
            }
            let value = search.turn_value(self.state, turn, depth, window)?;
            finished
                .insert(finished.partition_point(|other| other.value >= value), Candidate { turn, value });
            if let Some(last_line) = finished.get(self.lines - 1) {
                window.alpha = window.alpha.max((finished[0].value - margin).min(last_line.value - 1));
                self.depth = depth;
                self.candidates.clone_from(&finished);
            }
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
        DicePlayer::new(1 << 16).unwrap().choose(state, 1, &limits, &Control::new(Instant::now()), &|_| {})
    }

    fn to_depth(depth: u64) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    #[test]
    fn takes_the_king_by_the_shortest_way() {
        let choice = choose(&state("8/8/8/2k5/8/1N6/2P5/K7 w - - 0 1 PPN"), Limits::default()).unwrap();
        assert_eq!(
            (&*choice.turn().to_string(), choice.lines[0].score, choice.lines[0].chances.win),
            ("b3c5", score::mate_in(1), 1000)
        );
    }

    #[test]
    fn removes_the_threat_to_its_king() {
        let threatened = state("rnb1kbnr/pppp1ppp/8/4p3/7q/5P1R/PPPPP1P1/RNBQKBN1 w Qkq - 0 3 R");
        for depth in [1, 2] {
            let choice = choose(&threatened, to_depth(depth)).unwrap();
            assert_eq!((&*choice.turn().to_string(), u64::from(choice.depth)), ("h3h4", depth));
        }
    }

    #[test]
    fn a_lost_side_runs_out_the_clock() {
        let choice = choose(&state("qq2k3/rr6/8/8/8/8/7n/6K1 w - - 99 80 K"), to_depth(2)).unwrap();
        assert_eq!((choice.lines[0].score, choice.lines[0].chances.draw), (0, 1000));
    }

    #[test]
    fn a_winning_side_resets_a_spent_clock() {
        let ahead = state("6nk/6pp/8/8/8/8/8/KR1R4 w - - 100 80 RRK");
        let choice = choose(&ahead, to_depth(1)).unwrap();
        assert!(choice.turn().steps().any(|step| step.is_capture()), "{}", choice.turn());
    }

    #[test]
    fn a_node_limit_gives_the_same_legal_turn_every_time() {
        for state in random_states(13).take(30) {
            let limits = Limits { nodes: Some(2000), ..Limits::default() };
            let choice = choose(&state, limits).unwrap();
            assert_eq!(state.parse_turn(&choice.turn().to_string()), Ok(choice.turn()));
            assert_eq!(choose(&state, limits), Ok(choice.clone()));
            assert!(choice.effort.nodes < 2500);
        }
    }

    #[test]
    fn a_stopped_search_still_answers() {
        let (rolled, control) = (DiceState::start().after_word("PNB").unwrap(), Control::new(Instant::now()));
        control.stop();
        let choice =
            DicePlayer::new(0).unwrap().choose(&rolled, 1, &Limits::default(), &control, &|_| {}).unwrap();
        assert_eq!((choice.depth, choice.turn().steps().count()), (1, 3));
    }

    #[test]
    fn several_lines_are_distinct_best_first_and_have_true_values() {
        let mut player = DicePlayer::new(1 << 16).unwrap();
        let mut search = |state: &DiceState, lines, depth| {
            player.clear();
            player
                .choose(state, lines, &to_depth(depth), &Control::new(Instant::now()), &|_| {})
                .unwrap()
                .lines
        };
        for state in random_states(15).take(60) {
            let lines = search(&state, 5, 1);
            let turns: HashSet<Turn> = lines.iter().map(|line| line.turn).collect();
            assert_eq!(turns.len(), state.list_turns(|_| {}).distinct.min(5), "{state}");
            assert!(
                lines.is_sorted_by_key(|line| Reverse(line.score)) && lines[0] == search(&state, 1, 1)[0]
            );
        }
        let ending = state("8/2k2p2/8/8/2N5/8/P7/6K1 w - - 0 1 N");
        assert_eq!(search(&ending, 4, 2), search(&ending, 256, 2)[..4]);
    }

    #[test]
    fn there_is_no_choice_without_dice() {
        assert_eq!(choose(&DiceState::start(), to_depth(1)), Err(PlayError::NoDice));
    }
}
