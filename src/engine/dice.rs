//! Dice Chess: choosing the variant, and searching for a turn.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Conclusion, Engine, Event, Statistics};
use crate::dice::{Choice, DicePlayer, DiceState};
use crate::limits::{Control, Limits};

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

/// The best turn so far, and the effort spent on it.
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

    /// Searches on one thread.
    pub fn start_dice_search(&self, state: DiceState, limits: Limits, control: Arc<Control>) {
        let limits = Limits { overhead: self.options.move_overhead, ..limits };
        let player = self.dice_player.clone();
        self.pool.start(move |_, emit| {
            let player = player.ok_or("there is no memory for the table")?;
            let report = |choice: Choice| {
                let (nodes, table_permille) = (choice.nodes, choice.permille_full);
                let statistics =
                    Statistics { nodes, tablebase_hits: 0, table_permille, elapsed: control.elapsed() };
                DiceReport { choice, statistics }
            };
            let choice =
                lock(&player).choose(&state, &limits, &control, |choice| emit(Event::Turn(report(choice))));
            Ok(Conclusion::Turn(report(choice.map_err(|error| error.to_string())?)))
        });
    }
}
