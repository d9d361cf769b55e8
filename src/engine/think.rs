//! Choosing a move: from the book, as a limited level, or by a search on every thread.

use std::sync::Arc;

use super::pool::Worker;
use super::strength::{Strength, random_for};
use super::{Conclusion, Engine, Event, vote};
use crate::chess::{Game, Move};
use crate::engine::levels::{Model, Player, make_repeatable};
use crate::engine::limits::{Control, Limits};
use crate::engine::memory::OutOfMemory;
use crate::engine::search::{Line, Outcome, Scope, Searcher, Task, TranspositionTable};
use crate::engine::syzygy::Prober;

pub(crate) struct Request {
    pub game: Game,
    pub limits: Limits,
    /// The legal moves to choose among, if not all.
    pub only_moves: Option<Vec<Move>>,
    /// An analysis never takes its move from the book, and is never weakened.
    pub is_analysis: bool,
}

impl Engine {
    pub fn start_search(&mut self, request: Request, control: Arc<Control>) {
        // A search for a mate asks a question too.
        let is_analysis = request.is_analysis || request.limits.mate.is_some();
        let may_use_book = self.is_playing(is_analysis) && request.only_moves.is_none();
        let book_move = may_use_book.then(|| self.book_move(&request.game)).flatten();
        let limits = Limits {
            overhead: self.options.move_overhead,
            node_clock: self.options.node_clock,
            ..request.limits
        };
        let Request { game, only_moves: root_moves, .. } = request;
        if let Some(book_move) = book_move {
            // Just enough of a search to give the move a score.
            let scope = Scope { root_moves: Some(vec![book_move]), ..Scope::default() };
            self.start_together(Task::new(game, Limits { depth: Some(1), ..limits }, control, scope));
        } else if let Some(strength) = self.strength(is_analysis) {
            self.start_limited(
                Task::new(game, limits, control, Scope { root_moves, ..Scope::default() }),
                strength,
            );
        } else {
            self.start_together(Task::new(game, limits, control, self.full_scope(root_moves)));
        }
    }

    /// With the MultiPV, threads and tablebases that the options ask for.
    fn full_scope(&self, root_moves: Option<Vec<Move>>) -> Scope {
        let options = &self.options;
        let prober = self.tablebases.as_ref().map(|tablebases| {
            Prober::new(Arc::clone(tablebases), options.probe_limit, options.fifty_move_rule)
                .with_least_depth(options.probe_depth)
        });
        Scope {
            root_moves,
            multi_pv: options.multi_pv,
            threads: options.threads,
            prober,
            resumes: self.table_is_freshly_loaded,
        }
    }

    fn start_together(&mut self, task: Task) {
        let (table, mut helpers) = (Arc::clone(&self.table), self.pool.helpers());
        helpers.truncate(task.threads() - 1);
        self.table.grow_older();
        self.table_is_freshly_loaded = false;
        self.pool.start(move |searcher, emit| {
            let task = Arc::new(task);
            Ok(conclude(&task.game, search_together(&task, &table, searcher, &helpers, emit)))
        });
    }

    /// A level has a table of its own, so it neither reads nor spoils an analysis in the engine's.
    fn start_limited(&self, mut task: Task, strength: Strength) {
        if strength.seed != 0 {
            make_repeatable(&mut task);
        }
        self.pool.start(move |searcher, _| {
            let outcome = play_limited(searcher, &task, strength).map_err(|error| error.to_string())?;
            Ok(conclude(&task.game, outcome))
        });
    }

    fn book_move(&mut self, game: &Game) -> Option<Move> {
        let book = self.book.as_mut().filter(|_| self.options.own_book && !self.options.chess960)?;
        let mut random =
            random_for(self.options.seed, game.position().key(), game.position().fullmove_number());
        book.choose(game, &mut random)
            .inspect_err(|error| log::warn!("cannot read the book: {error}"))
            .ok()?
    }
}

pub(super) fn play_limited(
    searcher: &mut Searcher,
    task: &Task,
    strength: Strength,
) -> Result<Outcome, OutOfMemory> {
    let position = task.game.position();
    let mut random = random_for(strength.seed, position.key(), position.fullmove_number());
    Ok(Player::new(Model::embedded(), searcher)?.choose(task, strength.elo, &mut random))
}

fn conclude(root: &Game, outcome: Outcome) -> Conclusion {
    let ponder = outcome.lines.first().and_then(|line| ponder_move(root, line));
    Conclusion::Search { outcome, ponder }
}

/// Lazy SMP. Every thread searches the same root, and they help each other by what they leave in the TT. No work
/// is handed out, so nothing waits; the catch is that much of it is done twice.
fn search_together(
    task: &Arc<Task>,
    table: &Arc<TranspositionTable>,
    main: &mut Searcher,
    helpers: &[Worker],
    emit: &dyn Fn(Event),
) -> Outcome {
    let enlist = |(helper, thread): (&Worker, usize)| {
        let (task, table) = (Arc::clone(task), Arc::clone(table));
        helper.ask(move |searcher| searcher.search(&task, &table, thread, &mut |_| {}))
    };
    let answers: Vec<_> = helpers.iter().zip(1..).map(enlist).collect();
    let mut outcome = main.search(task, table, 0, &mut |progress| emit(Event::Progress(progress)));

    let mut proposals: Vec<Line> = outcome.lines.iter().take(1).cloned().collect();
    proposals.extend(answers.iter().filter_map(|answer| answer.recv().ok()?.lines.into_iter().next()));
    // Whoever asks for a depth or for several lines is promised the first thread's.
    if task.multi_pv == 1 && task.limits.depth.is_none() {
        outcome.lines = vote::elect(&proposals).into_iter().cloned().collect();
    }
    Outcome { statistics: task.statistics(table), ..outcome }
}

/// The expected reply, unless there would be nothing to think about after it.
fn ponder_move(root: &Game, line: &Line) -> Option<Move> {
    let &[best, reply] = line.moves.first_chunk()?;
    let mut game = root.clone();
    game.push(best);
    game.push(reply);
    game.ending().is_none().then_some(reply)
}
