//! Keeping the game, however it ends. A signal may come while the dialogue is reading or searching, so all that the
//! farewell needs is made ready after each move.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::collection::Collection;
use super::input::TerminalMode;
use super::words;
use crate::cli::task::{Failure, quoted, tell};
use crate::os;
use crate::play::Session;

pub(super) struct Farewell(Arc<Mutex<Option<Parting>>>);

struct Parting {
    collection: Option<Collection>,
    /// Empty while there is neither a move nor a result, so that a false start adds nothing to a file.
    game: String,
    result: String,
    /// How to go through a game that `tessera analyse` does not read.
    own_review: Option<String>,
    /// Whether the journal lacks the latest moves.
    is_behind: bool,
}

fn lock(parting: &Mutex<Option<Parting>>) -> MutexGuard<'_, Option<Parting>> {
    parting.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Farewell {
    pub fn new(session: &Session, collection: Option<Collection>) -> Result<Self, Failure> {
        let parting = Parting {
            collection,
            game: String::new(),
            result: words::result(session),
            own_review: None,
            is_behind: false,
        };
        let shared = Arc::new(Mutex::new(Some(parting)));
        let (on_signal, mode) = (Arc::clone(&shared), TerminalMode::now());
        os::on_any_signal(move || {
            let mut held = lock(&on_signal);
            mode.restore();
            if let Some(Err(failure)) = held.take().map(|parting| parting.say("\n")) {
                tell(format_args!("error: {failure}"));
            }
            // The dialogue must not go on, or end the process in its own way.
            std::mem::forget(held);
        })
        .map_err(|error| format!("cannot catch Ctrl-C: {error}"))?;
        Ok(Self(shared))
    }

    /// A failure does not end the game: a later save may succeed, and otherwise the farewell prints the game.
    pub fn keep(&self, session: &Session) {
        let mut held = lock(&self.0);
        let Some(parting) = &mut *held else { return };
        let has_begun = session.outcome().is_some() || !session.moves().is_empty();
        parting.game = if has_begun { session.pgn() } else { String::new() };
        (parting.result, parting.own_review) = (words::result(session), words::dice_review(session.state()));
        let failure = parting.collection.as_ref().and_then(|collection| collection.note(&parting.game).err());
        if let Some(cause) = failure.as_ref().filter(|_| !parting.is_behind) {
            tell(format_args!("warning: {cause}"));
        }
        parting.is_behind = failure.is_some();
    }

    pub fn say(self) -> Result<(), Failure> {
        let mut held = lock(&self.0);
        held.take().map_or(Ok(()), |parting| parting.say(""))
    }
}

impl Parting {
    /// Saves before it speaks, as the terminal may be gone.
    fn say(self, first: &str) -> Result<(), Failure> {
        let Self { collection, game, result, own_review, .. } = self;
        let review =
            |file: &str| own_review.unwrap_or(format!("To review the game:\n  tessera analyse {file}"));
        let files = collection.as_ref().map(|file| (quoted(&file.path), file.journal().to_owned()));
        let saved = collection.map_or(Ok(()), |collection| collection.close(&game));
        let rest = match (files, &saved) {
            _ if game.is_empty() => String::new(),
            (Some((file, _)), Ok(())) => format!("It is saved in {file}.\n{}\n", review(&file)),
            (Some((file, journal)), Err(_)) if journal.exists() => format!(
                "\n{game}Save this as game.pgn to keep it. The next game on {file} adds what {} holds of it.\n",
                quoted(&journal)
            ),
            _ => format!(
                "\n{game}Save this as game.pgn to keep it; --output FILE does so as you play.\n{}\n",
                review("game.pgn")
            ),
        };
        let said = write!(io::stdout(), "{first}{result}\n{rest}");
        saved?;
        Ok(said?)
    }
}
