//! The course of a game: turns, commands, saving, and the farewell.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::SystemTime;

use super::contest::{Contest, Verdict};
use super::game_file::GameFile;
use super::input::{Input, MAX_LINE_BYTES, Typed};
use super::{Seating, board};
use crate::chess::Color;
use crate::chess::notation::pgn::{self, Note, Tag};
use crate::cli::boards::shows_colour;
use crate::cli::task::{self, Failure, quoted};

const HELP: &str = "\
Type a move as Nf3, nf3 or g1f3. Castle with O-O or O-O-O, and promote with e8=Q.
  moves   list the legal moves
  hint    suggest a move, at full strength
  undo    take back your last move and the reply
  board   show the board again
  flip    turn the board round
  draw    offer a draw, which is taken unless tessera stands better
  resign  give the game up
  quit    leave the game unfinished";

/// What follows a line of input.
enum Next {
    Ask,
    ShowBoard,
    Leave,
}

pub(super) struct Dialogue<Rules: Contest> {
    contest: Rules,
    /// The game before each of the person's moves.
    history: Vec<Rules>,
    /// An end that the players chose.
    settlement: Option<Verdict>,
    engine: Rules::Engine,
    seating: Seating,
    /// The side at the bottom of the board.
    bottom: Color,
    date: String,
    input: Input,
    file: Option<GameFile>,
    /// Whether the file lacks the latest moves.
    is_unsaved: bool,
}

fn say(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

impl<Rules: Contest> Dialogue<Rules> {
    pub fn new(contest: Rules, seating: Seating, file: Option<GameFile>) -> Result<Self, Failure> {
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        Ok(Self {
            contest,
            history: Vec::new(),
            settlement: None,
            engine: Rules::engine()?,
            seating,
            bottom: seating.person,
            date: now[.."yyyy-mm-dd".len()].replace('-', "."),
            input: Input::new()?,
            file,
            is_unsaved: false,
        })
    }

    pub fn run(mut self) -> Result<(), Failure> {
        let played = self.play();
        let parted = self.part();
        match played.and(parted) {
            // Whoever closed the pipe has read all that they want.
            Err(error)
                if error
                    .downcast_ref()
                    .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) => {}
            other => other?,
        }
        if self.is_unsaved { Err("the game is not saved".into()) } else { Ok(()) }
    }

    fn verdict(&self) -> Option<Verdict> {
        self.settlement.clone().or_else(|| self.contest.verdict())
    }

    fn play(&mut self) -> Result<(), Failure> {
        let Seating { person, elo, seed } = self.seating;
        let (game, side) = (self.contest.name(), person.name());
        say(format_args!(
            "{game} against tessera at {elo}, with seed {seed}. You are {side}. Type help for help."
        ))?;
        let mut next = Next::ShowBoard;
        while self.verdict().is_none() {
            let forced = match self.contest.side_to_move() == person {
                true => self.contest.pass_if_forced(),
                false => Some(self.contest.reply(&mut self.engine, self.seating)?),
            };
            if let Some(said) = forced {
                self.save();
                say(said)?;
                continue;
            }
            match next {
                Next::Ask => {}
                Next::ShowBoard => self.show()?,
                Next::Leave => return Ok(()),
            }
            next = match self.input.read(&format!("{} ", self.contest.prompt()))? {
                Typed::Line(line) => self.obey(line.trim())?,
                Typed::TooLong => say(format_args!("That line is longer than {MAX_LINE_BYTES} bytes."))
                    .map(|()| Next::Ask)?,
                Typed::End => Next::Leave,
            };
        }
        self.save();
        if self.settlement.is_none() {
            self.show()?;
        }
        Ok(())
    }

    fn obey(&mut self, line: &str) -> Result<Next, Failure> {
        match line.to_ascii_lowercase().as_str() {
            "" => {}
            "help" | "?" => say(HELP)?,
            "moves" => say(self.contest.legal_moves())?,
            "hint" => say(format_args!("Try {}.", self.contest.advise(&mut self.engine)?.0))?,
            "board" => return Ok(Next::ShowBoard),
            "flip" => {
                self.bottom = !self.bottom;
                return Ok(Next::ShowBoard);
            }
            "undo" => match self.history.pop() {
                None => say("You have no move to take back.")?,
                Some(earlier) => {
                    self.contest = earlier;
                    self.save();
                    return Ok(Next::ShowBoard);
                }
            },
            "draw" => match self.contest.advise(&mut self.engine)?.1 {
                ..0 => say("tessera declines.")?,
                0.. => self.settlement = Some(Verdict { winner: None, cause: "by agreement" }),
            },
            "resign" => {
                self.settlement =
                    Some(Verdict { winner: Some(!self.seating.person), cause: "by resignation" })
            }
            "quit" | "exit" => return Ok(Next::Leave),
            _ => {
                let before = self.contest.clone();
                match self.contest.play(line) {
                    Err(cause) => say(format_args!("{cause}."))?,
                    Ok(()) => {
                        self.history.push(before);
                        self.save();
                        return Ok(Next::ShowBoard);
                    }
                }
            }
        }
        Ok(Next::Ask)
    }

    fn show(&self) -> io::Result<()> {
        let drawn =
            board::draw(self.contest.board(), self.bottom, &self.contest.last_moves(), shows_colour());
        say(format_args!("\n{drawn}"))?;
        let situation = if self.verdict().is_none() { self.contest.situation() } else { String::new() };
        if situation.is_empty() { Ok(()) } else { say(situation) }
    }

    /// Empty while there is neither a move nor a result, so that a false start adds nothing to a file.
    fn pgn(&self) -> Vec<u8> {
        let (mut record, verdict, mut text) = (self.contest.record(), self.verdict(), Vec::new());
        if verdict.is_none() && record.main_line == pgn::Line::default() {
            return text;
        }
        let Seating { person, elo, .. } = self.seating;
        let name = |side| if side == person { "Player" } else { "tessera" };
        record.result = verdict.as_ref().map_or("*", Verdict::result);
        let tags = [
            ("Event", "Casual game"),
            ("Site", "?"),
            ("Date", &self.date),
            ("Round", "-"),
            ("White", name(Color::White)),
            ("Black", name(Color::Black)),
            ("Result", record.result),
            (&format!("{}Elo", (!person).name()), &elo.to_string()),
        ];
        record.tags.splice(..0, tags.map(|(name, value)| Tag::new(name, value)));
        let line = &mut record.main_line;
        let last_notes = line.plies.last_mut().map_or(&mut line.preface, |ply| &mut ply.notes);
        last_notes.extend(verdict.map(|verdict| Note::Comment(verdict.sentence().into())));
        pgn::write_game(&record, &mut text);
        text
    }

    /// A failure does not end the game: a later save may succeed, and otherwise the farewell prints the game.
    fn save(&mut self) {
        let game = self.pgn();
        let Some(file) = &mut self.file else { return };
        let failure = file.save(&game).err();
        if let Some(cause) = failure.as_ref().filter(|_| !self.is_unsaved) {
            task::tell(format_args!("warning: {cause}"));
        }
        self.is_unsaved = failure.is_some();
    }

    fn part(&self) -> Result<(), Failure> {
        match self.verdict() {
            Some(verdict) => say(format_args!("{} {}", verdict.sentence(), verdict.result()))?,
            None => say("The game is left unfinished.")?,
        }
        let game = self.pgn();
        if game.is_empty() {
            return Ok(());
        }
        let file = match self.file.as_ref().filter(|_| !self.is_unsaved) {
            Some(file) => {
                say(format_args!("It is saved in {}.", quoted(&file.path)))?;
                quoted(&file.path)
            }
            None => {
                let game = String::from_utf8_lossy(&game);
                say(format_args!(
                    "\n{game}Save this as game.pgn to keep it; --output FILE does so as you play."
                ))?;
                "game.pgn".to_owned()
            }
        };
        Ok(say(self.contest.review(&file))?)
    }
}
