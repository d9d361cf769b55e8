//! The records of a run on the GPU. The processor's threads play games without a pause, and the GPU scores their
//! positions and keeps the latest. Batches are drawn from those at random, so neither waits for the other.

use anyhow::{Context, Result};
use crossbeam_channel::Receiver;
use fastrand::Rng;

use super::device::{Device, Records};
use super::teacher::GpuTeacher;
use crate::lab::network::data::record::RecordBytes;
use crate::lab::network::generator::Generator;

/// Enough to keep the GPU's cores busy for a moment.
pub(super) const RECORDS_PER_DELIVERY: usize = 8192;
/// So that the games go on while a report is made.
const WAITING_DELIVERIES: usize = 256;

pub(super) struct Supply {
    device: Device,
    teacher: GpuTeacher,
    deliveries: Receiver<Result<Vec<RecordBytes>>>,
    /// A ring of whole deliveries.
    pub records: Records,
    /// The records that have come, overwritten or not.
    pub received: usize,
    random: Rng,
}

impl Supply {
    /// The threads end soon after it is dropped.
    pub fn start(
        device: &Device,
        teacher: GpuTeacher,
        generators: Vec<Generator>,
        capacity: usize,
        mut random: Rng,
    ) -> Result<Self> {
        let records =
            device.zeros(capacity.next_multiple_of(RECORDS_PER_DELIVERY)).context("--buffer is too large")?;
        let (sender, deliveries) = crossbeam_channel::bounded(WAITING_DELIVERIES);
        for mut generator in generators {
            generator.defers_scores = true;
            let (sender, mut random) = (sender.clone(), random.fork());
            std::thread::spawn(move || {
                while sender.send(generator.records(RECORDS_PER_DELIVERY, &mut random)).is_ok() {}
            });
        }
        Ok(Self { device: device.clone(), teacher, deliveries, records, received: 0, random })
    }

    /// The places in `records` of a batch.
    pub fn draw(&mut self, batch: usize) -> Result<Vec<u32>> {
        for _ in 0..self.deliveries.len() {
            self.receive()?;
        }
        let held = self.received.min(self.records.len()) as u32;
        Ok((0..batch).map(|_| self.random.u32(..held)).collect())
    }

    /// Waits for a delivery.
    pub fn receive(&mut self) -> Result<()> {
        let (delivery, start) = (self.deliveries.recv()??, self.received % self.records.len());
        let mut room = self.records.slice_mut(start..start + RECORDS_PER_DELIVERY);
        self.device.0.memcpy_htod(&delivery[..RECORDS_PER_DELIVERY], &mut room)?;
        self.received += RECORDS_PER_DELIVERY;
        self.teacher.score(&mut room)
    }
}
