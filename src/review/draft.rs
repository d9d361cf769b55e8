//! A review in the making, whose searches the caller schedules.
//!
//! Each position is searched, then searched again if its neighbours cast doubt on it, and then the move made
//! there is judged. Each step is a task of its own, which is ready once the results that it needs have come.

use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::analyst::{Analyst, Store};
use super::data::Review;
use super::effort::Effort;
use super::evaluation::Evaluation;
use super::exercise::{self, Solution, Unfit};
use super::second_look::Doubt;
use super::settings::{Exercises, Settings};
use super::study::Study;
use super::subject::{Content, Subject};
use super::verdict::Verdict;
use super::{difficulty, header};
use crate::chess::Game;
use crate::engine::Engine;

/// A review whose searches the caller runs: on any engines, in any order, and with the same result.
///
/// ```
/// use tessera::review::{Draft, Settings};
/// use tessera::{Engine, Limits, pgn::Record};
///
/// let settings = Settings::new(Limits::nodes(5000));
/// let mut engine = Engine::new(settings.config())?;
/// let mut draft = Draft::new("1. f3 e5 2. g4 Qh4#".parse::<Record>()?, &settings);
/// while let Some(task) = draft.next_task() {
///     draft.add(task.run(&mut engine));
///     let (done, total) = draft.progress();
///     println!("{done} of {total} positions");
/// }
/// assert!(draft.finish().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Draft {
    /// Tells its findings from those of other drafts.
    serial: usize,
    subject: Subject,
    settings: Settings,
    searches: Stage<Evaluation>,
    evaluations: Stage<Evaluation>,
    /// `None` for a null move, and for the last position.
    verdicts: Stage<Option<Verdict>>,
    /// That of a test position.
    exercise: Option<Result<Solution, Unfit>>,
    follow_ups: VecDeque<(usize, Work)>,
}

/// About one position's worth of searching. It can be sent to another thread.
pub struct Task {
    serial: usize,
    ply: usize,
    settings: Settings,
    /// The position at `ply`, and for a first search those that share its table.
    games: Vec<Game>,
    work: Work,
}

/// What came of a [`Task`].
pub struct Finding {
    serial: usize,
    ply: usize,
    outcome: Outcome,
}

enum Work {
    Search,
    Settle(Doubt, Evaluation),
    Teach { verdict: Box<Verdict>, found: Box<[Evaluation; 2]>, rating: u16, is_drilled: bool },
    Pose(Evaluation),
}

enum Outcome {
    Searched(Vec<Evaluation>),
    Settled(Evaluation),
    Taught(Box<Verdict>),
    Posed(Result<Solution, Unfit>),
}

/// One result for each position. They are begun in order, and may come in any.
struct Stage<T> {
    begun: usize,
    done: Vec<T>,
    early: BTreeMap<usize, T>,
}

impl Draft {
    /// Searches nothing yet.
    pub fn new(subject: impl Into<Subject>, settings: &Settings) -> Self {
        static SERIALS: AtomicUsize = AtomicUsize::new(0);
        Self {
            serial: SERIALS.fetch_add(1, Ordering::Relaxed),
            subject: subject.into(),
            settings: *settings,
            searches: Stage::new(),
            evaluations: Stage::new(),
            verdicts: Stage::new(),
            exercise: None,
            follow_ups: VecDeque::new(),
        }
    }

    /// A task that has not been handed out. After `None`, adding a finding may bring more.
    pub fn next_task(&mut self) -> Option<Task> {
        let (plies, work) = match self.follow_ups.pop_front() {
            Some((ply, work)) => (ply..ply + 1, work),
            None => {
                let start = self.searches.begun;
                self.searches.begun =
                    (start + self.settings.effort.run_length()).min(self.subject.position_count());
                (start..self.searches.begun, Work::Search)
            }
        };
        let (ply, games): (_, Vec<_>) = (plies.start, plies.map(|ply| self.subject.game_at(ply)).collect());
        (!games.is_empty()).then_some(Task { serial: self.serial, ply, settings: self.settings, games, work })
    }

    /// Takes in a task's result. It ignores one that it has already, or that belongs to another draft.
    pub fn add(&mut self, Finding { serial, ply, outcome }: Finding) {
        match outcome {
            _ if serial != self.serial => {}
            Outcome::Searched(run) => {
                (ply..).zip(run).for_each(|(ply, found)| self.searches.insert(ply, found))
            }
            Outcome::Settled(found) => self.evaluations.insert(ply, found),
            Outcome::Taught(verdict) => self.verdicts.insert(ply, Some(*verdict)),
            Outcome::Posed(exercise) => {
                self.exercise = Some(exercise);
                self.verdicts.insert(ply, None);
            }
        }
        let count = self.subject.position_count();
        while let Some(ply) = self.evaluations.begin_after(&self.searches, count) {
            self.settle(ply);
        }
        while let Some(ply) = self.verdicts.begin_after(&self.evaluations, count) {
            self.judge(ply);
        }
    }

    /// How many positions are done, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.verdicts.done.len(), self.subject.position_count())
    }

    /// The review, once the finding of every task has been added.
    pub fn finish(&self) -> Option<Review> {
        self.is_done().then(|| Review::of(&self.study()))
    }

    pub(crate) fn is_done(&self) -> bool {
        self.verdicts.done.len() == self.subject.position_count()
    }

    /// What is known so far.
    pub(crate) fn study(&self) -> Study<'_> {
        Study {
            subject: &self.subject,
            settings: &self.settings,
            evaluations: &self.evaluations.done,
            verdicts: &self.verdicts.done,
            exercise: self.exercise.as_ref(),
        }
    }

    fn is_last_move(&self, ply: usize) -> bool {
        ply + 2 == self.subject.position_count()
    }

    fn settle(&mut self, ply: usize) {
        let found = self.searches.done[ply].clone();
        match Doubt::about(&self.searches.done, ply, self.subject.played(ply), self.is_last_move(ply)) {
            Some(doubt) => self.follow_ups.push_back((ply, Work::Settle(doubt, found))),
            None => self.evaluations.insert(ply, found),
        }
    }

    fn judge(&mut self, ply: usize) {
        let (found, settings) = (&self.evaluations.done[ply..], &self.settings);
        let work = match (&self.subject.content, self.subject.played(ply)) {
            (Content::Game(game), Some(played)) => {
                let verdict = Verdict::new(ply, played, &found[0], &found[1], self.is_last_move(ply));
                let may_be_praised =
                    settings.rates_difficulty && difficulty::may_be_praised(&verdict, settings.effort);
                if verdict.mark.is_none() && !may_be_praised {
                    return self.verdicts.insert(ply, Some(verdict));
                }
                let (side, chosen) = (verdict.side(), self.subject.chosen);
                Work::Teach {
                    rating: header::rating(game, side).unwrap_or(settings.rating),
                    is_drilled: settings.exercises != Exercises::None
                        && verdict.deserves_exercise()
                        && (chosen[side.index()] || !chosen[(!side).index()]),
                    found: Box::new([found[0].clone(), found[1].clone()]),
                    verdict: Box::new(verdict),
                }
            }
            (Content::Position(_), _) if settings.exercises == Exercises::Thorough => {
                Work::Pose(found[0].clone())
            }
            _ => return self.verdicts.insert(ply, None),
        };
        self.follow_ups.push_back((ply, work));
    }
}

impl Task {
    /// Clears the engine first, so the result owes nothing to earlier searches.
    pub fn run(&self, engine: &mut Engine) -> Finding {
        self.run_as(&mut Analyst::new(engine))
    }

    /// [`run`](Self::run), with a callback that is asked now and then whether to go on. `None` if it said no.
    pub fn run_with(
        &self,
        engine: &mut Engine,
        mut watch: impl FnMut() -> ControlFlow<()>,
    ) -> Option<Finding> {
        let mut analyst = Analyst::new(engine);
        analyst.watch = Some(&mut watch);
        Some(self.run_as(&mut analyst)).filter(|_| !analyst.is_stopped)
    }

    /// Searches only what `store` lacks.
    pub(crate) fn run_stored(&self, engine: &mut Engine, store: Option<&dyn Store>) -> Finding {
        let mut analyst = Analyst::new(engine);
        analyst.store = store;
        self.run_as(&mut analyst)
    }

    fn run_as(&self, analyst: &mut Analyst) -> Finding {
        let (game, effort) = (&self.games[0], self.settings.effort);
        let outcome = match &self.work {
            Work::Search => Outcome::Searched(analyst.search_run(&self.games, effort)),
            Work::Settle(doubt, first) => Outcome::Settled(doubt.settle(analyst, game, first, effort)),
            Work::Pose(found) => Outcome::Posed(self.exercise(analyst, found, None)),
            &Work::Teach { ref verdict, ref found, rating, is_drilled } => {
                let mut verdict = verdict.clone();
                if verdict.mark.is_none() {
                    verdict.praise = difficulty::praise(analyst, game, &verdict, rating, effort);
                } else {
                    verdict.explain(analyst, game, found, effort);
                    if self.settings.rates_difficulty {
                        verdict.avoidable = difficulty::avoidable(analyst, game, &verdict, rating, effort);
                    }
                    verdict.exercise = is_drilled.then(|| self.exercise(analyst, &found[0], Some(&verdict)));
                }
                Outcome::Taught(verdict)
            }
        };
        Finding { serial: self.serial, ply: self.ply, outcome }
    }

    fn exercise(
        &self,
        analyst: &mut Analyst,
        found: &Evaluation,
        verdict: Option<&Verdict>,
    ) -> Result<Solution, Unfit> {
        let (game, mistake, given) =
            (&self.games[0], verdict.map(|verdict| verdict.played), self.settings.effort);
        let effort = match self.settings.exercises {
            Exercises::Thorough => given.at_least(Effort::DEFAULT.likely_nodes()),
            _ => given,
        };
        let deeper = (effort != given).then(|| analyst.search(game, effort.with_lines(1)));
        exercise::solve(analyst, game, deeper.as_ref().unwrap_or(found), mistake, effort)
    }
}

impl<T> Stage<T> {
    fn new() -> Self {
        Self { begun: 0, done: Vec::new(), early: BTreeMap::new() }
    }

    fn insert(&mut self, ply: usize, result: T) {
        if ply >= self.done.len() {
            self.early.entry(ply).or_insert(result);
        }
        while let Some(next) = self.early.remove(&self.done.len()) {
            self.done.push(next);
        }
    }

    /// The next of `count` positions, once the stage before has done it and the one after it.
    fn begin_after<U>(&mut self, before: &Stage<U>, count: usize) -> Option<usize> {
        let ply = self.begun;
        (ply < count && before.done.len() >= (ply + 2).min(count))
            .then(|| std::mem::replace(&mut self.begun, ply + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Limits;
    use crate::review::fixtures::subject;

    #[test]
    fn a_task_can_be_stopped() {
        let settings = Settings::new(Limits::nodes(u64::MAX));
        let (task, mut calls) = (Draft::new(subject("1. a3"), &settings).next_task().unwrap(), 0..3);
        let watch = || calls.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()));
        assert!(task.run_with(&mut Engine::new(Settings::default().config()).unwrap(), watch).is_none());
    }

    #[test]
    fn order_repeats_and_strangers_change_nothing() {
        let settings = Settings::new(Limits::nodes(8000));
        let game = subject("1. d4 Nf6 2. Bg5 c6 3. e3 a6 4. -- Qa5+ 5. c3 Qxg5");
        let mut engine = Engine::new(settings.config()).unwrap();
        let expected = Review::new(game.clone(), &mut engine, &settings);
        assert!(expected.faults().count() >= 2);

        let (mut draft, mut random, mut open) =
            (Draft::new(game, &settings), fastrand::Rng::with_seed(3), Vec::new());
        let stranger = Draft::new(subject("1. a3"), &settings).next_task().unwrap();
        draft.add(stranger.run(&mut engine));
        while draft.finish().is_none() {
            open.extend(std::iter::from_fn(|| draft.next_task()));
            let task = open.swap_remove(random.usize(..open.len()));
            draft.add(task.run(&mut engine));
            draft.add(task.run(&mut engine));
        }
        assert_eq!(draft.finish(), Some(expected));
    }
}
