//! Building one game from its tokens, checking every move.
//!
//! What cannot be played is kept as a comment. In a variation that is a warning. In the main line it is an
//! error, and the game ends there.

use std::ops::Range;

use super::error::{Fault, MAX_LINE_PLIES, MAX_NESTING, MAX_TAGS};
use super::line::{Line, Note, Ply};
use super::record::Record;
use super::tag::{self, Tag};
use super::token::{Located, Token, without_braces};
use super::words;
use crate::chess::notation::san::SanError;
use crate::chess::notation::source::Kept;
use crate::chess::notation::{Dialect, PieceLetters, text};
use crate::chess::{Move, Position};

/// More would only bury the report.
const MAX_WARNINGS: usize = 10;

/// A fault and its line.
pub(super) type Placed = (u64, Fault);

pub(super) struct Draft<'a> {
    letters: &'a PieceLetters,
    tags: Vec<Tag>,
    start: Position,
    dialect: Dialect,
    current: OpenLine,
    /// The lines that `current` branches from, the main line first.
    enclosing: Vec<OpenLine>,
    result: Option<&'static str>,
    /// Loose words that are yet to become a comment.
    prose: Option<Range<u64>>,
    /// Whether there was prose since the last move number. It may have hidden a move.
    is_in_doubt: bool,
    /// Whether a move number waits for its move.
    expects_move: bool,
    /// Whether text came before the first move of a game without tags.
    has_heading: bool,
    /// Where the last token before the result ended.
    end: u64,
    warnings: Vec<Placed>,
    error: Option<Placed>,
}

/// What came of a draft. With neither a game nor an error, it was only text between games.
pub(super) struct Finished {
    pub game: Option<Record>,
    pub warnings: Vec<Placed>,
    pub error: Option<Placed>,
    /// The comments of a draft that is no game.
    pub notes: Vec<Note>,
}

struct OpenLine {
    line: Line,
    opened_on: u64,
    /// Where the text starts that stands for the line, or its rest, if that cannot be played.
    text_start: u64,
    is_text: bool,
    /// `None` in a variation that follows no move.
    position: Option<Position>,
    before_last_move: Option<Position>,
    /// Glyphs that came before the first move, which they will go with.
    early_glyphs: Vec<u8>,
    has_words: bool,
}

impl<'a> Draft<'a> {
    pub fn new(letters: &'a PieceLetters) -> Self {
        let start = Position::start();
        Self {
            letters,
            tags: Vec::new(),
            start,
            dialect: Dialect::Standard,
            current: OpenLine::new(Some(start), 0, 0),
            enclosing: Vec::new(),
            result: None,
            prose: None,
            is_in_doubt: false,
            expects_move: false,
            has_heading: false,
            end: 0,
            warnings: Vec::new(),
            error: None,
        }
    }

    /// Whether `word` would be the result if it came last, as `0-0` is after `[Result "0-0"]`.
    pub fn is_declared_result(&self, word: &[u8]) -> bool {
        let is_ink = |byte: &&u8| !byte.is_ascii_whitespace();
        let is_result = |tag: &Tag| {
            tag.name == "Result" && tag.escaped.iter().filter(is_ink).eq(word.iter().filter(is_ink))
        };
        !word.first().is_some_and(u8::is_ascii_alphabetic)
            && self.enclosing.is_empty()
            && self.tags.iter().any(is_result)
    }

    /// Whether the game is Chess960 from a position that no tag gives.
    pub fn lacks_start(&self) -> bool {
        self.dialect == Dialect::Chess960 && tag::fen_fields(&self.tags).is_none()
    }

    /// An error here costs the whole game.
    pub fn add(&mut self, next: Located, text: Kept) -> Result<(), Placed> {
        let (line, start) = (next.line, next.span.start);
        if !matches!(next.token, Token::Result(_)) {
            self.end = next.span.end;
        }
        match self.add_token(next, text) {
            Ok(()) => {}
            Err(fault @ (Fault::Move(_) | Fault::NullMoveInCheck | Fault::EarlyVariation))
                if !self.enclosing.is_empty() =>
            {
                self.current.is_text = true;
                self.warn(line, Fault::BadVariation(fault.into()));
            }
            Err(
                fault
                @ (Fault::Move(_) | Fault::NullMoveInCheck | Fault::Misnumbered(_) | Fault::OpenComment),
            ) => {
                self.break_off(start, (line, fault));
            }
            Err(fault) => return Err((line, fault)),
        }
        Ok(())
    }

    pub fn finish(mut self, number: u64, text: Kept) -> Finished {
        self.end_prose(text);
        if let Some(outermost) = self.enclosing.get(1).or(self.enclosing.first().map(|_| &self.current)) {
            self.break_off(outermost.text_start, (outermost.opened_on, Fault::OpenVariation));
        }
        if self.current.is_text {
            self.current.add_comment(without_braces(text.get(self.current.text_start..self.end)));
        }
        let Self { tags, start, dialect, current, warnings, error, .. } = self;
        let has_moves = !current.line.plies.is_empty();
        // A few legal words in the middle of some other text do not make it a game.
        let is_game =
            if error.is_some() { has_moves && !self.has_heading } else { has_moves || !tags.is_empty() };
        if !is_game {
            let notes = if self.has_heading || error.is_some() { Vec::new() } else { current.line.preface };
            return Finished { game: None, warnings: Vec::new(), error, notes };
        }
        let result = self.result.or_else(|| words::result(&tag::find(&tags, "Result")?)).unwrap_or("*");
        let game = Record { number, tags, start, dialect, main_line: current.line, result };
        Finished { game: Some(game), warnings, error, notes: Vec::new() }
    }

    fn add_token(&mut self, next: Located, text: Kept) -> Result<(), Fault> {
        let Located { token, span, line, .. } = next;
        let word = || text::decode(text.get(span.clone())).into_owned();
        self.current.has_words |= !matches!(token, Token::Comment(_) | Token::Open | Token::Close);
        match token {
            Token::Tag(tag) => self.add_tag(tag)?,
            Token::Result(result) => self.result = Some(result),
            Token::Fault(fault) => return Err(fault),
            Token::Open => self.open(line, span.start, text)?,
            Token::Close if !self.enclosing.is_empty() => self.close(span.end, text),
            _ if self.current.is_text => {}
            Token::Close => self.warn(line, Fault::Stray(word())),
            Token::Comment(comment) => {
                self.end_prose(text);
                self.current.add_comment(comment);
            }
            Token::FirstMoveNumber => self.number(1, text)?,
            Token::BareNumber(1) if self.is_before_game() => self.expects_move = true,
            Token::Prose | Token::Remark | Token::MoveNumber(_)
                if self.is_before_game() && (self.has_heading || !matches!(token, Token::MoveNumber(_))) =>
            {
                self.add_to_heading(span);
            }
            Token::Move(_) | Token::NullMove
                if self.is_before_game() && self.has_heading && !self.expects_move =>
            {
                self.add_to_heading(span);
            }
            Token::MoveNumber(number) => self.number(number, text)?,
            Token::Move(written) => {
                let position = self.current.position.ok_or(Fault::EarlyVariation)?;
                match self.letters.parse_move(&position, &written) {
                    Err(SanError::Malformed(_)) if self.is_before_game() && !self.expects_move => {
                        self.add_to_heading(span)
                    }
                    parsed => self.play(Some(parsed?), text)?,
                }
            }
            Token::NullMove => self.play(None, text)?,
            Token::Prose if self.enclosing.is_empty() => {
                if self.expects_move {
                    return Err(SanError::Malformed(word()).into());
                }
                if !std::mem::replace(&mut self.is_in_doubt, true) {
                    self.warn(line, Fault::Prose(word()));
                }
                self.add_prose(span);
            }
            Token::Glyph(_) | Token::Remark if self.expects_move && words::is_lone_letter(&word()) => {
                return Err(SanError::Malformed(word()).into());
            }
            Token::Prose | Token::Remark => {
                self.expects_move = false;
                self.add_prose(span);
            }
            Token::Glyph(glyph) => match self.current.line.plies.last_mut() {
                Some(ply) => ply.glyphs.push(glyph),
                None => self.current.early_glyphs.push(glyph),
            },
            Token::BareNumber(_) | Token::Filler => {}
        }
        Ok(())
    }

    /// Whether nothing so far shows that this text is a game.
    fn is_before_game(&self) -> bool {
        self.tags.is_empty() && self.enclosing.is_empty() && self.current.line.plies.is_empty()
    }

    fn add_to_heading(&mut self, word: Range<u64>) {
        self.has_heading = true;
        self.expects_move = false;
        self.add_prose(word);
    }

    fn add_prose(&mut self, word: Range<u64>) {
        self.prose.get_or_insert(word.clone()).end = word.end;
    }

    fn end_prose(&mut self, text: Kept) {
        if let Some(span) = self.prose.take() {
            self.current.add_comment(without_braces(text.get(span)));
        }
    }

    fn warn(&mut self, line: u64, fault: Fault) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push((line, fault));
        }
    }

    /// Ends the main line's moves. The text from `offset`, or from the variation around it, becomes a comment.
    fn break_off(&mut self, mut offset: u64, error: Placed) {
        while let Some(outer) = self.enclosing.pop() {
            offset = std::mem::replace(&mut self.current, outer).text_start;
        }
        if self.error.is_none() {
            self.current.is_text = true;
            self.current.text_start = offset;
            self.error = Some(error);
        }
    }

    fn number(&mut self, number: u32, text: Kept) -> Result<(), Fault> {
        self.end_prose(text);
        self.expects_move = true;
        let is_due = self.current.position.is_some_and(|position| position.fullmove_number() == number);
        let is_checked = self.enclosing.is_empty() && std::mem::take(&mut self.is_in_doubt);
        if is_checked && !is_due && !self.current.line.plies.is_empty() {
            Err(Fault::Misnumbered(number))
        } else {
            Ok(())
        }
    }

    fn play(&mut self, played: Option<Move>, text: Kept) -> Result<(), Fault> {
        self.end_prose(text);
        self.expects_move = false;
        self.current.play(played)
    }

    fn open(&mut self, line: u64, offset: u64, text: Kept) -> Result<(), Fault> {
        if self.enclosing.len() == MAX_NESTING {
            return Err(Fault::TooDeep);
        }
        self.end_prose(text);
        let mut variation = OpenLine::new(self.current.before_last_move, line, offset);
        variation.is_text = self.current.is_text;
        self.enclosing.push(std::mem::replace(&mut self.current, variation));
        Ok(())
    }

    fn close(&mut self, offset: u64, text: Kept) {
        self.end_prose(text);
        self.expects_move = false;
        let Some(outer) = self.enclosing.pop() else { return };
        let variation = std::mem::replace(&mut self.current, outer);
        let has_moves = !variation.line.plies.is_empty();
        if self.current.is_text {
            // The text of the line around it includes it.
        } else if variation.is_text || variation.has_words && !has_moves {
            self.current.add_comment(without_braces(text.get(variation.text_start..offset)));
        } else if has_moves {
            self.current.notes().push(Note::Variation(variation.line));
        } else {
            self.current.notes().extend(variation.line.preface);
        }
    }

    /// Tags come before any move, so the start can still change.
    fn add_tag(&mut self, tag: Tag) -> Result<(), Fault> {
        let sets_up = matches!(tag.name.as_str(), "FEN" | "Variant") || tag.says_dice_chess();
        if sets_up && let Some(earlier) = self.tags.iter().find(|earlier| earlier.name == tag.name) {
            return if *earlier == tag { Ok(()) } else { Err(Fault::Contradiction(tag.name)) };
        }
        if self.tags.len() == MAX_TAGS {
            return Err(Fault::TooManyTags);
        }
        self.tags.push(tag);
        self.prose = None;
        if sets_up {
            (self.start, self.dialect) = tag::start(&self.tags)?;
            self.current.position = Some(self.start);
        }
        Ok(())
    }
}

impl OpenLine {
    fn new(position: Option<Position>, opened_on: u64, text_start: u64) -> Self {
        Self {
            line: Line::default(),
            opened_on,
            text_start,
            is_text: false,
            position,
            before_last_move: None,
            early_glyphs: Vec::new(),
            has_words: false,
        }
    }

    fn notes(&mut self) -> &mut Vec<Note> {
        self.line.plies.last_mut().map_or(&mut self.line.preface, |ply| &mut ply.notes)
    }

    fn add_comment(&mut self, text: Vec<u8>) {
        if !text.is_empty() {
            self.notes().push(Note::Comment(text));
        }
    }

    fn play(&mut self, played: Option<Move>) -> Result<(), Fault> {
        let position = self.position.ok_or(Fault::EarlyVariation)?;
        if played.is_none() && position.in_check() {
            return Err(Fault::NullMoveInCheck);
        }
        if self.line.plies.len() == MAX_LINE_PLIES {
            return Err(Fault::TooLong);
        }
        let ply = Ply { played, glyphs: std::mem::take(&mut self.early_glyphs), notes: Vec::new() };
        self.before_last_move = Some(position);
        self.position = Some(ply.play(&position));
        self.line.plies.push(ply);
        Ok(())
    }
}
