//! The transposition table: what is known of the values of positions before their roll.

use bytemuck::Zeroable;

use super::evaluate::{Value, WIN};
use crate::chess::zobrist;
use crate::engine::memory::{Buffer, OutOfMemory};

/// A value is known to lie from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
pub(super) struct Bounds {
    pub low: Value,
    pub high: Value,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { low: 0, high: WIN };
}

#[derive(Clone, Copy, Zeroable)]
struct Entry {
    /// The key with the depth mixed in: values of different depths are not comparable.
    tag: u64,
    bounds: Bounds,
}

pub(super) struct Table {
    entries: Buffer<Entry>,
    used: usize,
}

impl Table {
    pub fn new(bytes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { entries: Buffer::zeroed((bytes / size_of::<Entry>()).max(1))?, used: 0 })
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.used) > 0 {
            self.entries.fill(Entry::zeroed());
        }
    }

    pub fn permille_full(&self) -> u32 {
        (self.used as u64 * 1000 / self.entries.len() as u64) as u32
    }

    pub fn probe(&self, key: u64, depth: u8) -> Bounds {
        let (slot, tag) = self.locate(key, depth);
        if self.entries[slot].tag == tag { self.entries[slot].bounds } else { Bounds::UNKNOWN }
    }

    pub fn store(&mut self, key: u64, depth: u8, bounds: Bounds) {
        let (slot, tag) = self.locate(key, depth);
        self.used += usize::from(self.entries[slot].tag == 0);
        self.entries[slot] = Entry { tag, bounds };
    }

    fn locate(&self, key: u64, depth: u8) -> (usize, u64) {
        // No tag is zero, which marks an empty entry.
        let tag = (key ^ zobrist::scramble(depth.into())) | 1;
        (((u128::from(tag) * self.entries.len() as u128) >> 64) as usize, tag)
    }
}
