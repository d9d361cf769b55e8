//! Any text as a DFEN.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    tessera::unstable::dice::check_dfen(text);
    // Random text seldom spells a board, so it is also tried as the fields after one, and as a part of one.
    tessera::unstable::dice::check_dfen(&format!("r3k2r/1P6/8/pPp5/5pPp/8/6p1/R3K2R {text}"));
    tessera::unstable::dice::check_dfen(&format!("r3k2r/8/8/8/8/{text}/8/R3K2R w KQkq - 0 1 PRK"));
});
