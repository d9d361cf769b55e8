//! The person's lines: edited at a terminal, or read from a pipe.

use std::io::{self, BufRead, BufReader, IsTerminal, Write};

use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use crate::chess::notation::decoded;
use crate::chess::notation::lines::{LineRead, read_line};
use crate::cli::task::Failure;

pub(super) const MAX_LINE_BYTES: usize = 1000;

pub(super) enum Input {
    Terminal(Box<DefaultEditor>),
    Pipe(Box<dyn BufRead>),
}

pub(super) enum Typed {
    Line(String),
    TooLong,
    /// The end of the input, or Ctrl-C.
    End,
}

impl Input {
    pub fn new() -> Result<Self, Failure> {
        Ok(if io::stdin().is_terminal() {
            Self::Terminal(Box::new(DefaultEditor::with_config(
                Config::builder().auto_add_history(true).build(),
            )?))
        } else {
            Self::Pipe(Box::new(BufReader::new(decoded(io::stdin()))))
        })
    }

    pub fn read(&mut self, prompt: &str) -> Result<Typed, Failure> {
        match self {
            Self::Terminal(editor) => match editor.readline(prompt) {
                Ok(line) if line.len() > MAX_LINE_BYTES => Ok(Typed::TooLong),
                Ok(line) => Ok(Typed::Line(line)),
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(Typed::End),
                Err(error) => Err(error.into()),
            },
            Self::Pipe(pipe) => {
                let (mut out, mut bytes) = (io::stdout(), Vec::new());
                write!(out, "{prompt}").and_then(|()| out.flush())?;
                let typed = match read_line(pipe, MAX_LINE_BYTES, &mut bytes)? {
                    LineRead::Whole => Typed::Line(String::from_utf8_lossy(&bytes).into_owned()),
                    LineRead::TooLong => pipe.skip_until(b'\n').map(|_| Typed::TooLong)?,
                    LineRead::EndOfInput => Typed::End,
                };
                // No terminal echoes the line, and a transcript should show it.
                let echo = if let Typed::Line(line) = &typed { line.as_str() } else { "" };
                writeln!(out, "{}", echo.replace(char::is_control, " "))?;
                Ok(typed)
            }
        }
    }
}
