//! How much of the clock one move may use.

use std::time::Duration;

use super::{Clock, Limits};

/// The clock is spread over this many moves at first, and over fewer as the game goes on.
const OPENING_HORIZON: u64 = 34;
const ENDGAME_HORIZON: u64 = 16;
const INCREMENT_SHARE: f64 = 0.8;
/// A clock shorter than this many increments saves part of each, so that one hiccup cannot flag it.
const CUSHION_INCREMENTS: u32 = 12;
/// A troubled search may run to this many times the usual time, but not past this share of the clock.
const MAX_STRETCH: f64 = 10.0;
const MAX_CLOCK_SHARE: f64 = 0.7;
/// A busy machine can stall for tens of milliseconds. This much, or half of a shorter clock, is kept back for that.
const STALL_RESERVE: Duration = Duration::from_millis(80);
/// Keeps the arithmetic far from overflow.
const LONGEST: Duration = Duration::from_secs(1 << 32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget {
    /// Start no iteration after this. The search scales it by how sure it is.
    pub soft: Option<Duration>,
    /// Abort at this.
    pub hard: Option<Duration>,
}

impl Budget {
    pub fn new(limits: &Limits, move_number: u32) -> Self {
        let fixed = limits.move_time.map(|time| time.saturating_sub(limits.overhead).max(time / 2));
        let shares = limits.clock.map(|clock| share_clock(clock, limits.overhead, move_number));
        Self {
            soft: shares.map(|[soft, _]| soft),
            hard: fixed.into_iter().chain(shares.map(|[_, hard]| hard)).min(),
        }
    }
}

fn share_clock(clock: Clock, overhead: Duration, move_number: u32) -> [Duration; 2] {
    let remaining = clock.remaining.saturating_sub(overhead).min(LONGEST);
    let available = remaining - STALL_RESERVE.min(remaining / 2);
    let by_stage = OPENING_HORIZON.saturating_sub(u64::from(move_number) / 3).max(ENDGAME_HORIZON);
    let horizon = clock.moves_to_go.map_or(by_stage, |moves| moves.min(by_stage)) as u32;
    // The overhead of the moves to come must be paid too, where the increment does not cover it.
    let reserve = overhead.saturating_sub(clock.increment).saturating_mul(2 * horizon).min(available * 3 / 4);
    let from_increment =
        clock.increment.min(LONGEST).mul_f64(INCREMENT_SHARE).min(available / CUSHION_INCREMENTS);
    let soft = (available - reserve) / horizon + from_increment;
    let hard = soft.mul_f64(MAX_STRETCH).min(available.mul_f64(MAX_CLOCK_SHARE));
    [soft.min(hard), hard]
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    fn on_clock(remaining: u64, increment: u64, moves_to_go: Option<u64>, move_number: u32) -> Budget {
        let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
        let clock = Some(Clock { remaining, increment, moves_to_go });
        Budget::new(&Limits { clock, overhead: OVERHEAD, ..Limits::default() }, move_number)
    }

    #[test]
    fn never_exceeds_the_clock_less_the_overhead() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut any_size = || random.u64(..) >> random.u32(..64);
        for _ in 0..10_000 {
            let remaining = any_size();
            let budget = on_clock(
                remaining,
                any_size(),
                Some(any_size()).filter(|&moves| moves > 0),
                any_size() as u32,
            );
            assert!(budget.soft <= budget.hard);
            assert!(budget.hard.unwrap() <= Duration::from_millis(remaining).saturating_sub(OVERHEAD));
        }
    }

    #[test]
    fn spends_more_late_in_the_game_and_before_a_control() {
        let opening = on_clock(60_000, 0, None, 1).soft;
        assert!(opening < on_clock(60_000, 0, None, 50).soft);
        assert!(opening < on_clock(60_000, 0, Some(2), 1).soft);
        assert!(opening < on_clock(60_000, 1000, None, 1).soft);
    }

    #[test]
    fn a_low_clock_is_built_up_again() {
        assert!(on_clock(60, 20, None, 90).soft < Some(Duration::from_millis(10)));
    }

    #[test]
    fn a_long_game_on_a_tiny_increment_still_survives_a_stall() {
        let mut remaining = 1000;
        for move_number in 1..300 {
            let budget = on_clock(remaining, 10, None, move_number);
            let used = if move_number % 10 == 0 { budget.hard } else { budget.soft };
            remaining -= used.unwrap().as_millis() as u64;
            assert!(remaining >= 60, "{remaining} ms after move {move_number}");
            remaining += 10;
        }
    }

    #[test]
    fn a_fixed_time_loses_the_overhead_but_at_most_half() {
        for (given, used) in [(1000, 990), (12, 6), (0, 0)] {
            let limits = Limits {
                move_time: Some(Duration::from_millis(given)),
                overhead: OVERHEAD,
                ..Limits::default()
            };
            assert_eq!(
                Budget::new(&limits, 1),
                Budget { soft: None, hard: Some(Duration::from_millis(used)) }
            );
        }
    }
}
