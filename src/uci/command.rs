//! One line of input, understood as far as it can be without the engine's state.

use super::genfens::OpeningRequest;
use super::go::Go;
use super::schedule::{JobKind, Order};
use crate::chess::notation::quote;

const MAX_PERFT_DEPTH: u8 = 64;

pub(super) type Command = Order<Step, Job>;

/// A command that ends at once when its turn comes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Uci,
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    /// What follows the word. How it reads depends on the options when its turn comes.
    Position(String),
    /// A `position` that was not read, which still takes the old one away.
    RefusedPosition(String),
    Display,
    Evaluate,
    Turns,
    Help,
    /// The cause, to be reported in its turn.
    Invalid(String),
}

/// A command that runs on the search threads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Job {
    Go(Box<Go>),
    Perft(u8),
    Bench { depth: Option<u64> },
    Openings(OpeningRequest),
}

/// Reads what follows a command's word.
type Parser = fn(&str) -> Result<Command, String>;

/// Every command that does something: how it is written, what it is for, and its parser.
#[rustfmt::skip]
const COMMANDS: [(&str, &str, Parser); 15] = [
    ("uci", "list the options", |_| Ok(Order::Step(Step::Uci))),
    ("isready", "answer readyok", |_| Ok(Order::IsReady)),
    ("setoption name <name> [value <value>]", "set an option", parse_option),
    ("ucinewgame", "forget earlier searches", |_| Ok(Order::Step(Step::NewGame))),
    ("position startpos|fen <fen> [moves e2e4 ...]", "set the position", |rest| {
        Ok(Order::Step(Step::Position(rest.to_owned())))
    }),
    ("go [depth|nodes|movetime|mate|perft <n>] [infinite] ...", "search, or with perft count moves", parse_go),
    ("stop", "end the search", |_| Ok(Order::Stop)),
    ("ponderhit", "start the clock of a go ponder", |_| Ok(Order::PonderHit)),
    ("d", "draw the board", |_| Ok(Order::Step(Step::Display))),
    ("eval", "give the static evaluation", |_| Ok(Order::Step(Step::Evaluate))),
    ("turns", "list the legal turns in Dice Chess", |_| Ok(Order::Step(Step::Turns))),
    ("bench [depth]", "measure the speed", parse_bench),
    ("genfens <count> seed <n> book None|<file>", "make openings", parse_openings),
    ("help", "print this list", |_| Ok(Order::Step(Step::Help))),
    ("quit", "exit", |_| Ok(Order::Quit)),
];
/// Part of the protocol, and accepted in silence.
const IGNORED_WORDS: [&str; 2] = ["debug", "register"];

fn parser_of(word: &str) -> Option<Parser> {
    COMMANDS.iter().find(|(usage, ..)| usage.split(' ').next() == Some(word)).map(|&(.., parser)| parser)
}

/// Each command's usage and purpose.
pub(super) fn summaries() -> impl Iterator<Item = (&'static str, &'static str)> {
    COMMANDS.iter().map(|&(usage, purpose, _)| (usage, purpose))
}

/// Whether the text's first word is a command.
fn is_command(text: &str) -> bool {
    let word = split_word(text).0;
    parser_of(word).is_some() || IGNORED_WORDS.contains(&word)
}

/// An argument that begins with a command starts a line; any other continues the one before.
pub(super) fn join_arguments(arguments: &[String]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for argument in arguments {
        match lines.last_mut() {
            Some(line) if !is_command(argument) => line.extend([" ", argument]),
            _ => lines.push(argument.clone()),
        }
    }
    lines
}

/// The first word, and the rest with its inner spacing.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches('\u{feff}').trim_ascii();
    let (word, rest) = text.split_once(|letter: char| letter.is_ascii_whitespace()).unwrap_or((text, ""));
    (word, rest.trim_ascii_start())
}

/// None for a line that asks nothing.
pub(super) fn parse(line: &str) -> Option<Command> {
    let (word, rest) = split_word(line);
    if word.is_empty() || IGNORED_WORDS.contains(&word) {
        return None;
    }
    let command = match parser_of(word) {
        Some(parser) => parser(rest),
        None => Err(format!("unknown command {}", quote(word))),
    };
    Some(command.unwrap_or_else(|cause| Order::Step(Step::Invalid(cause))))
}

/// What stands in for a line that cannot be run, of which only the start is known.
pub(super) fn refuse(start: &str, cause: &str) -> Command {
    match split_word(start) {
        ("position", _) => Order::Step(Step::RefusedPosition(cause.to_owned())),
        ("go", rest) if split_word(rest).0 != "perft" => search(Go::refused(cause)),
        _ => Order::Step(Step::Invalid(cause.to_owned())),
    }
}

fn search(go: Go) -> Command {
    let kind = JobKind::Search { is_endless: go.is_endless(), is_pondering: go.ponder };
    Order::Job(Job::Go(Box::new(go)), kind)
}

fn batch(job: Job) -> Command {
    Order::Job(job, JobKind::Batch)
}

fn parse_go(text: &str) -> Result<Command, String> {
    match split_word(text) {
        ("perft", depth) => parse_perft(depth),
        _ => Ok(search(Go::parse(text))),
    }
}

fn parse_bench(text: &str) -> Result<Command, String> {
    let depth = (!text.is_empty()).then(|| number("bench", text)).transpose()?;
    Ok(batch(Job::Bench { depth }))
}

fn number(name: &str, text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("{name} takes a whole number, not {}", quote(text)))
}

fn parse_option(text: &str) -> Result<Command, String> {
    let (first, mut rest) = split_word(text);
    let mut name = Vec::new();
    loop {
        let word;
        (word, rest) = split_word(rest);
        if word.is_empty() || word.eq_ignore_ascii_case("value") {
            break;
        }
        name.push(word);
    }
    if !first.eq_ignore_ascii_case("name") || name.is_empty() {
        return Err("setoption takes name <name> [value <value>]".to_owned());
    }
    Ok(Order::Step(Step::SetOption { name: name.join(" "), value: rest.to_owned() }))
}

fn parse_perft(text: &str) -> Result<Command, String> {
    let depth = text.parse().ok().filter(|&depth| depth <= MAX_PERFT_DEPTH);
    depth
        .map(|depth| batch(Job::Perft(depth)))
        .ok_or_else(|| format!("perft takes a depth from 0 to {MAX_PERFT_DEPTH}, not {}", quote(text)))
}

fn parse_openings(text: &str) -> Result<Command, String> {
    let mut words = text.split_ascii_whitespace();
    let mut request =
        OpeningRequest { count: number("genfens", words.next().unwrap_or_default())?, seed: 0, book: None };
    while let Some(word) = words.next() {
        match word {
            "seed" => request.seed = number("seed", words.next().unwrap_or_default())?,
            "book" => {
                request.book = Some(words.next().ok_or("book takes a file or None")?)
                    .filter(|&path| path != "None")
                    .map(Into::into)
            }
            _ => {}
        }
    }
    Ok(batch(Job::Openings(request)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_options_name_loses_its_spacing_and_its_value_keeps_it() {
        let expected = Step::SetOption { name: "Debug Log File".to_owned(), value: "a  value b".to_owned() };
        assert_eq!(
            parse("\u{feff} setoption\tname Debug  Log File value a  value b \r"),
            Some(Order::Step(expected))
        );
    }
}
