//! Carrying out commands, in the order that the schedule has chosen.

use std::sync::Arc;

use web_time::Instant;

use super::backend::Backend;
use super::command::{self, Job, Step};
use super::dice;
use super::go::Go;
use super::job::{Conclusion, Event, Work};
use super::notice::Notice;
use super::output::{self, Output};
use super::position::{GameState, respell};
use crate::chess::notation::{Dialect, coordinate, diagram, fen, quote};
use crate::chess::{Ending, Game, Move, Position};
use crate::dice::static_score;
use crate::engine::limits::Control;
use crate::engine::score;
use crate::engine::{Analysis, Progress};

const NO_MOVE: &str = "bestmove 0000";

pub(super) struct Session {
    backend: Backend,
    pub output: Output,
    /// None after a refused `position`.
    state: Option<GameState>,
    /// The running job's, or the last one's.
    control: Arc<Control>,
    /// The `bestmove` line that the present `go` is owed.
    answer: Option<String>,
    /// The present search's latest scored lines.
    last_lines: Vec<String>,
    idle_since: Instant,
}

impl Session {
    pub fn new(backend: Backend, output: Output) -> Self {
        let (state, now) = (Some(GameState::start(backend.options.variant)), Instant::now());
        Self {
            backend,
            output,
            state,
            control: Arc::new(Control::new(now)),
            answer: None,
            last_lines: Vec::new(),
            idle_since: now,
        }
    }

    fn dialect(&self) -> Dialect {
        if self.backend.options.chess960 { Dialect::Chess960 } else { Dialect::Standard }
    }

    fn state(&self) -> Result<&GameState, String> {
        self.state.as_ref().ok_or_else(|| "there is no position, as the last one was refused".to_owned())
    }

    /// Runs a command that ends at once.
    pub fn run(&mut self, step: Step) {
        if let Err(cause) = self.try_run(step) {
            self.output.error(cause);
        }
    }

    fn try_run(&mut self, step: Step) -> Result<(), String> {
        match step {
            Step::Uci => self.identify(),
            Step::NewGame => self.backend.new_game(),
            Step::SetOption { name, value } => self.set_option(&name, &value),
            Step::Position(words) => {
                self.state = None;
                self.state = Some(GameState::parse(&words, self.backend.options.variant, self.dialect())?);
            }
            Step::RefusedPosition(cause) => {
                self.state = None;
                return Err(cause);
            }
            Step::Display => {
                let (board, fen) = self.state()?.board_and_fen(self.dialect());
                diagram::ascii(&board).lines().for_each(|line| self.output.line(line));
                self.output.line(format_args!("Fen: {fen}"));
            }
            Step::Evaluate => {
                let evaluation = self.evaluation()?;
                self.output.line(format_args!("Evaluation: {evaluation}"));
            }
            Step::Help => {
                for (usage, purpose) in command::summaries() {
                    self.output.line(format_args!("info string {usage}: {purpose}"));
                }
            }
            Step::Turns => match *self.state()? {
                GameState::Chess(_) => return Err("turns needs UCI_Variant dicechess".to_owned()),
                GameState::Dice(state) => dice::list_turns(&state, &mut self.output),
            },
            Step::Invalid(cause) => return Err(cause),
        }
        Ok(())
    }

    /// The network knows nothing of a game's end, so it is not asked about one.
    fn evaluation(&self) -> Result<String, String> {
        let score = match self.state()? {
            GameState::Chess(game) => match game.ending() {
                Some(Ending::Checkmate) => return Ok("checkmate".to_owned()),
                Some(Ending::Stalemate) => return Ok("0 cp (stalemate)".to_owned()),
                _ => self.backend.engine().evaluate(game.position()).map_err(|error| error.to_string())?,
            },
            GameState::Dice(state) => static_score(state).map_err(|error| error.to_string())?,
        };
        Ok(format!("{} cp", score::centipawns(score)))
    }

    fn identify(&mut self) {
        self.output.line(concat!("id name tessera ", env!("CARGO_PKG_VERSION")));
        self.output.line("id author the tessera authors");
        for (name, kind) in Backend::option_list() {
            self.output.line(output::option(name, &kind));
        }
        self.output.line("uciok");
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let variant = self.backend.options.variant;
        for notice in self.backend.set_option(name, value) {
            match notice {
                Notice::Info(text) => self.output.line(format_args!("info string {text}")),
                Notice::Error(cause) => self.output.error(cause),
            }
        }
        if self.backend.options.variant != variant {
            self.state = Some(GameState::start(self.backend.options.variant));
        }
    }

    /// Prepares a job. None if it is over already, so that no `Done` will come.
    pub fn start(
        &mut self,
        job: Job,
        read_at: Instant,
        is_pondering: bool,
        is_stopped: bool,
    ) -> Option<Work> {
        self.last_lines.clear();
        let started = read_at.max(self.idle_since);
        self.control =
            Arc::new(if is_pondering { Control::pondering(started) } else { Control::new(started) });
        if is_stopped {
            self.stop();
        }
        self.try_start(job).inspect_err(|cause| self.output.error(cause)).ok()?
    }

    fn try_start(&mut self, job: Job) -> Result<Option<Work>, String> {
        let control = Arc::clone(&self.control);
        Ok(Some(match job {
            Job::Go(go) => return self.start_search(&go, control),
            Job::Perft(depth) => match self.state()? {
                GameState::Chess(game) => self.backend.perft(*game.position(), depth, control),
                GameState::Dice(_) => return Err("perft is for chess only; turns counts turns".to_owned()),
            },
            Job::Bench { depth } => self.backend.bench(depth, control),
            Job::Openings(request) => self.backend.openings(request, control),
        }))
    }

    fn start_search(&mut self, go: &Go, control: Arc<Control>) -> Result<Option<Work>, String> {
        self.answer = Some(NO_MOVE.to_owned());
        if let Some(fault) = &go.fault {
            self.output.error(fault);
        }
        if go.has_lost_its_limit() {
            return Ok(None);
        }
        match self.state()?.clone() {
            GameState::Chess(game) => self.start_chess_search(go, game, control),
            GameState::Dice(_) if go.search_moves.is_some() => {
                Err("searchmoves is for chess only".to_owned())
            }
            GameState::Dice(state) => Ok(Some(self.backend.search_dice(
                state,
                go.limits(state.side_to_move()),
                go.is_endless(),
                control,
            ))),
        }
    }

    fn start_chess_search(
        &mut self,
        go: &Go,
        game: Game,
        control: Arc<Control>,
    ) -> Result<Option<Work>, String> {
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
        let limits = go.limits(position.side_to_move());
        Ok(Some(self.backend.search(game, limits, only_moves, go.is_endless(), control)))
    }

    fn legal_among(&mut self, words: &str, position: &Position) -> Result<Vec<Move>, String> {
        let (mut moves, mut illegal) = (Vec::new(), Vec::new());
        for word in words.split_ascii_whitespace() {
            match coordinate::parse(position, word) {
                Some(mv) if moves.contains(&mv) => {}
                Some(mv) => moves.push(mv),
                None => illegal.push(word),
            }
        }
        let respelt = illegal.iter().find_map(|word| respell(position, word, self.dialect()));
        let advice = respelt.map(|coordinates| format!("; write {coordinates}")).unwrap_or_default();
        if moves.is_empty() {
            return Err(format!("searchmoves has no legal move: {}{advice}", quote(words)));
        } else if !illegal.is_empty() {
            let skipped = quote(&illegal.join(" "));
            self.output.error(format_args!("searchmoves skips the illegal {skipped}{advice}"));
        }
        Ok(moves)
    }

    pub fn control(&self) -> Arc<Control> {
        Arc::clone(&self.control)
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
        let name = |mv| coordinate::write(mv, dialect);
        match event {
            Event::Progress(Progress::Lines(analysis)) => self.show_analysis(&analysis),
            Event::Progress(Progress::Tick) => {}
            Event::Progress(Progress::CurrentMove { depth, current, number }) => {
                self.output.line(format_args!(
                    "info depth {depth} currmove {} currmovenumber {number}",
                    name(current)
                ));
            }
            Event::Progress(Progress::Heartbeat(statistics)) => {
                self.output.line(format_args!("info {}", output::effort(&statistics)))
            }
            Event::Turn(report) => self.show_lines(dice::lines(&report, self.backend.options.show_wdl)),
            Event::Done(Ok(Conclusion::Turn(report))) => {
                self.show_lines(dice::lines(&report, self.backend.options.show_wdl));
                self.answer = Some(format!("bestmove {}", report.turn()));
            }
            Event::Opening(position) => {
                self.output.line(format_args!("info string genfens {}", fen::write(&position, dialect)))
            }
            Event::Done(Ok(Conclusion::Search { analysis, ponder })) => {
                self.show_analysis(&analysis);
                if let Some(best) = analysis.best_move() {
                    let ponder = ponder.map(|reply| format!(" ponder {}", name(reply))).unwrap_or_default();
                    self.answer = Some(format!("bestmove {}{ponder}", name(best)));
                }
            }
            Event::Done(Ok(Conclusion::Perft { by_move, total })) => {
                for (mv, leaves) in by_move {
                    self.output.line(format_args!("{}: {leaves}", name(mv)));
                }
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

    fn show_analysis(&mut self, Analysis { lines, statistics }: &Analysis) {
        let (show_wdl, dialect) = (self.backend.options.show_wdl, self.dialect());
        let text = |(line, number)| output::scored_line(line, number, statistics, show_wdl, dialect);
        self.show_lines(lines.iter().zip(1..).map(text).collect());
    }

    fn show_lines(&mut self, lines: Vec<String>) {
        self.last_lines = lines;
        self.repeat_lines();
    }

    pub fn repeat_lines(&mut self) {
        self.last_lines.iter().for_each(|line| self.output.line(line));
    }
}
