//! The network in floating point, and its conversions to and from the engine's integers.

mod king_buckets;
mod origin;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;

pub(super) use king_buckets::KingBucketLayout;
pub(super) use origin::Origin;

use crate::engine::cpu::{ACTIVATION_MAX, GROUPS, LANES, Lanes};
use crate::engine::memory::Buffer;
use crate::engine::nnue::{
    FEATURES, Head, MAX_OUTPUT_WEIGHT, MOTIF_UNIT, MOTIFS, Network, OUTPUT_UNIT, RELATIONS, Shape,
};
use crate::os;

/// With this limit, the bias and 32 pieces cannot overflow a 16-bit sum.
pub(super) const ACCUMULATOR_LIMIT: f32 = 3.8;
pub(super) const RELATION_LIMIT: f32 = i8::MAX as f32 / ACTIVATION_MAX as f32;
pub(super) const OUTPUT_LIMIT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_UNIT as f32;

/// The rows in a tile of relations. The last is always zero, and pads the shorter of two lists.
pub(super) const RELATION_ROWS: usize = RELATIONS + 1;
pub(super) const HEAD_ROWS: usize = MOTIFS + size_of::<Head>() / size_of::<Lanes>();

/// A view of the head's rows.
pub(super) struct HeadWeights<'a> {
    pub motifs: &'a [Lanes],
    pub head: &'a Head,
}

/// The weights, cut into tiles of `LANES` neurons. A tile holds its part of every row, and fits the
/// cache as the whole network does not, so training runs a batch through one tile at a time.
pub(super) struct Model {
    pub shape: Shape,
    pub weights: Buffer<Lanes>,
    /// The rows of the relations, in tiles of their own, for as many neurons as they reach.
    pub relation_weights: Buffer<Lanes>,
    /// A row for each motif, then those of a `Head`.
    pub head_rows: Buffer<Lanes>,
}

impl Model {
    /// All king buckets start alike, so that a rare one differs from the others only by what it has learnt. So do output buckets.
    pub fn random(shape: Shape, random: &mut Rng) -> Result<Self> {
        let mut weights: Buffer<Lanes> = Buffer::zeroed(shape.rows() * shape.width() / LANES)?;
        let mut noise = |spread: f32| Lanes(std::array::from_fn(|_| spread * (2.0 * random.f32() - 1.0)));
        for tile in weights.chunks_mut(shape.rows()) {
            for row in 0..shape.bias_row() {
                tile[row] = if row < FEATURES { noise(0.06) } else { tile[row - FEATURES] };
            }
            tile[shape.bias_row()] = Lanes([0.1; LANES]);
            for row in shape.output_row(0, 0)..shape.rows() {
                tile[row] = if row < shape.output_row(1, 0) { noise(0.05) } else { tile[row - 2] };
            }
        }
        let relation_weights = Buffer::zeroed(RELATION_ROWS * shape.relation_width() / LANES)?;
        let mut model = Self { shape, weights, relation_weights, head_rows: Buffer::zeroed(HEAD_ROWS)? };
        // The first motif is in every position, and so is the first layer's bias.
        model.head_rows[0] = Lanes([0.3; LANES]);
        let head = model.head_mut();
        head.first_weights.iter_mut().chain(&mut head.second_weights).for_each(|row| *row = noise(0.2));
        head.outputs.fill([noise(0.1), noise(0.15)]);
        Ok(model)
    }

    pub fn of(network: &Network) -> Result<Self> {
        let mut model = Self::random(*network.shape(), &mut Rng::with_seed(0))?;
        model.warm_start(network)?;
        Ok(model)
    }

    /// Moves each weight by `share` of the way to that of `other`, which has the same shape.
    pub fn move_towards(&mut self, other: &Self, share: f32) {
        let ours = [&mut self.weights, &mut self.relation_weights, &mut self.head_rows];
        for (ours, theirs) in
            ours.into_iter().zip([&other.weights, &other.relation_weights, &other.head_rows])
        {
            let targets = theirs.iter().flat_map(|row| row.0);
            for (weight, target) in ours.iter_mut().flat_map(|row| &mut row.0).zip(targets) {
                *weight = (1.0 - share) * *weight + share * target;
            }
        }
    }

    pub fn tiles(&self) -> std::slice::Chunks<'_, Lanes> {
        self.weights.chunks(self.shape.rows())
    }

    pub fn relation_tiles(&self) -> std::slice::Chunks<'_, Lanes> {
        self.relation_weights.chunks(RELATION_ROWS)
    }

    pub fn head(&self) -> HeadWeights<'_> {
        let (motifs, head) = self.head_rows.split_at(MOTIFS);
        HeadWeights { motifs, head: &bytemuck::cast_slice(head)[0] }
    }

    fn head_mut(&mut self) -> &mut Head {
        &mut bytemuck::cast_slice_mut(&mut self.head_rows[MOTIFS..])[0]
    }

    /// A warm start: takes over what a network knows. Any further neurons stay random, and start with no say
    /// in the output. Any further weights of relations stay zero.
    pub fn warm_start(&mut self, network: &Network) -> Result<()> {
        let (new, old) = (self.shape, *network.shape());
        ensure!(old.width() <= new.width(), "the network has width {}, more than --width", old.width());
        ensure!(
            old.relation_width() <= new.relation_width(),
            "the network has relation width {}, more than --relation-width",
            old.relation_width()
        );
        for tile in self.weights.chunks_mut(new.rows()) {
            tile[new.output_row(0, 0)..].fill(Lanes::ZERO);
        }
        let king_buckets = new.king_buckets().0.into_iter().zip(old.king_buckets().0);
        let feature_rows = king_buckets.flat_map(|(to, from)| {
            (0..FEATURES)
                .map(move |feature| [to, from].map(|bucket| usize::from(bucket) * FEATURES + feature))
        });
        let other_rows = (new.bias_row()..new.rows()).zip(old.bias_row()..).map(<[usize; 2]>::from);
        for [to, from] in feature_rows.chain(other_rows) {
            let integers = network.row(from).as_flattened().as_chunks::<LANES>().0;
            for (tile, integers) in self.weights.chunks_mut(new.rows()).zip(integers) {
                for (neuron, &integer) in integers.iter().enumerate() {
                    tile[to].0[lane_of(neuron)] = f32::from(integer) / unit(&new, to);
                }
            }
        }
        let old_tiles = old.relation_width() / LANES;
        for (index, integers) in network.relation_weights().as_chunks::<LANES>().0.iter().enumerate() {
            let weights = &mut self.relation_weights[index % old_tiles * RELATION_ROWS + index / old_tiles];
            for (neuron, &integer) in integers.iter().enumerate() {
                weights.0[lane_of(neuron)] = f32::from(integer) / f32::from(ACTIVATION_MAX);
            }
        }
        match network.head() {
            Some((head, motifs)) => {
                *self.head_mut() = *head;
                for (row, integers) in self.head_rows.iter_mut().zip(motifs) {
                    *row = Lanes(integers.map(|integer| f32::from(integer) / MOTIF_UNIT as f32));
                }
            }
            None => self.head_mut().outputs.as_flattened_mut().fill(Lanes::ZERO),
        }
        Ok(())
    }

    pub fn quantise(&self) -> Result<Network> {
        let row = |index: usize| {
            let floats = self
                .weights
                .chunks(self.shape.rows())
                .flat_map(move |tile| (0..LANES).map(move |neuron| tile[index].0[lane_of(neuron)]));
            floats.map(move |weight| (weight * unit(&self.shape, index)).round() as i16)
        };
        let HeadWeights { motifs, head } = self.head();
        let motifs =
            motifs.iter().flat_map(|row| row.0).map(|weight| (weight * MOTIF_UNIT as f32).round() as i16);
        let integers = (0..self.shape.rows()).flat_map(row).chain(motifs);
        let mut network = Network::new(self.shape, integers, Some(Box::new(*head)))?;
        let relation = |index: usize| {
            self.relation_tiles()
                .flat_map(move |tile| (0..LANES).map(move |neuron| tile[index].0[lane_of(neuron)]))
        };
        let relations = (0..RELATIONS)
            .flat_map(relation)
            .map(|weight| (weight * f32::from(ACTIVATION_MAX)).round() as i8);
        network.set_relation_weights(&relations.collect::<Vec<_>>());
        Ok(network)
    }
}

pub(super) fn read_network(path: &Path) -> Result<Network> {
    os::open_regular_file(path)
        .map_err(Into::into)
        .and_then(Network::read)
        .with_context(|| format!("cannot read {}", path.display()))
}

/// Where a tile keeps one of its neurons. The engine's kernels give pairs of neurons to the groups in turn.
fn lane_of(neuron: usize) -> usize {
    neuron / (2 * GROUPS) * (2 * GROUPS) + neuron % 2 * GROUPS + neuron / 2 % GROUPS
}

/// The integer that stands for 1.0 in a row.
fn unit(shape: &Shape, row: usize) -> f32 {
    if row <= shape.bias_row() { ACTIVATION_MAX.into() } else { OUTPUT_UNIT as f32 }
}
