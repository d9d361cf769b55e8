//! Files of training records: a header, then records of one size.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::record::RecordBytes;
use crate::engine::container::Container;

const VERSION: u32 = 1;
/// Only its header is used: a file that grows cannot end in a checksum.
const CONTAINER: Container = Container { magic: *b"TESSDATA", name: "data file", versions: 1..=VERSION };
const HEADER_BYTES: u64 = 12;
const RECORD_BYTES: u64 = size_of::<RecordBytes>() as u64;

/// Checks the header and counts the whole records. A killed writer can leave part of one more.
fn count_records(file: &mut File) -> Result<u64> {
    CONTAINER.read_header(file)?;
    Ok(Appender::records_within(file.metadata()?.len()))
}

/// Adds the records of a file to `records`.
pub(in crate::lab::network) fn read_into(path: &Path, records: &mut Vec<RecordBytes>) -> Result<()> {
    let mut read = || -> Result<()> {
        let mut file = File::open(path)?;
        let (start, count) = (records.len(), usize::try_from(count_records(&mut file)?)?);
        records.try_reserve_exact(count)?;
        records.resize(start + count, [0; _]);
        Ok(file.read_exact(records[start..].as_flattened_mut())?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// The only writer of a data file.
pub(in crate::lab::network) struct Appender {
    file: File,
    records: u64,
}

impl Appender {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || -> Result<Self> {
            let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            file.try_lock().context("another generator is writing to it")?;
            if file.metadata()?.len() == 0 {
                CONTAINER.write_header(VERSION, &mut file)?;
                file.rewind()?;
            }
            let records = count_records(&mut file)?;
            file.seek(SeekFrom::Start(HEADER_BYTES + records * RECORD_BYTES))?;
            Ok(Self { file, records })
        };
        open().with_context(|| format!("cannot append to {}", path.display()))
    }

    pub fn records(&self) -> u64 {
        self.records
    }

    /// How many records a file of this size holds.
    pub fn records_within(bytes: u64) -> u64 {
        bytes.saturating_sub(HEADER_BYTES) / RECORD_BYTES
    }

    /// Unbuffered, so that a kill loses no finished game.
    pub fn append(&mut self, records: &[RecordBytes]) -> Result<()> {
        self.file.write_all(records.as_flattened()).context("cannot write a record")?;
        self.records += records.len() as u64;
        Ok(())
    }
}
