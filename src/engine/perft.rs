//! `go perft`: counting the leaves of the move tree.

use std::sync::Arc;

use super::{Conclusion, Engine};
use crate::chess::{Move, Position};
use crate::engine::cpu::Cpu;
use crate::engine::limits::Control;

impl Engine {
    pub fn start_perft(&self, position: Position, depth: u8, control: Arc<Control>) {
        let cpu = self.cpu;
        self.pool.start(move |_, _| {
            let Some(below) = depth.checked_sub(1) else {
                return Ok(Conclusion::Perft { by_move: Vec::new(), total: 1 });
            };
            let count = |mv: Move| Some((mv, leaves(&position.after(mv), below, cpu, &control)?));
            let by_move: Vec<_> = position
                .generate_moves()
                .into_iter()
                .map(count)
                .collect::<Option<_>>()
                .ok_or("perft was stopped")?;
            Ok(Conclusion::Perft { total: by_move.iter().map(|&(_, leaves)| leaves).sum(), by_move })
        });
    }
}

/// None if it is stopped.
fn leaves(position: &Position, depth: u8, cpu: Cpu, control: &Control) -> Option<u64> {
    match depth {
        _ if control.is_stopped() => None,
        0 => Some(1),
        2 => Some(cpu.run(
            #[inline(always)]
            || position.count_two_plies(),
        )),
        _ => position
            .generate_moves()
            .iter()
            .map(|&mv| leaves(&position.after(mv), depth - 1, cpu, control))
            .sum(),
    }
}
