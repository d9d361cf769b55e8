//! Putting questions to an engine, so that each answer depends on its question alone and can be kept.

use std::ops::ControlFlow;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::effort::Effort;
use super::evaluation::{Candidate, Evaluation};
use crate::chess::notation::{Dialect, coordinate, fen};
use crate::chess::{Game, Move};
use crate::engine::{Analysis, Engine, Limits, Score};

/// People seldom play any but so many of their likeliest moves.
const MAX_HABITS: usize = 8;

/// Where answers are kept. Both are single lines of text.
pub(crate) trait Store: Sync {
    fn get(&self, question: &str) -> Option<String>;
    fn put(&self, question: &str, answer: &str);
}

pub(super) struct Analyst<'a> {
    engine: &'a mut Engine,
    pub store: Option<&'a dyn Store>,
    /// Asked during the searches whether to go on.
    pub watch: Option<&'a mut dyn FnMut() -> ControlFlow<()>>,
    /// Once it is, answers come at once and are worth nothing.
    pub is_stopped: bool,
}

/// A search as it is stored: its nodes, and each line's score, depth and moves.
#[derive(Serialize, Deserialize)]
struct Stored(u64, Vec<(Score, u32, String)>);

impl<'a> Analyst<'a> {
    pub fn new(engine: &'a mut Engine) -> Self {
        Self { engine, store: None, watch: None, is_stopped: false }
    }

    pub fn search(&mut self, game: &Game, effort: Effort) -> Evaluation {
        self.ask(std::slice::from_ref(game), None, effort).remove(0)
    }

    /// `moves` is not empty.
    pub fn search_among(&mut self, game: &Game, moves: &[Move], effort: Effort) -> Evaluation {
        self.ask(std::slice::from_ref(game), Some(moves), effort).remove(0)
    }

    /// Searches each in turn, with one table.
    pub fn search_run(&mut self, games: &[Game], effort: Effort) -> Vec<Evaluation> {
        self.ask(games, None, effort)
    }

    /// The likeliest moves of a person of that rating, likeliest first, each with its chance.
    pub fn habits(&mut self, game: &Game, rating: u16) -> Vec<(Move, f64)> {
        let survey = |analyst: &mut Self| {
            let mut chances = analyst.engine.survey(game).chances(rating.into());
            chances.sort_by(|one, other| other.1.total_cmp(&one.1));
            let likeliest = chances.into_iter().take(MAX_HABITS);
            likeliest.map(|(mv, chance)| (spelled(&[mv]), (1000.0 * chance).round() as u16)).collect()
        };
        let read = |habits: Vec<(String, u16)>| {
            let habit = |(mv, thousandths): (String, u16)| {
                Some((coordinate::parse(game.position(), &mv)?, f64::from(thousandths) / 1000.0))
            };
            habits.into_iter().map(habit).collect()
        };
        self.recall(|| format!("habits at {rating}; {}", history(game)), survey, read)
    }

    fn ask(&mut self, games: &[Game], among: Option<&[Move]>, effort: Effort) -> Vec<Evaluation> {
        let question = || {
            let histories: Vec<_> = games.iter().map(history).collect();
            let among = among.map_or("all".to_owned(), spelled);
            format!("{} lines among {among} at {effort}; {}", effort.lines, histories.join("; "))
        };
        let search = |analyst: &mut Self| {
            analyst.engine.clear();
            let search = |game| {
                let found = analyst.run(game, among, effort);
                let lines = found.lines.iter().map(|line| (line.score, line.depth, spelled(&line.moves)));
                Stored(found.statistics.nodes, lines.collect())
            };
            games.iter().map(search).collect()
        };
        let read = |found: Vec<Stored>| {
            (found.len() == games.len()).then(|| found.into_iter().zip(games).map(Stored::read).collect())?
        };
        self.recall(question, search, read)
    }

    fn run(&mut self, game: &Game, among: Option<&[Move]>, effort: Effort) -> Analysis {
        let is_watched = self.watch.is_some();
        let mut ask = || {
            self.is_stopped = self.is_stopped || self.watch.as_mut().is_some_and(|watch| watch().is_break());
            if self.is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let limits = if ask().is_break() { Limits::depth(1) } else { effort.limits() };
        match among {
            Some(moves) => self.engine.search_among(game, moves, &limits).expect("the moves are legal"),
            None if is_watched => self.engine.search_with(game, &limits, |_| ask()),
            None => self.engine.search(game, &limits),
        }
    }

    /// A fresh answer takes the same way through `read` as a stored one, so that the two cannot differ.
    fn recall<Raw: Serialize + DeserializeOwned, T>(
        &mut self,
        question: impl FnOnce() -> String,
        answer: impl FnOnce(&mut Self) -> Raw,
        read: impl Fn(Raw) -> Option<T>,
    ) -> T {
        let asked = self.store.map(|store| (store, question()));
        let stored = asked.as_ref().and_then(|(store, question)| store.get(question));
        stored.and_then(|text| read(serde_json::from_str(&text).ok()?)).unwrap_or_else(|| {
            let raw = answer(self);
            if let Some((store, question)) = asked {
                store.put(&question, &serde_json::to_string(&raw).expect("lists and numbers make JSON"));
            }
            read(raw).expect("the engine's moves are legal")
        })
    }
}

impl Stored {
    /// `None` if a move is not legal.
    fn read((Self(nodes, lines), game): (Self, &Game)) -> Option<Evaluation> {
        let line = |(score, depth, moves): (Score, u32, String)| {
            let mut position = *game.position();
            let play = |text| coordinate::parse(&position, text).inspect(|&mv| position = position.after(mv));
            Some(Candidate { score, depth, moves: moves.split(' ').map(play).collect::<Option<_>>()? })
        };
        let lines = lines.into_iter().map(line).collect::<Option<_>>()?;
        Some(Evaluation { position: *game.position(), ending: game.ending(), lines, nodes })
    }
}

fn history(game: &Game) -> String {
    format!("{} {}", fen::write(game.start(), Dialect::Chess960), spelled(game.moves()))
}

fn spelled(moves: &[Move]) -> String {
    moves.iter().map(|&mv| coordinate::write(mv, Dialect::Chess960)).collect::<Vec<_>>().join(" ")
}
