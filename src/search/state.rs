//! What a thread keeps between searches, and what it carries down the tree during one.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::correction::Corrections;
use super::history::{Context, History, Landing, QuietIndex};
use super::long_mate::MatingPlan;
use super::root::RootMove;
use super::variation::Variations;
use super::{Line, Outcome, Progress, Table, Task};
use crate::chess::zobrist::BLACK_TO_MOVE;
use crate::chess::{Move, Position};
use crate::cpu::Cpu;
use crate::limits::Budget;
use crate::nnue::{Evaluator, Network};
use crate::score::{MAX_PLY, Score};
use crate::sys::{Buffer, OutOfMemory};

/// Frames before the root's, so that looking back needs no test.
const LEAD_IN: usize = 5;
const FRAMES: usize = LEAD_IN + MAX_PLY + 3;

#[derive(bytemuck::Zeroable)]
pub(super) struct Experience {
    pub history: History,
    pub corrections: Corrections,
}

/// One thread's memory.
pub(crate) struct Searcher {
    cpu: Cpu,
    evaluator: Evaluator,
    experience: Buffer<Experience>,
    variations: Variations,
    mating_plan: MatingPlan,
}

impl Searcher {
    /// Several times what the deepest line needs.
    pub const STACK_BYTES: usize = 8 << 20;

    pub fn new(network: Arc<Network>, cpu: Cpu) -> Result<Self, OutOfMemory> {
        let evaluator = Evaluator::new(network, cpu)?;
        Ok(Self {
            cpu,
            evaluator,
            experience: Buffer::zeroed(1)?,
            variations: Variations::new(),
            mating_plan: MatingPlan::new(),
        })
    }

    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut self.experience);
        self.mating_plan.clear();
    }

    /// Thread 0 keeps the time, reports progress, and stops the others when it is done.
    pub fn search(
        &mut self,
        task: &Task,
        table: &Table,
        thread: usize,
        report: &mut dyn FnMut(Progress),
    ) -> Outcome {
        let root = task.game.position();
        self.evaluator.reset(root);
        self.experience[0].history.age();
        let mut keys = Vec::with_capacity(task.game.earlier_keys().len() + MAX_PLY);
        keys.extend(task.game.earlier_keys());
        let mut search = Search {
            task,
            table,
            thread,
            report,
            cpu: self.cpu,
            evaluator: &mut self.evaluator,
            experience: &mut self.experience[0],
            variations: &mut self.variations,
            mating_plan: &mut self.mating_plan,
            budget: Budget::new(&task.limits, root.fullmove_number()),
            root_moves: RootMove::list(task),
            bookmark: None,
            deserved_time: None,
            frames: [Frame::BLANK; FRAMES],
            keys,
            ply: 0,
            root_depth: 0,
            selective_depth: 0,
            no_null_move_before: 0,

            nodes: 0,
            next_poll: 0,
            last_heartbeat: Duration::ZERO,
            aborted: false,
        };
        search.frame_mut().reversible_plies = task.game.earlier_keys().len();
        search.iterate()
    }
}

/// What a node leaves for the nodes below it, and for its siblings.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The move being searched; none for a pass.
    pub played: Option<Move>,
    pub landing: Landing,
    pub quiet_index: Option<QuietIndex>,
    /// How many moves were tried before it, and the plies by which it is reduced.
    pub earlier_moves: i32,
    pub reduced_by: i32,
    /// Corrected; none in check.
    pub evaluation: Option<Score>,
    pub killer: Option<Move>,
    /// How many nodes at this ply have failed high since their grandparent was entered.
    pub cutoffs: u32,
    /// How far back a position could recur here: to the last capture, pawn move or pass.
    pub reversible_plies: usize,
}

impl Frame {
    const BLANK: Self = Self {
        played: None,
        landing: Landing::NONE,
        quiet_index: None,
        earlier_moves: 0,
        reduced_by: 0,
        evaluation: None,
        killer: None,
        cutoffs: 0,
        reversible_plies: 0,
    };
}

pub(super) struct Search<'a> {
    pub task: &'a Task,
    pub table: &'a Table,
    pub thread: usize,
    pub report: &'a mut dyn FnMut(Progress),
    pub cpu: Cpu,
    pub evaluator: &'a mut Evaluator,
    pub experience: &'a mut Experience,
    pub variations: &'a mut Variations,
    pub mating_plan: &'a mut MatingPlan,
    pub budget: Budget,
    /// The soft limit, as the last iteration scaled it.
    pub deserved_time: Option<Duration>,
    pub root_moves: Vec<RootMove>,
    pub bookmark: Option<Line>,
    frames: [Frame; FRAMES],
    /// The keys of the game and the line so far, without the present position's.
    keys: Vec<u64>,
    pub ply: usize,
    pub root_depth: i32,
    pub selective_depth: usize,
    /// The ply above which a null move's verification may not pass again.
    pub no_null_move_before: usize,

    pub nodes: u64,
    pub next_poll: u64,
    pub last_heartbeat: Duration,
    /// Once this is set, scores mean nothing, and nothing is stored or learnt.
    pub aborted: bool,
}

/// The first thread stops the others however it ends, even by a panic.
impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.task.finished.fetch_or(self.thread == 0, Ordering::Relaxed);
    }
}

impl Search<'_> {
    /// The frame `plies` below this node; negative for those above.
    #[inline(always)]
    pub fn frame_at(&self, plies: isize) -> &Frame {
        &self.frames[(LEAD_IN + self.ply).wrapping_add_signed(plies)]
    }

    #[inline(always)]
    pub fn frame_mut(&mut self) -> &mut Frame {
        &mut self.frames[LEAD_IN + self.ply]
    }

    #[inline(always)]
    pub fn parent_frame_mut(&mut self) -> &mut Frame {
        &mut self.frames[LEAD_IN + self.ply - 1]
    }

    /// Forgets what an unrelated subtree left in the frames below.
    #[inline(always)]
    pub fn prepare_frames_below(&mut self) {
        self.frames[LEAD_IN + self.ply + 1].killer = None;
        self.frames[LEAD_IN + self.ply + 2].cutoffs = 0;
        // The root has no parent to do this for it.
        if self.ply == 0 {
            self.frames[LEAD_IN + 1].cutoffs = 0;
        }
    }

    /// The moves that led to the node `plies` below this one.
    #[inline(always)]
    pub fn context_at(&self, plies: isize) -> Context {
        // Here `array::map` would not be inlined.
        [self.frame_at(plies - 1).landing, self.frame_at(plies - 2).landing, self.frame_at(plies - 4).landing]
    }

    #[inline(always)]
    pub fn descend(&mut self, position: &Position, legal: Move, quiet_index: Option<QuietIndex>) -> Position {
        let changes = position.changes(legal);
        self.table.prefetch(position.likely_key_after(&changes));
        self.evaluator.push(&changes);
        let child = position.play_changes(legal, &changes);
        let frame = self.frame_mut();
        (frame.played, frame.landing, frame.quiet_index) =
            (Some(legal), Landing::new(changes.lifted.0, legal.to()), quiet_index);
        let reversible_plies = (frame.reversible_plies + 1).min(child.halfmove_clock().into());
        self.enter(position, reversible_plies);
        self.experience.corrections.prefetch(&child, self.context_at(0));
        child
    }

    #[inline(always)]
    pub fn descend_by_passing(&mut self, position: &Position) -> Position {
        let child = position.pass();
        self.table.prefetch(child.key());
        let frame = self.frame_mut();
        (frame.played, frame.landing, frame.quiet_index) = (None, Landing::NONE, None);
        self.enter(position, 0);
        child
    }

    #[inline(always)]
    fn enter(&mut self, parent: &Position, reversible_plies: usize) {
        self.keys.push(parent.key());
        self.ply += 1;
        // Moves made while unwinding from an abort are not searched.
        self.nodes += u64::from(!self.aborted);
        self.frame_mut().reversible_plies = reversible_plies;
    }

    #[inline(always)]
    pub fn ascend(&mut self) {
        self.ply -= 1;
        self.keys.pop();
        if self.frame_at(0).played.is_some() {
            self.evaluator.pop();
        }
    }

    /// One recurrence draws inside the tree, where it could be forced again; before the root it takes two.
    #[inline(always)]
    pub fn is_draw(&self, position: &Position) -> bool {
        if position.halfmove_clock() >= 100 {
            return !position.in_check() || position.has_legal_move();
        }
        let mut seen_before_root = false;
        let mut back = 4;
        while back <= self.frame_at(0).reversible_plies {
            if self.keys[self.keys.len() - back] == position.key()
                && (back < self.ply || std::mem::replace(&mut seen_before_root, true))
            {
                return true;
            }
            back += 2;
        }
        position.lacks_mating_material()
    }

    /// Whether the mover can return to a position of this line, and so has a draw in hand.
    #[inline(always)]
    pub fn can_repeat(&self, position: &Position) -> bool {
        let reach = (self.frame_at(0).reversible_plies + 1).min(self.ply);
        let key_at = |back: usize| self.keys[self.keys.len() - back];
        // The opponent's moves since then must cancel out, or the one move missing would be the opponent's.
        let mut opponents_effect =
            if reach > 3 { position.key() ^ key_at(1) ^ BLACK_TO_MOVE } else { return false };
        let mut back = 3;
        while back < reach {
            opponents_effect ^= key_at(back - 1) ^ key_at(back) ^ BLACK_TO_MOVE;
            if opponents_effect == 0 && position.is_one_move_from(key_at(back)) {
                return true;
            }
            back += 2;
        }
        false
    }
}
