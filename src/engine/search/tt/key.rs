//! The TT's key: a position's Zobrist key, with a bucket of the fifty-move clock mixed in.
//!
//! The same pieces are worth less as the clock runs, and nothing at all at its end. With one key for every
//! clock, an early score would hide the coming draw. The catch is that each bucket is searched anew, so the
//! buckets are coarse until the end is in sight.

/// Nearly all of an ordinary search lies below this clock, and has the plain Zobrist key.
const FIRST_BUCKET_ENDS: usize = 16;
const BUCKET_PLIES: usize = 8;
/// From here on each ply has a bucket of its own.
const EXACT_FROM: usize = 80;

/// By the clock. Past the fifty-move limit it hardly matters, so the last serves all later ones.
static CLOCK_KEYS: [u64; 128] = {
    let (mut keys, mut clock) = ([0; 128], FIRST_BUCKET_ENDS);
    while clock < keys.len() {
        let bucket = if clock < EXACT_FROM { clock / BUCKET_PLIES } else { clock };
        keys[clock] = (bucket as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        clock += 1;
    }
    keys
};

#[inline(always)]
pub(super) fn with_clock(zobrist_key: u64, halfmove_clock: u16) -> u64 {
    zobrist_key ^ CLOCK_KEYS[usize::from(halfmove_clock).min(CLOCK_KEYS.len() - 1)]
}
