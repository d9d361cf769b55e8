//! The commands that take time, as work that any search thread can run.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use super::backend::{Backend, lock};
use super::genfens::OpeningRequest;
use super::pace;
use crate::chess::{Game, Move, Position};
use crate::dice;
use crate::engine::limits::Control;
use crate::engine::syzygy::Prober;
use crate::engine::{Analysis, Limits, Progress, Request, random_for};

/// What a running job tells the session.
pub(super) enum Event {
    Progress(Progress),
    Turn(dice::Analysis),
    Opening(Position),
    /// The last event of each job.
    Done(Result<Conclusion, String>),
}

pub(super) enum Conclusion {
    Search { analysis: Analysis, ponder: Option<Move> },
    Turn(dice::Analysis),
    Perft { by_move: Vec<(Move, u64)>, total: u64 },
    Bench { nodes: u64, elapsed: Duration },
    Openings,
}

type Emit<'a> = &'a mut dyn FnMut(Event);
type Task = dyn FnOnce(Emit) -> Result<Conclusion, String> + Send;

pub(super) struct Work(Box<Task>);

impl Work {
    fn new(task: impl FnOnce(Emit) -> Result<Conclusion, String> + Send + 'static) -> Self {
        Self(Box::new(task))
    }

    /// `Done` follows once the job has dropped all that it holds, even if it panics.
    pub fn run(self, emit: Emit) {
        let result = catch_unwind(AssertUnwindSafe(|| self.0(emit)));
        emit(Event::Done(
            result.unwrap_or_else(|_| Err("the search failed; please report this position".to_owned())),
        ));
    }
}

impl Backend {
    /// An analysis never takes its move from the book, and is never weakened.
    pub fn search(
        &mut self,
        game: Game,
        limits: Limits,
        only_moves: Option<Vec<Move>>,
        is_analysis: bool,
        control: Arc<Control>,
    ) -> Work {
        // A search for a mate asks a question too.
        let is_analysis = is_analysis || limits.mate.is_some();
        let limits = self.with_options(limits);
        let may_use_book = self.options.is_playing(is_analysis) && only_moves.is_none();
        let request = match may_use_book.then(|| self.book_move(&game)).flatten() {
            // Just enough of a search to give the move a score.
            Some(mv) => Request { game, limits: limits.or_depth(1), only_moves: Some(vec![mv]), level: None },
            None => Request { game, limits, only_moves, level: self.options.level(is_analysis) },
        };
        let (engine, prober, seed) = (Arc::clone(&self.engine), self.prober(), self.options.seed);
        let paced_level = self.options.level(is_analysis).filter(|_| self.options.human_pace);
        Work::new(move |emit| {
            let (mut engine, root) = (lock(&engine), request.game.clone());
            engine.set_prober(prober);
            engine.set_seed(seed);
            let analysis =
                engine.think(request, Arc::clone(&control), &mut |progress| emit(Event::Progress(progress)));
            if let Some(level) = paced_level.filter(|_| analysis.best_move().is_some()) {
                let time = pace::thinking_time(level, &root, &limits, seed);
                pace::wait(time, &control, || emit(Event::Progress(Progress::Tick)));
            }
            Ok(Conclusion::Search { ponder: ponder_move(root, &analysis), analysis })
        })
    }

    fn with_options(&self, limits: Limits) -> Limits {
        let options = &self.options;
        Limits { overhead: options.move_overhead, node_clock: options.node_clock, ..limits }
            .lines(options.multi_pv)
    }

    fn prober(&self) -> Option<Prober> {
        let (tablebases, options) = (Arc::clone(self.tablebases.as_ref()?), &self.options);
        Some(
            Prober::new(tablebases, options.probe_limit, options.fifty_move_rule)
                .with_least_depth(options.probe_depth),
        )
    }

    fn book_move(&mut self, game: &Game) -> Option<Move> {
        let book = self.book.as_mut().filter(|_| self.options.own_book && !self.options.chess960)?;
        book.choose(game, self.options.seed)
            .inspect_err(|error| log::warn!("cannot read the book: {error}"))
            .ok()?
    }

    /// Searches on one thread. An analysis is never weakened.
    pub fn search_dice(
        &self,
        state: dice::Position,
        limits: Limits,
        is_analysis: bool,
        control: Arc<Control>,
    ) -> Work {
        let (player, limits) = (self.dice_player.clone(), self.with_options(limits));
        let (level, seed) = (self.options.level(is_analysis), self.options.seed);
        Work::new(move |emit| {
            let player = player.ok_or("there is no memory for the table")?;
            let mut tell = |progress| {
                emit(match progress {
                    dice::Progress::Lines(analysis) => Event::Turn(analysis),
                    dice::Progress::Heartbeat(statistics) => Event::Progress(Progress::Heartbeat(statistics)),
                    dice::Progress::Tick => Event::Progress(Progress::Tick),
                });
            };
            let mut random = random_for(seed, state.key(), state.move_number());
            let analysis = match level {
                Some(level) => lock(&player).choose_as(&state, level, &mut random),
                None => lock(&player).think(&state, &limits, &control, &mut tell),
            };
            Ok(Conclusion::Turn(analysis.map_err(|error| error.to_string())?))
        })
    }

    pub fn perft(&self, position: Position, depth: u8, control: Arc<Control>) -> Work {
        let engine = Arc::clone(&self.engine);
        Work::new(move |emit| {
            let Some(below) = depth.checked_sub(1) else {
                return Ok(Conclusion::Perft { by_move: Vec::new(), total: 1 });
            };
            let mut last_tick = Duration::ZERO;
            let mut is_stopped = || {
                if control.is_tick_due(&mut last_tick) {
                    emit(Event::Progress(Progress::Tick));
                }
                control.is_stopped()
            };
            let engine = lock(&engine);
            let count = |mv| Some((mv, engine.perft(&position.after(mv), below, &mut is_stopped)?));
            let by_move: Option<Vec<_>> = position.generate_moves().into_iter().map(count).collect();
            let by_move = by_move.filter(|_| !control.is_stopped()).ok_or("perft was stopped")?;
            Ok(Conclusion::Perft { total: by_move.iter().map(|&(_, leaves)| leaves).sum(), by_move })
        })
    }

    pub fn bench(&self, depth: Option<u64>, control: Arc<Control>) -> Work {
        let engine = Arc::clone(&self.engine);
        Work::new(move |emit| {
            let measured =
                lock(&engine).bench(depth, &control, &mut || emit(Event::Progress(Progress::Tick)));
            let (nodes, elapsed) = measured.map_err(|error| error.to_string())?;
            (!control.is_stopped())
                .then_some(Conclusion::Bench { nodes, elapsed })
                .ok_or("the bench was stopped".into())
        })
    }

    pub fn openings(&self, request: OpeningRequest, control: Arc<Control>) -> Work {
        let engine = Arc::clone(&self.engine);
        Work::new(move |emit| {
            request.generate(&lock(&engine), &control, |position| emit(Event::Opening(position)))?;
            Ok(Conclusion::Openings)
        })
    }
}

/// The expected reply, unless there would be nothing to think about after it.
fn ponder_move(mut game: Game, analysis: &Analysis) -> Option<Move> {
    let &[best, reply] = analysis.lines.first()?.moves.first_chunk()?;
    game.push(best);
    game.push(reply);
    game.ending().is_none().then_some(reply)
}
