//! Finding where one game ends and the next begins, without needing the moves to make sense.

use std::io::{self, BufRead};

use super::error::{Fault, MAX_GAME_BYTES};
use super::lexer::{Lexer, Located, Token};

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
        self.game = Progress { start_offset: self.lexer.source.consumed, ..Progress::default() };
    }

    /// The present game's next token.
    pub fn next(&mut self) -> Option<Located> {
        let next = if self.game.is_over { None } else { self.advance() };
        self.game.is_over = next.is_none();
        next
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
        // Some programs end variations with a result too.
        if let Token::Result(_) = next.token
            && self.game.depth > 0
            && matches!(self.lexer.next_byte_in_paragraph(), Some(b')' | b'{'))
        {
            next.token = Token::Filler;
        }
        self.game.note(&next.token);
        if self.lexer.source.consumed - self.game.start_offset > MAX_GAME_BYTES as u64 {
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
            Token::Tag(Ok(tag)) => self.first_tag.as_ref() == Some(&tag.name),
            Token::FirstMoveNumber => self.has_move && next.breaks > u64::from(self.depth > 0),
            _ => false,
        }
    }

    fn note(&mut self, token: &Token) {
        match token {
            Token::Tag(Ok(tag)) if self.first_tag.is_none() => self.first_tag = Some(tag.name.clone()),
            Token::Move(_) | Token::NullMove => self.has_move = true,
            Token::Result(_) => self.has_result = true,
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.has_movetext |= !matches!(token, Token::Tag(_) | Token::Comment(_));
    }
}
