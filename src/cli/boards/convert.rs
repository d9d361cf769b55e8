//! `tessera pack` and `tessera unpack`.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use super::stream::Stream;
use super::{Failure, exit_status};
use crate::chess::notation::quote;
use crate::pack::{PackedBoard, PackedPosition};
use crate::shogi;

#[derive(clap::Args)]
pub(in crate::cli) struct ConvertArguments {
    /// The kind of record
    #[arg(ignore_case = true)]
    format: Format,
    /// Records are lines of hexadecimal, not raw bytes
    #[arg(long)]
    hex: bool,
    /// The file to read; standard input if absent or -
    file: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Any placement of chess pieces, in 32 bytes
    Board,
    /// A legal chess position with its side to move, castling and en passant, in 32 bytes
    Position,
    /// A shogi board with its hands, in 60 bytes
    Shogi,
}

pub(in crate::cli) fn pack(arguments: &ConvertArguments) -> ExitCode {
    exit_status(match arguments.format {
        Format::Board => pack_with(arguments, |line| PackedBoard::from_fen(line).map(PackedBoard::to_bytes)),
        Format::Position => {
            pack_with(arguments, |line| PackedPosition::from_fen(line).map(PackedPosition::to_bytes))
        }
        Format::Shogi => {
            pack_with(arguments, |line| shogi::PackedBoard::from_sfen(line).map(shogi::PackedBoard::to_bytes))
        }
    })
}

pub(in crate::cli) fn unpack(arguments: &ConvertArguments) -> ExitCode {
    exit_status(match arguments.format {
        Format::Board => {
            unpack_with(arguments, |bytes| PackedBoard::from_bytes(bytes).map(PackedBoard::to_fen))
        }
        Format::Position => unpack_with(arguments, |bytes| PackedPosition::from_bytes(bytes).to_fen()),
        Format::Shogi => unpack_with(arguments, |bytes| {
            shogi::PackedBoard::from_bytes(bytes).map(shogi::PackedBoard::to_sfen)
        }),
    })
}

fn pack_with<const SIZE: usize, E: Display>(
    arguments: &ConvertArguments,
    encode: impl Fn(&str) -> Result<[u8; SIZE], E>,
) -> Result<(), Failure> {
    if !arguments.hex && io::stdout().is_terminal() {
        let advice = "raw records are not written to a terminal: redirect the output, or add --hex";
        return Err(Failure::Refused(advice.to_owned()));
    }
    Stream::open(arguments.file.as_deref())?.convert_lines(|line, output| {
        let record = encode(line).map_err(|error| error.to_string())?;
        if arguments.hex {
            output.resize(2 * SIZE, 0);
            hex::encode_to_slice(record, output).expect("there are two digits for each byte");
            output.push(b'\n');
        } else {
            output.extend_from_slice(&record);
        }
        Ok(())
    })
}

fn unpack_with<const SIZE: usize, E: Display>(
    arguments: &ConvertArguments,
    decode: impl Fn([u8; SIZE]) -> Result<String, E>,
) -> Result<(), Failure> {
    let write_line = |record, output: &mut Vec<u8>| {
        output.extend_from_slice(decode(record).map_err(|error| error.to_string())?.as_bytes());
        output.push(b'\n');
        Ok(())
    };
    let stream = Stream::open(arguments.file.as_deref())?;
    if arguments.hex {
        return stream.convert_lines(|line, output| write_line(read_hex(line)?, output));
    }
    stream.convert_records(SIZE, |bytes, output| {
        let record =
            bytes.try_into().map_err(|_| format!("it is cut off after {} of {SIZE} bytes", bytes.len()));
        record.and_then(|record| write_line(record, output)).map_err(|cause| {
            let is_text = bytes.iter().all(|byte| byte.is_ascii_hexdigit() || byte.is_ascii_whitespace());
            if is_text { cause + " (if the input is hexadecimal, add --hex)" } else { cause }
        })
    })
}

/// Reads digits in either case, with any spaces between them.
fn read_hex<const SIZE: usize>(line: &str) -> Result<[u8; SIZE], String> {
    let mut record = [0; SIZE];
    if hex::decode_to_slice(line, &mut record).is_ok() {
        return Ok(record);
    }
    let digits: String = line.split_whitespace().collect();
    if let Some(stray) = digits.chars().find(|digit| !digit.is_ascii_hexdigit()) {
        return Err(format!("{} is not a hexadecimal digit", quote(&stray.to_string())));
    }
    hex::decode_to_slice(&digits, &mut record)
        .map_err(|_| format!("it has {} hexadecimal digits, not {}", digits.len(), 2 * SIZE))?;
    Ok(record)
}
