//! The transposition table (TT), shared by all threads without locks.
//!
//! The same position is reached by many move orders and in every iteration, so each search stores its
//! result under the position's Zobrist key. A later probe may end the node at once, and else gives the move
//! to try first. The catch is that a key leaves out the path, and only a fragment of it is compared, so an
//! entry can be wrong about a repetition or belong to another position.

mod file;
mod key;
mod resize;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64};

pub(crate) use file::SavedTable;

use super::outcome::Bound;
use crate::chess::{Move, Position};
use crate::engine::memory::{self, Buffer, OutOfMemory};
use crate::engine::score::{self, Value};

const SLOTS: usize = 3;
const FRAGMENT_BITS: usize = 21;
const FRAGMENT_MASK: u64 = (1 << FRAGMENT_BITS) - 1;
const AGES: u8 = 32;
/// Stands for no score and no evaluation.
const ABSENT: i16 = i16::MIN;
/// Stored depths are raised by this, so that no entry is all zeros.
const DEPTH_OFFSET: i32 = 2;
/// From this clock on, a score under a plain Zobrist key is too likely to have missed the fifty-move draw.
const PLAIN_KEYS_END: u16 = 90;

/// Racing threads can pair a key fragment with another position's entry, so nothing read here is trusted to be legal.
#[derive(bytemuck::Zeroable)]
#[repr(C, align(32))]
struct Cluster {
    /// The low bits of each slot's key. The high bits choose the cluster.
    key_fragments: AtomicU64,
    entries: [AtomicU64; SLOTS],
}

impl Cluster {
    #[inline(always)]
    fn least_useful(&self, age: u8) -> usize {
        // The slot rides in the low bits, so that no branch has to guess it.
        let mut least = i32::MAX;
        for (slot, entry) in (0..).zip(&self.entries) {
            let old = Packed::load(entry);
            let worth = if old.is_empty() { -1000 } else { i32::from(old.depth) - 4 * old.searches_ago(age) };
            least = least.min(worth << 2 | slot);
        }
        (least & 3) as usize
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry {
    pub best_move: Option<Move>,
    pub result: Option<(Value, Bound)>,
    /// The static eval before any correction, which saves running the network again.
    pub raw_eval: Option<Value>,
    /// 0 for quiescence, and -1 for an evaluation alone.
    pub depth: i32,
    /// Whether the position is or has been a PV node. Such a node is likely to matter, and is pruned less.
    pub tt_pv: bool,
}

impl Entry {
    /// Whether its search failed high.
    #[inline(always)]
    pub fn is_lower_bound(&self) -> bool {
        matches!(self.result, Some((_, Bound::Lower)))
    }

    /// The score of a proven win or loss. It holds at any depth, though the end may come sooner.
    #[inline(always)]
    pub fn proof(&self) -> Option<Value> {
        let (score, bound) = self.result?;
        (score::is_decisive(score) && bound.settles(score, score::DRAW)).then_some(score)
    }

    /// A search that finds no quicker win than a proven one ends with a bound on the wrong side, which must not
    /// replace the proof. Where the two bounds meet, the score is exact. The same goes for losses.
    #[inline(always)]
    fn keeping_proof_of(self, old: Self) -> Self {
        let Some(((score, _), proven)) = self.result.zip(old.proof()) else { return self };
        if self.proof().is_some() || !score::is_decisive(score) || score.signum() != proven.signum() {
            self
        } else if score.abs() <= proven.abs() {
            Self { result: Some((score, Bound::Exact)), ..self }
        } else {
            old
        }
    }

    /// The TT-adjusted eval: the stored score in place of `eval`, if its bound shows it to be nearer the truth.
    #[inline(always)]
    pub fn adjust(&self, eval: Value) -> Value {
        match self.result {
            Some((score, bound)) if !score::is_decisive(score) && bound.settles(score, eval) => score,
            _ => eval,
        }
    }
}

/// An `Entry` and its age in 64 bits.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Packed {
    best_move: u16,
    score: i16,
    raw_eval: i16,
    depth: u8,
    /// The bound in bits 0-1, `tt_pv` in bit 2 and the age above.
    flags: u8,
}

impl Packed {
    #[inline(always)]
    fn new(entry: Entry, age: u8) -> Self {
        Self {
            best_move: entry.best_move.map_or(0, Move::bits),
            score: entry.result.map_or(ABSENT, |(score, _)| score as i16),
            raw_eval: entry.raw_eval.map_or(ABSENT, |raw_eval| raw_eval as i16),
            depth: (entry.depth + DEPTH_OFFSET).min(u8::MAX.into()) as u8,
            flags: entry.result.map_or(0, |(_, bound)| bound as u8) | u8::from(entry.tt_pv) << 2 | age << 3,
        }
    }

    #[inline(always)]
    fn load(word: &AtomicU64) -> Self {
        bytemuck::cast(word.load(Relaxed))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.depth == 0
    }

    #[inline(always)]
    fn searches_ago(self, age: u8) -> i32 {
        (age.wrapping_sub(self.flags >> 3) % AGES).into()
    }

    #[inline(always)]
    fn entry(self) -> Entry {
        let bound =
            [None, Some(Bound::Lower), Some(Bound::Upper), Some(Bound::Exact)][usize::from(self.flags & 3)];
        Entry {
            best_move: Move::from_bits(self.best_move),
            result: bound.map(|bound| (self.score.into(), bound)),
            raw_eval: (self.raw_eval != ABSENT).then_some(self.raw_eval.into()),
            depth: i32::from(self.depth) - DEPTH_OFFSET,
            tt_pv: self.flags & 4 != 0,
        }
    }
}

pub(crate) struct TranspositionTable {
    clusters: Buffer<Cluster>,
    age: AtomicU8,
    /// A hash file of version 1 has plain Zobrist keys at every halfmove clock.
    may_have_plain_keys: AtomicBool,
}

impl TranspositionTable {
    pub fn new(bytes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self {
            clusters: Buffer::zeroed((bytes / size_of::<Cluster>()).max(1))?,
            age: AtomicU8::new(0),
            may_have_plain_keys: AtomicBool::new(false),
        })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.clusters)
    }

    pub fn clear(&self) {
        self.clear_share(0, 1);
    }

    /// Clears one of `shares` equal parts. One thread alone would take seconds over a large table.
    pub fn clear_share(&self, share: usize, shares: usize) {
        for cluster in
            self.clusters.chunks(self.clusters.len().div_ceil(shares)).nth(share).unwrap_or_default()
        {
            cluster.key_fragments.store(0, Relaxed);
            cluster.entries.iter().for_each(|entry| entry.store(0, Relaxed));
        }
        self.age.store(0, Relaxed);
        self.may_have_plain_keys.store(false, Relaxed);
    }

    /// Makes all entries one search older, and so easier to replace.
    pub fn grow_older(&self) {
        self.age.store((self.age.load(Relaxed) + 1) % AGES, Relaxed);
    }

    /// How much of a sample the present search has filled.
    pub(super) fn permille_full(&self) -> u32 {
        let (sample, age) = (&self.clusters[..self.clusters.len().min(333)], self.age.load(Relaxed));
        let entries = sample.iter().flat_map(|cluster| &cluster.entries).map(Packed::load);
        let fresh = entries.filter(|entry| !entry.is_empty() && entry.searches_ago(age) == 0).count();
        (1000 * fresh / (sample.len() * SLOTS)) as u32
    }

    #[inline(always)]
    fn cluster(&self, key: u64) -> &Cluster {
        &self.clusters[scale(key, self.clusters.len())]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, zobrist_key: u64, halfmove_clock: u16) {
        memory::prefetch(self.cluster(key::with_clock(zobrist_key, halfmove_clock)));
    }

    /// What is known of a node at `ply`: a blank entry if nothing is. The table counts a mate from the
    /// position itself, and the search counts it from the root.
    #[inline(always)]
    pub(super) fn probe_at(&self, position: &Position, ply: usize) -> Entry {
        let found = match self.probe(key::with_clock(position.key(), position.halfmove_clock())) {
            None if self.may_have_plain_keys.load(Relaxed) && position.halfmove_clock() < PLAIN_KEYS_END => {
                self.probe(position.key())
            }
            found => found,
        };
        let Some(entry) = found else { return Entry::default() };
        // A mate proven with a younger clock may now come too late for the fifty-move rule.
        let plies_left = 100 - i32::from(position.halfmove_clock());
        let is_in_time =
            |&(score, _): &_| score::plies_to_mate(score).is_none_or(|plies| plies as i32 <= plies_left);
        let from_root = |(score, bound)| (score::relative_to_root(score, ply), bound);
        Entry { result: entry.result.filter(is_in_time).map(from_root), ..entry }
    }

    #[inline(always)]
    pub(super) fn store_at(&self, position: &Position, ply: usize, entry: Entry) {
        let result = entry.result.map(|(score, bound)| (score::relative_to_node(score, ply), bound));
        self.store(key::with_clock(position.key(), position.halfmove_clock()), Entry { result, ..entry });
    }

    #[inline(always)]
    fn probe(&self, key: u64) -> Option<Entry> {
        let cluster = self.cluster(key);
        let packed = Packed::load(&cluster.entries[find(cluster.key_fragments.load(Relaxed), key)?]);
        (!packed.is_empty()).then(|| packed.entry())
    }

    #[inline(always)]
    fn store(&self, key: u64, entry: Entry) {
        let (cluster, age) = (self.cluster(key), self.age.load(Relaxed));
        let (key_fragments, mut new) = (cluster.key_fragments.load(Relaxed), Packed::new(entry, age));
        let Some(slot) = find(key_fragments, key) else {
            let slot = cluster.least_useful(age);
            let shift = slot * FRAGMENT_BITS;
            cluster
                .key_fragments
                .store(key_fragments & !(FRAGMENT_MASK << shift) | (key & FRAGMENT_MASK) << shift, Relaxed);
            return cluster.entries[slot].store(bytemuck::cast(new), Relaxed);
        };

        let old = Packed::load(&cluster.entries[slot]);
        if entry.result.is_some_and(|(score, _)| score::is_decisive(score)) {
            new = Packed::new(entry.keeping_proof_of(old.entry()), age);
        }
        if new.best_move == 0 {
            new.best_move = old.best_move;
        }
        let is_exact = matches!(entry.result, Some((_, Bound::Exact)));
        let tolerance = 4 + 2 * i32::from(entry.tt_pv);
        if !is_exact && old.searches_ago(age) == 0 && i32::from(new.depth) + tolerance <= old.depth.into() {
            new = Packed { best_move: new.best_move, ..old };
        }
        cluster.entries[slot].store(bytemuck::cast(new), Relaxed);
    }
}

#[inline(always)]
fn find(key_fragments: u64, key: u64) -> Option<usize> {
    (0..SLOTS).find(|slot| (key_fragments >> (slot * FRAGMENT_BITS) ^ key) & FRAGMENT_MASK == 0)
}

/// `count` times the fraction `key / 2^64`.
#[inline(always)]
fn scale(key: u64, count: usize) -> usize {
    if usize::BITS > 32 {
        ((u128::from(key) * count as u128) >> 64) as usize
    } else {
        scale_by_halves(key, count)
    }
}

/// `scale` for a count of 32 bits. Where those are all, a product of 128 bits is a slow call.
#[inline(always)]
fn scale_by_halves(key: u64, count: usize) -> usize {
    let [high, low] = [key >> 32, key & 0xffff_ffff].map(|half| half * count as u64);
    ((high + (low >> 32)) >> 32) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(depth: i32, move_bits: u16) -> Entry {
        let (best_move, result) = (Move::from_bits(move_bits), Some((-31_990, Bound::Lower)));
        Entry { best_move, result, raw_eval: Some(-7), depth, tt_pv: false }
    }

    #[test]
    fn a_full_cluster_gives_up_its_shallowest_entry() {
        let table = TranspositionTable::new(0).unwrap();
        for (key, depth) in [(1, 9), (2, 3), (3, 6), (4, 1)] {
            table.store(key, entry(depth, 77));
        }
        let expected = [Some(entry(9, 77)), None, Some(entry(6, 77)), Some(entry(1, 77))];
        assert_eq!([1, 2, 3, 4].map(|key| table.probe(key)), expected);
        table.clear();
        assert_eq!([0, 1].map(|key| table.probe(key)), [None; 2]);
    }

    #[test]
    fn a_late_clock_has_its_own_entry_but_a_loaded_one_serves_until_the_limit_is_near() {
        let at = |clock: u16| crate::testing::position(&format!("8/8/4k3/8/8/4K3/8/R7 w - - {clock} 90"));
        let table = TranspositionTable::new(1 << 16).unwrap();
        table.store_at(&at(0), 0, entry(9, 77));
        let are_found = || [15, 16, 89, 90].map(|clock| table.probe_at(&at(clock), 0).best_move.is_some());
        assert_eq!(are_found(), [true, false, false, false]);
        table.may_have_plain_keys.store(true, Relaxed);
        assert_eq!(are_found(), [true, true, true, false]);
    }

    #[test]
    fn a_proof_outlives_a_search_that_finds_nothing_quicker() {
        for (sign, proving, failing) in [(1, Bound::Lower, Bound::Upper), (-1, Bound::Upper, Bound::Lower)] {
            let mate = |plies, bound| Some((sign * score::mate_in(plies), bound));
            let after = |result| {
                let table = TranspositionTable::new(0).unwrap();
                table.store(1, Entry { result: mate(9, proving), ..entry(5, 77) });
                table.store(1, Entry { result, ..entry(6, 0) });
                table.probe(1).unwrap().result
            };
            assert_eq!(after(mate(3, failing)), mate(9, proving));
            assert_eq!(after(mate(9, failing)), mate(9, Bound::Exact));
            assert_eq!(after(mate(7, proving)), mate(7, proving));
            assert_eq!(after(Some((0, failing))), Some((0, failing)));
        }
    }

    #[test]
    fn a_deep_result_outlives_a_shallow_one_but_not_its_search() {
        let table = TranspositionTable::new(0).unwrap();
        table.store(1, entry(12, 77));
        table.store(1, entry(2, 0));
        assert_eq!(table.probe(1), Some(entry(12, 77)));
        table.grow_older();
        table.store(1, entry(2, 0));
        assert_eq!(table.probe(1), Some(entry(2, 77)));
    }

    #[test]
    fn a_key_has_the_same_cluster_with_words_of_32_bits() {
        let mut random = fastrand::Rng::with_seed(1);
        let pairs = std::iter::repeat_with(|| (random.u64(..), random.u32(1..))).take(1000);
        for (key, count) in pairs.chain([(u64::MAX, u32::MAX)]) {
            assert_eq!(scale_by_halves(key, count as usize), scale(key, count as usize));
        }
    }
}
