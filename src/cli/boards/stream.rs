//! Passing lines or records from the input to standard output, one at a time, up to the first bad one.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;

use super::Failure;
use crate::chess::notation::lines::{LineRead, read_line};
use crate::chess::notation::{decoded, text};

const MAX_LINE_BYTES: usize = 65_536;
const BUFFER_BYTES: usize = 65_536;

pub(super) struct Stream {
    input: Box<dyn Read>,
    input_name: String,
}

impl Stream {
    pub fn open(file: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = file.filter(|&path| path != "-") else {
            return Ok(Self { input: Box::new(io::stdin().lock()), input_name: "standard input".to_owned() });
        };
        let input_name = path.display().to_string();
        match File::open(path) {
            Ok(file) => Ok(Self { input: Box::new(file), input_name }),
            Err(error) => Err(Failure::Read(input_name, error)),
        }
    }

    /// `convert` gets each line that is not blank, trimmed, and an empty buffer for its output.
    pub fn convert_lines(
        self,
        convert: impl Fn(&str, &mut Vec<u8>) -> Result<(), String>,
    ) -> Result<(), Failure> {
        let mut line = Vec::new();
        pump(decoded(self.input), &self.input_name, "line", |input, output| {
            let converted = match read_line(input, MAX_LINE_BYTES, &mut line)? {
                LineRead::EndOfInput => return Ok(None),
                LineRead::TooLong => Err(format!("it is longer than {MAX_LINE_BYTES} bytes")),
                LineRead::Whole => match text::plain(&text::decode(&line)).trim() {
                    "" => Ok(()),
                    text => convert(text, output),
                },
            };
            let bare_return = "it ends in a bare CR: save the file with LF or CRLF line endings";
            let root_cause =
                |cause| if line.trim_ascii().contains(&b'\r') { bare_return.to_owned() } else { cause };
            Ok(Some(converted.map_err(root_cause)))
        })
    }

    /// `convert` gets `size` bytes at a time, or fewer at the end, and an empty buffer for its output.
    pub fn convert_records(
        self,
        size: usize,
        convert: impl Fn(&[u8], &mut Vec<u8>) -> Result<(), String>,
    ) -> Result<(), Failure> {
        let mut record = Vec::new();
        pump(self.input, &self.input_name, "record", |input, output| {
            record.clear();
            let length = input.take(size as u64).read_to_end(&mut record)?;
            Ok((length > 0).then(|| convert(&record, output)))
        })
    }
}

/// `next` reads one `unit` and converts or refuses it. It gives `None` at the end of the input.
fn pump<Input: Read>(
    input: Input,
    input_name: &str,
    unit: &str,
    mut next: impl FnMut(&mut BufReader<Input>, &mut Vec<u8>) -> io::Result<Option<Result<(), String>>>,
) -> Result<(), Failure> {
    let mut input = BufReader::with_capacity(BUFFER_BYTES, input);
    let mut output = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
    let (mut converted, mut number) = (Vec::new(), 0_u64);
    let outcome = loop {
        number += 1;
        converted.clear();
        match next(&mut input, &mut converted) {
            Ok(Some(Ok(()))) => output.write_all(&converted).map_err(Failure::Write)?,
            Ok(Some(Err(cause))) => break Err(Failure::Refused(format!("{unit} {number}: {cause}"))),
            Ok(None) => break Ok(()),
            Err(error) => break Err(Failure::Read(input_name.to_owned(), error)),
        }
        // The next read may block, and the writer may be waiting for this answer.
        if input.buffer().is_empty() {
            output.flush().map_err(Failure::Write)?;
        }
    };
    output.flush().map_err(Failure::Write).and(outcome)
}
