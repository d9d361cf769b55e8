//! Writing lines, and the wording of search reports.

use std::fmt::Display;
use std::io;
use std::time::Duration;

use super::setoption::OptionKind;
use crate::chess::notation::{Dialect, coordinate};
use crate::engine::{Bound, Chances, Line, Score, Statistics};

type Sink = Box<dyn FnMut(&str) -> io::Result<()>>;

pub(super) struct Output {
    sink: Sink,
    /// Why a line could not be written. The engine then stops.
    pub failure: Option<io::Error>,
    pub has_reported_error: bool,
}

impl Output {
    pub fn new(sink: Sink) -> Self {
        Self { sink, failure: None, has_reported_error: false }
    }

    /// Writes the line whole, as ASCII.
    pub fn line(&mut self, text: impl Display) {
        let line = text.to_string().replace(|letter: char| !matches!(letter, ' '..='~'), "?");
        log::debug!(">> {line}");
        if self.failure.is_none() {
            self.failure = (self.sink)(&line).err();
        }
    }

    pub fn error(&mut self, cause: impl Display) {
        self.has_reported_error = true;
        self.line(format_args!("info string error: {cause}"));
    }
}

pub(super) fn option(name: &str, kind: &OptionKind) -> String {
    let description = match kind {
        OptionKind::Spin { default, min, max, .. } => format!("spin default {default} min {min} max {max}"),
        OptionKind::Check { default, .. } => format!("check default {default}"),
        OptionKind::Combo { choices, .. } => {
            format!("combo default {} var {}", choices[0], choices.join(" var "))
        }
        OptionKind::Text(_) => "string default <empty>".to_owned(),
        OptionKind::Button(_) => "button".to_owned(),
    };
    format!("option name {name} type {description}")
}

pub(super) fn scored_line(
    line: &Line,
    number: usize,
    statistics: &Statistics,
    show_wdl: bool,
    dialect: Dialect,
) -> String {
    let mut text = format!(
        "info depth {} seldepth {} multipv {number} {} {} pv",
        line.depth,
        line.selective_depth,
        score(line.score, line.bound, show_wdl.then(|| line.chances())),
        effort(statistics)
    );
    for &mv in &line.moves {
        text.extend([" ", &coordinate::write(mv, dialect)]);
    }
    text
}

pub(super) fn score(score: Score, bound: Bound, chances: Option<Chances>) -> String {
    let score = match score {
        Score::Centipawns(centipawns) => format!("cp {centipawns}"),
        Score::Mate(moves) => format!("mate {moves}"),
    };
    let bound = match bound {
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
        Bound::Exact => "",
    };
    let wdl = chances.map(|Chances { win, draw, loss }| format!(" wdl {win} {draw} {loss}"));
    format!("score {score}{bound}{}", wdl.unwrap_or_default())
}

pub(super) fn effort(&Statistics { nodes, tablebase_hits, table_permille, elapsed }: &Statistics) -> String {
    let (speed, time) = (per_second(nodes, elapsed), elapsed.as_millis());
    format!("nodes {nodes} nps {speed} hashfull {table_permille} tbhits {tablebase_hits} time {time}")
}

pub(super) fn per_second(nodes: u64, elapsed: Duration) -> u128 {
    u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1)
}
