//! Counts of what each side's dice could do: move, capture, threaten the king and defend it.

use bytemuck::{Pod, Zeroable};

use crate::chess::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Board, Color, Piece, Square, attacks};
use crate::dice::Position;
use crate::dice::capture::winning_rolls;
use crate::dice::flags::Field;
use crate::dice::movegen::destinations;
use crate::dice::reach::{Reach, attacks_from, posts};
use crate::dice::roll::{Dice, RollSet};
use crate::dice::state::rights_of;

pub(crate) const MEASURES: usize = size_of::<Measures>() / size_of::<i16>();

const VICTIMS: [PieceKind; 5] = [Pawn, Knight, Bishop, Rook, Queen];
const SLIDERS: [PieceKind; 3] = [Bishop, Rook, Queen];
/// Roughly what it is worth to take each of the `VICTIMS`, in rising order.
const WORTH: [i16; 5] = [1, 3, 3, 4, 7];
/// More routes to the king than this are no harder to stop.
const MOST_ROUTES: i16 = 3;

type ByFace = [i16; 6];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Measures {
    /// The side to move first.
    sides: [Side; 2],
    parries: Parries,
}

/// Chances are counted in ordered rolls.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Side {
    counts: [i16; 5],
    mobility: ByFace,
    safe_mobility: ByFace,
    /// A die is wasted if its kind cannot move, and the move is compulsory if it can.
    can_move: ByFace,
    /// The squares that each kind of slider gains when a piece of its own steps aside.
    hidden_mobility: [i16; 3],
    may_castle: i16,

    best_victim: ByFace,
    best_loose_victim: ByFace,
    best_later_victim: ByFace,
    /// The rolls that take each kind of victim with one or two dice, and do not take the king.
    victim_chances: [i16; 5],
    /// The same for a rook or better, a minor piece or better, and anything.
    loot_chances: [i16; 3],

    king_chance: i16,
    king_chance_root: i16,
    checks: ByFace,
    checking_moves: ByFace,
    safe_checking_moves: ByFace,
    later_checking_moves: ByFace,
    hidden_checking_moves: [i16; 3],
    /// Moves after which two more of the same kind would take the king.
    approaches: ByFace,
    king_ring_attacks: ByFace,

    /// The king's moves to squares that the enemy attacks now, after a move, or not at all.
    king_steps: [i16; 3],
    has_king_step: [i16; 3],
    open_king_lines: [i16; 2],
    pinned: [i16; 5],
    /// Every piece of the kind is pinned, so its die lays the king bare.
    all_pinned: [i16; 5],
}

/// What the side to move can do about the threats to its king.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Parries {
    checkers_attacked: ByFace,
    hunters_attacked: ByFace,
    blocks: ByFace,
    /// The rolls that take or block a piece that checks, and one that could.
    chances: [i16; 2],
}

/// The rolls with which the side to move takes the king, and the measures. Its king is the first of `kings`.
#[inline(always)]
pub(super) fn measure(position: &Position, kings: [Square; 2]) -> (RollSet, [i16; MEASURES]) {
    let passed = position.handed_over();
    let (us, them) = (Army::of(position, kings[0], kings[1]), Army::of(&passed, kings[1], kings[0]));
    let sides = [Side::of(&us, &them), Side::of(&them, &us)];
    (us.winning, bytemuck::cast(Measures { sides, parries: Parries::of(&us, &them) }))
}

/// One side, as if it were to move.
struct Army<'a> {
    position: &'a Position,
    board: &'a Board,
    color: Color,
    king: Square,
    reach: Reach,
    attacked: Bitboard,
    /// For each kind, the squares from which it would attack the enemy king.
    posts: [Bitboard; 6],
    winning: RollSet,
}

impl<'a> Army<'a> {
    #[inline(always)]
    fn of(position: &'a Position, king: Square, enemy_king: Square) -> Self {
        let (board, color) = (position.board(), position.side_to_move());
        let reach = Reach::of(board, color);
        let (attacked, winning) = (union(&reach.attacks), winning_rolls(position, &reach));
        Self {
            position,
            board,
            color,
            king,
            reach,
            attacked,
            posts: posts(board, color, enemy_king),
            winning,
        }
    }

    #[inline(always)]
    fn pieces(&self, kind: PieceKind) -> Bitboard {
        self.board.pieces(self.color, kind)
    }

    #[inline(always)]
    fn all(&self) -> Bitboard {
        self.board.color(self.color)
    }
}

#[inline(always)]
fn union(sets: &[Bitboard; 6]) -> Bitboard {
    sets.iter().fold(Bitboard::EMPTY, |all, &set| all | set)
}

#[inline(always)]
fn count(squares: Bitboard) -> i16 {
    squares.count() as i16
}

#[inline(always)]
fn routes(squares: Bitboard) -> i16 {
    count(squares).min(MOST_ROUTES)
}

/// The rolls with a die for a kind whose `squares` meet `goals`, or `dice` such dice.
#[inline(always)]
fn rolls_reaching(squares: &[Bitboard; 6], goals: Bitboard, dice: u32) -> RollSet {
    let mut rolls = RollSet::NONE;
    for kind in PieceKind::ALL {
        let needed = if dice == 1 { Dice::one(kind) } else { Dice::one(kind).and(kind) };
        rolls |= RollSet::including(needed).when((squares[kind.index()] & goals).any());
    }
    rolls
}

impl Side {
    #[inline(always)]
    fn of(us: &Army, them: &Army) -> Self {
        let mut side = Self::default();
        side.measure_freedom(us, them);
        side.measure_victims(us, them);
        side.measure_attack(us, them);
        side.measure_shelter(us, them);
        side
    }

    #[inline(always)]
    fn measure_freedom(&mut self, us: &Army, them: &Army) {
        for kind in VICTIMS {
            self.counts[kind.index()] = count(us.pieces(kind));
        }
        for (face, &moves) in us.reach.moves.iter().enumerate() {
            self.mobility[face] = count(moves);
            self.safe_mobility[face] = count(moves & !them.attacked);
            self.can_move[face] = moves.any().into();
        }
        self.may_castle = (us.position.flags().get(Field::RIGHTS) & rights_of(us.color) != 0).into();
    }

    #[inline(always)]
    fn measure_victims(&mut self, us: &Army, them: &Army) {
        let mut taking = self.measure_discoveries(us, them);
        taking[Pawn.index()] |= RollSet::including(Dice::one(Pawn)).when(us.position.entitled_pawns().any());
        for (class, victim) in VICTIMS.into_iter().enumerate() {
            let victims = them.pieces(victim);
            for face in 0..PieceKind::ALL.len() {
                let note =
                    |best: &mut i16, taken: Bitboard| *best = if taken.any() { WORTH[class] } else { *best };
                let attacked = us.reach.attacks[face] & victims;
                note(&mut self.best_victim[face], attacked);
                note(&mut self.best_loose_victim[face], attacked & !them.attacked);
                note(&mut self.best_later_victim[face], us.reach.later_attacks[face] & victims);
            }
            taking[class] |= rolls_reaching(&us.reach.attacks, victims, 1)
                | rolls_reaching(&us.reach.later_attacks, victims, 2);
            self.victim_chances[class] = taking[class].without(us.winning).weight() as i16;
        }
        let [pawn, knight, bishop, rook, queen, _] = taking;
        let (major, minor) = (queen | rook, bishop | knight);
        for (chance, rolls) in self.loot_chances.iter_mut().zip([major, major | minor, major | minor | pawn])
        {
            *chance = rolls.without(us.winning).weight() as i16;
        }
    }

    /// Returns, for each kind of victim, the rolls with which a piece steps aside and a slider takes one.
    #[inline(always)]
    fn measure_discoveries(&mut self, us: &Army, them: &Army) -> [RollSet; 6] {
        let (board, mut taking) = (us.board, [RollSet::NONE; 6]);
        for (index, kind) in SLIDERS.into_iter().enumerate() {
            let (piece, seen) = (Piece::new(us.color, kind), us.reach.attacks[kind.index()]);
            let mut hidden = Bitboard::EMPTY;
            for slider in us.pieces(kind) {
                let beyond = attacks::of(piece, slider, board.occupied() ^ (seen & us.all())) & !seen;
                hidden |= beyond & !us.all();
                for target in beyond & them.all() {
                    let line = attacks::between(slider, target);
                    if let Some((blocker, square)) = board.placements(line).next()
                        && let Some(victim) = board.piece_at(target)
                    {
                        let can_leave = (destinations(blocker, square, us.all(), them.all()) & !line).any();
                        taking[victim.kind().index()] |=
                            RollSet::including(Dice::one(kind).and(blocker.kind()))
                                .when(can_leave && !(line & us.all()).several());
                    }
                }
            }
            self.hidden_mobility[index] = count(hidden);
            self.hidden_checking_moves[index] = routes(hidden & us.posts[kind.index()]);
        }
        taking
    }

    #[inline(always)]
    fn measure_attack(&mut self, us: &Army, them: &Army) {
        self.king_chance = us.winning.weight() as i16;
        self.king_chance_root = (100.0 * us.winning.chance().sqrt()) as i16;
        let mut open_posts = us.posts;
        for posts in &mut open_posts {
            *posts &= !us.all();
        }
        // Pieces move alike in both directions, but for pawns.
        let mut far_posts = attacks_from(&open_posts, us.color, us.board.occupied());
        far_posts[Pawn.index()] = open_posts[Pawn.index()].forward(!us.color);
        for (face, &posts) in open_posts.iter().enumerate() {
            let (attacks, moves) = (us.reach.attacks[face], us.reach.moves[face]);
            self.checks[face] = attacks.contains(them.king).into();
            self.checking_moves[face] = routes(moves & posts);
            self.safe_checking_moves[face] = routes(moves & posts & !them.attacked);
            self.later_checking_moves[face] = routes(us.reach.later_attacks[face] & posts);
            self.approaches[face] = count(moves & far_posts[face] & !them.attacked).min(2 * MOST_ROUTES);
            self.king_ring_attacks[face] = count(attacks & us.posts[King.index()]);
        }
    }

    #[inline(always)]
    fn measure_shelter(&mut self, us: &Army, them: &Army) {
        let (board, steps) = (us.board, us.reach.moves[King.index()]);
        let (now, later) = (them.attacked, union(&them.reach.later_attacks));
        for (index, steps) in
            [steps & now, steps & later & !now, steps & !(now | later)].into_iter().enumerate()
        {
            (self.king_steps[index], self.has_king_step[index]) = (count(steps), steps.any().into());
        }
        let (diagonals, orthogonals) = (them.posts[Bishop.index()], them.posts[Rook.index()]);
        self.open_king_lines = [count(diagonals & !us.all()), count(orthogonals & !us.all())];

        let aligned = attacks::diagonals(us.king) & board.diagonal_sliders()
            | attacks::orthogonals(us.king) & board.orthogonal_sliders();
        let mut pinned = Bitboard::EMPTY;
        for slider in aligned & them.all() {
            let blockers = attacks::between(slider, us.king) & board.occupied();
            pinned |= if blockers.several() { Bitboard::EMPTY } else { blockers };
        }
        for kind in VICTIMS {
            let pieces = us.pieces(kind);
            self.pinned[kind.index()] = count(pieces & pinned);
            self.all_pinned[kind.index()] = (pieces.any() & (pieces & !pinned).is_empty()).into();
        }
    }
}

impl Parries {
    #[inline(always)]
    fn of(us: &Army, them: &Army) -> Self {
        // Checkers attack the king now, and hunters could after a move to one of the `landings`.
        let [mut checkers, mut hunters, mut landings] = [Bitboard::EMPTY; 3];
        for kind in PieceKind::ALL {
            checkers |= them.pieces(kind) & them.posts[kind.index()];
            let reached = them.reach.moves[kind.index()] & them.posts[kind.index()];
            landings |= reached;
            for landing in reached {
                let piece = Piece::new(us.color, kind);
                hunters |= attacks::of(piece, landing, us.board.occupied()) & them.pieces(kind);
            }
        }
        let lines = |ends: Bitboard| {
            ends.into_iter().fold(Bitboard::EMPTY, |lines, end| lines | attacks::between(end, us.king))
        };
        let (check_lines, hunt_lines) = (lines(checkers), lines(landings));
        let (mut parries, moves) = (Self::zeroed(), &us.reach.moves);
        for (face, &moves) in moves.iter().enumerate() {
            parries.checkers_attacked[face] = count(moves & checkers);
            parries.hunters_attacked[face] = count(moves & hunters);
            parries.blocks[face] = (moves & (check_lines | hunt_lines)).any().into();
        }
        for (chance, goals) in parries.chances.iter_mut().zip([checkers | check_lines, hunters | hunt_lines])
        {
            *chance = rolls_reaching(moves, goals, 1).without(us.winning).weight() as i16;
        }
        parries
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::network::Features;
    use crate::dice::testing::state;

    fn measures(dfen: &str) -> Measures {
        bytemuck::cast(Features::of(&state(dfen)).measures)
    }

    #[test]
    fn a_victim_falls_to_one_die_to_a_pair_or_to_a_discovery() {
        let queen_chance = |dfen| measures(dfen).sides[0].victim_chances[Queen.index()];
        assert_eq!(queen_chance("7k/8/8/8/8/1q6/P7/7K w - -"), 91);
        assert_eq!(queen_chance("7k/8/8/8/1q6/8/P7/7K w - -"), 16);
        assert_eq!(queen_chance("8/q6k/8/8/8/8/1P6/6BK w - -"), 91);
        assert_eq!(queen_chance("8/q6k/8/8/8/8/5P2/6BK w - -"), 30);
    }

    #[test]
    fn pins_and_parries_are_seen() {
        let pinned = measures("4r2k/8/8/8/8/8/4N3/4K3 w - -").sides[0];
        assert_eq!((pinned.pinned, pinned.all_pinned), ([0, 1, 0, 0, 0], [0, 1, 0, 0, 0]));
        let checked = measures("4r2k/8/8/1B6/8/8/8/4K1N1 w - -").parries;
        assert_eq!((checked.checkers_attacked, checked.blocks[Knight.index()]), ([0, 0, 1, 0, 0, 0], 1));
    }
}
