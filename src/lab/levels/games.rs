//! Rated games, and the three parts into which they are split.

use std::sync::Arc;
use std::time::Instant;

use crate::chess::notation::pgn::Record;
use crate::chess::{Color, Game, Move, Position};
use crate::engine::limits::{Control, Limits};
use crate::engine::memory::{self, OutOfMemory};
use crate::engine::score::Value;
use crate::engine::search::{Line, Scope, Task};

/// Of every ten games, one is held out, one calibrates the levels, and the rest fit the instinct.
const SHARES: u32 = 10;
/// Players know these by heart, so they make the repertoire, and are left out of calibration and measurement.
pub(super) const OPENING_PLIES: usize = 10;
/// How far a player's rating may be from a level's.
pub(super) const BAND: u32 = 125;
/// More than a thousand games take, or any stage of the work besides the instinct's examples.
const HEADROOM_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Instinct,
    /// Unseen by the instinct, which would otherwise seem better than it is.
    Calibration,
    HeldOut,
}

/// A game in which both players' ratings are known.
pub(super) struct RatedGame {
    start: Position,
    moves: Vec<Move>,
    ratings: [u32; 2],
    /// White's, if the game was finished.
    points: Option<f64>,
}

/// A move that a person chose.
#[derive(Clone)]
pub(super) struct Decision {
    /// As it stood before the move.
    pub game: Game,
    /// How many plies had been played.
    pub ply: usize,
    pub rating: u32,
    pub played: Move,
    /// What the player went on to score.
    pub points: Option<f64>,
}

impl Decision {
    /// The same choice, for the engine.
    pub fn task(&self, limits: Limits) -> Task {
        Task::new(self.game.clone(), limits, Arc::new(Control::new(Instant::now())), Scope::default())
    }
}

/// The score of a move that was searched for a line of its own.
pub(super) fn score_of(lines: &[Line], mv: Move) -> Value {
    lines.iter().find(|line| line.moves[0] == mv).expect("each root move was asked a line").score
}

impl RatedGame {
    /// None if a rating is missing. The game ends at any null move.
    pub fn new(record: &Record) -> Option<Self> {
        let rating = |tag| {
            let text = record.tag(tag)?;
            text.trim().parse().ok().filter(|&rating| rating > 0)
        };
        Some(Self {
            start: record.start,
            moves: record.main_line.plies.iter().map_while(|ply| ply.played).collect(),
            ratings: [rating("WhiteElo")?, rating("BlackElo")?],
            points: match record.result {
                "1-0" => Some(1.0),
                "0-1" => Some(0.0),
                "1/2-1/2" => Some(0.5),
                _ => None,
            },
        })
    }

    /// A shorter game says nothing of how its players choose a move.
    pub fn passes_the_opening(&self) -> bool {
        self.moves.len() > OPENING_PLIES
    }

    /// The moves alone decide, so a game keeps its part in any file and order, and so does a copy of it.
    pub(super) fn part(&self) -> Part {
        let bytes: Vec<u8> = self.moves.iter().flat_map(|mv| mv.bits().to_le_bytes()).collect();
        match crc32fast::hash(&bytes) % SHARES {
            0 => Part::HeldOut,
            1 => Part::Calibration,
            _ => Part::Instinct,
        }
    }

    fn decisions(&self) -> impl Iterator<Item = Decision> {
        let mut game = Game::new(self.start);
        self.moves.iter().enumerate().map(move |(ply, &played)| {
            let (before, mover) = (game.clone(), game.position().side_to_move());
            game.push(played);
            let points = self.points.map(|white| if mover == Color::White { white } else { 1.0 - white });
            Decision { game: before, ply, rating: self.ratings[mover.index()], played, points }
        })
    }
}

/// Every move of the games of one part.
pub(super) fn decisions(games: &[RatedGame], part: Part) -> impl Iterator<Item = Decision> {
    games.iter().filter(move |game| game.part() == part).flat_map(RatedGame::decisions)
}

pub(super) fn count_moves(games: &[RatedGame], part: Part) -> usize {
    games.iter().filter(|game| game.part() == part).map(|game| game.moves.len()).sum()
}

/// A small allocation that fails would abort the program, so this is asked before many are made.
pub(super) fn check_headroom() -> Result<(), OutOfMemory> {
    memory::can_reserve(HEADROOM_BYTES).then_some(()).ok_or(OutOfMemory)
}

/// Up to `count` moves past the opening by players near `rating`, in a seeded random order.
pub(super) fn sample(
    games: &[RatedGame],
    part: Part,
    rating: u32,
    count: usize,
) -> impl ExactSizeIterator<Item = Decision> {
    let mut places: Vec<(&RatedGame, usize)> = Vec::new();
    for game in games.iter().filter(|game| game.part() == part) {
        let is_wanted = |decision: &Decision| decision.rating.abs_diff(rating) <= BAND;
        places.extend(
            game.decisions().skip(OPENING_PLIES).filter(is_wanted).map(|decision| (game, decision.ply)),
        );
    }
    fastrand::Rng::with_seed(rating.into()).shuffle(&mut places);
    places.truncate(count);
    places.into_iter().map(|(game, ply)| game.decisions().nth(ply).expect("the game has this ply"))
}
