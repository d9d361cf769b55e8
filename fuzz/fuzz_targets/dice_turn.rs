//! Any text as the rolls and turns of a game.

#![no_main]

/// Castling, promotion and en passant are all at hand.
const BOARD: &str = "r3k2r/1P6/8/pPp5/5pPp/8/6p1/R3K2R w KQkq a6c6 0 1";

libfuzzer_sys::fuzz_target!(|words: &str| {
    for dice in ["-", "P", "RK", "PPN", "PRK"] {
        tessera::unstable::dice::check_words(&format!("{BOARD} {dice}"), words);
    }
});
