//! Reading a file's games, one at a time.

use std::io::{BufReader, Read};
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytes;

use super::draft::{Draft, Finished, Placed};
use super::error::{Error, Fault};
use super::line::Note;
use super::record::Record;
use super::splitter::Splitter;
use super::token::{Located, Token};
use crate::chess::notation::{PieceLetters, decoded};

/// Reads games one at a time, in bounded memory. A bad game gives an error, and the reading goes on after it.
///
/// It takes PGN as programs and people write it: in UTF-8, UTF-16 or an 8-bit encoding, and with or without
/// tags, move numbers and results. Prose between games is passed over, so text without a game yields nothing.
/// [`review::read`](crate::review::read) reports that, gives warnings too, and also takes EPD.
///
/// ```
/// use tessera::pgn::Reader;
///
/// let file = "1. e4 e5 1-0\n\n1. e4 Ke7 *\n\n1. d4 *";
/// let games: Vec<_> = Reader::new(file.as_bytes()).collect();
/// assert_eq!(games[0].as_ref().unwrap().result(), "1-0");
/// assert_eq!(games[1].as_ref().unwrap_err().line(), 3);
/// assert!(games[2].is_ok());
/// ```
pub struct Reader<R> {
    tokens: Splitter<BufReader<DecodeReaderBytes<R, Vec<u8>>>>,
    letters: PieceLetters,
    games_read: u64,
    /// Once the games have run out, the comments that stood after the last one.
    pub(crate) afterword: Vec<Note>,
}

/// All that could be made of one game. It has a game or an error, or both, or only a warning.
pub(crate) struct Reading {
    /// Beside an error, this has the moves before the error.
    pub game: Option<Record>,
    /// Faults that left the main line whole.
    pub warnings: Vec<Error>,
    pub error: Option<Error>,
}

impl<R: Read> Reader<R> {
    /// The input needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self::with_letters(input, PieceLetters::default())
    }

    pub(crate) fn with_letters(input: R, letters: PieceLetters) -> Self {
        Self {
            tokens: Splitter::new(BufReader::new(decoded(input))),
            letters,
            games_read: 0,
            afterword: Vec::new(),
        }
    }

    /// Passes over text that is no game, such as a heading.
    pub(crate) fn next_reading(&mut self) -> Option<Reading> {
        let number = self.games_read + 1;
        loop {
            self.tokens.begin_game();
            let mut read = self.read_game(number).transpose();
            if let Some(failure) = self.tokens.take_failure() {
                read = Some(Err((self.tokens.line(), Fault::Unreadable(failure))));
            }
            let named = |(line, fault)| Error { number, line, fault };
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
        let mut first_line = None;
        while let Some(next) = self.tokens.next() {
            first_line.get_or_insert(next.line);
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
        if draft.lacks_start() {
            return Err((first_line.unwrap_or_default(), Fault::NoFen));
        }
        Ok(first_line.map(|_| draft.finish(number, text)))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        std::iter::from_fn(|| self.next_reading())
            .find_map(|Reading { game, error, .. }| error.map(Err).or(game.map(Ok)))
    }
}

/// Reads the first game of the text.
impl FromStr for Record {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Reader::new(text.as_bytes()).next().unwrap_or(Err(Error { number: 1, line: 1, fault: Fault::NoGame }))
    }
}
