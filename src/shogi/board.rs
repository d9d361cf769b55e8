//! The forty tokens, and the rules between them.

use std::fmt;

use super::error::{Cause, Error};
use super::{Color, PieceKind, Square, Token, sfen};

/// The token of a piece that is out of the game. It sorts after all others.
const MISSING: u16 = 0xfff;

/// The pieces of a shogi game, on the board and in hand, in 60 bytes. The default has no pieces.
///
/// Neither the side to move nor the move number is stored.
///
/// ```
/// use tessera::shogi::{Color, Location, PackedBoard, PieceKind, Square, Token};
///
/// let mut board = PackedBoard::from_sfen("4k4/9/9/9/9/9/9/9/4K4 b 2P 1")?;
/// let square = Square::new(5, 3).unwrap();
/// let location = Location::Square(square);
/// board.add(Token { kind: PieceKind::Rook, color: Color::Black, promoted: true, location })?;
///
/// assert_eq!(board.to_sfen(), "4k4/9/4+R4/9/9/9/9/9/4K4 b 2P 1");
/// assert!(board.squares_of_kind(Color::Black, PieceKind::Rook).eq([square]));
/// assert_eq!(board.squares_of(Color::Black).count(), 2);
/// assert_eq!(PackedBoard::from_bytes(board.to_bytes())?, board);
/// # Ok::<(), tessera::shogi::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PackedBoard([u8; 60]);

impl Default for PackedBoard {
    fn default() -> Self {
        Tally::new().finish()
    }
}

impl PackedBoard {
    /// Reads a record whose tokens are in any order.
    ///
    /// It refuses what [`add`](Self::add) does, an unknown location, and a piece in the other side's hand.
    pub fn from_bytes(bytes: [u8; 60]) -> Result<Self, Error> {
        Self::from_tokens(read_tokens(&bytes))
    }

    /// The record, with its tokens in ascending order.
    pub fn to_bytes(self) -> [u8; 60] {
        self.0
    }

    /// Reads an SFEN, with or without a leading `sfen`. The move number is optional.
    pub fn from_sfen(text: &str) -> Result<Self, Error> {
        let mut tally = Tally::new();
        sfen::read(text, |token| tally.add(token)).map_err(Error)?;
        Ok(tally.finish())
    }

    /// `<board> b <hands> 1`, with the hands in the order RBGSNLP and Black's first.
    pub fn to_sfen(self) -> String {
        sfen::write(self.tokens())
    }

    /// Adds a piece, or refuses it and leaves the board as it was.
    ///
    /// Refused are a second piece on a square, a promoted king or gold, a promoted piece or a king in hand,
    /// more of a kind than a set has, and a second king of one colour.
    pub fn add(&mut self, token: Token) -> Result<(), Error> {
        *self = Self::from_tokens(read_tokens(&self.0).chain([Ok(token)]))?;
        Ok(())
    }

    /// The pieces, in the order of the record.
    pub fn tokens(&self) -> impl Iterator<Item = Token> {
        read_tokens(&self.0).map(|token| token.expect("tokens are checked on their way in"))
    }

    /// The squares that hold a piece of `color`, in the order of the record.
    pub fn squares_of(&self, color: Color) -> impl Iterator<Item = Square> {
        self.tokens().filter(move |token| token.color == color).filter_map(Token::square)
    }

    /// The squares that hold a `kind` of `color`, promoted or not, in the order of the record.
    pub fn squares_of_kind(&self, color: Color, kind: PieceKind) -> impl Iterator<Item = Square> {
        self.tokens()
            .filter(move |token| (token.color, token.kind) == (color, kind))
            .filter_map(Token::square)
    }

    fn from_tokens(mut tokens: impl Iterator<Item = Result<Token, Cause>>) -> Result<Self, Error> {
        let mut tally = Tally::new();
        tokens.try_for_each(|token| tally.add(token?)).map_err(Error)?;
        Ok(tally.finish())
    }
}

impl fmt::Debug for PackedBoard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("PackedBoard").field(&self.to_sfen()).finish()
    }
}

/// Three bytes hold two tokens.
fn read_tokens(bytes: &[u8; 60]) -> impl Iterator<Item = Result<Token, Cause>> {
    let pair = |&[high, middle, low]: &[u8; 3]| {
        [u16::from_be_bytes([high, middle]) >> 4, u16::from_be_bytes([middle, low]) & 0xfff]
    };
    bytes.as_chunks().0.iter().flat_map(pair).filter(|&bits| bits != MISSING).map(Token::from_bits)
}

/// The tokens so far, and what they have used up.
struct Tally {
    tokens: [u16; 40],
    total: usize,
    of_kind: [usize; 8],
    has_king: [bool; 2],
    occupied: [bool; 81],
}

impl Tally {
    fn new() -> Self {
        Self { tokens: [MISSING; 40], total: 0, of_kind: [0; 8], has_king: [false; 2], occupied: [false; 81] }
    }

    fn add(&mut self, token: Token) -> Result<(), Cause> {
        let seen_before = |seen: &mut bool| std::mem::replace(seen, true);
        token.check()?;
        if let Some(square) = token.square()
            && seen_before(&mut self.occupied[square.index()])
        {
            return Err(Cause::SharedSquare(square));
        } else if token.kind == PieceKind::King && seen_before(&mut self.has_king[token.color as usize]) {
            return Err(Cause::TwoKings(token.color));
        } else if self.of_kind[token.kind as usize] == token.kind.count_in_set() {
            // A set has forty pieces, so this also keeps `total` in range.
            return Err(Cause::TooMany(token.kind));
        }
        self.of_kind[token.kind as usize] += 1;
        self.tokens[self.total] = token.to_bits();
        self.total += 1;
        Ok(())
    }

    fn finish(mut self) -> PackedBoard {
        self.tokens.sort_unstable();
        let mut bytes = [0; 60];
        for (three, &[first, second]) in bytes.as_chunks_mut().0.iter_mut().zip(self.tokens.as_chunks().0) {
            *three = [(first >> 4) as u8, (first << 4 | second >> 8) as u8, second as u8];
        }
        PackedBoard(bytes)
    }
}
