//! Carrying out commands, in the order that the schedule has chosen.

use std::sync::Arc;
use std::time::Instant;

use super::command::Command;
use super::dice;
use super::go::Go;
use super::output::{self, Output};
use super::position::Situation;
use crate::chess::{Game, Move, Position};
use crate::dice::{DiceState, static_score};
use crate::engine::{Conclusion, Engine, Event, Notice, Outcome, Progress, Request};
use crate::limits::Control;
use crate::notation::{Dialect, coordinate, diagram, fen, quote};
use crate::score;

const NO_MOVE: &str = "bestmove 0000";

pub(super) struct Session {
    engine: Engine,
    pub output: Output,
    /// None after a refused `position`.
    situation: Option<Situation>,
    /// The running job's, or the last one's.
    control: Arc<Control>,
    /// The `bestmove` line that the present `go` is owed.
    answer: Option<String>,
    idle_since: Instant,
}

impl Session {
    pub fn new(engine: Engine, output: Output) -> Self {
        let (situation, now) = (Some(Situation::start(engine.options.variant)), Instant::now());
        Self {
            engine,
            output,
            situation,
            control: Arc::new(Control::new(now)),
            answer: None,
            idle_since: now,
        }
    }

    fn dialect(&self) -> Dialect {
        if self.engine.options.chess960 { Dialect::Chess960 } else { Dialect::Standard }
    }

    fn situation(&self) -> Result<&Situation, String> {
        self.situation.as_ref().ok_or_else(|| "there is no position, as the last one was refused".to_owned())
    }

    /// Runs a command that ends at once.
    pub fn run(&mut self, command: Command) {
        if let Err(cause) = self.try_run(command) {
            self.output.error(cause);
        }
    }

    fn try_run(&mut self, command: Command) -> Result<(), String> {
        match command {
            Command::Uci => self.identify(),
            Command::NewGame => self.engine.new_game(),
            Command::SetOption { name, value } => self.set_option(&name, &value),
            Command::Position(words) => {
                self.situation = None;
                self.situation = Some(Situation::parse(&words, self.engine.options.variant, self.dialect())?);
            }
            Command::RefusedPosition(cause) => {
                self.situation = None;
                return Err(cause);
            }
            Command::Display => {
                let (board, fen) = self.situation()?.board_and_fen(self.dialect());
                diagram::ascii(&board).lines().for_each(|line| self.output.line(line));
                self.output.line(format_args!("Fen: {fen}"));
            }
            Command::Evaluate => {
                let score = match self.situation()? {
                    Situation::Chess(game) => self.engine.evaluate(game.position())?,
                    Situation::Dice(state) => static_score(state).map_err(|error| error.to_string())?,
                };
                self.output.line(format_args!("Evaluation: {} cp", score::centipawns(score)));
            }
            Command::Turns => match *self.situation()? {
                Situation::Chess(_) => return Err("turns needs UCI_Variant dicechess".to_owned()),
                Situation::Dice(state) => dice::list_turns(&state, &mut self.output),
            },
            Command::Invalid(cause) => return Err(cause),
            other => unreachable!("the schedule does not run {other:?} in turn"),
        }
        Ok(())
    }

    fn identify(&mut self) {
        self.output.line(concat!("id name tessera ", env!("CARGO_PKG_VERSION")));
        self.output.line("id author the tessera authors");
        for (name, kind) in Engine::option_list() {
            self.output.line(output::option(name, &kind));
        }
        self.output.line("uciok");
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let variant = self.engine.options.variant;
        for notice in self.engine.set_option(name, value) {
            match notice {
                Notice::Info(text) => self.output.line(format_args!("info string {text}")),
                Notice::Error(cause) => self.output.error(cause),
            }
        }
        if self.engine.options.variant != variant {
            self.situation = Some(Situation::start(self.engine.options.variant));
        }
    }

    /// Starts a job. False if it is over already, so that no `Done` will come.
    pub fn start(
        &mut self,
        command: Command,
        read_at: Instant,
        is_pondering: bool,
        is_stopped: bool,
    ) -> bool {
        let started = read_at.max(self.idle_since);
        self.control =
            Arc::new(if is_pondering { Control::pondering(started) } else { Control::new(started) });
        if is_stopped {
            self.stop();
        }
        self.try_start(command).inspect_err(|cause| self.output.error(cause)).unwrap_or(false)
    }

    fn try_start(&mut self, command: Command) -> Result<bool, String> {
        let control = Arc::clone(&self.control);
        match command {
            Command::Go(go) => {
                self.answer = Some(NO_MOVE.to_owned());
                go.fault.iter().for_each(|fault| self.output.error(fault));
                if go.has_lost_its_limit() {
                    return Ok(false);
                }
                match self.situation()?.clone() {
                    Situation::Chess(game) => {
                        let Some(request) = self.request(&go, game)? else { return Ok(false) };
                        self.engine.start_search(request, control);
                    }
                    Situation::Dice(state) => self.start_dice_search(&go, state, control)?,
                }
            }
            Command::Perft(depth) => match self.situation()? {
                Situation::Chess(game) => self.engine.start_perft(*game.position(), depth, control),
                Situation::Dice(_) => return Err("perft is for chess only; turns counts turns".to_owned()),
            },
            Command::Bench { depth } => self.engine.start_bench(depth, control),
            Command::Openings(request) => self.engine.start_openings(request, control),
            other => unreachable!("the schedule does not start {other:?}"),
        }
        Ok(true)
    }

    fn start_dice_search(&self, go: &Go, state: DiceState, control: Arc<Control>) -> Result<(), String> {
        if go.search_moves.is_some() {
            return Err("searchmoves is for chess only".to_owned());
        }
        self.engine.start_dice_search(state, go.limits(state.side_to_move()), control);
        Ok(())
    }

    /// None if there is nothing to search.
    fn request(&mut self, go: &Go, game: Game) -> Result<Option<Request>, String> {
        let position = game.position();
        if !position.has_legal_move() {
            self.output.line(if position.in_check() {
                "info depth 0 score mate 0"
            } else {
                "info depth 0 score cp 0"
            });
            return Ok(None);
        }
        let only_moves =
            go.search_moves.as_ref().map(|words| self.legal_among(words, position)).transpose()?;
        Ok(Some(Request {
            limits: go.limits(position.side_to_move()),
            game,
            only_moves,
            is_analysis: go.is_endless(),
        }))
    }

    fn legal_among(&mut self, words: &str, position: &Position) -> Result<Vec<Move>, String> {
        let (mut moves, mut illegal) = (Vec::new(), Vec::new());
        for word in words.split_ascii_whitespace() {
            match coordinate::parse(position, word) {
                Some(legal) if moves.contains(&legal) => {}
                Some(legal) => moves.push(legal),
                None => illegal.push(word),
            }
        }
        if moves.is_empty() {
            return Err(format!("searchmoves has no legal move: {}", quote(words)));
        } else if !illegal.is_empty() {
            self.output.error(format_args!("searchmoves skips the illegal {}", quote(&illegal.join(" "))));
        }
        Ok(moves)
    }

    pub fn stop(&self) {
        self.control.stop();
    }

    pub fn start_clock(&self) {
        self.control.start_clock(Instant::now());
    }

    /// Ends the present job, with its `bestmove` if it is owed one.
    pub fn answer(&mut self) {
        if let Some(answer) = self.answer.take() {
            self.output.line(answer);
        }
        self.idle_since = Instant::now();
    }

    pub fn show(&mut self, event: Event) {
        let dialect = self.dialect();
        let name = |legal| coordinate::write(legal, dialect);
        match event {
            Event::Progress(Progress::Lines(outcome)) => self.show_lines(&outcome),
            Event::Progress(Progress::CurrentMove { depth, current, number }) => {
                self.output.line(format_args!(
                    "info depth {depth} currmove {} currmovenumber {number}",
                    name(current)
                ));
            }
            Event::Progress(Progress::Heartbeat(statistics)) => {
                self.output.line(format_args!("info {}", output::effort(&statistics)))
            }
            Event::Turn(report) => self.output.line(dice::scored_line(&report, self.engine.options.show_wdl)),
            Event::Done(Ok(Conclusion::Turn(report))) => {
                self.output.line(dice::scored_line(&report, self.engine.options.show_wdl));
                self.answer = Some(format!("bestmove {}", report.choice.turn));
            }
            Event::Opening(position) => {
                self.output.line(format_args!("info string genfens {}", fen::write(&position, dialect)))
            }
            Event::Done(Ok(Conclusion::Search { outcome, ponder })) => {
                self.show_lines(&outcome);
                if let Some(best) = outcome.lines.first() {
                    let ponder = ponder.map(|reply| format!(" ponder {}", name(reply))).unwrap_or_default();
                    self.answer = Some(format!("bestmove {}{ponder}", name(best.moves[0])));
                }
            }
            Event::Done(Ok(Conclusion::Perft { by_move, total })) => {
                by_move
                    .into_iter()
                    .for_each(|(legal, leaves)| self.output.line(format_args!("{}: {leaves}", name(legal))));
                self.output.line("");
                self.output.line(format_args!("Nodes searched: {total}"));
            }
            Event::Done(Ok(Conclusion::Bench { nodes, elapsed })) => {
                self.output.line(format_args!("{nodes} nodes {} nps", output::per_second(nodes, elapsed)));
            }
            Event::Done(Ok(Conclusion::Openings)) => {}
            Event::Done(Err(cause)) => self.output.error(cause),
        }
    }

    fn show_lines(&mut self, outcome: &Outcome) {
        for (line, number) in outcome.lines.iter().zip(1..) {
            self.output.line(output::scored_line(
                line,
                number,
                &outcome.statistics,
                self.engine.options.show_wdl,
                self.dialect(),
            ));
        }
    }
}
