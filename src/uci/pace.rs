//! `Human Pace`: a level holds its move back for as long as a person would think.

use std::time::Duration;

use crate::chess::Game;
use crate::engine::limits::{Budget, Control};
use crate::engine::{Clock, Level, Limits};

/// `Move Overhead` is kept back for so many moves.
const MOVES_TO_COME: u32 = 100;
const NAP: Duration = Duration::from_millis(2);

/// A person's time for the move, within what the limits allow any search.
pub(super) fn thinking_time(level: Level, game: &Game, limits: &Limits, seed: u32) -> Duration {
    let less_overhead = |clock: Clock| {
        let unpaid = limits.overhead.saturating_sub(clock.increment) * MOVES_TO_COME;
        Clock { remaining: clock.remaining.saturating_sub(unpaid), ..clock }
    };
    let allowed = Budget::new(limits, game.position().fullmove_number()).hard;
    level.thinking_time(game, limits.clock.map(less_overhead), seed).min(allowed.unwrap_or(Duration::MAX))
}

/// Returns once the clock has run for `time`, or on `stop`. `tick` is the caller's chance to read its input.
pub(super) fn wait(time: Duration, control: &Control, mut tick: impl FnMut()) {
    let mut last_tick = Duration::ZERO;
    while !control.is_stopped() && !control.has_used(Some(time.saturating_sub(NAP))) {
        if control.is_tick_due(&mut last_tick) {
            tick();
        }
        // WebAssembly cannot sleep.
        if !cfg!(target_family = "wasm") {
            std::thread::sleep(NAP);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::random_positions;

    #[test]
    fn a_slow_connection_never_flags_a_level_and_movetime_is_obeyed() {
        let overhead = Duration::from_millis(300);
        let mut clock = Clock::new(Duration::from_secs(180), Duration::ZERO);
        for (seed, position) in (1..=100).zip(random_positions(5)) {
            let time = |limits| {
                thinking_time(Level::MAX, &Game::new(position), &Limits { overhead, ..limits }, seed)
            };
            assert!(time(Limits::move_time(Duration::from_secs(1))) <= Duration::from_millis(700));
            clock.remaining = clock.remaining.saturating_sub(time(Limits::clock(clock)) + overhead);
        }
        assert!((5..90).contains(&clock.remaining.as_secs()), "{clock:?}");
    }
}
