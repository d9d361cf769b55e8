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
    /// The terminal sent a byte that is not UTF-8.
    NotText,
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
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    Ok(Typed::NotText)
                }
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

/// The terminal's settings. The editor changes them while it waits for a line, and a signal gives it no time to undo that.
pub(super) struct TerminalMode(#[cfg(unix)] Option<nix::sys::termios::Termios>);

impl TerminalMode {
    pub fn now() -> Self {
        Self(
            #[cfg(unix)]
            nix::sys::termios::tcgetattr(io::stdin()).ok(),
        )
    }

    /// The terminal may be gone, so failures are ignored.
    pub fn restore(&self) {
        #[cfg(unix)]
        if let Some(settings) = &self.0 {
            const END_BRACKETED_PASTE: &str = "\x1b[?2004l";
            let _ = nix::sys::termios::tcsetattr(io::stdin(), nix::sys::termios::SetArg::TCSANOW, settings);
            if io::stdout().is_terminal() {
                let _ = write!(io::stdout(), "{END_BRACKETED_PASTE}");
            }
        }
    }
}
