//! Whatever is accepted as a shogi board, from bytes or SFEN, survives both conversions.
#![no_main]

use tessera::shogi::PackedBoard;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // Short input is filled up with missing pieces, or almost every record would be refused at once.
    let record = std::array::from_fn(|index| data.get(index).copied().unwrap_or(0xff));
    let boards = [PackedBoard::from_bytes(record), PackedBoard::from_sfen(&String::from_utf8_lossy(data))];
    for board in boards.into_iter().flatten() {
        assert_eq!(PackedBoard::from_bytes(board.to_bytes()), Ok(board));
        assert_eq!(PackedBoard::from_sfen(&board.to_sfen()), Ok(board));
    }
});
