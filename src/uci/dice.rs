//! What is printed only in Dice Chess.

use super::output::{self, Output};
use crate::dice::{DiceState, TurnCount};
use crate::engine::{Bound, DiceReport};

pub(super) fn list_turns(state: &DiceState, output: &mut Output) {
    let TurnCount { turns, distinct } = state.list_turns(|turn| output.line(turn));
    output.line(format_args!("Turns: {turns} Distinct: {distinct}"));
}

pub(super) fn scored_line(DiceReport { choice, statistics }: &DiceReport, show_wdl: bool) -> String {
    format!(
        "info depth {depth} seldepth {depth} multipv 1 {} {} pv {}",
        output::score(choice.score, Bound::Exact, show_wdl.then_some(choice.chances)),
        output::effort(statistics),
        choice.turn,
        depth = choice.depth,
    )
}
