//! One thread's use of the network: it follows the search's moves, and scores the position that they lead to.

use std::sync::Arc;

use super::accumulator::AccumulatorStack;
use super::features::output_bucket;
use super::head::{GroupSums, MotifRow};
use super::motifs::{MOTIFS, MotifList};
use super::network::Network;
use super::units::{GROUP_UNIT, SCORE_UNIT};
use crate::chess::{PieceChanges, Position};
use crate::engine::cpu::{Cpu, LANES};
use crate::engine::memory::{self, OutOfMemory};
use crate::engine::score::{MAX_ESTIMATE, Value};

pub(crate) struct Evaluator {
    network: Arc<Network>,
    cpu: Cpu,
    accumulators: AccumulatorStack,
    motifs: MotifList,
}

impl Evaluator {
    pub fn new(network: Arc<Network>, cpu: Cpu) -> Result<Self, OutOfMemory> {
        let accumulators = AccumulatorStack::new(&network)?;
        Ok(Self { network, cpu, accumulators, motifs: MotifList::default() })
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
        self.cpu.specialise(
            #[inline(always)]
            move |cpu| self.forward(cpu, position),
        )
    }

    #[inline(always)]
    fn forward(&mut self, cpu: Cpu, position: &Position) -> Value {
        let network = &*self.network;
        let head = network.quantised_head();
        // The accumulators' rows arrive in the cache while the motifs are found, and the motifs' rows while the
        // accumulators are updated.
        self.accumulators.prefetch(network);
        let motifs = match head {
            Some((_, rows)) => self.motifs.find(
                cpu,
                position,
                #[inline(always)]
                |motif| memory::prefetch_at(rows, motif),
            ),
            None => &[],
        };

        let (us, bucket) = (position.side_to_move(), output_bucket(position.board()));
        let mut groups = GroupSums::default();
        for (index, side) in [us, !us].into_iter().enumerate() {
            let output_row = network.shape().output_row(bucket, index);
            groups[index] = self.accumulators.group_sums(cpu, network, side, position, output_row);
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
    use crate::testing::random_positions;

    fn evaluator(network: &Arc<Network>, cpu: Cpu, root: &Position) -> Evaluator {
        let mut evaluator = Evaluator::new(Arc::clone(network), cpu).unwrap();
        evaluator.reset(root);
        evaluator
    }

    #[test]
    fn lazy_updates_match_a_fresh_evaluation_at_every_level() {
        let network = Arc::new(Network::embedded().unwrap());
        for cpu in Cpu::available() {
            let mut random = fastrand::Rng::with_seed(1);
            for root in random_positions(1).step_by(40).take(30) {
                let (mut lazy, mut line) = (evaluator(&network, cpu, &root), vec![root]);
                for _ in 0..100 {
                    let position = line[line.len() - 1];
                    if random.u8(..3) == 0 {
                        let fresh = evaluator(&network, Cpu::available()[0], &position).evaluate(&position);
                        assert_eq!(lazy.evaluate(&position), fresh);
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
        let network = Arc::new(Network::embedded().unwrap());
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
