//! The 60-byte shogi board.
