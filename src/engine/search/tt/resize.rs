//! Moving a table's results into one of another size.

use std::sync::atomic::Ordering::Relaxed;

use super::{Entry, FRAGMENT_BITS, FRAGMENT_MASK, Packed, TranspositionTable};

/// A result, and all that the table keeps of its key: the cluster that the high bits chose, and the low bits.
pub(super) struct Stored {
    pub cluster: usize,
    pub key_fragment: u64,
    pub entry: Entry,
}

impl TranspositionTable {
    /// Every entry that holds the result of a search.
    pub(super) fn results(&self) -> impl Iterator<Item = Stored> {
        self.clusters.iter().enumerate().flat_map(|(index, cluster)| {
            cluster.entries.iter().enumerate().filter_map(move |(slot, word)| {
                let entry = Packed::load(word).entry();
                let key_fragment =
                    cluster.key_fragments.load(Relaxed) >> (slot * FRAGMENT_BITS) & FRAGMENT_MASK;
                entry.result.is_some().then_some(Stored { cluster: index, key_fragment, entry })
            })
        })
    }

    /// A key that leads to this cluster and has these low bits.
    pub(super) fn key_of(&self, cluster: usize, key_fragment: u64) -> u64 {
        let middle = (((2 * cluster as u128 + 1) << 63) / self.clusters.len() as u128) as u64;
        middle & !FRAGMENT_MASK | key_fragment
    }

    /// A larger table chooses clusters by bits of the key that were not kept, so a result goes into every
    /// cluster that it might belong to. The spare copies age and are replaced like any other entry.
    pub fn copy_results_into(&self, other: &Self) {
        other.may_have_plain_keys.store(self.may_have_plain_keys.load(Relaxed), Relaxed);
        let (own_count, other_count) = (self.clusters.len() as u128, other.clusters.len() as u128);
        for Stored { cluster, key_fragment, entry } in self.results() {
            let first = cluster as u128 * other_count / own_count;
            let end = ((cluster as u128 + 1) * other_count).div_ceil(own_count);
            for target in first..end {
                other.store(other.key_of(target as usize, key_fragment), entry);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::search::Bound;

    #[test]
    fn results_are_found_in_a_table_of_any_size() {
        let (table, mut random) = (TranspositionTable::new(3333 * 32).unwrap(), fastrand::Rng::with_seed(2));
        let keys: Vec<u64> = (0..100).map(|_| random.u64(..)).chain([1, u64::MAX]).collect();
        for &key in &keys {
            let result = Some((random.i32(-500..500), Bound::Exact));
            table.store(key, Entry { result, depth: 9, ..Entry::default() });
        }
        for clusters in [1500, 3332, 3333, 3334, 6666, 100_003] {
            let other = TranspositionTable::new(clusters * 32).unwrap();
            table.copy_results_into(&other);
            assert!(
                keys.iter().all(|&key| other.probe(key) == Some(table.probe(key).unwrap())),
                "{clusters}"
            );
        }
    }
}
