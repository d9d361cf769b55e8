//! A shuffle buffer: records wait here until they are drawn, so that a batch mixes thousands of games.

use fastrand::Rng;

use super::record::RecordBytes;

pub(in crate::lab::network) struct ShuffleBuffer {
    /// Each record, with the times that it may still be drawn.
    records: Vec<(RecordBytes, u8)>,
    uses_per_record: u8,
    draws_left: usize,
}

impl ShuffleBuffer {
    pub const RECORD_BYTES: usize = size_of::<(RecordBytes, u8)>();

    pub fn new(uses_per_record: u8) -> Self {
        Self { records: Vec::new(), uses_per_record, draws_left: 0 }
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// How many draws it would take to empty the buffer.
    pub fn draws_left(&self) -> usize {
        self.draws_left
    }

    pub fn add(&mut self, records: &[RecordBytes]) {
        self.records.extend(records.iter().map(|&record| (record, self.uses_per_record)));
        self.draws_left += records.len() * usize::from(self.uses_per_record);
    }

    /// A random record. It leaves the buffer when it has been used up.
    pub fn draw(&mut self, random: &mut Rng) -> Option<RecordBytes> {
        let place = random.choice(0..self.records.len())?;
        let (record, uses_left) = self.records[place];
        self.draws_left -= 1;
        if uses_left > 1 {
            self.records[place].1 -= 1;
        } else {
            self.records.swap_remove(place);
        }
        Some(record)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_record_is_drawn_as_often_as_allowed_and_out_of_order() {
        let (mut buffer, mut random) = (ShuffleBuffer::new(3), Rng::with_seed(1));
        buffer.add(&(0..50).map(|tag| [tag; _]).collect::<Vec<_>>());
        assert_eq!(buffer.draws_left(), 150);
        let mut tags: Vec<u8> =
            std::iter::from_fn(|| buffer.draw(&mut random)).map(|record| record[0]).collect();
        assert!(!tags.is_sorted());
        tags.sort_unstable();
        assert_eq!(tags, (0..150).map(|draw| draw / 3).collect::<Vec<u8>>());
    }
}
