//! `tessera show`.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use super::{Failure, exit_status};
use crate::chess::notation::{diagram, fen};
use crate::chess::{Board, Position};
use crate::pack::{self, read_board, read_position};
use crate::textboard::TextBoard;

#[derive(clap::Args)]
pub(in crate::cli) struct ShowArguments {
    /// How to draw the board
    #[arg(long, default_value = "unicode", ignore_case = true)]
    style: Style,
    /// A legal position, or a first field with any placement; the starting position if absent
    fen: Vec<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Style {
    /// Figurines, on coloured squares in a terminal
    Unicode,
    /// FEN letters
    Ascii,
    /// 10 by 10 characters, with X all round and 0 for an empty square
    Bordered,
}

pub(in crate::cli) fn show(arguments: &ShowArguments) -> ExitCode {
    let board = board(&arguments.fen).map_err(|error| Failure::Refused(error.to_string()));
    exit_status(board.and_then(|board| {
        io::stdout().write_all(draw(&board, arguments.style).as_bytes()).map_err(Failure::Write)
    }))
}

/// A FEN that was not quoted arrives as several words.
fn board(words: &[String]) -> Result<Board, pack::Error> {
    let text = words.join(" ");
    match text.split_ascii_whitespace().count() {
        _ if words.is_empty() => Ok(*Position::start().board()),
        1 => read_board(&text),
        _ => Ok(*read_position(&text)?.board()),
    }
}

fn draw(board: &Board, style: Style) -> String {
    match style {
        Style::Unicode if shows_colour() => diagram::chequered(board),
        Style::Unicode => diagram::unicode(board),
        Style::Ascii => diagram::ascii(board),
        Style::Bordered => {
            let mut placement = String::new();
            fen::push_board(&mut placement, board);
            format!("{}\n", TextBoard::from_fen(&placement).expect("the text board takes any placement"))
        }
    }
}

pub(in crate::cli) fn shows_colour() -> bool {
    io::stdout().is_terminal()
        && env::var_os("TERM").is_some_and(|name| name != "dumb")
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
