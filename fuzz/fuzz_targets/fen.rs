#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| tessera::unstable::engine::check_fen(text));
