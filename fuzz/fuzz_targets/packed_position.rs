//! An accepted record is the only one of its position, and the text board reads that position alike.
#![no_main]

use tessera::pack::PackedPosition;
use tessera::textboard::TextBoard;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some(packed) = data.first_chunk().map(|&bytes| PackedPosition::from_bytes(bytes))
        && let Ok(fen) = packed.to_fen()
    {
        assert_eq!(PackedPosition::from_fen(&fen), Ok(packed));
        assert_eq!(TextBoard::from_fen(&fen).unwrap().to_fen(), fen);
    }
    let text = String::from_utf8_lossy(data);
    if let Ok(packed) = PackedPosition::from_fen(&text) {
        assert_eq!(PackedPosition::from_fen(&packed.to_fen().unwrap()), Ok(packed));
    }
    if let Ok(board) = TextBoard::from_fen(&text) {
        assert!(board.walk().all(|legal| board.play(legal).is_some()));
    }
});
