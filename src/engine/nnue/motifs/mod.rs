//! Motifs are hand-crafted sparse input features: facts about several pieces at once, which a layer over pieces
//! and squares is slow to learn. An officer is a knight, bishop, rook or queen.
//!
//! Each motif is a row of weights in the network's head. Nothing here says what a motif is worth.

mod family;
mod material;
mod pawns;
mod pieces;
mod reach;
#[cfg(target_arch = "x86_64")]
mod wide;

use crate::chess::{Board, Color, Position};
use crate::engine::cpu::Cpu;
pub(crate) use family::MOTIFS;
#[cfg(feature = "gpu")]
pub(crate) use family::motif_families;
use reach::{Officers, Reach};

/// A piece has at most three motifs, and the position has 15 more.
pub(crate) const MAX_MOTIFS_AT_ONCE: usize = 128;

/// Is told each motif that is found. A closure would not be reliably inlined at so many calls.
trait Collector {
    fn add(&mut self, motif: usize);
    /// Adds the first `count`.
    #[cfg(target_arch = "x86_64")]
    fn add_first<const LANES: usize>(&mut self, motifs: [u16; LANES], count: usize);
}

/// Room for the motifs of one position.
pub(crate) struct MotifList([u16; MAX_MOTIFS_AT_ONCE]);

impl Default for MotifList {
    fn default() -> Self {
        Self([0; _])
    }
}

impl MotifList {
    /// The position's motifs. `prefetch` is told most of them early, and perhaps a few others.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn find(&mut self, cpu: Cpu, position: &Position, prefetch: impl Fn(usize)) -> &[u16] {
        #[cfg(target_arch = "x86_64")]
        if let Some(wide) = cpu.wide().filter(|_| wide::fits(position.board())) {
            return wide.run(
                #[inline(always)]
                || {
                    let mut lister = Lister { motifs: &mut self.0, length: 0, prefetch };
                    wide::describe(wide, position, &mut lister);
                    lister.finish()
                },
            );
        }
        let mut lister = Lister { motifs: &mut self.0, length: 0, prefetch };
        describe(position, &mut lister);
        lister.finish()
    }
}

struct Lister<'a, Prefetch> {
    motifs: &'a mut [u16; MAX_MOTIFS_AT_ONCE],
    length: usize,
    prefetch: Prefetch,
}

impl<'a, Prefetch> Lister<'a, Prefetch> {
    #[inline(always)]
    fn finish(self) -> &'a [u16] {
        &self.motifs[..self.length]
    }
}

impl<Prefetch: Fn(usize)> Collector for Lister<'_, Prefetch> {
    #[inline(always)]
    fn add(&mut self, motif: usize) {
        (self.prefetch)(motif);
        self.motifs[self.length % MAX_MOTIFS_AT_ONCE] = motif as u16;
        self.length += 1;
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn add_first<const LANES: usize>(&mut self, motifs: [u16; LANES], count: usize) {
        /// Few lists are longer, and a fixed number needs no branch.
        const PREFETCHED: usize = 6;
        let slots = self.motifs[self.length..].first_chunk_mut().expect("these lists come first");
        *slots = motifs;
        // Reading them back from memory takes fewer instructions than extracting them from the vector.
        for &motif in &std::hint::black_box(&*slots)[..PREFETCHED] {
            (self.prefetch)(motif.into());
        }
        self.length += count;
    }
}

/// One side's situation.
struct Camp<'a> {
    position: &'a Position,
    board: &'a Board,
    us: Color,
    /// 0 for the side to move, and 1 for the other.
    turn: u32,
    ours: &'a Reach,
    theirs: &'a Reach,
}

#[inline(always)]
fn describe(position: &Position, found: &mut impl Collector) {
    let (mut white, mut black) = (Officers::new(), Officers::new());
    let reaches = [
        Reach::survey(position, Color::White, &mut white),
        Reach::survey(position, Color::Black, &mut black),
    ];
    let camps = Camp::both(position, &reaches);
    camps[0].describe_activity(&white, found);
    camps[0].describe_tension(found);
    camps[1].describe_activity(&black, found);
    camps[1].describe_tension(found);
    describe_the_rest(&camps, found);
}

/// All but activity and tension.
#[inline(always)]
fn describe_the_rest([white, black]: &[Camp; 2], found: &mut impl Collector) {
    found.add(family::ALWAYS.motif([]));
    material::describe(white.position, found);
    white.describe_king_and_pawns(found);
    black.describe_king_and_pawns(found);
}

impl<'a> Camp<'a> {
    #[inline(always)]
    fn both(position: &'a Position, [white, black]: &'a [Reach; 2]) -> [Self; 2] {
        [Self::new(position, Color::White, white, black), Self::new(position, Color::Black, black, white)]
    }

    #[inline(always)]
    fn new(position: &'a Position, us: Color, ours: &'a Reach, theirs: &'a Reach) -> Self {
        let turn = u32::from(us != position.side_to_move());
        Self { position, board: position.board(), us, turn, ours, theirs }
    }

    #[inline(always)]
    fn describe_king_and_pawns(&self, found: &mut impl Collector) {
        self.describe_king(found);
        self.describe_space(found);
        self.describe_structure(found);
        self.describe_pins(found);
        self.describe_passed_pawns(found);
    }
}

#[cfg(test)]
mod tests {
    use super::family::*;
    use super::*;
    use crate::chess::{Piece, Setup, Square};
    use crate::testing::{position, random_positions};

    fn motifs(position: &Position) -> Vec<u16> {
        let mut found = MotifList::default().find(Cpu::detect(), position, |_| {}).to_vec();
        found.sort_unstable();
        found
    }

    #[test]
    fn every_level_finds_the_same_motifs_in_the_same_order() {
        let crowded = ["qqq1k3/8/8/8/8/8/8/NNN1K3 w", "qq2k1rr/8/8/8/8/8/2BB4/NN2K1QQ w"].map(position);
        for position in random_positions(3).take(20_000).chain(crowded) {
            let find = |cpu| MotifList::default().find(cpu, &position, |_| {}).to_vec();
            let found: Vec<Vec<u16>> = Cpu::available().into_iter().map(find).collect();
            assert!(found.iter().all(|motifs| *motifs == found[0]), "{position:?}");
        }
    }

    #[test]
    fn neither_colour_nor_wing_matters() {
        for position in random_positions(1).step_by(3).take(2000) {
            let twin = |turn: fn(Piece, Square) -> (Piece, Square), mover| {
                let board = position.board().iter().map(|(piece, square)| turn(piece, square)).collect();
                motifs(&Position::new(&Setup::new(board, mover)).unwrap())
            };
            let (found, mover) = (motifs(&position), position.side_to_move());
            assert!(found.iter().all(|&motif| usize::from(motif) < MOTIFS));
            assert_eq!(twin(|piece, square| (piece, square.flip_file()), mover), found);
            let recolour =
                |piece: Piece, square: Square| (Piece::new(!piece.color(), piece.kind()), square.flip_rank());
            assert_eq!(twin(recolour, !mover), found);
        }
    }

    #[test]
    fn a_position_is_described_as_a_player_would() {
        let found = motifs(&position("6k1/5pp1/1P6/3n4/4P3/8/8/R5K1 b"));
        let expected = [
            // Black has a knight against a rook.
            IMBALANCE.motif([4, 4, 1, 1]),
            // A pawn attacks the knight, which nothing defends.
            TENSION.motif([0, 1, 0b00001, 0, 0]),
            // The rook has a safe check.
            CHECKS.motif([0, 0, 0, 0, 2, 0]),
            // The pawn on b6 is passed, and far from both kings.
            PASSER_ESCORT.motif([1, 4, 6, 5]),
            // Both of White's pawns are isolated and exposed.
            WEAK_PAWNS.motif([1, 2, 0, 2, 0]),
        ];
        for motif in expected {
            assert!(found.contains(&(motif as u16)), "{motif}");
        }
    }
}
