//! Turns and commands.

use std::fmt::Display;
use std::io::{self, Write};

use super::collection::Collection;
use super::farewell::Farewell;
use super::input::{Input, MAX_LINE_BYTES, Typed};
use super::{board, words};
use crate::cli::boards::shows_colour;
use crate::cli::task::{Failure, quoted};
use crate::play::{MoveErrorKind, Session};
use crate::{Color, Level};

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
#[derive(PartialEq)]
enum Next {
    Ask,
    ShowBoard,
    Leave,
}

pub(super) struct Dialogue {
    session: Session,
    /// The side at the bottom of the board.
    bottom: Color,
    input: Input,
    farewell: Farewell,
    /// Where the game is kept, as a sentence.
    keeping: Option<String>,
}

fn say(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

impl Dialogue {
    pub fn new(session: Session, collection: Option<Collection>) -> Result<Self, Failure> {
        let keeping = collection.as_ref().map(|file| {
            format!(
                "The game is kept in {} until it ends, and then added to {}.",
                quoted(file.journal()),
                quoted(&file.path)
            )
        });
        let farewell = Farewell::new(&session, collection)?;
        Ok(Self { bottom: session.person(), session, input: Input::new()?, farewell, keeping })
    }

    pub fn run(mut self, level: Level) -> Result<(), Failure> {
        let played = self.greet(level).map_err(Failure::from).and_then(|()| self.play());
        // Whoever closed the pipe has read all that they want.
        let unless_closed = |error: Failure| match error.downcast_ref::<io::Error>() {
            Some(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            _ => Err(error),
        };
        self.farewell.say().or_else(unless_closed).and(played.or_else(unless_closed))
    }

    fn greet(&self, level: Level) -> io::Result<()> {
        let (game, seed, side) = (self.session.variant(), self.session.seed(), self.session.person().name());
        let elo = level.elo();
        say(format_args!(
            "{game} against tessera at {elo}, with seed {seed}. You are {side}. Type help for help."
        ))?;
        self.keeping.iter().try_for_each(say)
    }

    fn play(&mut self) -> Result<(), Failure> {
        // The start may be the end already.
        self.farewell.keep(&self.session);
        let mut next = Next::ShowBoard;
        while next != Next::Leave {
            self.let_tessera_move()?;
            if next == Next::ShowBoard {
                self.show()?;
            }
            if self.session.outcome().is_some() {
                break;
            }
            next = match self.input.read(&words::prompt(self.session.state()))? {
                Typed::Line(line) => self.obey(line.trim())?,
                Typed::TooLong => say(format_args!("That line is longer than {MAX_LINE_BYTES} bytes."))
                    .map(|()| Next::Ask)?,
                Typed::NotText => say("That was not UTF-8 text; type it again.").map(|()| Next::Ask)?,
                Typed::End => Next::Leave,
            };
        }
        Ok(())
    }

    fn let_tessera_move(&mut self) -> io::Result<()> {
        loop {
            let number = words::move_number(self.session.state());
            let Some(reply) = self.session.reply() else { return Ok(()) };
            self.farewell.keep(&self.session);
            say(words::reply(&reply, &number, self.session.person()))?;
        }
    }

    fn obey(&mut self, line: &str) -> io::Result<Next> {
        let answer = match line.to_ascii_lowercase().as_str() {
            "" => return Ok(Next::Ask),
            "quit" | "exit" => return Ok(Next::Leave),
            "board" => return Ok(Next::ShowBoard),
            "flip" => {
                self.bottom = !self.bottom;
                return Ok(Next::ShowBoard);
            }
            "help" | "?" => HELP.to_owned(),
            "moves" => words::legal_moves(&self.session),
            "hint" => {
                self.session.hint().map_or("There is no hint.".to_owned(), |best| format!("Try {best}."))
            }
            "undo" => match self.session.undo() {
                true => return Ok(self.keep_and(Next::ShowBoard)),
                false => "You have no move to take back.".to_owned(),
            },
            "draw" => match self.session.offer_draw() {
                true => return Ok(self.keep_and(Next::Leave)),
                false => "tessera declines.".to_owned(),
            },
            "resign" => {
                self.session.resign();
                return Ok(self.keep_and(Next::Leave));
            }
            _ => match self.session.play(line) {
                Ok(()) => return Ok(self.keep_and(Next::ShowBoard)),
                Err(cause) if cause.kind() == MoveErrorKind::NotAMove => format!("{cause}, or type help."),
                Err(cause) => format!("{cause}."),
            },
        };
        say(answer).map(|()| Next::Ask)
    }

    fn keep_and(&self, next: Next) -> Next {
        self.farewell.keep(&self.session);
        next
    }

    fn show(&self) -> io::Result<()> {
        say(format_args!("\n{}", board::draw(self.session.state(), self.bottom, shows_colour())))?;
        words::situation(&self.session).map_or(Ok(()), say)
    }
}
