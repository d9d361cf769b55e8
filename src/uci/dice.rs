//! What is printed only in Dice Chess.

use super::job::DiceReport;
use super::output::{self, Output};
use crate::dice::{DiceState, TurnCount};
use crate::engine::Bound;

pub(super) fn list_turns(state: &DiceState, output: &mut Output) {
    let TurnCount { turns, distinct } = state.list_turns(|turn| output.line(turn));
    output.line(format_args!("Turns: {turns} Distinct: {distinct}"));
}

pub(super) fn lines(DiceReport { choice, statistics }: &DiceReport, show_wdl: bool) -> Vec<String> {
    let lines = choice.lines.iter().zip(1..).map(|(line, number)| {
        format!(
            "info depth {depth} seldepth {depth} multipv {number} {} {} pv {}",
            output::score(line.score.into(), Bound::Exact, show_wdl.then_some(line.chances)),
            output::effort(statistics),
            line.turn,
            depth = choice.depth,
        )
    });
    lines.collect()
}
