//! `trainer stream`: playing, labelling and fitting in one process, with nothing stored but the checkpoint.

use anyhow::{Result, ensure};
use fastrand::Rng;
use rayon::prelude::*;

use super::checkpoint::Checkpoint;
use super::data::ShuffleBuffer;
use super::data::record::{MAX_SIBLINGS, RecordBytes};
use super::generator::{self, Generator};
use super::schedule::Schedule;
use super::training::{self, Supply};
use crate::chess::zobrist::scramble;
use crate::engine::memory;

/// The teacher and the model each fill the cache, so they take turns in runs of up to this many records.
const MAX_RECORDS_PER_TURN: usize = 16_384;
/// Training starts once the buffer has one part in this many, and the rest fills as it goes on.
const FIRST_FILL_DIVISOR: usize = 8;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    #[command(flatten)]
    generator: generator::Arguments,
    #[command(flatten)]
    training: training::Arguments,
    /// The size of the shuffle buffer; a megabyte holds about 100,000 positions
    #[arg(long, value_name = "MB", default_value_t = 200, value_parser = clap::value_parser!(u16).range(1..))]
    buffer: u16,
    /// How many times each label is trained on
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    passes: u8,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    arguments.training.train(arguments.generator.inputs(), |run| Stream::open(arguments, run))
}

struct Stream {
    generators: Vec<Generator>,
    buffer: ShuffleBuffer,
    capacity: usize,
    held_out: Vec<RecordBytes>,
    schedule: Schedule,
    seed: u64,
    /// The records drawn since this process began.
    drawn: usize,
}

impl Stream {
    /// The first fill is done here, or its minutes would count as one step and spoil the estimate of the time left.
    fn open(arguments: &Arguments, run: &Checkpoint) -> Result<Self> {
        let buffer_bytes = usize::from(arguments.buffer) * 1_000_000;
        ensure!(memory::can_allocate(buffer_bytes), "there is not enough memory for that --buffer");
        let capacity = buffer_bytes / ShuffleBuffer::RECORD_BYTES;
        let mut generators = arguments.generator.start(rayon::current_num_threads())?;
        let held_out = generators[0].held_out(capacity)?;
        let (schedule, seed) = (arguments.training.schedule, arguments.training.seed);
        let buffer = ShuffleBuffer::new(arguments.passes);
        let mut stream = Self { generators, buffer, capacity, held_out, schedule, seed, drawn: 0 };
        stream.fill(run, &mut stream.random(!run.steps))?;
        Ok(stream)
    }

    fn random(&self, key: u64) -> Rng {
        Rng::with_seed(scramble(scramble(self.seed) ^ key))
    }

    fn records_per_turn(&self) -> usize {
        MAX_RECORDS_PER_TURN.min(self.capacity / 32)
    }

    fn fill(&mut self, run: &Checkpoint, random: &mut Rng) -> Result<()> {
        let room = self.capacity - self.records_per_turn();
        let wanted = (self.capacity / FIRST_FILL_DIVISOR + self.drawn / 8).min(room);
        // Near the end the buffer holds all that is still needed.
        let draws_needed =
            (self.schedule.samples_left(run.samples_seen) / (MAX_SIBLINGS - 1) as f64) as usize;
        while self.buffer.len() < wanted && self.buffer.draws_left() < draws_needed {
            self.add_turn(random)?;
        }
        Ok(())
    }

    fn add_turn(&mut self, random: &mut Rng) -> Result<()> {
        let share = self.records_per_turn().div_ceil(self.generators.len());
        let seeds: Vec<Rng> = self.generators.iter().map(|_| random.fork()).collect();
        let play = |(generator, mut random): (&mut Generator, Rng)| generator.records(share, &mut random);
        let shares: Vec<_> = self.generators.par_iter_mut().zip(seeds).map(play).collect::<Result<_>>()?;
        self.buffer.add(&shares.concat());
        Ok(())
    }
}

impl Supply for Stream {
    fn batch(&mut self, run: &Checkpoint, count: u64) -> Result<Vec<RecordBytes>> {
        // Each step has its own seed, so a resumed run plays new games.
        let (mut random, count) = (self.random(run.steps + 1), count as usize);
        self.fill(run, &mut random)?;
        let mut batch = Vec::new();
        while batch.len() < count {
            match self.buffer.draw(&mut random) {
                Some(record) => batch.push(record),
                None => self.add_turn(&mut random)?,
            }
        }
        self.drawn += count;
        Ok(batch)
    }

    fn held_out(&self) -> &[RecordBytes] {
        &self.held_out
    }
}

#[cfg(test)]
mod tests {
    use clap::{Args, FromArgMatches};

    use super::*;
    use crate::engine::nnue::Shape;
    use crate::lab::network::model::{KingBucketLayout, Model};
    use crate::lab::network::teacher::small_file;

    #[test]
    fn the_first_fill_is_over_before_the_first_step() {
        let folder = tempfile::tempdir().unwrap();
        let teacher = folder.path().join("teacher.nnue");
        std::fs::write(&teacher, small_file()).unwrap();
        let words = "stream --output unused --samples 1 --buffer 1 --teacher".split(' ');
        let matches = Arguments::augment_args(clap::Command::new("stream"))
            .get_matches_from(words.chain(teacher.to_str()));
        let shape = Shape::new(64, KingBucketLayout::Four.buckets()).unwrap();
        let run = Checkpoint::new(Model::random(shape, &mut Rng::with_seed(1)).unwrap()).unwrap();

        let mut stream = Stream::open(&Arguments::from_arg_matches(&matches).unwrap(), &run).unwrap();
        let draws = stream.buffer.draws_left();
        assert_eq!(stream.batch(&run, 100).unwrap().len(), 100);
        assert_eq!(stream.buffer.draws_left() + 100, draws);
    }
}
