//! What is printed only in Dice Chess.

use super::output::{self, Output};
use crate::dice::{Analysis, Position, TurnCount};
use crate::engine::Bound;

pub(super) fn list_turns(state: &Position, output: &mut Output) {
    let TurnCount { turns, distinct } = state.list_turns(|turn| output.line(turn));
    output.line(format_args!("Turns: {turns} Distinct: {distinct}"));
}

pub(super) fn lines(analysis: &Analysis, show_wdl: bool) -> Vec<String> {
    let lines = analysis.lines.iter().zip(1..).map(|(line, number)| {
        format!(
            "info depth {depth} seldepth {depth} multipv {number} {} {} pv {}",
            output::score(line.score, Bound::Exact, show_wdl.then_some(line.chances)),
            output::effort(&analysis.statistics),
            line.turn,
            depth = analysis.depth,
        )
    });
    lines.collect()
}
