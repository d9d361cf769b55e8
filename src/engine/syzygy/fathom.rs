//! The calls into Fathom, whose state is process-wide.

#![allow(unsafe_code)]

use std::ffi::CString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use fathom_syzygy_sys as ffi;

use super::{SyzygyError, TableResult, Wdl};
use crate::chess::{Color, MAX_MOVES, Move, PieceKind, Position};

/// Fathom's own move lists hold 193, and it does not check them.
const MAX_FATHOM_MOVES: usize = 192;

static IS_LOADED: AtomicBool = AtomicBool::new(false);

/// The one owner of Fathom's state. While it is borrowed, the tables stay loaded.
pub(super) struct Library {
    root_probe: Mutex<()>,
}

impl Library {
    /// Fails unless Fathom finds tables as large as those that the survey found.
    pub fn load(paths: &str, max_pieces: u32) -> Result<Self, SyzygyError> {
        let paths =
            CString::new(paths).map_err(|_| SyzygyError::Unavailable("a tablebase path holds a NUL"))?;
        if IS_LOADED.swap(true, Ordering::AcqRel) {
            return Err(SyzygyError::Unavailable("other tablebases are in use"));
        }
        // SAFETY: no `Library` exists, so nothing else is calling Fathom. It copies the string.
        unsafe { ffi::tb_init(paths.as_ptr().cast()) };
        let library = Self { root_probe: Mutex::new(()) };
        // SAFETY: only `tb_init` writes this, and we own the state.
        if unsafe { ffi::TB_LARGEST } < max_pieces {
            // Windows before 10, version 1903, reads the path in its local code page.
            return Err(SyzygyError::Unavailable(
                "the tables cannot be opened; try a short path without accents",
            ));
        }
        Ok(library)
    }

    pub fn probe(&self, position: &Position) -> Option<TableResult> {
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], passed, turn) =
            arguments(position);
        // SAFETY: the tables are loaded, the position is legal, and this probe is thread-safe.
        decode(unsafe {
            ffi::tb_probe_wdl(white, black, kings, queens, rooks, bishops, knights, pawns, 0, 0, passed, turn)
        })
    }

    /// Each legal move with its result, given the clock, and its plies to a capture, pawn move or mate.
    pub fn probe_moves(&self, position: &Position) -> Option<Vec<(Move, TableResult, u32)>> {
        let legal_moves = Some(position.generate_moves()).filter(|moves| moves.len() <= MAX_FATHOM_MOVES)?;
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], passed, turn) =
            arguments(position);
        let (clock, mut answers) =
            (position.halfmove_clock().min(100).into(), [ffi::TB_RESULT_FAILED; MAX_MOVES]);
        let _alone = self.root_probe.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: as for `probe`; the lock makes this the only root probe, and `answers` has room for every move.
        let summary = unsafe {
            ffi::tb_probe_root(
                white,
                black,
                kings,
                queens,
                rooks,
                bishops,
                knights,
                pawns,
                clock,
                0,
                passed,
                turn,
                answers.as_mut_ptr(),
            )
        };
        if summary == ffi::TB_RESULT_FAILED {
            return None;
        }
        let answer_for = |mv: Move| {
            let answer = *answers.iter().find(|&&answer| answer >> 4 & 0x7fff == move_bits(mv))?;
            Some((mv, decode(answer & ffi::TB_RESULT_WDL_MASK)?, answer >> ffi::TB_RESULT_DTZ_SHIFT))
        };
        legal_moves.into_iter().map(answer_for).collect()
    }
}

impl Drop for Library {
    fn drop(&mut self) {
        // SAFETY: nothing borrows the owner any more. An empty path unloads; `tb_free` would leave dangling pointers.
        unsafe { ffi::tb_init(c"".as_ptr().cast()) };
        IS_LOADED.store(false, Ordering::Release);
    }
}

fn arguments(position: &Position) -> ([u64; 8], u32, u8) {
    let board = position.board();
    let [white, black] = Color::ALL.map(|color| board.color(color).0);
    let [pawns, knights, bishops, rooks, queens, kings] = PieceKind::ALL.map(|kind| board.kind(kind).0);
    let passed = position.en_passant().map_or(0, |square| square.index() as u32);
    (
        [white, black, kings, queens, rooks, bishops, knights, pawns],
        passed,
        (position.side_to_move() == Color::White).into(),
    )
}

/// Target, origin and promotion, as a root answer has them from bit 4. The binding's promotion mask is wrong.
fn move_bits(mv: Move) -> u32 {
    let promotion = mv.promotion().map_or(0, |kind| PieceKind::King.index() - kind.index());
    (mv.to().index() | mv.from().index() << 6 | promotion << 12) as u32
}

fn decode(code: u32) -> Option<TableResult> {
    let wdl = match code {
        ffi::TB_LOSS | ffi::TB_BLESSED_LOSS => Wdl::Loss,
        ffi::TB_DRAW => Wdl::Draw,
        ffi::TB_WIN | ffi::TB_CURSED_WIN => Wdl::Win,
        _ => return None,
    };
    Some(TableResult { wdl, is_too_slow: matches!(code, ffi::TB_BLESSED_LOSS | ffi::TB_CURSED_WIN) })
}
