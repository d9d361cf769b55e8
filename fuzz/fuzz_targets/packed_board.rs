//! Whatever is accepted as a chess board, from bytes, FEN or figurines, survives every conversion.
#![no_main]

use tessera::pack::PackedBoard;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    let from_bytes = data.first_chunk().and_then(|&bytes| PackedBoard::from_bytes(bytes).ok());
    let rows: Option<[&str; 8]> = text.lines().collect::<Vec<_>>().try_into().ok();
    let from_rows = rows.and_then(|rows| PackedBoard::from_figurines(&rows).ok());
    for board in [from_bytes, from_rows, PackedBoard::from_fen(&text).ok()].into_iter().flatten() {
        assert_eq!(PackedBoard::from_bytes(board.to_bytes()), Ok(board));
        assert_eq!(PackedBoard::from_fen(&board.to_fen()), Ok(board));
        assert_eq!(PackedBoard::from_figurines(&board.to_figurines()), Ok(board));
    }
});
