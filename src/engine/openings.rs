//! Seeded, playable openings for making data.

use std::sync::Arc;

use fastrand::Rng;
use web_time::Instant;

use super::Engine;
use super::limits::{Control, Limits};
use super::memory::OutOfMemory;
use super::score;
use super::search::{Scope, Searcher, Task, TranspositionTable};
use crate::chess::{Game, Position};

const JUDGING_NODES: u64 = 2000;
const TABLE_BYTES: usize = 1 << 20;
const MAX_IMBALANCE_CENTIPAWNS: i32 = 200;
/// A book may hold only lopsided positions, so the standard is relaxed after each miss.
const RELAXATION_CENTIPAWNS: i32 = 10;
const MAX_ATTEMPTS: i32 = 4000;

impl Engine {
    /// Roughly even positions, a few random moves on from those of `book` or from the start. They run out only if
    /// all the book's games are over. They need a search thread.
    pub(crate) fn openings(
        &self,
        book: Option<Vec<Position>>,
        mut random: Rng,
    ) -> Result<impl Iterator<Item = Position> + use<>, OutOfMemory> {
        let (starts, random_plies) =
            book.map_or_else(|| (vec![Position::start()], 8..=9), |starts| (starts, 2..=5));
        let mut judge = Searcher::new(Arc::clone(&self.network), self.cpu)?;
        let table = TranspositionTable::new(TABLE_BYTES)?;
        let mut attempt = move |misses: i32| {
            let start = starts[random.usize(..starts.len())];
            let game = Game::new(start.after_random_moves(random.u32(random_plies.clone()), &mut random));
            let control = Arc::new(Control::new(Instant::now()));
            let task = Task::new(game, Limits::nodes(JUDGING_NODES), control, Scope::default());
            table.grow_older();
            let imbalance =
                score::centipawns(judge.search(&task, &table, 0, &mut |_| {}).lines.first()?.score).abs();
            let is_fair = imbalance <= MAX_IMBALANCE_CENTIPAWNS + RELAXATION_CENTIPAWNS * misses;
            (is_fair && task.game.ending().is_none()).then_some(*task.game.position())
        };
        Ok(std::iter::from_fn(move || (0..MAX_ATTEMPTS).find_map(&mut attempt)))
    }
}
