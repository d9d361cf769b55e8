//! Files of games and positions.

/// Reads `input` as PGN or EPD and writes every report, without searching. Panics if one is unsound.
pub fn check_reports(input: &[u8]) {
    crate::cli::check_reports(input);
}

/// Reads `input` as EPD, whatever it looks like, and panics unless each record names only legal moves.
pub fn check_epd(input: &[u8]) {
    for record in crate::chess::notation::epd::Reader::new(input).flatten() {
        assert!(
            record.best_moves.iter().chain(&record.moves_to_avoid).all(|&mv| record.position.is_legal(mv))
        );
    }
}
