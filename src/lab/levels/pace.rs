//! Fitting a person's thinking time to the clocks of real games.

use std::io::BufRead;
use std::time::Duration;

use anyhow::{Context, ensure};

use super::regression;
use crate::chess::notation::san;
use crate::chess::{Game, Position};
use crate::engine::levels::math::dot;
use crate::engine::levels::pace::{self, Terms};
use crate::engine::limits::Clock;

const LEAST_MOVES: usize = 500;
/// Clocks show whole seconds, which hides the scatter of moves that are expected to take less than this.
const LEAST_SECONDS_FOR_SCATTER: f64 = 3.0;
/// The report compares the share of the time in hand that moves take at these percentiles.
const PERCENTILES: [usize; 5] = [25, 50, 75, 90, 99];

/// A line of the input. Pairs have White first.
#[derive(serde::Deserialize)]
struct TimedGame {
    /// In SAN, from the usual start.
    moves: String,
    /// Seconds, as in `180+2`.
    time_control: String,
    /// The mover's seconds left after each move.
    clocks: Vec<f64>,
    ratings: [u32; 2],
}

/// A move whose time is known. Times are in seconds.
struct Case {
    terms: Terms,
    in_hand: f64,
    spent: f64,
    /// What the embedded model takes over the same move.
    modelled: f64,
}

impl Case {
    fn mean(&self, weights: &Terms) -> f64 {
        dot(weights, &self.terms).exp()
    }
}

/// The weights and the scatter, and how the embedded ones compare with the people.
pub(super) fn fit(input: impl BufRead) -> anyhow::Result<Vec<String>> {
    let (mut cases, mut random) = (Vec::new(), fastrand::Rng::with_seed(1));
    for (number, game) in (1..).zip(serde_json::Deserializer::from_reader(input).into_iter()) {
        cases.extend(read_cases(&game?, &mut random).with_context(|| format!("game {number}"))?);
    }
    ensure!(
        cases.len() >= LEAST_MOVES,
        "a fit needs {LEAST_MOVES} timed moves, and there are {}",
        cases.len()
    );

    // Poisson's loss fits a mean, and can take the many moves of 0 seconds. The divisor makes fast games count as much as slow ones.
    let loss = |case: &Case, mean: f64| (mean - case.spent * mean.ln()) / case.in_hand;
    let weights = regression::minimise(pace::WEIGHTS, |weights| {
        cases.iter().map(|case| loss(case, case.mean(weights))).sum()
    });
    let slow = cases.iter().filter(|case| case.mean(&weights) >= LEAST_SECONDS_FOR_SCATTER);
    let squares: Vec<f64> = slow.map(|case| (case.spent / case.mean(&weights) - 1.0).powi(2)).collect();
    let scatter = (squares.iter().sum::<f64>() / squares.len().max(1) as f64).ln_1p().sqrt();
    Ok(vec![
        format!("WEIGHTS = {weights:.3?}, SCATTER = {scatter:.2}, from {} moves", cases.len()),
        format!("per cent of the time in hand that a move takes, at the percentiles {PERCENTILES:?}:"),
        format!("people: {:.1?}", percentiles(&cases, |case| case.spent)),
        format!("the embedded weights: {:.1?}", percentiles(&cases, |case| case.modelled)),
    ])
}

fn percentiles(cases: &[Case], seconds: fn(&Case) -> f64) -> [f64; PERCENTILES.len()] {
    let mut shares: Vec<f64> = cases.iter().map(|case| 100.0 * seconds(case) / case.in_hand).collect();
    shares.sort_by(f64::total_cmp);
    PERCENTILES.map(|percentile| shares[shares.len() * percentile / 100])
}

/// Each side's first move is left out, since its clock starts after it.
fn read_cases(timed: &TimedGame, random: &mut fastrand::Rng) -> anyhow::Result<Vec<Case>> {
    let increment =
        timed.time_control.split_once('+').and_then(|(_, increment)| increment.trim().parse().ok());
    let increment = Duration::from_secs(increment.context("its time_control is not like 180+2")?);
    let (mut game, mut cases) = (Game::new(Position::start()), Vec::new());
    for (ply, (word, after)) in timed.moves.split_whitespace().zip(&timed.clocks).enumerate() {
        if let Some(before) = ply.checked_sub(2).map(|own_last| timed.clocks[own_last]) {
            let clock =
                Clock { remaining: Duration::try_from_secs_f64(before)?, increment, moves_to_go: None };
            let rating = timed.ratings[ply % 2];
            cases.push(Case {
                terms: pace::terms(&game, rating, clock),
                in_hand: pace::time_in_hand(clock),
                spent: (before + increment.as_secs_f64() - after).max(0.0),
                modelled: pace::thinking_time(&game, rating, Some(clock), random).as_secs_f64(),
            });
        }
        game.push(san::parse(game.position(), word)?);
    }
    Ok(cases)
}
