//! Writing to stdout, and the wording of search reports.

use std::fmt::{Display, Write as _};
use std::io::{StdoutLock, Write};
use std::time::Duration;

use crate::engine::{Bound, Line, OptionKind, Statistics};
use crate::notation::{Dialect, coordinate};
use crate::score::{Chances, Shown};

pub(super) struct Output {
    stdout: StdoutLock<'static>,
    pub is_closed: bool,
    pub has_reported_error: bool,
}

impl Output {
    pub fn new(stdout: StdoutLock<'static>) -> Self {
        Self { stdout, is_closed: false, has_reported_error: false }
    }

    /// Writes the line whole, as ASCII.
    pub fn line(&mut self, text: impl Display) {
        let mut line = text.to_string().replace(|letter: char| !matches!(letter, ' '..='~'), "?");
        log::debug!(">> {line}");
        line.push('\n');
        self.is_closed |= self.stdout.write_all(line.as_bytes()).and_then(|()| self.stdout.flush()).is_err();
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
    let score = match Shown::from(line.score) {
        Shown::Centipawns(centipawns) => format!("cp {centipawns}"),
        Shown::Mate(moves) => format!("mate {moves}"),
    };
    let bound = match line.bound {
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
        Bound::Exact => "",
    };
    let mut text = format!(
        "info depth {} seldepth {} multipv {number} score {score}{bound}",
        line.depth, line.selective_depth
    );
    if show_wdl {
        let Chances { win, draw, loss } = line.score.into();
        let _ = write!(text, " wdl {win} {draw} {loss}");
    }
    let _ = write!(text, " {} pv", effort(statistics));
    for &legal in &line.moves {
        text.extend([" ", &coordinate::write(legal, dialect)]);
    }
    text
}

pub(super) fn effort(&Statistics { nodes, tablebase_hits, table_permille, elapsed }: &Statistics) -> String {
    let (speed, time) = (per_second(nodes, elapsed), elapsed.as_millis());
    format!("nodes {nodes} nps {speed} hashfull {table_permille} tbhits {tablebase_hits} time {time}")
}

pub(super) fn per_second(nodes: u64, elapsed: Duration) -> u128 {
    u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1)
}
