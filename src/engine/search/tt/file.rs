//! The saved hash file, whose layout is in `docs/options.md`. It holds records, so any table can load it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::{self, BufRead, Read, Seek, Write};
use std::sync::atomic::Ordering::Relaxed;

use super::{ABSENT, DEPTH_OFFSET, Entry, Packed, TranspositionTable};
use crate::engine::container::{Container, ContainerError, read_bytes};
use crate::engine::score::INFINITE;

/// Its keys leave the fifty-move clock out.
const PLAIN_KEYS_VERSION: u32 = 1;
const VERSION: u32 = 2;
const CONTAINER: Container = Container { magic: *b"TESSHASH", name: "hash file", versions: 1..=VERSION };
const RECORD_BYTES: usize = 14;
/// So many of a file's deepest results stand for its analysis.
const TELLING_RECORDS: usize = 100;

/// A saved table whose header and checksum are sound.
pub(crate) struct SavedTable<Input> {
    input: Input,
    /// The size of the table that was saved.
    pub bytes: u64,
    pub records: u64,
    has_plain_keys: bool,
}

impl TranspositionTable {
    pub fn has_results(&self) -> bool {
        self.results().next().is_some()
    }

    /// Returns the number of records written.
    pub fn write(&self, output: &mut dyn Write) -> io::Result<u64> {
        let mut records = 0;
        // A key cannot be converted without its position, so an analysis that began in version 1 stays there.
        let version = if self.may_have_plain_keys.load(Relaxed) { PLAIN_KEYS_VERSION } else { VERSION };
        CONTAINER.write(version, output, |body| self.write_body(body).map(|written| records = written))?;
        Ok(records)
    }

    fn write_body(&self, output: &mut dyn Write) -> io::Result<u64> {
        let mut records = 0;
        output.write_all(&(self.bytes() as u64).to_le_bytes())?;
        for result in self.results() {
            output.write_all(&encode(self.key_of(result.cluster, result.key_fragment), result.entry))?;
            records += 1;
        }
        Ok(records)
    }
}

impl<Input: BufRead + Seek> SavedTable<Input> {
    /// Whether a file begins as a saved table does, be it sound or not.
    pub fn is_recognised(input: &mut Input) -> bool {
        !matches!(CONTAINER.read_header(input), Err(ContainerError::Foreign(_)))
    }

    /// Checks a whole file without keeping it in memory.
    pub fn check(input: Input) -> io::Result<Self> {
        let (version, mut body) = CONTAINER.open(input).map_err(io::Error::other)?;
        if body.limit() % RECORD_BYTES as u64 != size_of::<u64>() as u64 {
            return Err(io::Error::other(ContainerError::CutShort));
        }
        let bytes = u64::from_le_bytes(read_bytes(&mut body)?);
        Ok(Self {
            bytes,
            records: body.limit() / RECORD_BYTES as u64,
            has_plain_keys: version == PLAIN_KEYS_VERSION,
            input: body.into_inner(),
        })
    }
}

impl<Input: Read> SavedTable<Input> {
    /// Whether `table` has the deepest result, and most of those that come next, at no less depth. Even a search that
    /// goes on from these results replaces a few.
    pub fn lies_within(mut self, table: &TranspositionTable) -> io::Result<bool> {
        let mut deepest = BinaryHeap::new();
        for _ in 0..self.records {
            let (key, entry) = decode(read_bytes(&mut self.input)?);
            if deepest.len() == TELLING_RECORDS
                && deepest.peek().is_some_and(|&Reverse((least, _))| entry.depth > least)
            {
                deepest.pop();
            }
            if deepest.len() < TELLING_RECORDS {
                deepest.push(Reverse((entry.depth, key)));
            }
        }
        let is_held = |&Reverse((depth, key)): &_| table.probe(key).is_some_and(|held| held.depth >= depth);
        let held = deepest.iter().filter(|record| is_held(record)).count();
        Ok(deepest.iter().min().is_none_or(is_held) && 4 * held >= 3 * deepest.len())
    }

    pub fn fill(mut self, table: &TranspositionTable) -> io::Result<()> {
        table.may_have_plain_keys.store(self.has_plain_keys, Relaxed);
        for _ in 0..self.records {
            let (key, entry) = decode(read_bytes(&mut self.input)?);
            if entry.result.is_some_and(|(score, _)| score.abs() < INFINITE) {
                table.store(key, entry);
            }
        }
        Ok(())
    }
}

fn encode(key: u64, entry: Entry) -> [u8; RECORD_BYTES] {
    let (packed, mut bytes) = (Packed::new(entry, 0), [0; RECORD_BYTES]);
    bytes[..8].copy_from_slice(&key.to_le_bytes());
    bytes[8..10].copy_from_slice(&packed.best_move.to_le_bytes());
    bytes[10..12].copy_from_slice(&packed.score.to_le_bytes());
    bytes[12..].copy_from_slice(&[entry.depth as u8, packed.flags]);
    bytes
}

fn decode(bytes: [u8; RECORD_BYTES]) -> (u64, Entry) {
    let [key @ .., move_low, move_high, score_low, score_high, depth, flags] = bytes;
    let packed = Packed {
        best_move: u16::from_le_bytes([move_low, move_high]),
        score: i16::from_le_bytes([score_low, score_high]),
        raw_eval: ABSENT,
        depth: depth.saturating_add(DEPTH_OFFSET as u8),
        flags,
    };
    (u64::from_le_bytes(key), packed.entry())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Move;
    use crate::engine::search::outcome::Bound;

    #[test]
    fn every_result_comes_back_without_its_evaluation_and_any_damage_is_refused() {
        let (table, mut random) = (TranspositionTable::new(3333 * 32).unwrap(), fastrand::Rng::with_seed(1));
        let keys: Vec<u64> = (0..200).map(|_| random.u64(..)).collect();
        for &key in &keys {
            let (best_move, result) =
                (Move::from_bits(random.u16(..)), Some((random.i32(-32_000..32_000), Bound::Upper)));
            table.store(
                key,
                Entry { best_move, result, raw_eval: Some(5), depth: random.i32(0..99), tt_pv: true },
            );
        }
        let mut file = Vec::new();
        assert_eq!(table.write(&mut file).unwrap(), 200);

        let saved = SavedTable::check(io::Cursor::new(&file)).unwrap();
        let loaded = TranspositionTable::new(saved.bytes as usize).unwrap();
        saved.fill(&loaded).unwrap();
        for key in keys {
            assert_eq!(loaded.probe(key).unwrap(), Entry { raw_eval: None, ..table.probe(key).unwrap() });
        }
        for at in 0..file.len() {
            assert!(SavedTable::check(io::Cursor::new(&file[..at])).is_err());
            file[at] ^= 1;
            assert!(SavedTable::check(io::Cursor::new(&file)).is_err());
            file[at] ^= 1;
        }
    }
}
