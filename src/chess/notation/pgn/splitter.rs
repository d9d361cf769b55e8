//! Finding where one game ends and the next begins, without needing the moves to make sense.

use std::io::{self, BufRead};

use super::error::{Fault, MAX_GAME_BYTES};
use super::lexer::Lexer;
use super::token::{Located, Token};
use crate::chess::notation::source::Kept;

pub(super) struct Splitter<R> {
    lexer: Lexer<R>,
    /// The next game's first token, if it has been read.
    held: Option<Located>,
    game: Progress,
}

/// What has been seen of the present game.
#[derive(Default)]
struct Progress {
    start_offset: u64,
    first_tag: Option<String>,
    has_movetext: bool,
    has_move: bool,
    has_result: bool,
    depth: usize,
    is_over: bool,
}

impl<R: BufRead> Splitter<R> {
    pub fn new(input: R) -> Self {
        Self { lexer: Lexer::new(input), held: None, game: Progress { is_over: true, ..Progress::default() } }
    }

    /// Drops what is left of the present game, and starts on the next.
    pub fn begin_game(&mut self) {
        while self.next().is_some() {}
        let start_offset = self.lexer.source.consumed();
        self.lexer.source.keep_from(self.held.as_ref().map_or(start_offset, |held| held.span.start));
        self.game = Progress { start_offset, ..Progress::default() };
    }

    /// The present game's next token.
    pub fn next(&mut self) -> Option<Located> {
        let next = if self.game.is_over { None } else { self.advance() };
        self.game.is_over = next.is_none();
        next
    }

    /// The present game's text, as far as it has been read.
    pub fn text(&self) -> Kept<'_> {
        self.lexer.source.kept()
    }

    pub fn line(&self) -> u64 {
        self.lexer.source.line
    }

    pub fn take_failure(&mut self) -> Option<io::Error> {
        self.lexer.source.failure.take()
    }

    fn advance(&mut self) -> Option<Located> {
        // A comment just after the result still belongs to the game.
        if self.game.has_result && !matches!(self.lexer.next_byte_in_paragraph(), Some(b'{' | b';')) {
            return None;
        }
        let mut next = self.held.take().or_else(|| self.lexer.next())?;
        if self.game.is_followed_by(&next) {
            self.held = Some(next);
            return None;
        }
        // Some programs end variations with a result too. Before a new game, the variation was left open.
        if let Token::Result(_) = next.token
            && self.game.depth > 0
            && !matches!(self.lexer.next_byte_in_paragraph(), None | Some(b'[' | b'1'))
        {
            next.token = Token::Filler;
        }
        self.game.note(&next);
        if self.lexer.source.consumed() - self.game.start_offset > MAX_GAME_BYTES as u64 {
            next.token = Token::Fault(Fault::TooLarge);
        }
        Some(next)
    }
}

impl Progress {
    /// Whether `next` starts another game though this one had no result.
    fn is_followed_by(&self, next: &Located) -> bool {
        match &next.token {
            Token::Tag(_) if self.has_movetext => true,
            Token::Tag(tag) => self.first_tag.as_ref() == Some(&tag.name),
            Token::FirstMoveNumber => self.has_move && next.breaks > u64::from(self.depth > 0),
            _ => false,
        }
    }

    fn note(&mut self, next: &Located) {
        self.has_movetext |= match next.token {
            Token::Tag(_) | Token::Comment(_) => false,
            // Stray marks beside a tag do not part it from the next one.
            Token::Prose | Token::Remark | Token::Filler | Token::Close => {
                next.breaks > 0 || self.first_tag.is_none()
            }
            _ => true,
        };
        match &next.token {
            Token::Tag(tag) if self.first_tag.is_none() => self.first_tag = Some(tag.name.clone()),
            Token::Move(_) | Token::NullMove => self.has_move = true,
            Token::Result(_) => self.has_result = true,
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
    }
}
