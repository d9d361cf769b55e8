//! The pieces that PGN is cut into.

use std::ops::Range;

use super::error::Fault;
use super::tag::Tag;

#[derive(Debug)]
pub(super) enum Token {
    Tag(Tag),
    Comment(Vec<u8>),
    /// A word with the shape of a move. It may still be illegal, or in another language.
    Move(String),
    NullMove,
    Glyph(u8),
    Open,
    Close,
    Result(&'static str),
    /// `1.`, which may be the only sign that a new game starts.
    FirstMoveNumber,
    /// Another move number with its dots.
    MoveNumber(u32),
    /// A move number as books print it, or a number in prose.
    BareNumber(u32),
    /// A word or sign that often stands among moves, such as `resigns`.
    Remark,
    /// Any other word. It may be a mistyped move.
    Prose,
    /// Something that says nothing, such as the dots before Black's move.
    Filler,
    Fault(Fault),
}

#[derive(Debug)]
pub(super) struct Located {
    pub token: Token,
    /// Where it lies in the input. The tokens of one word share the word's span.
    pub span: Range<u64>,
    pub line: u64,
    /// The line ends since the token before: 1 at the start of a line, more after a blank line.
    pub breaks: u64,
}

/// `text` in a form that can stand between braces, which do not nest in standard PGN.
pub(super) fn without_braces(text: &[u8]) -> Vec<u8> {
    let rounded = |&byte| match byte {
        b'{' => b'(',
        b'}' => b')',
        other => other,
    };
    text.trim_ascii().iter().map(rounded).collect()
}
