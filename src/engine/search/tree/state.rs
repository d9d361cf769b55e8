//! The parts that a walk through the tree uses, and making and unmaking moves in all of them at once.

use std::sync::Arc;

use super::pv::PvTable;
use super::stack::Stack;
use crate::chess::{Move, PieceKind, Position};
use crate::engine::cpu::Cpu;
use crate::engine::memory::{Buffer, OutOfMemory, PREFETCH_WAITS};
use crate::engine::nnue::{Evaluator, Network};
use crate::engine::score::Value;
use crate::engine::search::eval::{self, CorrectionHistory, SharedCorrectionHistory};
use crate::engine::search::monitor::Monitor;
use crate::engine::search::ordering::{ButterflyIndex, MoveHistory, PieceTo};
use crate::engine::search::task::Task;
use crate::engine::search::tt::TranspositionTable;

/// All that is learnt as the search goes.
pub(super) struct Histories<'a> {
    pub moves: &'a mut MoveHistory,
    pub correction: &'a CorrectionHistory,
}

/// The parts that outlast a search.
pub(in crate::engine::search) struct ThreadMemory {
    cpu: Cpu,
    evaluator: Evaluator,
    move_history: Buffer<MoveHistory>,
    shared: SharedCorrectionHistory,
    pv: PvTable,
}

impl ThreadMemory {
    pub fn new(
        network: Arc<Network>,
        cpu: Cpu,
        shared: SharedCorrectionHistory,
    ) -> Result<Self, OutOfMemory> {
        Ok(Self {
            cpu,
            evaluator: Evaluator::new(network, cpu)?,
            move_history: Buffer::zeroed(1)?,
            shared,
            pv: PvTable::new(),
        })
    }

    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut self.move_history);
        self.shared.correction().clear();
    }
}

pub(in crate::engine::search) struct Tree<'a> {
    pub(super) task: &'a Task,
    pub(super) tt: &'a TranspositionTable,
    pub(super) cpu: Cpu,
    pub(super) evaluator: &'a mut Evaluator,
    pub(super) histories: Histories<'a>,
    pub(super) pv: &'a mut PvTable,
    pub(super) stack: Stack,
    pub monitor: Monitor<'a>,
}

impl<'a> Tree<'a> {
    pub fn new(
        task: &'a Task,
        tt: &'a TranspositionTable,
        memory: &'a mut ThreadMemory,
        monitor: Monitor<'a>,
    ) -> Self {
        let ThreadMemory { cpu, evaluator, move_history, shared, pv } = memory;
        let histories = Histories { moves: &mut move_history[0], correction: shared.correction() };
        evaluator.reset(task.game.position());
        histories.moves.age();
        Self { task, tt, cpu: *cpu, evaluator, histories, pv, stack: Stack::new(&task.game), monitor }
    }

    pub fn start_iteration(&mut self, depth: i32) {
        self.stack.root_depth = depth;
        self.monitor.start_iteration(depth);
    }

    pub fn start_line(&mut self) {
        self.pv.selective_depth = 0;
    }

    pub fn root_eval(&mut self) -> Value {
        eval::evaluate(self.evaluator, self.task.game.position())
    }

    /// The TT is far from the processor, so this is called as soon as a move is known, even if it may be pruned.
    #[inline(always)]
    pub(super) fn prefetch_child(&self, parent: &Position, mv: Move) {
        let Some(piece) = parent.board().piece_at(mv.from()).filter(|_| !PREFETCH_WAITS) else { return };
        let resets_clock = mv.is_capture() | (piece.kind() == PieceKind::Pawn);
        let clock = if resets_clock { 0 } else { parent.halfmove_clock().saturating_add(1) };
        self.tt.prefetch(parent.likely_key_after(piece, mv), clock);
    }

    /// Copy-make: `child` starts as a copy of the parent, so `unmake_move` has only the stacks to undo.
    #[inline(always)]
    pub(super) fn make_move(
        &mut self,
        parent: &Position,
        child: &mut Position,
        mv: Move,
        butterfly: Option<ButterflyIndex>,
    ) {
        let changes = parent.changes(mv);
        self.evaluator.push(&changes);
        child.make(mv, &changes);
        let frame = self.stack.frame_mut(0);
        frame.played = Some(mv);
        frame.piece_to = PieceTo::new(changes.lifted.0, mv.to());
        frame.butterfly = butterfly;
        let reversible_plies = (frame.reversible_plies + 1).min(child.halfmove_clock().into());
        self.stack.push(parent, reversible_plies);
        self.monitor.count_node();
        if PREFETCH_WAITS {
            self.tt.prefetch(child.key(), child.halfmove_clock());
        }
        self.histories.correction.prefetch(child, self.stack.earlier_moves(0));
    }

    #[inline(always)]
    pub(super) fn make_null_move(&mut self, position: &Position) -> Position {
        let child = position.null_move();
        self.tt.prefetch(child.key(), child.halfmove_clock());
        let frame = self.stack.frame_mut(0);
        frame.played = None;
        frame.piece_to = PieceTo::NONE;
        frame.butterfly = None;
        self.stack.push(position, 0);
        self.monitor.count_node();
        child
    }

    /// Takes back a move or a null move.
    #[inline(always)]
    pub(super) fn unmake_move(&mut self) {
        self.stack.pop();
        if self.stack.frame(0).played.is_some() {
            self.evaluator.pop();
        }
    }
}
