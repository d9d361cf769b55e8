//! Compressed input: gzip, Zstandard and zip, told by their first bytes and read as streams.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::ops::ControlFlow;

use flate2::read::MultiGzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use zip::ZipArchive;

const ZIP: &[u8] = b"PK\x03\x04";
/// A zip file's index is at its end, so one that comes through a pipe is held in memory.
const MAX_PIPED_ZIP_BYTES: u64 = 256 << 20;
/// If an archive has files with these endings, its other files are passed over.
const CHESS_ENDINGS: [&str; 3] = [".pgn", ".epd", ".fen"];

/// Takes the plain bytes of each part. A part has a name if its archive has several.
type ReadPart<'a> = dyn FnMut(Option<&str>, &mut dyn Read) -> ControlFlow<()> + 'a;

pub(super) fn file(mut file: File, read_part: &mut ReadPart) -> io::Result<ControlFlow<()>> {
    let start = first_bytes(&mut file)?;
    if start == ZIP && file.metadata()?.is_file() {
        return archive(BufReader::new(file), read_part);
    }
    stream(Cursor::new(start).chain(file), read_part)
}

pub(super) fn stream(mut input: impl Read, read_part: &mut ReadPart) -> io::Result<ControlFlow<()>> {
    let start = first_bytes(&mut input)?;
    let mut input = start.as_slice().chain(input);
    Ok(match start.as_slice() {
        [0x1f, 0x8b, ..] => read_part(None, &mut MultiGzDecoder::new(input)),
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            read_part(None, &mut Frames { input: BufReader::new(input), frame: FrameDecoder::new() })
        }
        ZIP => {
            let mut bytes = Vec::new();
            if input.take(MAX_PIPED_ZIP_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_PIPED_ZIP_BYTES {
                return Err(io::Error::other(
                    "a zip file of over 256 MiB cannot come through a pipe; give its name",
                ));
            }
            archive(Cursor::new(bytes), read_part)?
        }
        _ => read_part(None, &mut input),
    })
}

fn first_bytes(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    input.take(4).read_to_end(&mut start)?;
    Ok(start)
}

fn archive(input: impl Read + Seek, read_part: &mut ReadPart) -> io::Result<ControlFlow<()>> {
    let mut archive = ZipArchive::new(input).map_err(io::Error::other)?;
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let name = String::from_utf8_lossy(archive.by_index_raw(index).map_err(io::Error::other)?.name_raw())
            .into_owned();
        // macOS adds a hidden twin of each file.
        if name.rsplit('/').next().is_some_and(|last| !last.is_empty() && !last.starts_with('.')) {
            members.push((index, name));
        }
    }
    let is_chess =
        |(_, name): &(usize, String)| CHESS_ENDINGS.iter().any(|end| name.to_lowercase().ends_with(end));
    if members.iter().any(is_chess) {
        members.retain(is_chess);
    }
    if members.is_empty() {
        return Err(io::Error::other("it holds no file"));
    }
    for (index, name) in &members {
        let mut member = archive.by_index(*index).map_err(io::Error::other)?;
        if read_part((members.len() > 1).then_some(name), &mut member).is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// A whole Zstandard file. The crate's own reader ends with the first frame, and Lichess's files have many.
struct Frames<R> {
    input: BufReader<R>,
    frame: FrameDecoder,
}

impl<R: Read> Read for Frames<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let damaged = |cause: &dyn std::fmt::Display| {
            io::Error::other(format!("the Zstandard data is damaged or cut short ({cause})"))
        };
        while self.frame.can_collect() == 0 {
            if !self.frame.is_finished() {
                let step = BlockDecodingStrategy::UptoBlocks(1);
                self.frame.decode_blocks(&mut self.input, step).map_err(|cause| damaged(&cause))?;
                continue;
            }
            if self
                .frame
                .get_checksum_from_data()
                .is_some_and(|sum| Some(sum) != self.frame.get_calculated_checksum())
            {
                return Err(damaged(&"wrong checksum"));
            }
            if self.input.fill_buf()?.is_empty() {
                return Ok(0);
            }
            match self.frame.reset(&mut self.input) {
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                    length,
                    ..
                })) => {
                    io::copy(&mut self.input.by_ref().take(length.into()), &mut io::sink())?;
                }
                begun => begun.map_err(|cause| damaged(&cause))?,
            }
        }
        self.frame.read(out)
    }
}
