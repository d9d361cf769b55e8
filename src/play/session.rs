//! The course of a game: turns, take-backs, offers and the record.

use std::fmt;

use super::chess::ChessContest;
use super::contest::{Contest, State};
use super::dice::DiceContest;
use super::{Cause, MoveError, MoveErrorKind, Outcome, Setup, SetupError, Variant};
use crate::chess::notation::pgn::{self, Note, Tag};
use crate::chess::{Color, Move};
use crate::dice::Dice;

/// A game between a person and a level.
///
/// Call [`reply`](Self::reply) until it gives `None`. Then the game has an [`outcome`](Self::outcome), or it is for the
/// person to [`play`](Self::play).
///
/// ```
/// use tessera::play::{Session, Setup};
///
/// let mut session = Session::new(&Setup::default().fen("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"))?;
/// session.play("a1a2")?;
/// session.reply();
/// assert!(session.undo());
/// assert_eq!(session.hint().as_deref(), Some("Ra8#"));
/// session.play("ra8")?;
/// assert_eq!(session.outcome().unwrap().to_string(), "White wins by checkmate.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Session {
    /// Its seed is not 0.
    setup: Setup,
    person: Color,
    contest: Box<dyn Contest>,
    /// Who played, and what.
    played: Vec<(Color, String)>,
    /// An end that the players chose.
    settlement: Option<Outcome>,
}

/// A turn that needed nothing from the person.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// The level's side; or the person's, for a turn of Dice Chess that allows no move.
    pub side: Color,
    /// The roll, in Dice Chess.
    pub dice: Option<Dice>,
    /// In SAN. A turn of Dice Chess has up to three, with spaces between; a pass is empty.
    pub moves: String,
}

impl Session {
    /// Starts a game.
    ///
    /// # Errors
    /// If the starting position is wrong, or there is no memory for the opponent.
    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        let setup = setup.seeded();
        let contest: Box<dyn Contest> = match setup.variant {
            Variant::Chess | Variant::Chess960 => Box::new(ChessContest::new(&setup)?),
            Variant::DiceChess => Box::new(DiceContest::new(&setup)?),
        };
        let person = setup.person(contest.state().side_to_move());
        Ok(Self { setup, person, contest, played: Vec::new(), settlement: None })
    }

    /// Goes on with a game from its setup, with the [`seed`](Self::seed) that it had, and its [`moves`](Self::moves).
    /// The replies and dice are those that it would have had, and any move can be taken back.
    ///
    /// ```
    /// use tessera::play::{Session, Setup, Side, Variant};
    ///
    /// let setup = Setup::default().variant(Variant::DiceChess).side(Side::Black);
    /// let mut session = Session::new(&setup)?;
    /// while session.reply().is_some() {}
    /// let (seed, moves) = (session.seed(), session.moves());
    /// let resumed = Session::resume(&setup.seed(seed), moves)?;
    /// assert_eq!(resumed.pgn(), session.pgn());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Self::new), and if a move cannot be played.
    pub fn resume(
        setup: &Setup,
        moves: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, SetupError> {
        let mut session = Self::new(setup)?;
        session.replay(moves).map(|()| session)
    }

    fn replay(&mut self, moves: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), SetupError> {
        for (index, text) in moves.into_iter().enumerate() {
            self.pass_while_forced();
            self.make(text.as_ref()).map_err(|cause| SetupError::Resume(index, cause))?;
        }
        self.pass_while_forced();
        Ok(())
    }

    fn pass_while_forced(&mut self) {
        while self.outcome().is_none() && self.contest.must_pass() {
            self.contest.pass();
        }
    }

    /// Plays for whichever side is to move.
    fn make(&mut self, text: &str) -> Result<(), MoveError> {
        if self.outcome().is_some() {
            return Err(MoveError::new(MoveErrorKind::GameOver, "the game is over"));
        }
        let side = self.state().side_to_move();
        self.contest.play(text).map(|name| self.played.push((side, name)))
    }

    /// Plays the person's move, as in `Nf3`, `nf3` or `g1f3`. A turn of Dice Chess may come whole or move by move.
    ///
    /// # Errors
    /// If the text is no legal move, or the person is not to move. Nothing then changes.
    pub fn play(&mut self, text: &str) -> Result<(), MoveError> {
        if self.outcome().is_none() && !self.awaits_person() {
            return Err(MoveError::new(MoveErrorKind::NotYourTurn, "it is not your turn"));
        }
        self.make(text)
    }

    fn awaits_person(&self) -> bool {
        self.outcome().is_none() && self.state().side_to_move() == self.person && !self.contest.must_pass()
    }

    /// Plays the level's turn, or passes for a person who cannot move. `None` if the game is over or awaits the person.
    pub fn reply(&mut self) -> Option<Reply> {
        if self.outcome().is_some() || self.awaits_person() {
            return None;
        }
        let mut reply =
            Reply { side: self.state().side_to_move(), dice: self.contest.roll(), moves: String::new() };
        if self.contest.must_pass() {
            self.contest.pass();
        } else {
            reply.moves = self.contest.choose(self.setup.level)?;
            self.make(&reply.moves).ok()?;
        }
        Some(reply)
    }

    /// The person's best play, found at full strength: in about a quarter of a second if tessera is compiled with
    /// optimisation, and in many seconds if not. `None` unless it is their turn.
    pub fn hint(&mut self) -> Option<String> {
        self.awaits_person().then(|| self.contest.hint())?
    }

    /// Takes back the person's last move and all that followed it, even the end of the game. False if there is none.
    /// A turn of Dice Chess gets the same roll again.
    pub fn undo(&mut self) -> bool {
        let Some(last) = self.played.iter().rposition(|(side, _)| *side == self.person) else { return false };
        let kept = std::mem::take(&mut self.played).into_iter().take(last);
        self.settlement = None;
        self.contest.restart();
        self.replay(kept.map(|(_, name)| name)).is_ok()
    }

    /// Offers a draw on the person's turn. Unless the level stands better it accepts, which ends the game.
    pub fn offer_draw(&mut self) -> bool {
        let is_accepted = self.awaits_person() && self.contest.accepts_draw();
        if is_accepted {
            self.settlement = Some(Outcome { winner: None, cause: Cause::Agreement });
        }
        is_accepted
    }

    /// Gives the game up, unless it is over.
    pub fn resign(&mut self) {
        if self.outcome().is_none() {
            self.settlement = Some(Outcome { winner: Some(!self.person), cause: Cause::Resignation });
        }
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.settlement.or_else(|| self.contest.outcome())
    }

    /// The board, and how it came about.
    pub fn state(&self) -> State<'_> {
        self.contest.state()
    }

    /// What the person may play now, each with its name.
    pub fn legal_moves(&self) -> Vec<(Move, String)> {
        if self.awaits_person() { self.contest.legal_moves() } else { Vec::new() }
    }

    /// What both sides have played, in order, without passes.
    pub fn moves(&self) -> Vec<String> {
        self.played.iter().map(|(_, name)| name.clone()).collect()
    }

    /// The person's side.
    pub fn person(&self) -> Color {
        self.person
    }

    /// The seed that repeats this game. It is never 0.
    pub fn seed(&self) -> u32 {
        self.setup.seed
    }

    /// The game that is played. It is Chess960 if only that explains the castling rights of the start.
    pub fn variant(&self) -> Variant {
        self.contest.variant()
    }

    /// The game so far. The person's name in it is `Player`.
    pub fn pgn(&self) -> String {
        let (mut record, outcome, mut text) = (self.contest.record(), self.outcome(), Vec::new());
        let name = |side| if side == self.person { "Player" } else { "tessera" };
        record.result = outcome.map_or("*", Outcome::result);
        let tags = [
            ("Event", "Casual game"),
            ("Site", "?"),
            ("Date", &self.setup.date),
            ("Round", "-"),
            ("White", name(Color::White)),
            ("Black", name(Color::Black)),
            ("Result", record.result),
            (&format!("{}Elo", (!self.person).name()), &self.setup.level.elo().to_string()),
        ];
        record.tags.splice(..0, tags.map(|(name, value)| Tag::new(name, value)));
        let line = &mut record.main_line;
        let last_notes = line.plies.last_mut().map_or(&mut line.preface, |ply| &mut ply.notes);
        last_notes.extend(outcome.map(|outcome| Note::Comment(outcome.to_string().into())));
        pgn::write_game(&record, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Session")
            .field("setup", &self.setup)
            .field("moves", &self.moves())
            .field("outcome", &self.outcome())
            .finish_non_exhaustive()
    }
}
