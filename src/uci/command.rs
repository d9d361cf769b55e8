//! One line of input, understood as far as it can be without the engine's state.

use super::go::Go;
use super::schedule::Priority;
use crate::engine::OpeningRequest;
use crate::notation::quote;

const WORDS: [&str; 16] = [
    "uci",
    "isready",
    "ucinewgame",
    "setoption",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
    "debug",
    "register",
    "d",
    "eval",
    "turns",
    "bench",
    "genfens",
];
const MAX_PERFT_DEPTH: u8 = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Uci,
    IsReady,
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    /// What follows the word. How it reads depends on the options when its turn comes.
    Position(String),
    /// A `position` that was not read, which still takes the old one away.
    RefusedPosition(String),
    Go(Box<Go>),
    Stop,
    PonderHit,
    Quit,
    Display,
    Evaluate,
    Turns,
    Perft(u8),
    Bench {
        depth: Option<u64>,
    },
    Openings(OpeningRequest),
    /// The cause, to be reported in its turn.
    Invalid(String),
}

/// Whether the text's first word is a command.
pub(super) fn is_command(text: &str) -> bool {
    WORDS.contains(&split_word(text).0)
}

/// The first word, and the rest with its inner spacing.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches('\u{feff}').trim_ascii();
    let (word, rest) = text.split_once(|letter: char| letter.is_ascii_whitespace()).unwrap_or((text, ""));
    (word, rest.trim_ascii_start())
}

impl Command {
    /// None for a line that asks nothing.
    pub fn parse(line: &str) -> Option<Self> {
        let (word, rest) = split_word(line);
        let command = match word {
            "" | "debug" | "register" => return None,
            "uci" => Ok(Self::Uci),
            "isready" => Ok(Self::IsReady),
            "ucinewgame" => Ok(Self::NewGame),
            "setoption" => parse_option(rest),
            "position" => Ok(Self::Position(rest.to_owned())),
            "go" => match split_word(rest) {
                ("perft", depth) => parse_perft(depth),
                _ => Ok(Self::Go(Box::new(Go::parse(rest)))),
            },
            "stop" => Ok(Self::Stop),
            "ponderhit" => Ok(Self::PonderHit),
            "quit" => Ok(Self::Quit),
            "d" => Ok(Self::Display),
            "eval" => Ok(Self::Evaluate),
            "turns" => Ok(Self::Turns),
            "bench" if rest.is_empty() => Ok(Self::Bench { depth: None }),
            "bench" => number("bench", rest).map(|depth| Self::Bench { depth: Some(depth) }),
            "genfens" => parse_openings(rest),
            _ => Err(format!("unknown command {}", quote(word))),
        };
        Some(command.unwrap_or_else(Self::Invalid))
    }

    /// What stands in for a line that cannot be run, of which only the start is known.
    pub fn refuse(start: &str, cause: &str) -> Self {
        match split_word(start) {
            ("position", _) => Self::RefusedPosition(cause.to_owned()),
            ("go", rest) if split_word(rest).0 != "perft" => Self::Go(Box::new(Go::refused(cause))),
            _ => Self::Invalid(cause.to_owned()),
        }
    }

    pub fn priority(&self) -> Priority {
        match self {
            Self::IsReady => Priority::IsReady,
            Self::Stop => Priority::Stop,
            Self::PonderHit => Priority::PonderHit,
            Self::Quit => Priority::Quit,
            Self::Go(go) => Priority::Search { is_endless: go.is_endless(), is_pondering: go.ponder },
            Self::Perft(_) | Self::Bench { .. } | Self::Openings(_) => Priority::Batch,
            _ => Priority::InTurn,
        }
    }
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
    Ok(Command::SetOption { name: name.join(" "), value: rest.to_owned() })
}

fn parse_perft(text: &str) -> Result<Command, String> {
    let depth = text.parse().ok().filter(|&depth| depth <= MAX_PERFT_DEPTH);
    depth
        .map(Command::Perft)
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
    Ok(Command::Openings(request))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_options_name_loses_its_spacing_and_its_value_keeps_it() {
        let expected =
            Command::SetOption { name: "Debug Log File".to_owned(), value: "a  value b".to_owned() };
        assert_eq!(
            Command::parse("\u{feff} setoption\tname Debug  Log File value a  value b \r"),
            Some(expected)
        );
    }

    #[test]
    fn every_listed_word_is_known() {
        for word in WORDS {
            assert!(
                !matches!(Command::parse(word), Some(Command::Invalid(cause)) if cause.contains("unknown"))
            );
        }
    }
}
