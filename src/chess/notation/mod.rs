//! Chess as text.

pub(crate) mod coordinate;
pub(crate) mod diagram;
pub(crate) mod epd;
pub(crate) mod fen;
pub(crate) mod lines;
mod methods;
pub mod pgn;
mod piece_letters;
mod quote;
pub(crate) mod san;
mod source;
pub(crate) mod text;

pub(crate) use piece_letters::PieceLetters;
pub(crate) use quote::{quote, quote_path};

/// Which rules of writing apply. The rules of play are the same for both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// `KQkq` need the standard squares, and castling from them is written `e1g1`.
    #[default]
    Standard,
    /// `KQkq` mean the outermost rooks, and castling is written as the king taking its rook.
    Chess960,
}

/// A user's file as UTF-8, without its byte order mark. Bytes that are not text pass through.
pub(crate) fn decoded<R: std::io::Read>(bytes: R) -> encoding_rs_io::DecodeReaderBytes<R, Vec<u8>> {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}
