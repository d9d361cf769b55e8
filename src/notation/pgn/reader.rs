//! Building each game from its tokens, checking every move.

use std::io::BufRead;

use super::error::{Fault, GameError, MAX_LINE_PLIES, MAX_NESTING, MAX_TAGS};
use super::lexer::{Located, Token};
use super::splitter::Splitter;
use super::{Line, Note, Ply, Record, Tag, tag, words};
use crate::chess::{Move, Position};
use crate::notation::{Dialect, san};

/// Yields each game or its error, holding one game at a time. An error comes as soon as it is seen.
pub(crate) struct Reader<R> {
    tokens: Splitter<R>,
    games_begun: u64,
    /// Once the games have run out, the comments that stood after the last one.
    pub afterword: Vec<Note>,
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R) -> Self {
        Self { tokens: Splitter::new(input), games_begun: 0, afterword: Vec::new() }
    }

    /// An error comes with its line.
    fn read_game(&mut self) -> Result<Option<Record>, (u64, Fault)> {
        let mut draft = Draft::new();
        let mut first_line = None;
        while let Some(Located { token, line, .. }) = self.tokens.next() {
            if !matches!(token, Token::Comment(_)) {
                first_line.get_or_insert(line);
            }
            draft.add(token, line).map_err(|fault| (line, fault))?;
        }
        let Some(first_line) = first_line else {
            self.afterword.append(&mut draft.current.line.preface);
            return Ok(None);
        };
        if !draft.enclosing.is_empty() {
            return Err((draft.current.opened_on, Fault::OpenVariation));
        }
        if draft.tags.is_empty() && draft.current.line.plies.is_empty() {
            return Err((first_line, Fault::Empty));
        }
        let Draft { tags, start, dialect, current, result, .. } = draft;
        let result = result.or_else(|| words::result(&tag::find(&tags, "Result")?)).unwrap_or("*");
        Ok(Some(Record { number: self.games_begun, tags, start, dialect, main_line: current.line, result }))
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Record, GameError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.tokens.begin_game();
        self.games_begun += 1;
        let mut game = self.read_game();
        if let Some(failure) = self.tokens.take_failure() {
            game = Err((self.tokens.line(), Fault::Unreadable(failure)));
        }
        game.map_err(|(line, fault)| GameError { number: self.games_begun, line, fault }).transpose()
    }
}

/// A game as far as it has been read.
struct Draft {
    tags: Vec<Tag>,
    start: Position,
    dialect: Dialect,
    current: OpenLine,
    /// The lines that `current` branches from, the main line first.
    enclosing: Vec<OpenLine>,
    result: Option<&'static str>,
}

struct OpenLine {
    line: Line,
    opened_on: u64,
    position: Position,
    before_last_move: Option<Position>,
    /// Glyphs that came before the first move, which they will go with.
    early_glyphs: Vec<u8>,
}

impl Draft {
    fn new() -> Self {
        let start = Position::start();
        let (current, dialect) = (OpenLine::new(start, 0), Dialect::Standard);
        Self { tags: Vec::new(), start, dialect, current, enclosing: Vec::new(), result: None }
    }

    fn add(&mut self, token: Token, line: u64) -> Result<(), Fault> {
        let current = &mut self.current;
        match token {
            Token::Tag(tag) => self.add_tag(tag?)?,
            Token::Comment(text) if text.is_empty() => {}
            Token::Comment(text) => current.notes().push(Note::Comment(text)),
            Token::Move(text) => current.play(Some(san::parse(&current.position, &text)?))?,
            Token::NullMove if current.position.in_check() => return Err(Fault::NullMoveInCheck),
            Token::NullMove => current.play(None)?,
            Token::Glyph(glyph) => match current.line.plies.last_mut() {
                Some(ply) => ply.glyphs.push(glyph),
                None => current.early_glyphs.push(glyph),
            },
            Token::Open if self.enclosing.len() == MAX_NESTING => return Err(Fault::TooDeep),
            Token::Open => {
                let variation = OpenLine::new(current.before_last_move.ok_or(Fault::EarlyVariation)?, line);
                self.enclosing.push(std::mem::replace(current, variation));
            }
            Token::Close => {
                let outer = self.enclosing.pop().ok_or_else(|| Fault::Stray(")".to_owned()))?;
                let variation = std::mem::replace(current, outer).line;
                if variation.plies.is_empty() {
                    current.notes().extend(variation.preface);
                } else {
                    current.notes().push(Note::Variation(variation));
                }
            }
            Token::Result(result) => self.result = Some(result),
            Token::FirstMoveNumber | Token::Filler => {}
            Token::Fault(fault) => return Err(fault),
        }
        Ok(())
    }

    /// Tags come before any move, so the start can still change.
    fn add_tag(&mut self, tag: Tag) -> Result<(), Fault> {
        let sets_up = matches!(tag.name.as_str(), "FEN" | "Variant");
        if sets_up && let Some(earlier) = self.tags.iter().find(|earlier| earlier.name == tag.name) {
            return if *earlier == tag { Ok(()) } else { Err(Fault::Contradiction(tag.name)) };
        }
        if self.tags.len() == MAX_TAGS {
            return Err(Fault::TooManyTags);
        }
        self.tags.push(tag);
        if sets_up {
            (self.start, self.dialect) = tag::start(&self.tags)?;
            self.current.position = self.start;
        }
        Ok(())
    }
}

impl OpenLine {
    fn new(position: Position, opened_on: u64) -> Self {
        Self { line: Line::default(), opened_on, position, before_last_move: None, early_glyphs: Vec::new() }
    }

    fn notes(&mut self) -> &mut Vec<Note> {
        self.line.plies.last_mut().map_or(&mut self.line.preface, |ply| &mut ply.notes)
    }

    fn play(&mut self, played: Option<Move>) -> Result<(), Fault> {
        if self.line.plies.len() == MAX_LINE_PLIES {
            return Err(Fault::TooLong);
        }
        let ply = Ply { played, glyphs: std::mem::take(&mut self.early_glyphs), notes: Vec::new() };
        self.before_last_move = Some(self.position);
        self.position = ply.play(&self.position);
        self.line.plies.push(ply);
        Ok(())
    }
}
