//! Reading a file's games, one at a time.

use std::io::BufRead;

use super::draft::{Draft, Finished, Placed};
use super::error::{Fault, GameError};
use super::record::{Note, Record};
use super::splitter::Splitter;
use super::token::{Located, Token};
use crate::chess::notation::PieceLetters;

/// As an iterator, yields each game whose main line is whole, or else its error.
pub(crate) struct Reader<R> {
    tokens: Splitter<R>,
    letters: PieceLetters,
    games_read: u64,
    /// Once the games have run out, the comments that stood after the last one.
    pub afterword: Vec<Note>,
}

/// All that could be made of one game. It has a game or an error, or both, or only a warning.
pub(crate) struct Reading {
    /// Beside an error, this has the moves before the error.
    pub game: Option<Record>,
    /// Faults that left the main line whole.
    pub warnings: Vec<GameError>,
    pub error: Option<GameError>,
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R) -> Self {
        Self::with_letters(input, PieceLetters::default())
    }

    pub fn with_letters(input: R, letters: PieceLetters) -> Self {
        Self { tokens: Splitter::new(input), letters, games_read: 0, afterword: Vec::new() }
    }

    /// Passes over text that is no game, such as a heading.
    pub fn next_reading(&mut self) -> Option<Reading> {
        let number = self.games_read + 1;
        loop {
            self.tokens.begin_game();
            let mut read = self.read_game(number).transpose();
            if let Some(failure) = self.tokens.take_failure() {
                read = Some(Err((self.tokens.line(), Fault::Unreadable(failure))));
            }
            let named = |(line, fault)| GameError { number, line, fault };
            let reading = match read? {
                Ok(Finished { game: None, error: None, notes, .. }) => {
                    self.afterword = notes;
                    continue;
                }
                Ok(Finished { game, warnings, error, .. }) => Reading {
                    game,
                    warnings: warnings.into_iter().map(named).collect(),
                    error: error.map(named),
                },
                // The introduction of a study is often a chapter of words alone.
                Err(warning @ (_, Fault::EmptyBoard)) => {
                    Reading { game: None, warnings: vec![named(warning)], error: None }
                }
                Err(error) => Reading { game: None, warnings: Vec::new(), error: Some(named(error)) },
            };
            self.games_read = number;
            self.afterword.clear();
            return Some(reading);
        }
    }

    /// `None` at the end of the input. An error is one that costs the whole game, and comes as soon as it is seen.
    fn read_game(&mut self, number: u64) -> Result<Option<Finished>, Placed> {
        let mut draft = Draft::new(&self.letters);
        // A word that is the result unless more play follows, and the notes after it.
        let mut held: Vec<Located> = Vec::new();
        let mut is_empty = true;
        while let Some(next) = self.tokens.next() {
            is_empty = false;
            let text = self.tokens.text();
            let is_note = matches!(next.token, Token::Comment(_) | Token::Prose | Token::Remark);
            if !is_note {
                held.drain(..).try_for_each(|earlier| draft.add(earlier, text))?;
            }
            let may_be_result =
                matches!(next.token, Token::Move(_) | Token::NullMove | Token::Glyph(_) | Token::Prose)
                    && draft.is_declared_result(text.get(next.span.clone()));
            if may_be_result || !held.is_empty() { held.push(next) } else { draft.add(next, text)? }
        }
        let text = self.tokens.text();
        held.into_iter().skip(1).try_for_each(|note| draft.add(note, text))?;
        Ok((!is_empty).then(|| draft.finish(number, text)))
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Record, GameError>;

    fn next(&mut self) -> Option<Self::Item> {
        std::iter::from_fn(|| self.next_reading())
            .find_map(|Reading { game, error, .. }| error.map(Err).or(game.map(Ok)))
    }
}
