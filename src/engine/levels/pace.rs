//! How long a person thinks about a move.
//!
//! The mean is the exponential of a weighted sum of terms, and single moves scatter log-normally around it.

use std::time::Duration;

use super::Model;
use super::features::Scene;
use super::math::{dot, softmax};
use crate::chess::Game;
use crate::engine::limits::Clock;

/// For each of `terms`, from `trainer levels pace`.
pub(crate) const WEIGHTS: Terms = [2.841, 0.689, -3.770, -0.697, 0.235, -0.670, -0.774, -0.078];
/// The standard deviation of the time's logarithm, from the same fit.
pub(crate) const SCATTER: f64 = 1.01;

/// A move never touches so much of the clock, which is left for the searches and the lag of all the moves to come.
const RESERVE: Duration = Duration::from_secs(5);
/// Nor does it take more than this share of the rest.
const MOST_SHARE: f64 = 0.25;
/// People plan as if they had so many increments in hand.
const INCREMENTS_IN_HAND: f64 = 20.0;
/// Without a clock, the pace is that of the middle of a ten-minute game.
const CASUAL_CLOCK: Clock =
    Clock { remaining: Duration::from_secs(360), increment: Duration::ZERO, moves_to_go: None };

pub(crate) type Terms = [f64; 8];

/// The time that a player of `rating` takes over the next move of `game`.
pub(crate) fn thinking_time(
    game: &Game,
    rating: u32,
    clock: Option<Clock>,
    random: &mut fastrand::Rng,
) -> Duration {
    let clock = clock.unwrap_or(CASUAL_CLOCK);
    let seconds =
        libm::exp(dot(&WEIGHTS, &terms(game, rating, clock)) + SCATTER * (normal(random) - SCATTER / 2.0));
    Duration::from_secs_f64(seconds.min(MOST_SHARE * clock.remaining.saturating_sub(RESERVE).as_secs_f64()))
}

/// In seconds.
pub(crate) fn time_in_hand(clock: Clock) -> f64 {
    1.0 + clock.remaining.as_secs_f64() + INCREMENTS_IN_HAND * clock.increment.as_secs_f64()
}

/// What the logarithm of the mean time is made of.
pub(crate) fn terms(game: &Game, rating: u32, clock: Clock) -> Terms {
    let position = game.position();
    let moves = position.generate_moves();
    let chances = softmax(Model::embedded().instinct.logits(&Scene::of(game), rating, &moves));
    let doubt: f64 =
        chances.iter().filter(|&&chance| chance > 0.0).map(|&chance| -chance * libm::log(chance)).sum();
    let taken_on = game.last_move().filter(|last| last.is_capture()).map(|last| last.to());
    let recapture: f64 = moves
        .iter()
        .zip(&chances)
        .filter(|(mv, _)| Some(mv.to()) == taken_on)
        .map(|(_, chance)| chance)
        .sum();
    [
        1.0,
        libm::log(time_in_hand(clock) / 300.0),
        // The first moves are routine.
        libm::exp(-f64::from(position.fullmove_number()) / 8.0),
        // So are endings.
        1.0 - f64::from(position.board().occupied().count()) / 20.0,
        // The entropy of the instinct's chances: high where no move suggests itself.
        doubt - 2.0,
        f64::from(moves.len() <= 1),
        recapture,
        (f64::from(rating) - 2000.0) / 400.0,
    ]
}

/// A standard normal deviate, by the Box-Muller transform.
fn normal(random: &mut fastrand::Rng) -> f64 {
    libm::sqrt(-2.0 * libm::log(1.0 - random.f64())) * libm::cos(std::f64::consts::TAU * random.f64())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::testing::{position, random_positions};

    const MIDDLE_GAME: &str = "r2q1rk1/1b2bppp/p1n1pn2/1p6/3P4/P1N1BN2/BP2QPPP/R4RK1 w - - 4 16";

    fn clock(seconds: u64) -> Clock {
        Clock { remaining: Duration::from_secs(seconds), ..CASUAL_CLOCK }
    }

    fn mean_seconds(position: Position, clock: Option<Clock>) -> f64 {
        let (game, mut random) = (Game::new(position), fastrand::Rng::with_seed(1));
        (0..200).map(|_| thinking_time(&game, 1500, clock, &mut random).as_secs_f64()).sum::<f64>() / 200.0
    }

    #[test]
    fn people_take_longer_with_more_time_and_a_harder_choice() {
        let hard = |clock| mean_seconds(position(MIDDLE_GAME), clock);
        let rapid = hard(Some(clock(900)));
        assert!((10.0..60.0).contains(&rapid), "{rapid}");
        assert!(hard(Some(clock(60))) < hard(None) && hard(None) < rapid);
        for easy in [Position::start(), position("6k1/5p1p/6p1/8/8/8/5PP1/r5K1 w - - 0 30")] {
            assert!(mean_seconds(easy, Some(clock(900))) < rapid / 3.0);
        }
    }

    #[test]
    fn no_game_is_long_enough_to_reach_the_last_seconds() {
        let mut random = fastrand::Rng::with_seed(2);
        for (seconds, increment) in [(0, 9), (3, 0), (60, 0), (6, 600), (5400, 0), (u64::MAX, u64::MAX)] {
            let mut clock = Clock { increment: Duration::from_secs(increment), ..clock(seconds) };
            for position in random_positions(3).take(300) {
                clock.remaining -= thinking_time(&Game::new(position), 2800, Some(clock), &mut random);
            }
            assert!(clock.remaining >= RESERVE.min(Duration::from_secs(seconds)));
        }
    }
}
