//! One thread's use of the network: it follows the search's moves, and scores the position that they lead to.

use std::sync::Arc;

use super::accumulator::AccumulatorStack;
use super::features::output_bucket;
use super::head::{GroupSums, MotifRow};
use super::motifs::{MOTIFS, MotifList};
use super::network::{Network, PREFETCHED_LINES};
use super::relations::RelationSums;
use super::units::{GROUP_UNIT, SCORE_UNIT};
use crate::chess::{PieceChanges, Position};
use crate::engine::cpu::{Cpu, LANES};
use crate::engine::memory::{self, OutOfMemory, PREFETCH_WAITS};
use crate::engine::score::{MAX_ESTIMATE, Value};

pub(crate) struct Evaluator {
    network: Arc<Network>,
    cpu: Cpu,
    accumulators: AccumulatorStack,
    /// None if the network has no relations.
    relations: Option<RelationSums>,
    motifs: MotifList,
}

impl Evaluator {
    pub fn new(network: Arc<Network>, cpu: Cpu) -> Result<Self, OutOfMemory> {
        let accumulators = AccumulatorStack::new(&network)?;
        let relation_width = network.shape().relation_width();
        let relations = (relation_width > 0).then(|| RelationSums::new(relation_width)).transpose()?;
        Ok(Self { network, cpu, accumulators, relations, motifs: MotifList::default() })
    }

    /// Starts a new line at `root`.
    pub fn reset(&mut self, root: &Position) {
        self.accumulators.reset(self.cpu, &self.network, root);
    }

    /// Follows a move. A null move changes no piece, and needs no call.
    #[inline(always)]
    pub fn push(&mut self, changes: &PieceChanges) {
        self.accumulators.push(&self.network, changes);
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.accumulators.pop();
    }

    /// Evaluates `position`, which must be where the line has led.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> Value {
        // A network without relations has code of its own, and so pays nothing for them.
        if self.relations.is_some() {
            self.cpu.specialise(
                #[inline(always)]
                move |cpu| self.forward::<true>(cpu, position),
            )
        } else {
            self.cpu.specialise(
                #[inline(always)]
                move |cpu| self.forward::<false>(cpu, position),
            )
        }
    }

    #[inline(always)]
    fn forward<const HAS_RELATIONS: bool>(&mut self, cpu: Cpu, position: &Position) -> Value {
        let network = &*self.network;
        let head = network.quantised_head();
        // The accumulators' rows arrive in the cache while the motifs are found, and the motifs' rows while the
        // accumulators are updated.
        for row in self.accumulators.new_rows(network) {
            memory::prefetch_lines::<PREFETCHED_LINES>(row);
        }
        let mut relations = self.relations.as_mut().filter(|_| HAS_RELATIONS);
        if let Some(relations) = &mut relations {
            relations.prepare(cpu, network.relation_rows(), self.accumulators.line(), position.board());
        }
        let motifs = match head {
            Some((_, rows)) => self.motifs.find(
                cpu,
                position,
                #[inline(always)]
                |motif| memory::prefetch_at(rows, motif),
            ),
            None => &[],
        };

        // Those hints do nothing in WebAssembly, where it is quickest to wait for all the rows at once.
        if PREFETCH_WAITS {
            if let Some(relations) = &relations {
                relations.preload(network.relation_rows());
            }
            for row in self.accumulators.new_rows(network) {
                memory::preload_lines::<PREFETCHED_LINES>(row);
            }
            if let Some((_, rows)) = head {
                motifs.iter().for_each(|&motif| memory::prefetch(&rows[usize::from(motif)]));
            }
        }

        if let Some(relations) = &mut relations {
            relations.finish(cpu, network.relation_rows(), self.accumulators.line());
        }

        let (us, bucket) = (position.side_to_move(), output_bucket(position.board()));
        let mut groups = GroupSums::default();
        for (index, side) in [us, !us].into_iter().enumerate() {
            let output_row = network.shape().output_row(bucket, index);
            let frame = self.accumulators.line().len() - 1;
            let related = relations.as_ref().map_or(&[][..], |relations| relations.of(frame, side));
            groups[index] = self.accumulators.group_sums(cpu, network, side, position, related, output_row);
        }
        let total = groups.as_flattened().iter().copied().fold(0, i32::wrapping_add);
        let mut score = (i64::from(total) * i64::from(SCORE_UNIT) / i64::from(GROUP_UNIT)) as Value;

        if let Some((head, rows)) = head {
            // The compiler vectorises these steps reliably only in functions of their own.
            let motif_sum = cpu.run(
                #[inline(always)]
                || sum_rows(motifs, rows),
            );
            score += cpu.specialise(
                #[inline(always)]
                |cpu| head.score(cpu, &motif_sum, &groups, bucket),
            );
        }
        score.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }
}

#[inline(always)]
fn sum_rows(motifs: &[u16], rows: &[MotifRow; MOTIFS]) -> MotifRow {
    let mut sum = [0_i16; LANES];
    for &motif in motifs {
        for (sum, &weight) in sum.iter_mut().zip(&rows[usize::from(motif)]) {
            *sum = sum.saturating_add(weight);
        }
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Piece, Setup};
    use crate::engine::nnue::features::KingBuckets;
    use crate::engine::nnue::relations::RELATIONS;
    use crate::engine::nnue::shape::Shape;
    use crate::testing::{position, random_positions};

    fn evaluator(network: &Arc<Network>, cpu: Cpu, root: &Position) -> Evaluator {
        let mut evaluator = Evaluator::new(Arc::clone(network), cpu).unwrap();
        evaluator.reset(root);
        evaluator
    }

    /// The embedded network's weights, with these for its relations.
    fn with_relations(relation_width: usize, weight: impl FnMut() -> i8) -> Arc<Network> {
        let embedded = Network::embedded().unwrap();
        let (shape, head) = (embedded.shape().with_relations(relation_width), embedded.head());
        let (weights, head) = (embedded.integers().iter().copied(), head.map(|(&head, _)| Box::new(head)));
        let mut network = Network::new(shape.unwrap(), weights, head).unwrap();
        let weights: Vec<i8> = std::iter::repeat_with(weight).take(RELATIONS * relation_width).collect();
        network.set_relation_weights(&weights);
        Arc::new(network)
    }

    /// Without relations, with them in half of the neurons, and in all.
    fn networks() -> [Arc<Network>; 3] {
        let mut random = fastrand::Rng::with_seed(1);
        [0, 256, 512].map(|width| with_relations(width, || random.i8(-20..=20)))
    }

    #[test]
    fn relations_whose_weights_are_zero_change_no_score() {
        let networks = [0, 128].map(|width| with_relations(width, || 0));
        let mut evaluators = networks.map(|network| evaluator(&network, Cpu::detect(), &Position::start()));
        for position in random_positions(3).take(500) {
            let [plain, related] = evaluators.each_mut().map(|evaluator| {
                evaluator.reset(&position);
                evaluator.evaluate(&position)
            });
            assert_eq!(plain, related);
        }
    }

    #[test]
    fn the_greatest_weights_on_a_crowded_board_saturate_and_do_not_wrap() {
        let shape = Shape::new(128, KingBuckets([0; 32])).unwrap().with_relations(128).unwrap();
        let crowded = position("4k3/1ppp4/nppp2n1/1ppP1b2/1PPP1B2/NPP3N1/1PP1qr2/K3QR2 w");
        for (cpu, sign) in Cpu::available().into_iter().flat_map(|cpu| [(cpu, 1), (cpu, -1)]) {
            let pieces = std::iter::repeat_n(990 * i16::from(sign), shape.output_row(0, 0) * 128);
            let mut network = Network::new(shape, pieces.chain(std::iter::repeat(1)), None).unwrap();
            network.set_relation_weights(&vec![127 * sign; RELATIONS * 128]);
            // Each of the 256 neurons is then 1.0 or 0, and has a weight of 0.01.
            let expected = if sign > 0 { 256 * SCORE_UNIT / 100 } else { 0 };
            let (mut evaluator, mv) =
                (evaluator(&Arc::new(network), cpu, &crowded), crowded.generate_moves()[0]);
            assert_eq!(evaluator.evaluate(&crowded), expected);
            evaluator.push(&crowded.changes(mv));
            assert_eq!(evaluator.evaluate(&crowded.after(mv)), expected);
        }
    }

    #[test]
    fn lazy_updates_match_a_fresh_evaluation_at_every_level() {
        for (network, cpu) in
            networks().into_iter().flat_map(|network| std::iter::repeat(network).zip(Cpu::available()))
        {
            let mut fresh = evaluator(&network, Cpu::available()[0], &Position::start());
            let mut random = fastrand::Rng::with_seed(1);
            for root in random_positions(1).step_by(40).take(30) {
                let (mut lazy, mut line) = (evaluator(&network, cpu, &root), vec![root]);
                for _ in 0..100 {
                    let position = line[line.len() - 1];
                    if random.u8(..3) == 0 {
                        fresh.reset(&position);
                        assert_eq!(lazy.evaluate(&position), fresh.evaluate(&position));
                    }
                    if line.len() > 1 && random.u8(..4) == 0 {
                        line.pop();
                        lazy.pop();
                    } else if let Some(mv) = random.choice(position.generate_moves()) {
                        lazy.push(&position.changes(mv));
                        line.push(position.after(mv));
                    }
                }
            }
        }
    }

    #[test]
    fn swapping_the_colours_or_the_wings_changes_nothing() {
        let [_, network, _] = networks();
        let evaluate = |position: Position| evaluator(&network, Cpu::detect(), &position).evaluate(&position);
        for position in random_positions(2).step_by(10).take(100) {
            let turned = position.board().iter().map(|(piece, square)| {
                (Piece::new(!piece.color(), piece.kind()), square.flip_rank().flip_file())
            });
            let twin = Position::new(&Setup::new(turned.collect(), !position.side_to_move())).unwrap();
            assert_eq!(evaluate(twin), evaluate(position));
        }
    }
}
