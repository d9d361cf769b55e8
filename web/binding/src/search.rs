//! Analysis and the levels, in the shapes of `types/search.ts`.

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tessera::review::{self, Step};
use tessera::{Analysis, Clock, Color, Level, Limits, Position, Progress, Score, play};

use crate::chess::{self, GameData};
use crate::host::{self, Pauses};
use crate::request::{Engines, Refusal};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LimitData {
    nodes: Option<NonZeroU64>,
    depth: Option<NonZeroU32>,
    move_time: Option<Milliseconds>,
    lines: Option<NonZeroUsize>,
}

impl LimitData {
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits = self.nodes.map_or(limits, |nodes| limits.or_nodes(nodes.get()));
        limits = self.depth.map_or(limits, |depth| limits.or_depth(depth.get()));
        limits = self.move_time.map_or(limits, |time| limits.or_move_time(time.0));
        self.lines.map_or(limits, |lines| limits.lines(lines.get()))
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
struct Milliseconds(Duration);

impl TryFrom<f64> for Milliseconds {
    type Error = String;

    fn try_from(count: f64) -> Result<Self, String> {
        let time = Duration::try_from_secs_f64(count / 1000.0);
        time.map(Self).map_err(|_| format!("{count} is not a time in milliseconds"))
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

#[derive(Deserialize)]
pub struct LevelOptions {
    level: u32,
    clock: Option<ClockData>,
}

#[derive(Deserialize)]
struct ClockData {
    /// Below zero once the flag has fallen.
    remaining: f64,
    #[serde(default)]
    increment: Milliseconds,
}

impl LevelOptions {
    pub fn level(&self) -> Result<Level, Refusal> {
        Ok(Level::new(self.level)?)
    }

    /// The most that a move should take: a small share of the clock, if there is one.
    pub fn allowance(&self) -> f64 {
        self.clock.as_ref().map_or(f64::INFINITY, |clock| clock.remaining.max(0.0) / 30.0)
    }

    fn clock(&self) -> Result<Option<Clock>, Refusal> {
        let Some(ClockData { remaining, increment }) = self.clock else { return Ok(None) };
        Ok(Some(Clock::new(Milliseconds::try_from(remaining.max(0.0))?.0, increment.0)))
    }
}

#[derive(Serialize)]
struct LineData {
    score: Score,
    chances: f64,
    depth: u32,
    moves: Vec<Step>,
}

#[derive(Serialize)]
pub struct AnalysisData {
    lines: Vec<LineData>,
    nodes: u64,
    time: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LevelMove {
    r#move: Step,
    thinking_time: f64,
}

fn describe(analysis: &Analysis, position: &Position, is_chess960: bool) -> AnalysisData {
    let sign = if position.side_to_move() == Color::White { 1 } else { -1 };
    let lines = analysis.lines.iter().map(|line| LineData {
        score: match line.score {
            Score::Centipawns(lead) => Score::Centipawns(sign * lead),
            Score::Mate(moves) => Score::Mate(sign * moves),
        },
        chances: f64::from(sign) * review::chances(line.score),
        depth: line.depth,
        moves: Step::line(position, &line.moves, is_chess960),
    });
    let (nodes, time) = (analysis.statistics.nodes, milliseconds(analysis.statistics.elapsed));
    AnalysisData { lines: lines.collect(), nodes, time }
}

pub fn search(
    engines: &mut Engines,
    data: &GameData,
    options: &LimitData,
    is_streamed: bool,
) -> Result<AnalysisData, Refusal> {
    let (game, mut pauses) = (data.game()?, Pauses::new());
    let analysis = engines.chess.search_with(&game, &options.limits(), |progress| {
        if let Progress::Lines(so_far) = progress
            && is_streamed
        {
            host::send_progress(describe(so_far, game.position(), data.chess960));
        }
        pauses.check()
    });
    Ok(describe(&analysis, game.position(), data.chess960))
}

pub fn play(engines: &mut Engines, data: &GameData, options: &LevelOptions) -> Result<LevelMove, Refusal> {
    let (game, level, clock) = (data.game()?, options.level()?, options.clock()?);
    let (mv, position) = (engines.chess.play(&game, level).ok_or("no move is legal")?, game.position());
    Ok(LevelMove {
        r#move: chess::step(position, mv, data.chess960)?,
        thinking_time: milliseconds(level.thinking_time(&game, clock, engines.seed)),
    })
}

pub fn accepts_draw(engines: &mut Engines, data: &GameData) -> Result<bool, Refusal> {
    Ok(play::accepts_draw(&mut engines.chess, &data.game()?))
}
