//! Choosing a move: as a limited level, or by a search on every thread.

use std::ops::ControlFlow;
use std::sync::Arc;

use web_time::Instant;

use super::levels::{Model, Player, Survey, make_repeatable};
use super::limits::Control;
use super::search::{Line, Outcome, Scope, Searcher, Task};
use super::stack::on_search_stack;
use super::{Analysis, Engine, Level, Limits, Progress, random_for, vote};
use crate::chess::{Game, IllegalMove, Move};

/// All that can be asked of one search.
#[derive(Clone)]
pub(crate) struct Request {
    pub game: Game,
    pub limits: Limits,
    /// The legal moves to choose among, if not all.
    pub only_moves: Option<Vec<Move>>,
    /// None for full strength.
    pub level: Option<Level>,
}

impl Request {
    fn new(game: &Game, limits: &Limits) -> Self {
        Self { game: game.clone(), limits: *limits, only_moves: None, level: None }
    }
}

impl Engine {
    /// Searches the game's present position at full strength. The earlier moves matter for repetitions.
    ///
    /// Give it a limit: with `Limits::default()` it need never return.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Analysis {
        self.answer(&Request::new(game, limits))
    }

    /// [`search`](Self::search), with a callback that follows the search and can stop it.
    ///
    /// The callback runs on the calling thread, every few milliseconds, and the search waits for it. Once it returns
    /// `Break`, it is not called again, and the result is the best found so far.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use tessera::{Config, Engine, Game, Limits, Progress};
    ///
    /// let mut engine = Engine::new(Config::default())?;
    /// let analysis = engine.search_with(&Game::default(), &Limits::default(), |progress| match progress {
    ///     Progress::Lines(so_far) if so_far.lines[0].depth >= 6 => ControlFlow::Break(()),
    ///     _ => ControlFlow::Continue(()),
    /// });
    /// assert!(analysis.lines[0].depth >= 6);
    /// # Ok::<(), tessera::EngineError>(())
    /// ```
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut on_progress: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Analysis {
        let control = Arc::new(Control::new(Instant::now()));
        let work = |report: &mut dyn FnMut(Progress) -> ControlFlow<()>| {
            self.think(Request::new(game, limits), Arc::clone(&control), &mut |progress| {
                if !control.is_stopped() && report(progress).is_break() {
                    control.stop();
                }
            })
        };
        on_search_stack(work, &mut |progress| on_progress(&progress))
    }

    /// [`search`](Self::search), choosing only among these moves.
    ///
    /// # Errors
    /// If one of them is not legal.
    pub fn search_among(
        &mut self,
        game: &Game,
        moves: &[Move],
        limits: &Limits,
    ) -> Result<Analysis, IllegalMove> {
        let mut distinct = Vec::new();
        for &mv in moves {
            game.position().play(mv)?;
            if !distinct.contains(&mv) {
                distinct.push(mv);
            }
        }
        Ok(self.answer(&Request { only_moves: Some(distinct), ..Request::new(game, limits) }))
    }

    /// The move that a person of that level might play; `None` after checkmate or stalemate.
    ///
    /// It takes milliseconds, or up to a second with few pieces left, and does not make the move. It goes on past a
    /// draw by rule, so a game's loop should ask [`Game::ending`].
    pub fn play(&mut self, game: &Game, level: Level) -> Option<Move> {
        self.answer(&Request { level: Some(level), ..Request::new(game, &Limits::default()) }).best_move()
    }

    /// A shallow look at every legal move, from which the chances of people's moves follow. It clears the histories.
    pub(crate) fn survey(&mut self, game: &Game) -> Survey {
        let control = Arc::new(Control::new(Instant::now()));
        let task = Task::new(game.clone(), Limits::default(), control, Scope::default());
        on_search_stack(|_| self.player().survey(&task), &mut |()| ControlFlow::Continue(()))
    }

    fn answer(&mut self, request: &Request) -> Analysis {
        let control = Arc::new(Control::new(Instant::now()));
        on_search_stack(|_| self.think(request.clone(), Arc::clone(&control), &mut |_| {}), &mut |()| {
            ControlFlow::Continue(())
        })
    }

    /// Searches on the calling thread, which must be a search thread.
    pub(crate) fn think(
        &mut self,
        request: Request,
        control: Arc<Control>,
        report: &mut dyn FnMut(Progress),
    ) -> Analysis {
        let Request { game, limits, only_moves: root_moves, level } = request;
        Analysis::new(match level {
            Some(level) => self.play_limited(
                Task::new(game, limits, control, Scope { root_moves, ..Scope::default() }),
                level,
            ),
            None => {
                let scope = Scope {
                    root_moves,
                    multi_pv: limits.line_count(),
                    threads: self.helpers.count() + 1,
                    prober: self.prober.clone(),
                    resumes: self.table.is_freshly_loaded(),
                };
                self.search_together(&Arc::new(Task::new(game, limits, control, scope)), report)
            }
        })
    }

    /// A level has a table of its own, so it neither reads nor spoils an analysis in the engine's.
    fn play_limited(&mut self, mut task: Task, level: Level) -> Outcome {
        if self.seed != 0 {
            make_repeatable(&mut task);
        }
        let position = task.game.position();
        let mut random = random_for(self.seed, position.key(), position.fullmove_number());
        self.player().choose(&task, level.elo(), &mut random)
    }

    fn player(&mut self) -> Player<'_> {
        Player::new(Model::embedded(), &mut self.searcher).expect("a level's table is small")
    }

    /// Lazy SMP. Every thread searches the same root, and they help each other by what they leave in the TT. No work
    /// is handed out, so nothing waits; the catch is that much of it is done twice.
    fn search_together(&mut self, task: &Arc<Task>, report: &mut dyn FnMut(Progress)) -> Outcome {
        self.table.keep_as_searched();
        let table = &self.table.entries;
        table.grow_older();
        let answers = self.helpers.ask_all(|thread| {
            let (task, table) = (Arc::clone(task), Arc::clone(table));
            move |searcher: &mut Searcher| searcher.search(&task, &table, thread, &mut |_| {})
        });
        let mut outcome =
            self.searcher.search(task, table, 0, &mut |progress| report(Progress::new(progress)));

        let mut proposals: Vec<Line> = outcome.lines.iter().take(1).cloned().collect();
        proposals.extend(answers.filter_map(|answer| answer.lines.into_iter().next()));
        // Whoever asks for a depth or for several lines is promised the first thread's.
        if task.multi_pv == 1 && task.limits.depth.is_none() {
            outcome.lines = vote::elect(&proposals).into_iter().cloned().collect();
        }
        Outcome { statistics: task.statistics(table), ..outcome }
    }
}
