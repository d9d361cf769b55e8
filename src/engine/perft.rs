//! `go perft`: counting the leaves of the move tree.

use super::Engine;
use crate::chess::Position;

/// The tree below a node with this many plies left takes well under a millisecond.
const POLLING_DEPTH: u8 = 3;

impl Engine {
    /// None if it is stopped.
    pub(crate) fn perft(
        &self,
        position: &Position,
        depth: u8,
        is_stopped: &mut dyn FnMut() -> bool,
    ) -> Option<u64> {
        match depth {
            POLLING_DEPTH.. if is_stopped() => None,
            0 => Some(1),
            2 => Some(self.cpu.run(
                #[inline(always)]
                || position.count_two_plies(),
            )),
            _ => position
                .generate_moves()
                .iter()
                .map(|&mv| self.perft(&position.after(mv), depth - 1, is_stopped))
                .sum(),
        }
    }
}
