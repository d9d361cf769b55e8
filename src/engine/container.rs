//! The frame of our binary files: eight bytes of magic, a version, the body, and a CRC-32 of all before it.

use std::io::{self, BufRead, Read, Seek, SeekFrom, Write};
use std::ops::RangeInclusive;

const HEADER_BYTES: u64 = 12;
const CHECKSUM_BYTES: u64 = 4;

/// One kind of file.
pub(crate) struct Container {
    pub magic: [u8; 8],
    /// What messages call it.
    pub name: &'static str,
    /// The versions that this release reads.
    pub versions: RangeInclusive<u32>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ContainerError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a tessera {0}")]
    Foreign(&'static str),
    #[error("its format version is {found}, and this release reads only {}", name_versions(.known))]
    Version { found: u32, known: RangeInclusive<u32> },
    #[error("it is cut short")]
    CutShort,
    #[error("its checksum is wrong: it is damaged or cut short")]
    Checksum,
}

fn name_versions(known: &RangeInclusive<u32>) -> String {
    match (known.start(), known.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first} to {last}"),
    }
}

impl Container {
    pub fn write_header(&self, version: u32, output: &mut dyn Write) -> io::Result<()> {
        output.write_all(&self.magic)?;
        output.write_all(&version.to_le_bytes())
    }

    /// Checks the magic, and returns the version.
    pub fn read_header(&self, input: &mut impl Read) -> Result<u32, ContainerError> {
        if !read_bytes(input).is_ok_and(|magic| magic == self.magic) {
            return Err(ContainerError::Foreign(self.name));
        }
        match u32::from_le_bytes(read_bytes(input).map_err(|_| ContainerError::CutShort)?) {
            version if self.versions.contains(&version) => Ok(version),
            found => Err(ContainerError::Version { found, known: self.versions.clone() }),
        }
    }

    /// Writes a whole file around what `write_body` writes.
    pub fn write(
        &self,
        version: u32,
        output: &mut dyn Write,
        write_body: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut summed = Summed { output, checksum: crc32fast::Hasher::new() };
        self.write_header(version, &mut summed)?;
        write_body(&mut summed)?;
        summed.output.write_all(&summed.checksum.finalize().to_le_bytes())
    }

    /// Checks a whole file without keeping it in memory. Returns its version and a reader of its body.
    pub fn open<Input: BufRead + Seek>(
        &self,
        mut input: Input,
    ) -> Result<(u32, io::Take<Input>), ContainerError> {
        let length = input.seek(SeekFrom::End(0))?;
        input.rewind()?;
        let version = self.read_header(&mut input)?;
        let body_bytes = length.checked_sub(HEADER_BYTES + CHECKSUM_BYTES).ok_or(ContainerError::CutShort)?;

        input.rewind()?;
        let (mut checksum, mut covered) = (crc32fast::Hasher::new(), input.take(length - CHECKSUM_BYTES));
        while let chunk @ [_, ..] = covered.fill_buf()? {
            checksum.update(chunk);
            let length = chunk.len();
            covered.consume(length);
        }
        let mut input = covered.into_inner();
        if checksum.finalize() != u32::from_le_bytes(read_bytes(&mut input)?) {
            return Err(ContainerError::Checksum);
        }
        input.seek(SeekFrom::Start(HEADER_BYTES))?;
        Ok((version, input.take(body_bytes)))
    }

    /// `open`, for a file that is in memory.
    pub fn open_bytes<'a>(&self, bytes: &'a [u8]) -> Result<(u32, &'a [u8]), ContainerError> {
        let (version, body) = self.open(io::Cursor::new(bytes))?;
        Ok((version, &bytes[HEADER_BYTES as usize..][..body.limit() as usize]))
    }

    /// `open_bytes` without the checksum, for a file that is part of the program and was checked when it was built.
    pub fn open_embedded<'a>(&self, mut bytes: &'a [u8]) -> Result<(u32, &'a [u8]), ContainerError> {
        let version = self.read_header(&mut bytes)?;
        let (body, _) =
            bytes.split_last_chunk::<{ CHECKSUM_BYTES as usize }>().ok_or(ContainerError::CutShort)?;
        Ok((version, body))
    }
}

pub(crate) fn read_bytes<const LENGTH: usize>(input: &mut impl Read) -> io::Result<[u8; LENGTH]> {
    let mut bytes = [0; LENGTH];
    input.read_exact(&mut bytes).map(|()| bytes)
}

/// A writer that keeps the checksum of what passes through it.
struct Summed<'a> {
    output: &'a mut dyn Write,
    checksum: crc32fast::Hasher,
}

impl Write for Summed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.output.write(bytes)?;
        self.checksum.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_comes_back_and_any_damage_is_refused() {
        let container = Container { magic: *b"TESSTEST", name: "test", versions: 1..=2 };
        let mut file = Vec::new();
        container.write(2, &mut file, |body| body.write_all(b"body")).unwrap();
        assert_eq!(container.open_bytes(&file).unwrap(), (2, &b"body"[..]));
        assert_eq!(container.open_embedded(&file).unwrap(), (2, &b"body"[..]));
        for at in 0..file.len() {
            assert!(container.open_bytes(&file[..at]).is_err());
            file[at] ^= 1;
            assert!(container.open_bytes(&file).is_err());
            file[at] ^= 1;
        }
    }
}
