//! Choosing a move as a person does: notice a few candidates, calculate them a little, and pick one.

use std::sync::Arc;
use std::time::Duration;

use super::features::Scene;
use super::math::draw;
use super::style::{Choice, Style};
use super::{Model, Survey};
use crate::chess::{Ending, Game, Move, PieceKind, Position};
use crate::engine::limits::{Budget, Limits};
use crate::engine::memory::OutOfMemory;
use crate::engine::score::{self, DRAW, Value};
use crate::engine::search::{Line, Outcome, Scope, Searcher, Statistics, Task, TranspositionTable};

const TABLE_BYTES: usize = 1 << 20;
/// So many candidates are calculated however obvious the first is.
const LEAST_WIDTH: usize = 3;
/// For each move of a level's width, how far a candidate's logit may lie below the first.
const REACH_PER_WIDTH: f64 = 0.5;
/// Enough to mate a bare king with a queen or a rook.
const MATING_NODES: u64 = 10_000;
/// From this rating on, a level knows the endings of the textbooks, which have so many pieces, kings included.
const SCHOOLED_ELO: u32 = 2000;
const TEXTBOOK_PIECES: u32 = 4;
/// Enough to win those, even with bishop and knight. Only queen against rook is harder.
const TEXTBOOK_NODES: u64 = 100_000;
const QUEEN_AGAINST_ROOK_NODES: u64 = 500_000;
/// A last look at a move sees a mate in two.
const QUICK_MATE_PLIES: usize = 4;
/// With this lead, about a pawn and a half, a game counts as won.
const WINNING_LEAD: Value = 225;
/// A time limit becomes a node limit at this rate, which slow machines keep too, so speed does not change the move.
const NODES_PER_MILLISECOND: u64 = 250;

/// A move that is worth calculating, and its line.
pub(crate) struct Candidate {
    pub choice: Choice,
    pub line: Line,
}

/// A player of any level. It carries nothing from one move to the next, so no earlier analysis can strengthen it.
pub(crate) struct Player<'a> {
    model: &'a Model,
    searcher: &'a mut Searcher,
    table: TranspositionTable,
    /// Of all the searches for the present move.
    statistics: Statistics,
}

impl<'a> Player<'a> {
    pub fn new(model: &'a Model, searcher: &'a mut Searcher) -> Result<Self, OutOfMemory> {
        Ok(Self {
            model,
            searcher,
            table: TranspositionTable::new(TABLE_BYTES)?,
            statistics: Statistics::default(),
        })
    }

    /// One of the task's root moves, with the search's own score and line for it.
    pub fn choose(&mut self, task: &Task, elo: u32, random: &mut fastrand::Rng) -> Outcome {
        let line = (!task.root_moves.is_empty()).then(|| self.choose_line(task, elo, random));
        Outcome { lines: line.into_iter().collect(), statistics: self.statistics }
    }

    fn choose_line(&mut self, task: &Task, elo: u32, random: &mut fastrand::Rng) -> Line {
        self.forget();
        let (style, position) = (Style::new(elo, &self.model.calibration), task.game.position());
        if let Some(nodes) = nodes_for_technique(position, elo) {
            let limits = Limits { nodes: Some(nodes), ..Limits::default() };
            return self.search(task, &task.root_moves, 1, limits).swap_remove(0);
        }

        let known = self.model.repertoire.popular(position, &task.root_moves, elo);
        let mut candidates = if known.is_empty() {
            self.candidates(task, elo, &style)
        } else {
            self.calculate(task, &known, &style)
        };
        let choices = choices(&candidates);
        let weights =
            if known.is_empty() { style.chances(&choices) } else { style.opening_weights(&choices) };
        let drawn = draw(&weights, random);
        // Nobody enjoys an opponent that toys with a mate that it has seen.
        let mates = |score: Value| score > 0 && score::plies_to_mate(score).is_some();
        let is_finishing = choices[0].score == score::mate_in(1) || mates(choices[drawn].score);
        candidates.swap_remove(if is_finishing { 0 } else { drawn }).line
    }

    /// A shallow look at every one of the task's root moves.
    pub fn survey(&mut self, task: &Task) -> Survey {
        self.forget();
        let limits = Limits { depth: Some(Survey::DEPTH), ..Limits::default() };
        let lines = self.search(task, &task.root_moves, task.root_moves.len(), limits);
        Survey::new(&task.game, lines.iter().map(|line| (line.moves[0], line.score)).collect())
    }

    pub fn forget(&mut self) {
        self.searcher.clear();
        self.table.clear();
        self.statistics = Statistics::default();
    }

    /// The moves that catch the eye, and the search's own choice; best first.
    pub fn candidates(&mut self, task: &Task, elo: u32, style: &Style) -> Vec<Candidate> {
        let logits = self.model.instinct.logits(&Scene::of(&task.game), elo, &task.root_moves);
        let mut ranked: Vec<(Move, f64)> = task.root_moves.iter().copied().zip(logits).collect();
        ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
        let least_logit = ranked[0].1 - REACH_PER_WIDTH * style.width as f64;
        let width = ranked.partition_point(|&(_, logit)| logit > least_logit).clamp(LEAST_WIDTH, style.width);

        // Most of a node limit is kept for the candidates.
        let nodes = node_limit(task).map(|nodes| nodes / 3);
        let limits = Limits { depth: Some(style.depth), nodes, ..Limits::default() };
        let found = self.search(task, &task.root_moves, 1, limits)[0].moves[0];
        let noticed = ranked.into_iter().enumerate().filter(|&(place, (mv, _))| place < width || mv == found);
        self.calculate(task, &noticed.map(|(_, noticed)| noticed).collect::<Vec<_>>(), style)
    }

    /// Scores moves, which come with their appeal; best first.
    fn calculate(&mut self, task: &Task, noticed: &[(Move, f64)], style: &Style) -> Vec<Candidate> {
        let moves: Vec<Move> = noticed.iter().map(|&(mv, _)| mv).collect();
        let limits = Limits { depth: Some(style.depth), ..Limits::default() };
        let lines = self.search(task, &moves, moves.len(), limits);
        let best = lines[0].clone();
        let candidate = |line: Line| {
            let &(_, appeal) = noticed.iter().find(|&&(mv, _)| mv == line.moves[0])?;
            let choice = Choice { appeal, score: line.score, is_fatal: is_fatal(&task.game, &line, &best) };
            Some(Candidate { choice, line })
        };
        lines.into_iter().filter_map(candidate).collect()
    }

    /// The best `lines` of `moves`, within the depth and nodes of `wanted` and what is left of the task's own limits.
    pub fn search(&mut self, task: &Task, moves: &[Move], lines: usize, wanted: Limits) -> Vec<Line> {
        let least = |one: Option<u64>, other| one.into_iter().chain(other).min().map(|limit| limit.max(1));
        let nodes_left = node_limit(task).map(|nodes| nodes.saturating_sub(self.statistics.nodes));
        let limits = Limits {
            depth: least(wanted.depth, task.limits.depth),
            nodes: least(wanted.nodes, nodes_left),
            // The node limit comes first, except on a stalled machine.
            move_time: allowed_time(task),
            ..Limits::default()
        };
        let scope = Scope { root_moves: Some(moves.to_vec()), multi_pv: lines, ..Scope::default() };
        let part = Task::new(task.game.clone(), limits, Arc::clone(&task.control), scope);
        let Outcome { lines, statistics } = self.searcher.search(&part, &self.table, 0, &mut |_| {});
        self.statistics = Statistics { nodes: self.statistics.nodes + statistics.nodes, ..statistics };
        lines
    }
}

pub(crate) fn choices(candidates: &[Candidate]) -> Vec<Choice> {
    candidates.iter().map(|candidate| candidate.choice).collect()
}

/// Where people go by a method that they have learnt, a level plays the best move of a search of so many nodes.
fn nodes_for_technique(position: &Position, elo: u32) -> Option<u64> {
    let (board, us) = (position.board(), position.side_to_move());
    let is_king_bare = !board.color(!us).several();
    if elo < SCHOOLED_ELO {
        is_king_bare.then_some(MATING_NODES)
    } else if board.occupied().count() > TEXTBOOK_PIECES {
        is_king_bare.then_some(TEXTBOOK_NODES)
    } else if board.pieces(us, PieceKind::Queen).any() && board.pieces(!us, PieceKind::Rook).any() {
        Some(QUEEN_AGAINST_ROOK_NODES)
    } else {
        Some(TEXTBOOK_NODES)
    }
}

/// Whether a line that is worse than the `best` settles the game: it walks into a quick mate, lets a won game be drawn
/// by rule, or passes up such a draw for a lost game.
pub(crate) fn is_fatal(game: &Game, line: &Line, best: &Line) -> bool {
    let is_soon_mated =
        line.score < 0 && score::plies_to_mate(line.score).is_some_and(|plies| plies <= QUICK_MATE_PLIES);
    let spoils_a_win = || best.score >= WINNING_LEAD && allows_draw_by_rule(game, line.moves[0]);
    let spurns_a_draw =
        || best.score == DRAW && line.score <= -WINNING_LEAD && allows_draw_by_rule(game, best.moves[0]);
    line.score < best.score && (is_soon_mated || spoils_a_win() || spurns_a_draw())
}

/// Whether the move draws the game, or lets the reply draw it.
fn allows_draw_by_rule(game: &Game, mv: Move) -> bool {
    let after = |game: &Game, mv| {
        let mut game = game.clone();
        game.push(mv);
        game
    };
    let is_drawn = |game: &Game| game.ending().is_some_and(|ending| ending != Ending::Checkmate);
    let game = after(game, mv);
    is_drawn(&game)
        || game.position().generate_moves().into_iter().any(|reply| is_drawn(&after(&game, reply)))
}

/// Turns `movetime` into nodes alone, so that not even a stalled machine changes the move. A clock is still watched.
pub(crate) fn make_repeatable(task: &mut Task) {
    task.limits.nodes = node_limit(task);
    task.limits.move_time = None;
}

fn allowed_time(task: &Task) -> Option<Duration> {
    Budget::new(&task.limits, task.game.position().fullmove_number()).hard
}

fn node_limit(task: &Task) -> Option<u64> {
    let milliseconds = allowed_time(task).map(|time| u64::try_from(time.as_millis()).unwrap_or(u64::MAX));
    milliseconds
        .map(|time| time.saturating_mul(NODES_PER_MILLISECOND))
        .into_iter()
        .chain(task.limits.nodes)
        .min()
}
