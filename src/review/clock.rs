//! The time that each move took, from the `%clk` and `%emt` commands and the `TimeControl` tag.

use serde::{Deserialize, Serialize};

use super::notes;
use crate::chess::notation::pgn;

/// A player's time is taken to be meant for so many moves.
const MOVES_PER_GAME: f64 = 40.0;
/// A move is hasty if it takes less than this share of the time that is meant for one.
const HASTE: f64 = 0.25;
/// Time trouble starts at this share of the starting time.
const TIME_TROUBLE: f64 = 0.1;
/// In seconds. A game with so much time is played by correspondence, where nobody hurries.
const DAY: f64 = 86_400.0;
/// Clocks are often rounded to whole seconds, so one may seem to gain this much.
const ROUNDING: f64 = 1.0;
/// A greater gain is a new period, not an increment.
const MAX_INCREMENT: f64 = 60.0;

/// A move that was made short of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Pace {
    /// It took under a quarter of a move's share of the clock, though there was time.
    Haste,
    /// Under a tenth of the starting time was left.
    TimeTrouble,
}

/// What is known of one move's time, in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Timing {
    /// After the move.
    pub left: Option<f64>,
    pub spent: Option<f64>,
    pub pace: Option<Pace>,
}

/// A part of a time control, such as `40/5400+30`.
#[derive(Clone, Copy)]
struct Period {
    moves: Option<u32>,
    seconds: f64,
    increment: f64,
}

/// One for each move of the main line.
pub(crate) fn timings(game: &pgn::Record) -> Vec<Timing> {
    let read = |ply: &pgn::Ply, name| seconds(&notes::command(&ply.notes, name)?);
    let written = |ply| Timing { left: read(ply, "[%clk"), spent: read(ply, "[%emt"), pace: None };
    let mut timings: Vec<_> = game.main_line.plies.iter().map(written).collect();
    let control = game.tag("TimeControl").and_then(|text| text.split(':').map(Period::parse).collect());
    for first in 0..2 {
        let mut own: Vec<_> = timings.iter_mut().skip(first).step_by(2).collect();
        let stated: Option<Vec<Period>> = control.clone();
        let starts_clock = stated.is_some() && game.start.fullmove_number() == 1;
        let periods = stated.unwrap_or_else(|| vec![Period::guess(&own)]);
        if periods[0].seconds < DAY {
            work_out(&mut own, periods, starts_clock);
        }
    }
    timings
}

/// Fills in what follows from one player's clock. `starts_clock` says that it stood at its start before these moves.
fn work_out(own: &mut [&mut Timing], mut periods: Vec<Period>, starts_clock: bool) {
    let first_reading = own.first().and_then(|first| first.left).filter(|_| starts_clock);
    // On Lichess, a player may give up half the time and the increment for a tournament's extra point.
    if first_reading == Some(periods[0].seconds / 2.0) {
        periods[0] = Period { seconds: periods[0].seconds / 2.0, increment: 0.0, ..periods[0] };
    }
    let start = periods[0];
    let share = start.seconds / start.moves.map_or(MOVES_PER_GAME, f64::from) + start.increment;
    let (mut before, mut period, mut made) = (starts_clock.then_some(start.seconds), 0, 0);
    for (index, timing) in own.iter_mut().enumerate() {
        // Some sites start the clock only after the first move.
        let is_free = index == 0 && first_reading == Some(start.seconds);
        let mut gained = if is_free { 0.0 } else { periods[period].increment };
        made += 1;
        if periods[period].moves == Some(made) {
            (period, made) = ((period + 1).min(periods.len() - 1), 0);
            gained += periods[period].seconds;
        }
        let by_clock = before.zip(timing.left).map(|(before, left)| before + gained - left);
        let by_clock = by_clock.filter(|&spent| spent >= -ROUNDING).map(|spent| spent.max(0.0));
        timing.spent = timing.spent.or(by_clock).map(|spent| (10.0 * spent).round() / 10.0);
        timing.pace = match timing.spent {
            _ if before.is_some_and(|before| before < TIME_TROUBLE * start.seconds) => {
                Some(Pace::TimeTrouble)
            }
            Some(spent) if spent < HASTE * share => Some(Pace::Haste),
            _ => None,
        };
        before = timing.left.or(before.zip(timing.spent).map(|(before, spent)| before + gained - spent));
    }
}

impl Period {
    fn parse(text: &str) -> Option<Self> {
        let (moves, rest) = text.split_once('/').map_or((None, text), |(moves, rest)| (Some(moves), rest));
        let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let moves = moves.map(|moves| moves.trim().parse()).transpose().ok()?.filter(|&moves| moves > 0);
        Some(Self { moves, seconds: seconds(time)?, increment: seconds(increment)? })
    }

    /// For a game that states none: from its clock readings, or else from the time that its moves took.
    fn guess(own: &[&mut Timing]) -> Self {
        let gains = own.windows(2).filter_map(|pair| Some(pair[1].left? - pair[0].left?));
        let increment = gains.filter(|&gain| gain <= MAX_INCREMENT).fold(0.0, f64::max);
        let spent: Vec<_> = own.iter().filter_map(|timing| timing.spent).collect();
        let by_moves = MOVES_PER_GAME * spent.iter().sum::<f64>() / spent.len().max(1) as f64;
        Self {
            moves: None,
            seconds: own.iter().find_map(|timing| timing.left).unwrap_or(by_moves),
            increment,
        }
    }
}

/// From `1:02:03.5`, `2:03` or `3`.
fn seconds(text: &str) -> Option<f64> {
    let add = |total: f64, part: &str| {
        let number: f64 = part.trim().replace(',', ".").parse().ok()?;
        Some(60.0 * total + number).filter(|total| number >= 0.0 && *total < 1e9)
    };
    text.split(':').try_fold(0.0, add)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// White's times, with `h` for haste and `t` for time trouble.
    fn spent(control: &str, commands: &[&str]) -> String {
        let moves = ["Nf3", "Ng1"].iter().cycle().zip(["Nf6", "Ng8"].iter().cycle()).zip(commands);
        let moves: String =
            moves.map(|((white, black), command)| format!("{white} {{{command}}} {black} ")).collect();
        let game = format!("[TimeControl \"{control}\"] {moves}").parse().unwrap();
        let words = timings(&game).into_iter().step_by(2).map(|timing| {
            let pace = timing.pace.map_or("", |pace| if pace == Pace::Haste { "h" } else { "t" });
            timing.spent.map_or("?".to_owned(), |spent| spent.to_string()) + pace
        });
        words.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn time_spent_follows_from_the_clock_and_the_control() {
        for (control, commands, expected) in [
            (
                "180+2",
                &["[%clk 0:03:00]", "[%clk 0:03:01]", "[%clk 0:00:15]", "[%clk 0:00:16]"][..],
                "0h 1h 168 1t",
            ),
            ("180+2", &["[%clk 0:01:30]", "[%clk 0:01:20]"], "0h 10"),
            ("600", &["[%clk 0:09:52.4]", "a [%eval 1] [%CLK\n9:40]"], "7.6 12.4"),
            ("2/600:300+30", &["[%clk 8:00]", "[%clk 11:00]", "[%clk 10:00]"], "120 120 90"),
            ("60", &["[%emt 0:00:55]", "[%emt 0:00:02]"], "55 2t"),
            ("?", &["[%clk 5:00]", "[%clk 5:03]", "[%clk 4:03]"], "? 0h 63"),
            ("-", &["[%emt 1]", "[%emt 30]", ""], "1h 30 ?"),
            ("300", &["[%clk 4:50]", "[%clk 5:05]", "", "[%clk 4:00]", "[%clk NaN]"], "10 ? ? ? ?"),
            ("1/259200", &["[%clk 0:00:01]", "[%clk 0:10:00]"], "? ?"),
        ] {
            assert_eq!(spent(control, commands), expected, "{control} {commands:?}");
        }
    }
}
