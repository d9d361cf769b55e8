//! Files of games and positions.

/// Reads `input` as PGN or EPD and writes every report, without searching. Panics if one is unsound.
pub fn check_reports(input: &[u8]) {
    crate::analysis::check::check_reports(input);
}
