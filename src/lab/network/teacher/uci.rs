//! A UCI engine as the teacher.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use crossbeam_channel::{Receiver, RecvTimeoutError};

use crate::chess::notation::{Dialect, coordinate, fen};
use crate::chess::{Move, Position, Setup};
use crate::lab::network::data::record::{Label, Labels, MAX_SIBLINGS};

/// Larger scores are mates or tablebase results in disguise.
const MAX_CENTIPAWNS: i16 = 10_000;

pub(in crate::lab::network) struct UciTeacher {
    process: Child,
    input: ChildStdin,
    /// Output, cut after each line that ends an answer.
    answers: Receiver<String>,
    depth: u8,
    patience: Duration,
}

impl UciTeacher {
    pub fn start(path: &Path, depth: u8, patience: Duration) -> Result<Self> {
        let mut process = Command::new(path)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start the teacher {}", path.display()))?;
        let input = process.stdin.take().expect("stdin is piped");
        let output = BufReader::new(process.stdout.take().expect("stdout is piped"));
        let (sender, answers) = crossbeam_channel::unbounded();
        std::thread::spawn(move || {
            let mut answer = String::new();
            for line in output.split(b'\n').map_while(Result::ok) {
                answer.extend([&String::from_utf8_lossy(&line), "\n"]);
                let is_last =
                    ["bestmove", "readyok", "uciok"].iter().any(|word| line.starts_with(word.as_bytes()));
                if is_last && sender.send(std::mem::take(&mut answer)).is_err() {
                    break;
                }
            }
        });

        let mut teacher = Self { process, input, answers, depth, patience };
        let options = teacher.ask("uci\n")?.to_ascii_lowercase();
        ensure!(options.contains("option name multipv "), "the teacher has no MultiPV option");
        teacher.ask(&format!(
            "setoption name Hash value 1\nsetoption name MultiPV value {MAX_SIBLINGS}\nisready\n"
        ))?;
        Ok(teacher)
    }

    /// Scores the positions after `moves`, leaving out those that the teacher finds unquiet.
    pub fn label(&mut self, parent: &Position, moves: &[Move]) -> Result<Labels> {
        // Teachers damp their scores by the half-move clock, which the network does not see.
        let clockless = Position::new(&Setup { halfmove_clock: 0, ..parent.setup() })?;
        let names: Vec<String> = moves.iter().map(|&mv| coordinate::write(mv, Dialect::Standard)).collect();
        let fen = fen::write(&clockless, Dialect::Standard);
        let answer = self.ask(&format!(
            "position fen {fen}\ngo depth {} searchmoves {}\n",
            self.depth,
            names.join(" ")
        ))?;

        let mut verdicts = [None; MAX_SIBLINGS];
        for line in answer.lines().filter_map(ScoredLine::parse) {
            let Some(index) = names.iter().position(|name| name == line.first) else {
                bail!("the teacher ignores searchmoves: it scored {} in {fen}", line.first);
            };
            verdicts[index] = Some(line.label(parent, moves[index]));
        }
        ensure!(verdicts.iter().any(Option::is_some), "the teacher gave no score for {fen}");
        Ok(verdicts.into_iter().flatten().flatten().collect())
    }

    fn ask(&mut self, commands: &str) -> Result<String> {
        self.input.write_all(commands.as_bytes()).context("the teacher has exited")?;
        match self.answers.recv_timeout(self.patience) {
            Ok(answer) => Ok(answer),
            Err(RecvTimeoutError::Timeout) => bail!("the teacher gave no answer in {:?}", self.patience),
            Err(RecvTimeoutError::Disconnected) => bail!("the teacher has exited"),
        }
    }
}

impl Drop for UciTeacher {
    fn drop(&mut self) {
        // An error means that it is gone already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The parts of an `info` line that labelling needs.
struct ScoredLine<'a> {
    /// None for a mate or a bound.
    centipawns: Option<i16>,
    first: &'a str,
    reply: Option<&'a str>,
}

impl<'a> ScoredLine<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (fields, variation) = line.split_once(" score ")?.1.split_once(" pv ")?;
        let exact = fields.strip_prefix("cp ").filter(|_| !fields.contains("bound"));
        let mut moves = variation.split_ascii_whitespace();
        Some(Self {
            centipawns: exact.and_then(|rest| rest.split(' ').next()?.parse().ok()),
            first: moves.next()?,
            reply: moves.next(),
        })
    }

    fn label(&self, parent: &Position, after: Move) -> Option<Label> {
        let centipawns =
            self.centipawns.filter(|score| (-MAX_CENTIPAWNS..=MAX_CENTIPAWNS).contains(score))?;
        let reply = self.reply.and_then(|text| coordinate::parse(&parent.after(after), text));
        (!reply.is_some_and(Move::is_noisy)).then_some(Label { after, centipawns: -centipawns })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{legal_move, position};

    #[test]
    fn only_exact_scores_of_quiet_lines_become_labels() {
        let parent = position("4k3/8/8/3p4/8/8/4P3/4K3 w");
        let label = |line| ScoredLine::parse(line)?.label(&parent, legal_move(&parent, "e2e4"));
        assert_eq!(
            label("info depth 1 score cp 31 nodes 9 pv e2e4 d5d4").map(|label| label.centipawns),
            Some(-31)
        );
        assert_eq!(label("info depth 1 score cp 31 nodes 9 pv e2e4 d5e4"), None);
        assert_eq!(label("info depth 1 score cp 31 lowerbound pv e2e4"), None);
        assert_eq!(label("info depth 1 score mate 3 pv e2e4"), None);
        assert_eq!(label("info depth 1 score cp 19990 pv e2e4"), None);
    }
}
