//! Files of training records: a header, then records of one size.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::record::{Record, RecordBytes};

const MAGIC: &[u8; 8] = b"TESSDATA";
const VERSION: u32 = 1;
const HEADER_BYTES: u64 = 12;
const RECORD_BYTES: u64 = size_of::<RecordBytes>() as u64;

/// Checks the header and counts the whole records. A killed writer can leave part of one more.
fn count_records(file: &mut File) -> Result<u64> {
    let mut header = [0; HEADER_BYTES as usize];
    let is_ours = file.read_exact(&mut header).is_ok() && header.starts_with(MAGIC);
    ensure!(is_ours, "it is not a tessera data file");
    let [.., a, b, c, d] = header;
    let version = u32::from_le_bytes([a, b, c, d]);
    ensure!(version == VERSION, "its format version is {version}, and this release reads only {VERSION}");
    Ok((file.metadata()?.len() - HEADER_BYTES) / RECORD_BYTES)
}

/// Adds the records of a file to `records`.
pub(super) fn read_into(path: &Path, records: &mut Vec<RecordBytes>) -> Result<()> {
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
pub(super) struct Appender {
    file: File,
    records: u64,
}

impl Appender {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || -> Result<Self> {
            let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            file.try_lock().context("another generator is writing to it")?;
            if file.metadata()?.len() == 0 {
                file.write_all(&[MAGIC.as_slice(), &VERSION.to_le_bytes()].concat())?;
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

    /// The size of the file once it has one more record.
    pub fn next_size(&self) -> u64 {
        HEADER_BYTES + (self.records + 1) * RECORD_BYTES
    }

    /// Unbuffered, so that a kill loses no finished record.
    pub fn append(&mut self, record: &Record) -> Result<()> {
        self.file.write_all(&record.encode()).context("cannot write a record")?;
        self.records += 1;
        Ok(())
    }
}
