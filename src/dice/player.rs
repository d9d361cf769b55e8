//! Choosing a turn: iterative deepening at the root, within the limits.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use web_time::Instant;

use super::evaluate::{Evaluator, Value, WIN, points};
use super::expectimax::{Aborted, Expectimax, Window};
use super::level::{self, Candidate};
use super::network::Network;
use super::shortlist::shortlists;
use super::table::Table;
use super::words::PlayError;
use super::{Analysis, Ending, Line, Position, Progress, Turn};
use crate::engine::limits::{Budget, Control, Limits};
use crate::engine::{Engine, EngineError, Level, Statistics, score};

/// In turns. Each one costs some twenty times the last, so this is out of reach but in the barest endings.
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
            2 => Self { turns: 24, margin: WIN / 20 },
            _ => Self { turns: 6, margin: WIN / 60 },
        }
    }
}

/// Up to `width` promising turns by their evaluation, best first. The dice must not be able to take the king.
fn evaluated_turns(evaluator: &Evaluator, state: &Position, width: usize) -> Vec<Candidate> {
    let mut outcomes = HashSet::new();
    let mut candidates = Vec::new();
    for turn in shortlists(evaluator, state, &[state.dice()], width).concat() {
        let after = state.after_turn(turn).with_live_targets_only();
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
    state: &Position,
    shortest: Turn,
    lines: usize,
) -> Vec<Candidate> {
    let outcome = |after: Position| after.with_live_targets_only().key();
    let mut outcomes = HashSet::from([outcome(state.after_turn(shortest))]);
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

/// Chooses turns, at full strength or at a level. It searches on the caller's thread.
///
/// ```
/// use tessera::Limits;
/// use tessera::dice::{Player, Position};
///
/// let rolled = Position::start().roll("PNB".parse()?)?;
/// let analysis = Player::new().search(&rolled, &Limits::depth(2).lines(3))?;
/// assert_eq!(analysis.lines.len(), 3);
/// for line in &analysis.lines {
///     println!("{} wins {:.0}%", line.turn, 100.0 * line.winning_chance);
/// }
/// # Ok::<(), tessera::dice::PlayError>(())
/// ```
pub struct Player {
    evaluator: Evaluator,
    table: Table,
}

impl Default for Player {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Player {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Player").finish_non_exhaustive()
    }
}

impl Player {
    /// With a table of 1 MiB, which is enough for searches of many seconds.
    pub fn new() -> Self {
        Self::with_hash_mib(1).expect("1 MiB of memory is free")
    }

    /// With a table of this many MiB.
    ///
    /// # Errors
    /// If that is 0, or more than there is memory for.
    pub fn with_hash_mib(mib: usize) -> Result<Self, EngineError> {
        EngineError::check_range("the hash, in MiB,", mib, 1..=Engine::MAX_HASH_MIB)?;
        Ok(Self {
            evaluator: Evaluator::new(Network::fitted()),
            table: Table::new(mib.saturating_mul(1 << 20))?,
        })
    }

    #[cfg(feature = "trainer")]
    pub(crate) fn with_network(network: std::sync::Arc<Network>) -> Self {
        Self { evaluator: Evaluator::new(network), ..Self::new() }
    }

    /// Forgets earlier searches, so that a search to a depth or a number of nodes can be repeated exactly.
    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// The chance, from 0 to 1, that the side to move wins, as it was before the roll. A draw counts as a half.
    /// It takes no search, and is exact once the game is over.
    pub fn winning_chance(&self, position: &Position) -> f64 {
        match position.ending().map(Ending::winner) {
            Some(Some(winner)) => f64::from(winner == position.side_to_move()),
            Some(None) => 0.5,
            None => points(self.evaluator.value(&position.with_clock_reset())),
        }
    }

    /// The best turns that a search within `limits` finds. Its depth is counted in turns.
    ///
    /// # Errors
    /// Before the roll, or if a king has been taken.
    pub fn search(&mut self, position: &Position, limits: &Limits) -> Result<Analysis, PlayError> {
        self.search_with(position, limits, |_| ControlFlow::Continue(()))
    }

    /// [`search`](Self::search), calling `on_progress` every few milliseconds. If that breaks, the search ends with
    /// the best turns so far.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use tessera::Limits;
    /// use tessera::dice::{Player, Position, Progress};
    ///
    /// let rolled = Position::start().roll("PNB".parse()?)?;
    /// let analysis = Player::new().search_with(&rolled, &Limits::default(), |progress| match progress {
    ///     Progress::Lines(so_far) if so_far.depth == 2 => ControlFlow::Break(()),
    ///     _ => ControlFlow::Continue(()),
    /// })?;
    /// assert_eq!(analysis.depth, 2);
    /// # Ok::<(), tessera::dice::PlayError>(())
    /// ```
    ///
    /// # Errors
    /// Before the roll, or if a king has been taken.
    pub fn search_with(
        &mut self,
        position: &Position,
        limits: &Limits,
        mut on_progress: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Analysis, PlayError> {
        let control = Control::new(Instant::now());
        self.think(position, limits, &control, &mut |progress| {
            if !control.is_stopped() && on_progress(&progress).is_break() {
                control.stop();
            }
        })
    }

    /// The turn of a level, which takes about a millisecond. The same position and seed give the same turn.
    ///
    /// # Errors
    /// Before the roll, or if a king has been taken.
    pub fn play(&self, position: &Position, level: Level, seed: u64) -> Result<Turn, PlayError> {
        let seed = position.key() ^ seed.rotate_left(32) ^ u64::from(position.move_number());
        Ok(self.choose_as(position, level, &mut fastrand::Rng::with_seed(seed))?.turn())
    }

    /// Searches until a limit is reached, or `control` is stopped.
    pub(crate) fn think(
        &mut self,
        state: &Position,
        limits: &Limits,
        control: &Control,
        report: &mut dyn FnMut(Progress),
    ) -> Result<Analysis, PlayError> {
        state.check_playable()?;
        let (evaluator, lines, report) = (&self.evaluator, limits.line_count(), RefCell::new(report));
        let report = |progress| report.borrow_mut()(progress);
        let calls_before = evaluator.calls();
        // The search holds the table, so a heartbeat tells how full it was after the last iteration.
        let permille_full = Cell::new(0);
        let statistics = || Statistics {
            nodes: (evaluator.calls() - calls_before).max(1),
            tablebase_hits: 0,
            table_permille: permille_full.get(),
            elapsed: control.elapsed(),
        };
        let describe = |best_first: &[Candidate], depth: u8, table: &Table| {
            permille_full.set(table.permille_full());
            let lines = best_first.iter().take(lines).map(|&candidate| Line::new(state, candidate));
            Analysis { lines: lines.collect(), depth: depth.into(), statistics: statistics() }
        };
        if let Some(turn) = winning_turn(state) {
            return Ok(describe(&king_captures_first(evaluator, state, turn, lines), 1, &self.table));
        }

        let (budget, next_heartbeat) = (Budget::new(limits, state.move_number()), Cell::new(LONG_SEARCH));
        let last_tick = RefCell::new(Duration::ZERO);
        let must_stop = || {
            if control.is_tick_due(&mut last_tick.borrow_mut()) {
                report(Progress::Tick);
            }
            if control.elapsed() >= next_heartbeat.get() {
                next_heartbeat.set(control.elapsed() + HEARTBEAT_INTERVAL);
                report(Progress::Heartbeat(statistics()));
            }
            control.is_stopped()
                || control.has_used(budget.hard)
                || limits.nodes.is_some_and(|most| evaluator.calls() - calls_before >= most)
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
            report(Progress::Lines(describe(&root.candidates, root.depth, search.table)));
            if root.deepen(&mut search, || control.has_used(budget.soft)).is_err() {
                break;
            }
        }
        Ok(describe(&root.candidates, root.depth, search.table))
    }

    /// The turn of a limited level, with its true score. It looks one turn ahead, and so needs no limits.
    pub(crate) fn choose_as(
        &self,
        state: &Position,
        level: Level,
        random: &mut fastrand::Rng,
    ) -> Result<Analysis, PlayError> {
        state.check_playable()?;
        let (calls_before, started) = (self.evaluator.calls(), Instant::now());
        let chosen = match winning_turn(state) {
            Some(turn) => Candidate { turn, value: WIN },
            None => level::pick(
                &evaluated_turns(&self.evaluator, state, Breadth::at(1).turns),
                level.elo(),
                random,
            ),
        };
        let nodes = (self.evaluator.calls() - calls_before).max(1);
        let statistics =
            Statistics { nodes, tablebase_hits: 0, table_permille: 0, elapsed: started.elapsed() };
        Ok(Analysis { lines: vec![Line::new(state, chosen)], depth: 1, statistics })
    }
}

fn winning_turn(state: &Position) -> Option<Turn> {
    state.winning_rolls().covers(state.dice()).then(|| state.king_capture())?
}

/// The static evaluation for the side to move, before its roll.
pub(crate) fn static_score(state: &Position) -> Result<score::Value, PlayError> {
    state.check_unfinished()?;
    Ok(score::from_expected_points(points(Evaluator::new(Network::fitted()).value(state))))
}

struct Root<'a> {
    state: &'a Position,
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
    use super::*;
    use crate::dice::testing::{random_states, state};
    use crate::engine::Score;

    fn choose(state: &Position, limits: Limits) -> Result<Analysis, PlayError> {
        Player::new().search(state, &limits)
    }

    fn to_depth(depth: u64) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    #[test]
    fn takes_the_king_by_the_shortest_way() {
        let choice = choose(&state("8/8/8/2k5/8/1N6/2P5/K7 w - - 0 1 PPN"), Limits::default()).unwrap();
        assert_eq!(
            (&*choice.turn().to_string(), choice.lines[0].score, choice.lines[0].chances.win),
            ("b3c5", Score::Mate(1), 1000)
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
        assert_eq!((choice.lines[0].value, choice.lines[0].chances.draw), (0, 1000));
    }

    #[test]
    fn a_winning_side_resets_a_spent_clock() {
        let ahead = state("6nk/6pp/8/8/8/8/8/KR1R4 w - - 100 80 RRK");
        let choice = choose(&ahead, to_depth(1)).unwrap();
        assert!(choice.turn().moves().any(|step| step.is_capture()), "{}", choice.turn());
    }

    #[test]
    fn a_node_limit_gives_the_same_legal_turn_every_time() {
        for state in random_states(13).take(30) {
            let limits = Limits { nodes: Some(2000), ..Limits::default() };
            let choice = choose(&state, limits).unwrap();
            assert_eq!(state.parse_turn(&choice.turn().to_string()), Ok(choice.turn()));
            assert_eq!(choose(&state, limits).unwrap().lines, choice.lines);
            assert!(choice.statistics.nodes < 2500);
        }
    }

    #[test]
    fn a_stopped_search_still_answers() {
        let (rolled, control) = (Position::start().after_word("PNB").unwrap(), Control::new(Instant::now()));
        control.stop();
        let choice = Player::new().think(&rolled, &Limits::default(), &control, &mut |_| {}).unwrap();
        assert_eq!((choice.depth, choice.turn().moves().count()), (1, 3));
    }

    #[test]
    fn several_lines_are_distinct_best_first_and_have_true_values() {
        let mut player = Player::new();
        let mut search = |state: &Position, lines, depth| {
            player.clear();
            player.search(state, &to_depth(depth).lines(lines)).unwrap().lines
        };
        for state in random_states(15).take(60) {
            let lines = search(&state, 5, 1);
            let turns: HashSet<Turn> = lines.iter().map(|line| line.turn).collect();
            assert_eq!(turns.len(), state.list_turns(|_| {}).distinct.min(5), "{state}");
            assert!(
                lines.is_sorted_by_key(|line| Reverse(line.value)) && lines[0] == search(&state, 1, 1)[0]
            );
        }
        let ending = state("8/2k2p2/8/8/2N5/8/P7/6K1 w - - 0 1 N");
        assert_eq!(search(&ending, 4, 2), search(&ending, 256, 2)[..4]);
    }

    #[test]
    fn there_is_no_choice_without_dice() {
        assert_eq!(choose(&Position::start(), to_depth(1)), Err(PlayError::NoDice));
    }
}
