//! The move loop.

use arrayvec::ArrayVec;

use super::extend::Singularity;
use super::history::{Landing, QuietIndex};
use super::node::{Node, Query};
use super::picker::{Picker, Situation};
use super::skip::{self, Verdict};
use super::state::Search;
use super::{Bound, params, prune, reduce};
use crate::chess::{Move, Position};
use crate::score::{self, INFINITE, Score, WIN};

/// The first moves that were searched and not chosen.
pub(super) type Tried = ArrayVec<Move, 32>;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub legal: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub history: i32,
    pub is_killer: bool,
}

pub(super) struct Best {
    pub score: Score,
    pub bound: Bound,
    /// None if no move beat alpha.
    pub choice: Option<Move>,
    /// Whether the loop was cut short on indirect evidence, which is not worth storing.
    pub is_guess: bool,
}

impl Search<'_> {
    /// None if there is no move to search.
    #[inline(always)]
    pub fn search_moves<const PV: bool>(&mut self, node: &Node, tried: &mut Tried) -> Option<Best> {
        let situation =
            Situation { position: node.position, threats: &node.threats, context: self.context_at(0) };
        let mut picker = Picker::all(node.recalled.best_move, self.frame_at(0).killer);
        let may_prune = prune::has_pieces(node.position);
        let mut node = Node { ..*node };
        let mut best = Best { score: -INFINITE, bound: Bound::Upper, choice: None, is_guess: false };
        let mut number = 0;

        while let Some(legal) = picker.next(&situation, &self.experience.history) {
            if Some(legal) == node.excluded {
                continue;
            }
            number += 1;
            let candidate = self.candidate(&node, legal, number);
            if may_prune && best.score > -WIN {
                match skip::judge_move(&node, &candidate) {
                    Verdict::Search => {}
                    Verdict::Skip => continue,
                    Verdict::SkipQuiets => {
                        picker.skip_quiets();
                        continue;
                    }
                }
            }

            let mut extension = 0;
            if Some(legal) == node.recalled.best_move && node.excluded.is_none() {
                match self.test_singularity(&node, legal) {
                    Singularity::Extend(plies) => extension = plies,
                    Singularity::MultiCut(score) => return Some(Best { score, is_guess: true, ..best }),
                }
            }

            let score = self.search_move::<PV>(&node, &candidate, extension, best.score);
            if self.aborted {
                return Some(Best { score, ..best });
            }
            best.score = best.score.max(score);
            if score > node.alpha {
                (best.choice, best.bound) =
                    (Some(legal), if score >= node.beta { Bound::Lower } else { Bound::Exact });
                if PV {
                    self.variations.extend(self.ply, legal);
                }
                if score >= node.beta {
                    self.frame_mut().cutoffs += 1;
                    break;
                }
                node.alpha = score;
                // With one good move found, the rest are less likely to matter.
                node.depth -= i32::from((3..14).contains(&node.depth) && !score::is_decisive(score));
            } else if !tried.is_full() {
                tried.push(legal);
            }
        }
        (number > 0).then_some(best)
    }

    #[inline(always)]
    pub fn candidate(&self, node: &Node, legal: Move, number: i32) -> Candidate {
        let (position, history) = (node.position, &self.experience.history);
        let history = if legal.is_noisy() {
            history.noisy(position, node.threats.all, legal)
        } else {
            let landing = Landing::new(position.mover(legal), legal.to());
            history.quiet(QuietIndex::new(position, node.threats.all, legal), landing, self.context_at(0))
        };
        Candidate { legal, number, history, is_killer: Some(legal) == self.frame_at(0).killer }
    }

    /// Principal variation search: every move but the first must beat alpha in a null window to get a full one.
    #[inline(always)]
    pub fn search_move<const PV: bool>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        extension: i32,
        best_score: Score,
    ) -> Score {
        let legal = candidate.legal;
        let quiet_index =
            (!legal.is_noisy()).then_some(QuietIndex::new(node.position, node.threats.all, legal));
        self.frame_mut().earlier_moves = candidate.number - 1;
        let child = self.descend(node.position, legal, quiet_index);
        if PV {
            self.variations.clear(self.ply);
        }
        let mut depth = node.depth - 1 + extension;
        let mut score = INFINITE;
        if candidate.number > 1 && node.depth >= 2 {
            score = self.search_reduced(node, candidate, &child, &mut depth, best_score);
        } else if candidate.number > 1 || !PV {
            score = -self.search::<false>(&child, Query::reaches(-node.alpha, depth, !node.expects_cutoff));
        }
        if PV && score > node.alpha {
            score = -self.search::<true>(&child, Query::window(-node.beta, -node.alpha, depth));
        }
        self.ascend();
        score
    }

    /// Tries a late move at a reduced depth, and again in full if it beats alpha. Called below the move.
    #[inline(always)]
    fn search_reduced(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        child: &Position,
        depth: &mut i32,
        best_score: Score,
    ) -> Score {
        let reduction = reduce::for_move(node, candidate, child.in_check(), self.frame_at(0).cutoffs > 2);
        let reduced = (*depth - reduction / reduce::PLY).min(*depth + i32::from(self.may_extend())).max(1);
        self.parent_frame_mut().reduced_by = *depth - reduced;
        let mut score = -self.search::<false>(child, Query::reaches(-node.alpha, reduced, true));
        self.parent_frame_mut().reduced_by = 0;

        if score > node.alpha && reduced < *depth {
            *depth += i32::from(score > best_score + params::deeper_margin() + 2 * *depth);
            *depth -= i32::from(score < best_score + params::shallower_margin() && self.ply > 1);
            if reduced < *depth {
                score =
                    -self.search::<false>(child, Query::reaches(-node.alpha, *depth, !node.expects_cutoff));
                if score > node.alpha && !self.aborted {
                    self.credit_underrated_move();
                }
            }
        }
        score
    }
}
