//! The players of a match: bots, this build's search and levels, and other programs.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::ValueEnum;

use super::bots::Bot;
use crate::dice::network::Network;
use crate::dice::{Player, Position, Turn};
use crate::engine::{Level, Limits};

/// The default of the `Move Overhead` option, so that `movetime` means what it does over UCI.
const OVERHEAD: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Limit {
    Movetime,
    Nodes,
    Depth,
    Elo,
}

/// As it is named on the command line.
#[derive(Clone, Debug)]
pub(super) enum Contestant {
    Bot(Bot),
    /// This build, with another network if a file is named.
    Tessera(Limit, u32, Option<PathBuf>),
    Program(Limit, u32, PathBuf),
}

impl FromStr for Contestant {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let Some((name, rest)) = text.split_once('=') else {
                return Bot::from_str(text, true).ok().map(Self::Bot);
            };
            let (number, source) =
                rest.split_once(',').map_or((rest, None), |(number, source)| (number, Some(source)));
            let (limit, number) = (Limit::from_str(name, true).ok()?, number.parse().ok()?);
            match source.map(|source| source.split_once('=')) {
                None => Some(Self::Tessera(limit, number, None)),
                Some(Some(("network", path))) => Some(Self::Tessera(limit, number, Some(path.into()))),
                Some(Some(("program", path))) => Some(Self::Program(limit, number, path.into())),
                Some(_) => None,
            }
        };
        parse().ok_or(
            "expected random, greedy, cautious or aggressive; or movetime=N, nodes=N, depth=N or elo=N, \
             and after it ,network=FILE or ,program=FILE if wanted",
        )
    }
}

/// A turn, and what its player told of it.
pub(super) struct Answer {
    pub turn: Turn,
    pub nodes: u64,
    pub winning_chance: Option<f64>,
}

/// A contestant that is ready to play.
pub(super) enum Seat {
    Bot(Bot),
    Search(Player, Limits),
    Level(Player, Level),
    Program(Program),
}

impl Seat {
    pub fn new(contestant: &Contestant) -> Result<Self> {
        let (limit, number, network) = match *contestant {
            Contestant::Bot(bot) => return Ok(Self::Bot(bot)),
            Contestant::Program(limit, number, ref path) => {
                return Program::start(path, limit, number).map(Self::Program);
            }
            Contestant::Tessera(limit, number, ref network) => (limit, number, network),
        };
        let read = |path: &PathBuf| anyhow::Ok(Network::from_bytes(&std::fs::read(path)?)?);
        let player = match network {
            Some(path) => {
                Player::with_network(read(path).with_context(|| format!("cannot read {}", path.display()))?)
            }
            None => Player::new(),
        };
        let limits = match limit {
            Limit::Movetime => Limits::move_time(Duration::from_millis(number.into())),
            Limit::Nodes => Limits::nodes(number.into()),
            Limit::Depth => Limits::depth(number),
            Limit::Elo => return Ok(Self::Level(player, Level::new(number)?)),
        };
        Ok(Self::Search(player, Limits { overhead: OVERHEAD, ..limits }))
    }

    pub fn start_game(&mut self) -> Result<()> {
        match self {
            Self::Search(player, _) => player.clear(),
            Self::Program(program) => drop(program.ask("ucinewgame\nisready", "readyok")?),
            Self::Bot(_) | Self::Level(..) => {}
        }
        Ok(())
    }

    pub fn answer(&mut self, rolled: &Position, random: &mut fastrand::Rng) -> Result<Answer> {
        let choice = match self {
            Self::Bot(bot) => {
                return Ok(Answer { turn: bot.choose(rolled, random), nodes: 0, winning_chance: None });
            }
            Self::Program(program) => return program.answer(rolled),
            Self::Search(player, limits) => player.search(rolled, limits)?,
            Self::Level(player, level) => player.choose_as(rolled, *level, random)?,
        };
        let winning_chance = Some(choice.lines[0].winning_chance);
        Ok(Answer { turn: choice.turn(), nodes: choice.statistics.nodes, winning_chance })
    }
}

/// An engine that plays Dice Chess over UCI.
pub(super) struct Program {
    process: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
    go: String,
}

impl Program {
    fn start(path: &Path, limit: Limit, number: u32) -> Result<Self> {
        let started = Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.with_context(|| format!("cannot start {}", path.display()))?;
        let input = process.stdin.take().expect("stdin is piped");
        let output = BufReader::new(process.stdout.take().expect("stdout is piped")).lines();
        let mut options = vec![
            "UCI_Variant value dicechess".to_owned(),
            "UCI_ShowWDL value true".to_owned(),
            "Hash value 1".to_owned(),
        ];
        let go = match limit {
            Limit::Movetime => format!("go movetime {number}"),
            Limit::Nodes => format!("go nodes {number}"),
            Limit::Depth => format!("go depth {number}"),
            Limit::Elo => {
                options
                    .extend(["UCI_LimitStrength value true".to_owned(), format!("UCI_Elo value {number}")]);
                "go depth 1".to_owned()
            }
        };
        let mut program = Self { process, input, output, go };
        program.ask("uci", "uciok")?;
        for option in options {
            program.ask(&format!("setoption name {option}\nisready"), "readyok")?;
        }
        Ok(program)
    }

    fn answer(&mut self, rolled: &Position) -> Result<Answer> {
        let said = self.ask(&format!("position fen {rolled}\n{}", self.go), "bestmove")?;
        let words: Vec<&str> = said.split_whitespace().collect();
        let last = |name| words.windows(2).rfind(|pair| pair[0] == name).map_or("", |pair| pair[1]);
        let turn = rolled
            .parse_turn(last("bestmove"))
            .with_context(|| format!("the program's turn in {rolled} is illegal"))?;
        let winning_chance = last("wdl").parse().ok().map(|permille: f64| permille / 1000.0);
        Ok(Answer { turn, nodes: last("nodes").parse().unwrap_or(0), winning_chance })
    }

    /// All that it says, up to the line that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> Result<String> {
        self.input.write_all(format!("{commands}\n").as_bytes()).context("the program has exited")?;
        let mut said = String::new();
        loop {
            let line = self.output.next().context("the program has exited")??;
            said.extend([&line, "\n"]);
            if line.starts_with(last) {
                return Ok(said);
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unknown_contestants_are_refused() {
        for name in ["", "wise", "depth=", "time=5", "depth=1,", "depth=1,book=x", "greedy,network=x"] {
            assert!(name.parse::<Contestant>().is_err(), "{name}");
        }
    }
}
