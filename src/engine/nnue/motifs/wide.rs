//! The motifs that need a loop over pieces, found for all of a side's pieces at once with AVX-512.
//! They are those of `pieces.rs`, in the same order.

use super::family::{ACTIVITY, TENSION};
use super::reach::Reach;
use super::{Camp, Collector};
use crate::chess::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Board, Color, PieceKind, Position};
use crate::engine::cpu::{U64x8, Wide};

/// Each kind has two neighbouring lanes of a vector, and this mask for them.
const KINDS: [(PieceKind, u8); 4] = [(Knight, 0x03), (Bishop, 0x0c), (Rook, 0x30), (Queen, 0xc0)];
const KNIGHT_LANES: u8 = KINDS[0].1;
const DIAGONAL_LANES: u8 = KINDS[1].1 | KINDS[3].1;
const ORTHOGONAL_LANES: u8 = KINDS[2].1 | KINDS[3].1;

/// Whether every officer has a lane: no side has three of a kind.
#[inline(always)]
pub(super) fn fits(board: &Board) -> bool {
    let mut counts = 0;
    for (kind, _) in KINDS {
        for side in Color::ALL {
            counts |= board.pieces(side, kind).count() + 1;
        }
    }
    counts < 4
}

#[inline(always)]
pub(super) fn describe(wide: Wide, position: &Position, found: &mut impl Collector) {
    let white = OfficerLanes::of(wide, position.board(), Color::White);
    let black = OfficerLanes::of(wide, position.board(), Color::Black);
    let reaches = [white.reach(position, Color::White), black.reach(position, Color::Black)];
    let camps = Camp::both(position, &reaches);
    white.describe_activity(&camps[0], found);
    describe_tension(wide, &camps[0], found);
    black.describe_activity(&camps[1], found);
    describe_tension(wide, &camps[1], found);
    super::describe_the_rest(&camps, found);
}

/// One side's officers. A lane that has none is empty.
struct OfficerLanes {
    wide: Wide,
    squares: U64x8,
    attacked: U64x8,
}

impl OfficerLanes {
    #[inline(always)]
    fn of(wide: Wide, board: &Board, side: Color) -> Self {
        let none = wide.u64x8([0; 8]);
        let mut kinds = none;
        for (kind, lanes) in KINDS {
            kinds = kinds.with(lanes, board.kind(kind).0);
        }
        let pairs = kinds & board.color(side).0;
        // The even lane gets a kind's first piece, and the odd lane its second.
        let seconds = pairs & (pairs - 1);
        let squares = seconds ^ (pairs & none.with(0x55, u64::MAX));
        Self { wide, squares, attacked: attacks(wide, squares, board.occupied()) }
    }

    #[inline(always)]
    fn reach(&self, position: &Position, side: Color) -> Reach {
        let others = self.attacked.swap_neighbours();
        let by_kind = self.attacked | others;
        let (mut once, mut twice) = (by_kind, self.attacked & others);
        for partners in [[2, 3, 0, 1, 6, 7, 4, 5], [4, 5, 6, 7, 0, 1, 2, 3]] {
            let partners = self.wide.u64x8(partners);
            twice = twice | twice.pick(partners) | once & once.pick(partners);
            once = once | once.pick(partners);
        }
        let [knights, _, bishops, _, rooks, _, queens, _] = by_kind.lanes();
        let mut reach = Reach::of_officers(
            [Bitboard(knights), Bitboard(bishops), Bitboard(rooks), Bitboard(queens)],
            Bitboard(once.lanes()[0]),
            Bitboard(twice.lanes()[0]),
        );
        reach.add_pawns_and_king(position, side);
        reach
    }

    #[inline(always)]
    fn describe_activity(&self, camp: &Camp, found: &mut impl Collector) {
        let (unsafe_squares, near_king, targets) = camp.activity_zones();
        let mut unsafe_for_each = self.wide.u64x8([unsafe_squares[0].0; 8]);
        // Knights and bishops share their unsafe squares.
        for officer in 2..KINDS.len() {
            unsafe_for_each = unsafe_for_each.with(KINDS[officer].1, unsafe_squares[officer].0);
        }
        let officers = self.wide.u64x8([0, 0, 1, 1, 2, 2, 3, 3]);
        let mut motifs =
            officers * ACTIVITY.stride(1) as u64 + ACTIVITY.motif([camp.turn, 0, 0, 0, 0]) as u64;
        let (attacked, safe) = (self.attacked, !unsafe_for_each);
        for (digit, squares) in [(2, attacked & safe), (3, attacked & near_king.0), (4, attacked & targets.0)]
        {
            motifs = motifs
                + squares.count_ones().min(ACTIVITY.most(digit).into()) * ACTIVITY.stride(digit) as u64;
        }
        let (motifs, count) = motifs.compress(self.squares);
        found.add_first(motifs, count);
    }
}

/// What the officer in each lane attacks. A ray is one from a corner, shifted to the officer and cut off where
/// it would wrap around the board, and then at its first blocker.
#[inline(always)]
fn attacks(wide: Wide, squares: U64x8, occupied: Bitboard) -> U64x8 {
    const NORTH: u64 = 0x0101_0101_0101_0100;
    const EAST: u64 = 0xfe;
    const NORTH_EAST: u64 = 0x8040_2010_0804_0200;
    const NORTH_WEST: u64 = 0x0002_0408_1020_4080;
    const LEAPS: u64 = 1 << 6 | 1 << 10 | 1 << 15 | 1 << 17;
    const EVERY_RANK: u64 = 0x0101_0101_0101_0101;

    // In an empty lane both distances are 64, which shifts every ray off the board.
    let (from_a1, from_h8) = ((squares - 1).count_ones(), squares.leading_zeros());
    let (none, all) = (wide.u64x8([0; 8]), wide.u64x8([u64::MAX; 8]));
    let east = (wide.u64x8([0xfe, 0xfc, 0xf8, 0xf0, 0xe0, 0xc0, 0x80, 0x00]) * EVERY_RANK).pick(from_a1);
    let west = (wide.u64x8([0x00, 0x01, 0x03, 0x07, 0x0f, 0x1f, 0x3f, 0x7f]) * EVERY_RANK).pick(from_a1);
    let near = (wide.u64x8([0x07, 0x0f, 0x1f, 0x3e, 0x7c, 0xf8, 0xf0, 0xe0]) * EVERY_RANK).pick(from_a1);

    let mut attacked = (none.with(KNIGHT_LANES, LEAPS) << from_a1
        | none.with(KNIGHT_LANES, LEAPS.reverse_bits()) >> from_h8)
        & near;
    for (lanes, ray, files_upwards, files_downwards) in [
        (ORTHOGONAL_LANES, NORTH, all, all),
        (ORTHOGONAL_LANES, EAST, east, west),
        (DIAGONAL_LANES, NORTH_EAST, east, west),
        (DIAGONAL_LANES, NORTH_WEST, west, east),
    ] {
        let upwards = none.with(lanes, ray) << from_a1 & files_upwards;
        let blockers = upwards & occupied.0;
        attacked = attacked | upwards & (blockers ^ (blockers - 1));

        let downwards = none.with(lanes, ray.reverse_bits()) >> from_h8 & files_downwards;
        let to_blocker = (downwards & occupied.0).leading_zeros();
        attacked = attacked | downwards & (all << 63).signed_shift_right(to_blocker);
    }
    attacked
}

/// Each row adds an amount to one digit, for the pieces on some squares. Digit 1 is the piece's kind, built up
/// in binary, and in digit 4 a pawn's defence counts as 3.
#[inline(always)]
fn describe_tension(wide: Wide, camp: &Camp, found: &mut impl Collector) {
    let Camp { board, us, ours, theirs, .. } = *camp;
    let pieces = wide.square_lanes((board.color(us) & theirs.once).0);
    let mut motifs = wide.i32x16([TENSION.motif([camp.turn, 0, 0, 0, 0]) as i32; 16]);
    for (digit, amount, squares) in [
        (1, 1, board.kind(Knight) | board.kind(Rook) | board.kind(King)),
        (1, 2, board.kind(Bishop) | board.kind(Rook)),
        (1, 4, board.kind(Queen) | board.kind(King)),
        (2, 1, theirs.of(Pawn)),
        (2, 2, theirs.of(Knight)),
        (2, 4, theirs.of(Bishop)),
        (2, 8, theirs.of(Rook)),
        (2, 16, theirs.of(Queen)),
        (3, 1, theirs.twice),
        (4, 1, ours.once & !ours.twice | ours.of(Pawn)),
        (4, 2, ours.twice | ours.of(Pawn)),
    ] {
        motifs = motifs.add_where(pieces.among(squares.0), amount * TENSION.stride(digit) as i32);
    }
    found.add_first(motifs.words(), pieces.len());
}
