//! The mate solver. Alpha-beta prunes sacrifices that look hopeless, and so misses mates. Between
//! iterations, two searches that know nothing of material get a small share of the time.

mod proof_number;
mod short;

use std::cmp::Reverse;
use std::collections::HashMap;

use super::monitor::Monitor;
use super::outcome::{Bound, Line};
use super::task::Task;
use super::tt::{Entry, TranspositionTable};
use crate::chess::{Move, Position};
use crate::engine::cpu::Cpu;
use crate::engine::limits::Limits;
use crate::engine::score::{self, MAX_PLY, Value};
use proof_number::ProofNumberSearch;

/// The short search waits until it is a small part of the whole: longest where a close game needs the clock.
const NODES_BEFORE_SHORT_ON_CLOCK: u64 = 500_000;
const NODES_BEFORE_SHORT: u64 = 80_000;
const NODES_BEFORE_SHORT_WHEN_DECIDED: u64 = 15_000;
const DECIDED: Value = 600;
/// What even a slow machine searches, for counting a move time in nodes.
const SLOW_NODES_PER_SECOND: f64 = 500_000.0;
/// The proof-number search gets a move for this many nodes. A move costs it about a seventh of a node.
const NODES_PER_PROOF_MOVE: u64 = 2;
/// It gets so many times as much in a won game, where nothing is left to find but the mate.
const PROOF_SHARES_WHEN_WINNING: u64 = 4;
const PROOF_MOVES_PER_POLL: u64 = 2048;

/// For each position of the last proof, the line to mate. It outlasts the search, as the next may be too
/// short to prove it again.
pub(super) type MatingPlan = HashMap<u64, Vec<Move>>;

enum LongMate {
    Searching(Box<ProofNumberSearch>),
    /// Alpha-beta may yet find a shorter one.
    Found(Vec<Move>),
    GivenUp,
}

pub(super) struct MateSolver<'a> {
    task: &'a Task,
    plan: &'a mut MatingPlan,
    is_short_search_done: bool,
    long_mate: LongMate,
}

impl<'a> MateSolver<'a> {
    /// Only the main thread's solver searches.
    pub fn new(cpu: Cpu, task: &'a Task, thread: usize, plan: &'a mut MatingPlan) -> Self {
        // A mate would say nothing of the other lines of MultiPV, and the tablebases need no help.
        let is_wanted = thread == 0 && task.multi_pv == 1 && task.tablebase_results.is_empty();
        let long_mate = if is_wanted { start_long_mate(cpu, task, plan) } else { LongMate::GivenUp };
        Self { task, plan, is_short_search_done: thread > 0, long_mate }
    }

    pub fn is_short_search_due(&self, monitor: &Monitor, last_score: Value) -> bool {
        let due_after = match self.task.limits.clock {
            _ if last_score.abs() >= DECIDED => NODES_BEFORE_SHORT_WHEN_DECIDED,
            Some(_) => NODES_BEFORE_SHORT_ON_CLOCK,
            None => NODES_BEFORE_SHORT,
        };
        // After so short a mate, hundreds of iterations would pass before the nodes were reached.
        let is_in_sight = score::plies_to_mate(last_score).is_some_and(|plies| plies <= short::MAX_PLIES);
        // Where the limit will allow it, it does not wait: the next iteration, or the helpers, may use up the rest.
        let nodes = monitor.nodes().max(nodes_allowed(&self.task.limits).unwrap_or(0));
        !self.is_short_search_done && (nodes >= due_after || is_in_sight || self.task.limits.mate.is_some())
    }

    /// The shortest mate for either side, if it takes at most three moves. It holds at every depth.
    /// Where every move loses, MultiPV gets a proof for each of them, best first.
    pub fn search_short_mates(&mut self, monitor: &Monitor, root_moves: &[Move]) -> Vec<Line> {
        self.is_short_search_done = true;
        let prove = |choices: &[Move]| {
            short::shortest_mate(&self.task.game, choices, &|| monitor.is_over())
                .map(|moves| mating_line(moves, MAX_PLY as u32))
        };
        match prove(root_moves) {
            Some(mate) if mate.score < 0 && self.task.multi_pv > 1 => {
                let mut lines: Vec<_> =
                    root_moves.chunks(1).map(prove).collect::<Option<_>>().unwrap_or_default();
                lines.sort_by_key(|line| Reverse(line.score));
                lines
            }
            mate => mate.into_iter().collect(),
        }
    }

    /// Whether a line came from `search_short_mates`.
    pub fn is_shortest_mate(line: &Line) -> bool {
        line.depth == MAX_PLY as u32
    }

    /// Whether `go mate` has its answer.
    pub fn meets_mate_limit(&self, best: &Line) -> bool {
        let found = score::plies_to_mate(best.score).zip(self.task.limits.mate);
        self.is_short_search_done && found.is_some_and(|(plies, moves)| plies.div_ceil(2) as u64 <= moves)
    }

    /// Lets the proof-number search catch up with its share of the nodes, after an iteration that gave `score`.
    pub fn search_long_mate(
        &mut self,
        monitor: &mut Monitor,
        tt: &TranspositionTable,
        depth: i32,
        score: Value,
    ) {
        let LongMate::Searching(search) = &mut self.long_mate else { return };
        let shares = if (DECIDED..score::WIN).contains(&score) { PROOF_SHARES_WHEN_WINNING } else { 1 };
        while search.is_worth_growing()
            && search.moves_made + PROOF_MOVES_PER_POLL <= shares * monitor.nodes() / NODES_PER_PROOF_MOVE
            && !monitor.is_aborted()
        {
            search.grow(PROOF_MOVES_PER_POLL);
            monitor.poll();
        }
        let mut plan = MatingPlan::new();
        let mate = search.mate(&mut |position, moves| {
            if plan.get(&position.key()).is_none_or(|known| moves.len() < known.len()) {
                plan.insert(position.key(), moves.to_vec());
                store_mate(tt, position, moves, depth);
            }
        });
        if let Some(moves) = mate {
            self.long_mate = LongMate::Found(moves);
            *self.plan = plan;
        } else if !search.is_worth_growing() {
            self.long_mate = LongMate::GivenUp;
        }
    }

    /// The long mate that has been found, as a line of this depth, if it beats `score`.
    pub fn long_mate_above(&self, score: Value, depth: u32) -> Option<Line> {
        let LongMate::Found(moves) = &self.long_mate else { return None };
        (mate_score(moves) > score).then(|| mating_line(moves.clone(), depth))
    }
}

/// About how many nodes the search will have, if its limits say so from the start. A depth or a clock may end it
/// much sooner.
fn nodes_allowed(limits: &Limits) -> Option<u64> {
    let in_move_time = limits.move_time.map(|time| (time.as_secs_f64() * SLOW_NODES_PER_SECOND) as u64);
    let is_known = limits.depth.is_none() && limits.clock.is_none();
    limits.nodes.into_iter().chain(in_move_time).min().filter(|_| is_known)
}

fn start_long_mate(cpu: Cpu, task: &Task, plan: &MatingPlan) -> LongMate {
    let root = task.game.position();
    // A key leaves out the game's history, so the plan is not trusted where a draw by rule is near.
    let still_holds = |moves: &&Vec<Move>| {
        moves.len() % 2 == 1
            && task.root_moves.contains(&moves[0])
            && usize::from(root.halfmove_clock()) + moves.len() <= 100
            && task.game.repeated_keys().iter().all(|key| !plan.contains_key(key))
    };
    match plan.get(&root.key()).filter(still_holds) {
        Some(moves) => LongMate::Found(moves.clone()),
        None => LongMate::Searching(Box::new(ProofNumberSearch::new(cpu, &task.game, &task.root_moves))),
    }
}

/// For the side that makes the first of these moves, which end in checkmate.
fn mate_score(moves: &[Move]) -> Value {
    if moves.len() % 2 == 1 { score::mate_in(moves.len()) } else { score::mated_in(moves.len()) }
}

fn mating_line(moves: Vec<Move>, depth: u32) -> Line {
    Line { score: mate_score(&moves), bound: Bound::Exact, depth, selective_depth: moves.len() as u32, moves }
}

/// With the proof in the TT, alpha-beta can shorten it.
fn store_mate(tt: &TranspositionTable, position: &Position, moves: &[Move], depth: i32) {
    let score = mate_score(moves);
    let bound = if score > 0 { Bound::Lower } else { Bound::Upper };
    let says_as_much = |(known, its_bound): (Value, Bound)| {
        [bound, Bound::Exact].contains(&its_bound) && known * score.signum() >= score.abs()
    };
    if !tt.probe_at(position, 0).result.is_some_and(says_as_much) {
        let (best_move, result) = (Some(moves[0]), Some((score, bound)));
        tt.store_at(position, 0, Entry { best_move, result, raw_eval: None, depth, tt_pv: false });
    }
}
