//! A proof-number search for a mate by the side to move: it grows whichever line leaves the defender the fewest ways out.
//!
//! It knows nothing of material, so it follows long series of sacrifices that the evaluation hides from alpha-beta.

use std::collections::HashSet;
use std::ops::Range;

use crate::chess::{Game, Move, Position};
use crate::engine::cpu::Cpu;

const IMPOSSIBLE: u32 = 1 << 28;
/// The expected work to answer one reply: to a check, to a quiet move, and once the reply has been made.
const COST_AFTER_CHECK: u32 = 4;
const COST_AFTER_QUIET: u32 = 8;
const COST_OF_TURN: u32 = 8;
/// What a king's move adds to that. Most other replies leave the mate as it was, but this one needs a new net.
const COST_OF_FLIGHT: u32 = 36;
/// Costs rise by one in this many plies, which favours short mates.
const PLIES_PER_COST: u32 = 8;
/// The search ends once a proof looks this costly. In most positions that takes a few thousand moves at most.
const HOPELESS: u32 = 600;
const MAX_PLIES: usize = 60;
/// With the last call of `grow`, under 8 MiB.
const MAX_BRANCHES: usize = 500_000;

/// A position, with its proof and disproof numbers: the expected work to show that its side to move reaches
/// its goal, and that it does not. The attacker's goal is mate, and the defender's is anything else.
#[derive(Clone, Copy)]
struct Branch {
    reached_by: Option<Move>,
    child_count: u8,
    /// 0 until the branch is opened.
    first_child: u32,
    proof: u32,
    disproof: u32,
}

impl Branch {
    fn leaf(reached_by: Option<Move>, proof: u32, disproof: u32) -> Self {
        Self { reached_by, child_count: 0, first_child: 0, proof, disproof }
    }

    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }
}

pub(super) struct ProofNumberSearch {
    cpu: Cpu,
    root: Position,
    root_moves: Vec<Move>,
    drawn_keys: HashSet<u64>,
    branches: Vec<Branch>,
    /// The keys from the root down to the parent of the branch in hand.
    path: Vec<u64>,
    pub moves_made: u64,
}

impl ProofNumberSearch {
    pub fn new(cpu: Cpu, game: &Game, root_moves: &[Move]) -> Self {
        Self {
            cpu,
            root: *game.position(),
            root_moves: root_moves.to_vec(),
            drawn_keys: game.repeated_keys(),
            branches: vec![Branch::leaf(None, 1, 1)],
            path: Vec::new(),
            moves_made: 0,
        }
    }

    pub fn is_worth_growing(&self) -> bool {
        (1..HOPELESS).contains(&self.branches[0].proof) && self.branches.len() < MAX_BRANCHES
    }

    /// Searches on for about this many moves.
    pub fn grow(&mut self, moves: u64) {
        let root = self.root;
        self.expand_below(0, &root, [HOPELESS, IMPOSSIBLE], self.moves_made + moves);
    }

    /// Works below one branch until either of its costs reaches its limit, when a sibling deserves the effort more.
    fn expand_below(
        &mut self,
        index: usize,
        position: &Position,
        [proof_limit, disproof_limit]: [u32; 2],
        pause_at: u64,
    ) {
        if self.branches[index].first_child == 0 {
            self.cpu.run(
                #[inline(always)]
                || self.open(index, position),
            );
        }
        self.path.push(position.key());
        loop {
            // One child that fails is enough to succeed, but to fail takes them all.
            let (mut easiest, mut proof, mut second_easiest, mut disproof) = (0, IMPOSSIBLE, IMPOSSIBLE, 0);
            for place in self.branches[index].children() {
                let child = self.branches[place];
                disproof = (disproof + child.proof).min(IMPOSSIBLE);
                second_easiest = second_easiest.min(child.disproof.max(proof));
                if child.disproof < proof {
                    (easiest, proof) = (place, child.disproof);
                }
            }
            self.branches[index] = Branch { proof, disproof, ..self.branches[index] };
            if proof >= proof_limit || disproof >= disproof_limit || self.moves_made >= pause_at {
                break;
            }
            // The slack saves hopping between two children that are nearly level.
            let child = self.branches[easiest];
            let limits = [
                disproof_limit - disproof + child.proof,
                proof_limit.min(second_easiest + second_easiest / 4 + 1),
            ];
            self.moves_made += 1;
            self.expand_below(easiest, &position.after(self.move_to(easiest)), limits, pause_at);
        }
        self.path.pop();
    }

    #[inline(always)]
    fn open(&mut self, index: usize, position: &Position) {
        let (first_child, distance_cost) = (self.branches.len(), self.path.len() as u32 / PLIES_PER_COST);
        if self.path.len() % 2 == 1 {
            let reply = |mv| Branch::leaf(Some(mv), COST_OF_TURN + distance_cost, 1);
            self.branches.extend(position.generate_moves().into_iter().map(reply));
        } else if self.path.is_empty() || self.may_go_on(position) {
            for mv in position.generate_moves() {
                if index == 0 && !self.root_moves.contains(&mv) {
                    continue;
                }
                self.moves_made += 1;
                let Some(branch) = self.attack(position, mv, distance_cost) else { continue };
                if branch.disproof == 0 {
                    // A mate makes its siblings needless.
                    self.branches.splice(first_child.., [branch]);
                    break;
                }
                self.branches.push(branch);
            }
        }
        let child_count = (self.branches.len() - first_child) as u8;
        self.branches[index] =
            Branch { first_child: first_child as u32, child_count, ..self.branches[index] };
    }

    /// The branch after one of the attacker's moves, unless it is hopeless from the start.
    #[inline(always)]
    fn attack(&self, position: &Position, mv: Move, distance_cost: u32) -> Option<Branch> {
        let child = position.after(mv);
        let ((replies, flights), checks) = (child.count_moves_and_flights(), child.in_check());
        if replies == 0 {
            return checks.then_some(Branch::leaf(Some(mv), IMPOSSIBLE, 0));
        }
        let cost = replies * (distance_cost + if checks { COST_AFTER_CHECK } else { COST_AFTER_QUIET })
            + flights * COST_OF_FLIGHT;
        (cost < HOPELESS && self.may_go_on(&child)).then_some(Branch::leaf(Some(mv), 1, cost))
    }

    fn may_go_on(&self, position: &Position) -> bool {
        let is_repeated = self.path.contains(&position.key()) || self.drawn_keys.contains(&position.key());
        !is_repeated && position.halfmove_clock() < 100 && self.path.len() < MAX_PLIES
    }

    fn move_to(&self, index: usize) -> Move {
        self.branches[index].reached_by.expect("only the root has no move")
    }

    /// Once mate is proven: the line with the longest defence. `visit` is given each position of the proof but the
    /// mates, with its own such line.
    pub fn mate(&self, visit: &mut impl FnMut(&Position, &[Move])) -> Option<Vec<Move>> {
        (self.branches[0].proof == 0).then(|| self.walk(0, &self.root, visit))
    }

    fn walk(
        &self,
        index: usize,
        position: &Position,
        visit: &mut impl FnMut(&Position, &[Move]),
    ) -> Vec<Move> {
        let attacks = position.side_to_move() == self.root.side_to_move();
        let proven =
            self.branches[index].children().filter(|&child| !attacks || self.branches[child].disproof == 0);
        let lines = proven.map(|child| {
            let mut line = self.walk(child, &position.after(self.move_to(child)), visit);
            line.insert(0, self.move_to(child));
            line
        });
        let best = if attacks { lines.min_by_key(Vec::len) } else { lines.max_by_key(Vec::len) };
        best.inspect(|line| visit(position, line)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::testing::{position, random_positions};

    fn grown(game: &Game, root_moves: &[Move]) -> ProofNumberSearch {
        let mut tree = ProofNumberSearch::new(Cpu::detect(), game, root_moves);
        while tree.is_worth_growing() && tree.moves_made < 5000 {
            tree.grow(100);
        }
        tree
    }

    fn mate_in_plies(position: Position) -> Option<usize> {
        grown(&Game::new(position), &position.generate_moves()).mate(&mut |_, _| {}).map(|line| line.len())
    }

    /// Whether `plan` mates within `plies` against every defence.
    fn mates(plan: &HashMap<u64, (usize, Move)>, position: &Position, plies: usize) -> bool {
        let Some(&(_, attack)) = plan.get(&position.key()) else { return false };
        let child = position.after(attack);
        match &child.generate_moves()[..] {
            [] => child.in_check(),
            replies => plies > 2 && replies.iter().all(|&reply| mates(plan, &child.after(reply), plies - 2)),
        }
    }

    #[test]
    fn every_proof_holds_against_every_defence() {
        let mut long_proofs = 0;
        for root in random_positions(1).step_by(5).take(1500) {
            let mut plan = HashMap::new();
            let mate = grown(&Game::new(root), &root.generate_moves()).mate(&mut |position, line| {
                let step = (line.len(), line[0]);
                let known = plan.entry(position.key()).or_insert(step);
                *known = std::cmp::min_by_key(*known, step, |step| step.0);
            });
            if let Some(line) = mate {
                assert!(mates(&plan, &root, line.len()));
                long_proofs += u32::from(line.len() > 5);
            }
        }
        assert!(long_proofs >= 5, "{long_proofs}");
    }

    #[test]
    fn a_quiet_move_is_tried_though_it_leaves_many_replies() {
        assert_eq!(mate_in_plies(position("5rk1/ppp2p1p/5Pp1/8/8/8/8/2Q3K1 w")), Some(3));
    }

    #[test]
    fn a_mate_must_come_before_the_fifty_move_draw() {
        let smothered = |clock| mate_in_plies(position(&format!("1r5k/6pp/8/3Q2N1/8/8/8/6K1 w - - {clock}")));
        assert_eq!([0, 94, 95].map(smothered), [Some(7), Some(7), None]);
    }

    #[test]
    fn only_the_given_root_moves_are_tried() {
        let root = position("6k1/5ppp/8/8/8/8/8/R5K1 w");
        let king_moves: Vec<Move> = root
            .generate_moves()
            .into_iter()
            .filter(|mv| mv.from() == root.king(root.side_to_move()))
            .collect();
        assert_eq!(mate_in_plies(root), Some(1));
        assert_eq!(grown(&Game::new(root), &king_moves).mate(&mut |_, _| {}), None);
    }
}
