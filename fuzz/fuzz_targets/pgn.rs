//! Any file gives errors or sound reports, and annotating an annotated game changes nothing.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| tessera::unstable::games::check_reports(data));
