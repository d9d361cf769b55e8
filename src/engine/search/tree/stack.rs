//! The search stack: a frame for each ply from the root to the present node, and the keys that show repetitions.

use crate::chess::zobrist::BLACK_TO_MOVE;
use crate::chess::{Game, Move, Position};
use crate::engine::score::{MAX_PLY, Value};
use crate::engine::search::ordering::{ButterflyIndex, EarlierMoves, PieceTo};

/// Frames before the root's, so that looking back needs no test.
const LEAD_IN: usize = 7;
/// A power of two, so that an index needs only a mask.
const FRAMES: usize = (LEAD_IN + MAX_PLY + 3).next_power_of_two();

/// What a node leaves for the nodes below it, and for its siblings.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The move being searched; none for a null move.
    pub played: Option<Move>,
    pub piece_to: PieceTo,
    /// Only for a quiet move.
    pub butterfly: Option<ButterflyIndex>,
    /// How many moves were tried before it.
    pub moves_before: i32,
    /// The plies that LMR has taken from it.
    pub reduction: i32,
    /// Corrected; none in check.
    pub static_eval: Option<Value>,
    /// Whether the node is or has been a PV node.
    pub tt_pv: bool,
    /// The killer move: the last quiet move to cause a cutoff at this ply. It often refutes the siblings too.
    pub killer: Option<Move>,
    /// How many nodes at this ply have failed high since their grandparent was entered.
    pub cutoffs: u32,
    /// How far back a position could recur here: to the last capture, pawn move or null move.
    pub reversible_plies: usize,
}

impl Frame {
    const BLANK: Self = Self {
        played: None,
        piece_to: PieceTo::NONE,
        butterfly: None,
        moves_before: 0,
        reduction: 0,
        static_eval: None,
        tt_pv: false,
        killer: None,
        cutoffs: 0,
        reversible_plies: 0,
    };
}

pub(super) struct Stack {
    frames: [Frame; FRAMES],
    /// The keys of the game and the path so far, without the present position's.
    keys: Vec<u64>,
    ply: usize,
    /// The depth of the present iteration.
    pub root_depth: i32,
    /// While a null move is being verified, no other is tried before this ply.
    pub null_move_min_ply: usize,
}

impl Stack {
    pub fn new(game: &Game) -> Self {
        let mut keys = Vec::with_capacity(game.earlier_keys().len() + MAX_PLY);
        keys.extend(game.earlier_keys());
        let mut stack =
            Self { frames: [Frame::BLANK; FRAMES], keys, ply: 0, root_depth: 0, null_move_min_ply: 0 };
        stack.frame_mut(0).reversible_plies = game.earlier_keys().len();
        stack
    }

    /// The present node's distance from the root.
    #[inline(always)]
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The frame `plies` below the present node: 0 for its own, and -1 for its parent's.
    #[inline(always)]
    pub fn frame(&self, plies: isize) -> &Frame {
        &self.frames[(LEAD_IN + self.ply).wrapping_add_signed(plies) % FRAMES]
    }

    #[inline(always)]
    pub fn frame_mut(&mut self, plies: isize) -> &mut Frame {
        &mut self.frames[(LEAD_IN + self.ply).wrapping_add_signed(plies) % FRAMES]
    }

    #[inline(always)]
    pub fn push(&mut self, parent: &Position, reversible_plies: usize) {
        self.keys.push(parent.key());
        self.ply += 1;
        self.frame_mut(0).reversible_plies = reversible_plies;
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.ply -= 1;
        self.keys.pop();
    }

    /// Forgets what an unrelated subtree left in the frames below.
    #[inline(always)]
    pub fn clear_frames_below(&mut self) {
        self.frame_mut(1).killer = None;
        self.frame_mut(2).cutoffs = 0;
        // The root has no parent to do this for it.
        if self.ply == 0 {
            self.frame_mut(1).cutoffs = 0;
        }
    }

    /// The moves that led to the node `plies` below the present one.
    #[inline(always)]
    pub fn earlier_moves(&self, plies: isize) -> EarlierMoves {
        // Here `array::map` would not be inlined.
        [
            self.frame(plies - 1).piece_to,
            self.frame(plies - 2).piece_to,
            self.frame(plies - 4).piece_to,
            self.frame(plies - 6).piece_to,
        ]
    }

    /// Extensions upon extensions could go on for ever, so they end at twice the iteration's depth.
    #[inline(always)]
    pub fn may_extend(&self) -> bool {
        self.ply < 2 * self.root_depth as usize
    }

    /// Draw detection: the fifty-move rule, repetition and insufficient material. One repetition draws
    /// inside the tree, where it could be forced again. Of a position before the root it takes two.
    #[inline(always)]
    pub fn is_draw(&self, position: &Position) -> bool {
        if position.halfmove_clock() >= 100 {
            return !position.in_check() || position.has_legal_move();
        }
        let mut seen_before_root = false;
        let mut back = 4;
        while back <= self.frame(0).reversible_plies {
            if self.keys[self.keys.len() - back] == position.key()
                && (back < self.ply || std::mem::replace(&mut seen_before_root, true))
            {
                return true;
            }
            back += 2;
        }
        position.lacks_mating_material()
    }

    /// Upcoming repetition, which is often found with cuckoo tables: whether one move would return to a
    /// position on this path. The side to move then has a draw in hand, which is seen a ply sooner than by
    /// making the move. Positions before the root do not count, since returning to one of those once is no draw.
    #[inline(always)]
    pub fn has_upcoming_repetition(&self, position: &Position) -> bool {
        let reach = (self.frame(0).reversible_plies + 1).min(self.ply);
        if reach <= 3 {
            return false;
        }
        let key_at = |back: usize| self.keys[self.keys.len() - back];
        // The opponent's moves since then must cancel out, or the one move missing would be the opponent's.
        let mut opponents_effect = position.key() ^ key_at(1) ^ BLACK_TO_MOVE;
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
