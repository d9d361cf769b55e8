//! What is asked of a node, and the facts that its steps decide by.

use arrayvec::ArrayVec;

use crate::chess::{Move, Position};
use crate::engine::cpu::Cpu;
use crate::engine::score::{DRAW, INFINITE, MAX_PLY, Value};
use crate::engine::search::eval::is_near_stalemate;
use crate::engine::search::ordering::Threats;
use crate::engine::search::outcome::Bound;
use crate::engine::search::params;
use crate::engine::search::tt::Entry;

/// What is asked of a node: its score if that lies between `alpha` and `beta`, and else only a bound.
#[derive(Clone, Copy)]
pub(in crate::engine::search) struct Query {
    pub alpha: Value,
    pub beta: Value,
    pub depth: i32,
    /// A cut node is one that is expected to fail high; an all node is expected to fail low. They alternate
    /// down the tree. Pruning is bolder at a cut node, but the expectation is only a guess.
    pub cut_node: bool,
    /// A move to leave out, to learn whether it is singular.
    pub excluded: Option<Move>,
}

impl Query {
    #[inline(always)]
    pub fn open_window(alpha: Value, beta: Value, depth: i32) -> Self {
        Self { alpha, beta, depth, cut_node: false, excluded: None }
    }

    /// A null window asks only whether the score is at least `beta`. It cuts off far more than an open one,
    /// but it can never give an exact score.
    #[inline(always)]
    pub fn null_window(beta: Value, depth: i32, cut_node: bool) -> Self {
        Self { alpha: beta - 1, beta, depth, cut_node, excluded: None }
    }
}

pub(super) struct Node<'a> {
    pub position: &'a Position,
    pub alpha: Value,
    pub beta: Value,
    pub depth: i32,
    pub is_root: bool,
    pub is_pv: bool,
    pub cut_node: bool,
    pub excluded: Option<Move>,
    /// What the TT holds for it.
    pub tt: Entry,
    pub threats: Threats,
    /// The eval as the TT caches it. This and the next two are none in check.
    pub raw_eval: Option<Value>,
    /// With fifty-move scaling and correction history.
    pub static_eval: Option<Value>,
    /// The TT's score instead, where its bound shows that to be nearer the truth.
    pub tt_adjusted_eval: Option<Value>,
    /// What correction history added to the eval. A large correction marks a position that is hard to judge.
    pub correction: Value,
    /// Whether the static eval has risen since this side's last turn. An improving node is more likely to
    /// fail high, so it is cut off sooner, and fewer of its moves are pruned.
    pub improving: bool,
    /// How far the opponent's move lowered the opponent's own static eval. None in or after a check.
    pub opponent_worsening: Option<Value>,
    /// The least and the most that the tablebases allow.
    pub proven_range: (Value, Value),
}

impl<'a> Node<'a> {
    #[inline(always)]
    pub fn new(position: &'a Position, query: Query, is_pv: bool, tt: Entry) -> Self {
        Self {
            position,
            alpha: query.alpha,
            beta: query.beta,
            // A check at the horizon is answered by a full search.
            depth: query.depth.clamp(1, MAX_PLY as i32),
            is_root: false,
            is_pv,
            cut_node: query.cut_node,
            excluded: query.excluded,
            tt: Entry { tt_pv: is_pv || tt.tt_pv, ..tt },
            threats: Threats::default(),
            raw_eval: None,
            static_eval: None,
            tt_adjusted_eval: None,
            correction: 0,
            improving: false,
            opponent_worsening: None,
            proven_range: (-INFINITE, INFINITE),
        }
    }

    /// Works out what only a node that searches moves needs. Until then the TT move may be illegal.
    #[inline(always)]
    pub fn prepare_for_moves(&mut self, cpu: Cpu) {
        self.threats = Threats::against_side_to_move(cpu, self.position);
        self.improving |= self.static_eval.is_some_and(|eval| eval >= self.beta + params::improving_lead());
        self.tt.best_move = self.tt.best_move.filter(|&mv| self.position.is_legal(mv));
    }

    /// With the game won, what is left to find is a mate. That often starts with a sacrifice, so every check is
    /// searched, and neither LMP nor a move's preview goes by how far the eval is below alpha.
    #[inline(always)]
    pub fn seeks_mate(&self) -> bool {
        self.alpha >= params::mating_attack_alpha()
    }

    /// A losing side whose king and pawns cannot move draws if it can get rid of its pieces, so it may give them away.
    #[inline(always)]
    pub fn seeks_stalemate(&self) -> bool {
        self.alpha < DRAW && is_near_stalemate(self.position)
    }
}

/// A move that the move picker has yielded, with the facts that pruning and LMR judge it by.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub history: i32,
    /// For a quiet move, see `promise::of_quiet`.
    pub promise: i32,
    pub is_killer: bool,
    /// A noisy move that the picker has found to lose little or nothing by SEE.
    pub is_good_noisy: bool,
}

/// What is known of the position after a move, before it is searched. Its scores are the opponent's.
pub(super) struct Preview {
    pub tt: Entry,
    /// None in check.
    pub static_eval: Option<Value>,
}

/// The first moves that were searched and did not beat alpha.
pub(super) type FailedMoves = ArrayVec<Move, 32>;

/// What the move loop has found.
pub(super) struct Best {
    pub score: Value,
    pub bound: Bound,
    /// None if no move beat alpha.
    pub mv: Option<Move>,
    /// A multi-cut rests on indirect evidence, which is not worth storing.
    pub is_multi_cut: bool,
}

impl Best {
    pub const NONE: Self = Self { score: -INFINITE, bound: Bound::Upper, mv: None, is_multi_cut: false };

    /// Takes in a searched move, and returns whether it beat alpha.
    #[inline(always)]
    pub fn record(&mut self, node: &Node, mv: Move, score: Value, failed: &mut FailedMoves) -> bool {
        self.score = self.score.max(score);
        if score > node.alpha {
            self.mv = Some(mv);
            self.bound = if score >= node.beta { Bound::Lower } else { Bound::Exact };
        } else if !failed.is_full() {
            failed.push(mv);
        }
        score > node.alpha
    }
}
