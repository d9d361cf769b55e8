//! Dice Chess: choosing the variant, and searching for a turn.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::strength::{Strength, random_for};
use super::{Conclusion, Engine, Event, Progress, Statistics};
use crate::dice::{Choice, DicePlayer, DiceProgress, DiceState, Effort};
use crate::engine::limits::{Control, Limits};

/// The game that is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    Chess,
    DiceChess,
}

impl Variant {
    pub(super) const ALL: [Self; 2] = [Self::Chess, Self::DiceChess];
    /// In the order of `ALL`.
    pub(super) const NAMES: [&str; 2] = ["chess", "dicechess"];
}

/// The best turns so far, and the effort spent on them.
#[derive(Debug)]
pub(crate) struct DiceReport {
    pub choice: Choice,
    pub statistics: Statistics,
}

/// A search that panicked leaves nothing half done in the player.
pub(super) fn lock(player: &Mutex<DicePlayer>) -> MutexGuard<'_, DicePlayer> {
    player.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Engine {
    /// The memory of `Hash` goes to the game that is played.
    pub(super) fn set_variant(&mut self, variant: Variant) -> Result<(), String> {
        let before = std::mem::replace(&mut self.options.variant, variant);
        if before == variant {
            return Ok(());
        }
        let bytes = self.options.hash_bytes();
        let allocated = self.replace_table(bytes).or_else(|cause| {
            self.options.variant = before;
            self.replace_table(bytes).and(Err(cause))
        });
        allocated.map_err(|cause| format!("cannot change the variant: {cause}"))
    }

    /// Searches on one thread. An analysis is never weakened.
    pub fn start_dice_search(
        &self,
        state: DiceState,
        limits: Limits,
        is_analysis: bool,
        control: Arc<Control>,
    ) {
        let limits = Limits { overhead: self.options.move_overhead, ..limits };
        let (player, lines, strength) =
            (self.dice_player.clone(), self.options.multi_pv, self.strength(is_analysis));
        self.pool.start(move |_, emit| {
            let player = player.ok_or("there is no memory for the table")?;
            let statistics = |Effort { nodes, permille_full }| Statistics {
                nodes,
                tablebase_hits: 0,
                table_permille: permille_full,
                elapsed: control.elapsed(),
            };
            let report = |choice: Choice| DiceReport { statistics: statistics(choice.effort), choice };
            let tell = |progress| match progress {
                DiceProgress::Lines(choice) => emit(Event::Turn(report(choice))),
                DiceProgress::Heartbeat(effort) => {
                    emit(Event::Progress(Progress::Heartbeat(statistics(effort))))
                }
            };
            let choice = match strength {
                Some(Strength { elo, seed }) => lock(&player).choose_as(
                    &state,
                    elo,
                    &mut random_for(seed, state.key(), state.move_number()),
                ),
                None => lock(&player).choose(&state, lines, &limits, &control, &tell),
            };
            Ok(Conclusion::Turn(report(choice.map_err(|error| error.to_string())?)))
        });
    }
}
