//! The numbering of motifs. It is part of the network file's format.

/// Motifs of one kind, told apart by a few small numbers.
pub(super) struct Family<const DIGITS: usize> {
    first: usize,
    /// How many values each number has. Larger ones count as the last.
    radices: [u32; DIGITS],
}

impl<const DIGITS: usize> Family<DIGITS> {
    #[inline(always)]
    pub fn motif(&self, digits: [u32; DIGITS]) -> usize {
        let mut place = 0;
        for (digit, radix) in digits.into_iter().zip(self.radices) {
            place = place * radix + digit.min(radix - 1);
        }
        self.first + place as usize
    }

    /// What one more in a digit adds to the motif.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn stride(&self, digit: usize) -> u32 {
        self.radices[digit + 1..].iter().product()
    }

    /// The greatest value that a digit tells apart.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn most(&self, digit: usize) -> u32 {
        self.radices[digit] - 1
    }

    const fn then<const NEXT: usize>(&self, radices: [u32; NEXT]) -> Family<NEXT> {
        Family { first: self.end(), radices }
    }

    const fn end(&self) -> usize {
        let (mut size, mut digit) = (1, 0);
        while digit < DIGITS {
            size *= self.radices[digit] as usize;
            digit += 1;
        }
        self.first + size
    }
}

pub(super) const ALWAYS: Family<0> = Family { first: 0, radices: [] };

/// The mover's pawns, and the opponent's.
pub(super) const PAWN_COUNTS: Family<2> = ALWAYS.then([9, 9]);
/// The mover's knights, bishops, rooks and queens; the opponent's; whether the bishops are opposite.
pub(super) const OFFICER_COUNTS: Family<9> = PAWN_COUNTS.then([3, 3, 3, 2, 3, 3, 3, 2, 2]);
/// The mover's lead in pawns, minor pieces, rooks and queens, with none in the middle.
pub(super) const IMBALANCE: Family<4> = OFFICER_COUNTS.then([9, 7, 5, 3]);
/// The files and the ranks between the kings, and the files between the outermost pawns.
pub(super) const SPREAD: Family<3> = IMBALANCE.then([8, 8, 8]);

// The rest describe one side. Their first number is 0 for the mover and 1 for the opponent.

/// An officer's kind, its safe moves, the squares it hits near the enemy king, and its targets.
pub(super) const ACTIVITY: Family<5> = SPREAD.then([2, 4, 16, 4, 4]);
/// An attacked piece's kind, which kinds attack it, whether several pieces do, and how it is defended.
pub(super) const TENSION: Family<5> = ACTIVITY.then([2, 6, 32, 2, 4]);
/// Whether the enemy has a queen; for each kind of officer, whether it can check, and safely.
pub(super) const CHECKS: Family<6> = TENSION.then([2, 2, 3, 3, 3, 3]);
/// Whether the enemy has a queen; the squares beside the king that are attacked, weak, free and attacked twice.
pub(super) const SIEGE: Family<6> = CHECKS.then([2, 2, 6, 4, 5, 4]);
/// The kind of a slider aimed at the king through one piece; whether that piece is the king's; its kind.
pub(super) const PIN: Family<4> = SIEGE.then([2, 3, 2, 5]);
/// A passed pawn's rank, and the distances of its king and of the enemy's from its next square.
pub(super) const PASSER_ESCORT: Family<4> = PIN.then([2, 6, 8, 8]);
/// A passed pawn's rank, and six facts about its way.
pub(super) const PASSER_PATH: Family<8> = PASSER_ESCORT.then([2, 6, 2, 2, 2, 2, 2, 2]);
/// The pawns that are isolated, doubled, exposed and held back.
pub(super) const WEAK_PAWNS: Family<5> = PASSER_PATH.then([2, 4, 4, 4, 4]);
/// The pawns that are rammed and supported, and the officers that a push would attack.
pub(super) const PAWN_CHAINS: Family<4> = WEAK_PAWNS.then([2, 8, 8, 4]);
/// The squares won in the enemy's half, and half of those reached in one's own.
pub(super) const SPACE: Family<3> = PAWN_CHAINS.then([2, 16, 16]);

pub(crate) const MOTIFS: usize = SPACE.end();

/// Each family's name, its first motif and its radices, for code in another language.
#[cfg(feature = "gpu")]
pub(crate) fn motif_families() -> Vec<(&'static str, usize, &'static [u32])> {
    macro_rules! listed {
        ($($family:ident)*) => { vec![$((stringify!($family), $family.first, &$family.radices[..])),*] };
    }
    listed!(
        ALWAYS PAWN_COUNTS OFFICER_COUNTS IMBALANCE SPREAD ACTIVITY TENSION CHECKS SIEGE PIN PASSER_ESCORT
        PASSER_PATH WEAK_PAWNS PAWN_CHAINS SPACE
    )
}
