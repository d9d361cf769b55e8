//! Comparing the moves that a level really plays with people's, in games that no fit has seen.

use std::fmt;
use std::time::Duration;

use super::Progress;
use super::games::{self, Decision, Part, RatedGame};
use crate::chess::Move;
use crate::engine::levels::math::expected_points;
use crate::engine::levels::player::is_fatal;
use crate::engine::levels::{Model, Player, make_repeatable};
use crate::engine::limits::Limits;
use crate::engine::memory::OutOfMemory;
use crate::engine::search::Searcher;

/// What `go movetime 30` leaves after the default `Move Overhead`.
const MOVE_TIME: Duration = Duration::from_millis(20);
/// In plies.
const JUDGE_DEPTH: u64 = 8;
/// Judging costs ten times what playing does, so so many more moves are only compared.
const COMPARED_PER_JUDGED: usize = 3;
/// In expected points.
const BLUNDER: f64 = 0.2;
const STANDARD_ERRORS_FOR_95_PERCENT: f64 = 1.96;

/// What the judge makes of a move.
#[derive(Clone, Copy)]
struct Verdict {
    loss: f64,
    /// Whether the moved piece can be won on its new square.
    hangs_piece: bool,
    is_fatal: bool,
}

/// One rating's row of the table.
pub(super) struct Measurement {
    rating: u32,
    compared: usize,
    matched: usize,
    /// The level's move, then the person's.
    verdicts: Vec<[Verdict; 2]>,
}

/// None if no held-out move is by a player near `rating`.
pub(super) fn measure(
    games: &[RatedGame],
    model: &Model,
    rating: u32,
    positions: usize,
    searcher: &mut Searcher,
    progress: Progress,
) -> Result<Option<Measurement>, OutOfMemory> {
    let sample = games::sample(games, Part::HeldOut, rating, positions.saturating_mul(COMPARED_PER_JUDGED));
    let (mut player, mut random) = (Player::new(model, searcher)?, fastrand::Rng::with_seed(1));
    let mut measurement = Measurement { rating, compared: sample.len(), matched: 0, verdicts: Vec::new() };
    for (done, decision) in sample.enumerate() {
        progress(&format!("measuring {rating}"), done as f64 / measurement.compared as f64);
        let mut task = decision.task(Limits { move_time: Some(MOVE_TIME), ..Limits::default() });
        make_repeatable(&mut task);
        let chosen = player.choose(&task, rating, &mut random).lines[0].moves[0];
        measurement.matched += usize::from(chosen == decision.played);
        if done < positions {
            measurement.verdicts.push(judge(&mut player, &decision, [chosen, decision.played], model));
        }
    }
    Ok((measurement.compared > 0).then_some(measurement))
}

fn judge(player: &mut Player, decision: &Decision, pair: [Move; 2], model: &Model) -> [Verdict; 2] {
    let (task, limits) =
        (decision.task(Limits::default()), Limits { depth: Some(JUDGE_DEPTH), ..Limits::default() });
    player.forget();
    let mut lines = player.search(&task, &task.root_moves, 1, limits);
    let mut moves = task.root_moves.clone();
    moves.retain(|mv| pair.contains(mv) || *mv == lines[0].moves[0]);
    if moves.len() > 1 {
        lines = player.search(&task, &moves, moves.len(), limits);
    }
    let points = |score| expected_points(score, model.calibration.scale);
    pair.map(|mv| Verdict {
        loss: points(lines[0].score) - points(games::score_of(&lines, mv)),
        hangs_piece: !decision.game.position().see(mv, 0),
        is_fatal: lines.iter().any(|line| line.moves[0] == mv && is_fatal(&decision.game, line, &lines[0])),
    })
}

impl Measurement {
    pub const HEADING: &str = "\
| `UCI_Elo` | Moves compared, judged | Plays the person's move | Points lost a move | Ratio | Blunders | Of those, hanging the moved piece | Fatal moves |
|---|---|---|---|---|---|---|---|";

    /// For the level, then for the people.
    fn means(&self, of: impl Fn(Verdict) -> f64) -> [f64; 2] {
        [0, 1].map(|side| {
            self.verdicts.iter().map(|pair| of(pair[side])).sum::<f64>() / self.verdicts.len() as f64
        })
    }
}

/// A row under `HEADING`. The people's figures are in brackets, and errors are 95%.
impl fmt::Display for Measurement {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { rating, compared, matched, verdicts } = self;
        let (share, judged) = (*matched as f64 / *compared as f64, verdicts.len());
        let share_error = STANDARD_ERRORS_FOR_95_PERCENT * (share * (1.0 - share) / *compared as f64).sqrt();
        let [loss, their_loss] = self.means(|verdict| verdict.loss);
        let ratio = loss / their_loss;
        let squares: f64 = verdicts.iter().map(|[own, their]| (own.loss - ratio * their.loss).powi(2)).sum();
        let ratio_error = STANDARD_ERRORS_FOR_95_PERCENT * squares.sqrt() / (judged as f64 * their_loss);
        let [blunders, their_blunders] = self.means(|verdict| f64::from(verdict.loss >= BLUNDER));
        let [hung, their_hung] =
            self.means(|verdict| f64::from(verdict.loss >= BLUNDER && verdict.hangs_piece));
        let percent = |part: f64, whole: f64| if whole > 0.0 { 100.0 * part / whole } else { 0.0 };
        write!(
            out,
            "| {rating} | {compared}, {judged} | {:.1}% +- {:.1} ",
            100.0 * share,
            100.0 * share_error
        )?;
        write!(out, "| {loss:.4} ({their_loss:.4}) | {ratio:.2} +- {ratio_error:.2} ")?;
        write!(out, "| {:.1}% ({:.1}%) ", 100.0 * blunders, 100.0 * their_blunders)?;
        write!(out, "| {:.0}% ({:.0}%) ", percent(hung, blunders), percent(their_hung, their_blunders))?;
        let [fatal, their_fatal] = self.means(|verdict| f64::from(verdict.is_fatal));
        write!(out, "| {:.1}% ({:.1}%) |", 100.0 * fatal, 100.0 * their_fatal)
    }
}
