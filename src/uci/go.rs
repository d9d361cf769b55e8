//! The words of `go`.

use std::time::Duration;

use crate::chess::Color;
use crate::chess::notation::quote;
use crate::engine::limits::{Clock, Limits};

const KEYWORDS: [&str; 12] = [
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
    "ponder",
    "searchmoves",
];

/// Negative numbers are read as zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Go {
    times: [Option<u64>; 2],
    increments: [Option<u64>; 2],
    moves_to_go: Option<u64>,
    depth: Option<u64>,
    nodes: Option<u64>,
    mate: Option<u64>,
    move_time: Option<u64>,
    infinite: bool,
    pub ponder: bool,
    /// Separated by spaces.
    pub search_moves: Option<String>,
    /// What is wrong with the first word that was skipped.
    pub fault: Option<String>,
}

impl Go {
    pub fn parse(text: &str) -> Self {
        let mut go = Self::default();
        let mut words = text.split_ascii_whitespace().peekable();
        while let Some(word) = words.next() {
            let mut values = std::iter::from_fn(|| words.next_if(|word| !KEYWORDS.contains(word)));
            match word {
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => go.search_moves = Some(values.collect::<Vec<_>>().join(" ")),
                _ => {
                    let fault = go.set_number(word, &mut values).err();
                    go.fault = go.fault.or(fault);
                }
            }
        }
        go
    }

    pub fn refused(cause: &str) -> Self {
        Self { fault: Some(cause.to_owned()), ..Self::default() }
    }

    fn set_number<'a>(
        &mut self,
        word: &str,
        values: &mut impl Iterator<Item = &'a str>,
    ) -> Result<(), String> {
        let slot = match word {
            "wtime" => &mut self.times[0],
            "btime" => &mut self.times[1],
            "winc" => &mut self.increments[0],
            "binc" => &mut self.increments[1],
            "movestogo" => &mut self.moves_to_go,
            "depth" => &mut self.depth,
            "nodes" => &mut self.nodes,
            "mate" => &mut self.mate,
            "movetime" => &mut self.move_time,
            _ => return Err(format!("go does not know the word {}", quote(word))),
        };
        let text = values.next().ok_or_else(|| format!("{word} needs a number"))?;
        let number = text.parse::<u64>().ok().or_else(|| text.parse::<i64>().ok().map(|_| 0));
        *slot =
            Some(number.ok_or_else(|| format!("{word} takes a 64-bit whole number, not {}", quote(text)))?);
        Ok(())
    }

    fn has_limit(&self) -> bool {
        [self.times[0], self.times[1], self.depth, self.nodes, self.mate, self.move_time]
            .iter()
            .any(Option::is_some)
    }

    /// A mistyped limit must not turn into a search that never ends.
    pub fn has_lost_its_limit(&self) -> bool {
        self.fault.is_some() && !self.has_limit() && !self.infinite
    }

    /// Whether the answer waits for `stop`, even after a `ponderhit`.
    pub fn is_endless(&self) -> bool {
        self.infinite || !self.has_limit() && self.fault.is_none()
    }

    pub fn limits(&self, mover: Color) -> Limits {
        let at_least_one = |limit: Option<u64>| limit.map(|limit| limit.max(1));
        let clock = self.times[mover.index()].map(|remaining| Clock {
            remaining: Duration::from_millis(remaining),
            increment: Duration::from_millis(self.increments[mover.index()].unwrap_or(0)),
            moves_to_go: self.moves_to_go.filter(|&moves| moves > 0),
        });
        let limits = Limits {
            clock,
            move_time: self.move_time.map(Duration::from_millis),
            depth: at_least_one(self.depth),
            nodes: at_least_one(self.nodes),
            mate: at_least_one(self.mate),
            ..Limits::default()
        };
        let has_only_opponents_clock = self.has_limit() && limits == Limits::default();
        if has_only_opponents_clock { Limits { clock: Some(Clock::default()), ..limits } } else { limits }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_numbers_are_brought_into_range() {
        let limits = Go::parse("btime -5 binc -1 movestogo 0 depth -3 nodes 18446744073709551615")
            .limits(Color::Black);
        assert_eq!(
            limits,
            Limits {
                clock: Some(Clock::default()),
                depth: Some(1),
                nodes: Some(u64::MAX),
                ..Limits::default()
            }
        );
    }

    #[test]
    fn the_opponents_clock_counts_only_when_it_is_all_there_is() {
        assert_eq!(Go::parse("btime 900").limits(Color::White).clock, Some(Clock::default()));
        assert_eq!(Go::parse("btime 900 depth 3").limits(Color::White).clock, None);
    }

    #[test]
    fn a_bad_word_is_skipped_and_never_makes_a_search_endless() {
        let kind = |text| {
            let go = Go::parse(text);
            (go.fault.is_some(), go.has_lost_its_limit(), go.is_endless())
        };
        assert_eq!(kind(""), (false, false, true));
        assert_eq!(kind("searchmoves e2e4 d2d4 depth 2"), (false, false, false));
        assert_eq!(kind("depth movetime 5"), (true, false, false));
        assert_eq!(kind("dpeth 5"), (true, true, false));
        assert_eq!(kind("depth x infinite"), (true, false, true));
    }
}
