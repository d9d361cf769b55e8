//! Cheap games, and the positions in them that are worth a label.

use arrayvec::ArrayVec;
use fastrand::Rng;

use super::player::Player;
use crate::chess::{Game, Move, NOISY, Position};
use crate::lab::network::data::record::MAX_SIBLINGS;

/// Neighbouring plies teach nearly the same, so every other one is labelled after a detour of up to this many
/// random moves. That is also where a search spends most of its time.
const LONGEST_DETOUR: u32 = 4;
/// Fewer siblings would share too little work.
const MIN_SIBLINGS: usize = 3;
/// The search evaluates positions with a capture pending too, so one in this many is kept.
const UNQUIET_PER_LABEL: u32 = 5;
const PLIES_PER_RANDOM_MOVE: u32 = 50;
/// Positions more one-sided than this teach little, and the game soon stops.
const DECISIVE_LEAD: i32 = 330;
const DECIDED_PLIES_PER_STOP: u32 = 8;
/// A game that makes no progress for this long only repeats itself.
const MAX_IDLE_PLIES: u16 = 24;
/// A game from the opening stops at a random number of pieces up to this. Matches are decided in the
/// middlegame, yet games played to the end spend half their moves with 16 pieces or fewer.
const EARLIEST_STOP: u32 = 14;

/// Which of a ply's two records are made: that of the game's position, and that after a detour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Coverage {
    Either,
    /// For when labels cost less than moves.
    Both,
}

/// Sibling positions for the teacher to label.
pub(super) struct Request {
    pub parent: Position,
    pub moves: ArrayVec<Move, MAX_SIBLINGS>,
}

impl Request {
    /// For the `first` move and random others. None if there are too few.
    #[inline(always)]
    pub fn new(parent: Position, first: Option<Move>, random: &mut Rng) -> Option<Self> {
        let moves = siblings(&parent, first, random);
        (moves.len() >= MIN_SIBLINGS).then_some(Self { parent, moves })
    }
}

/// Plays one game.
#[inline(always)]
pub(super) fn play(
    start: Position,
    player: &mut Player,
    coverage: Coverage,
    random: &mut Rng,
) -> Vec<Request> {
    let mut game = Game::new(start);
    let mut requests = Vec::new();
    player.start_game();
    let is_from_the_opening = start.board().occupied().count() > 2 * EARLIEST_STOP - 4;
    let least_pieces = if is_from_the_opening { random.u32(..=EARLIEST_STOP) } else { 0 };
    let is_instructive = |position: &Position| {
        position.halfmove_clock() < MAX_IDLE_PLIES && position.board().occupied().count() >= least_pieces
    };
    while game.ending().is_none() && is_instructive(game.position()) {
        let position = *game.position();
        let (best, score) = player.choose(&position, random);
        let stays = random.bool();
        if stays || coverage == Coverage::Both {
            requests.extend(Request::new(position, Some(best), random));
        }
        if !stays || coverage == Coverage::Both {
            requests.extend(Request::new(detour(position, random), None, random));
        }
        if score.abs() > DECISIVE_LEAD && random.u32(..DECIDED_PLIES_PER_STOP) == 0 {
            break;
        }
        let slips = random.u32(..PLIES_PER_RANDOM_MOVE) == 0;
        game.push(if slips { random.choice(position.generate_moves()).unwrap_or(best) } else { best });
    }
    requests
}

/// Random moves that lose no material, except that a capture that wins some is never passed over.
#[inline(always)]
fn detour(mut position: Position, random: &mut Rng) -> Position {
    for _ in 0..random.u32(2..=LONGEST_DETOUR) {
        let mut moves = position.generate_moves();
        let first = random.usize(..moves.len().max(1));
        moves.rotate_left(first);
        let wins = moves.iter().find(|&&mv| mv.is_noisy() && position.see(mv, 1));
        match wins.or_else(|| moves.iter().find(|&&mv| position.see(mv, 0))) {
            Some(&mv) => position = position.after(mv),
            None => break,
        }
    }
    position
}

/// The `first` move and random others, most of which lead to a quiet position. None gives check.
#[inline(always)]
fn siblings(parent: &Position, first: Option<Move>, random: &mut Rng) -> ArrayVec<Move, MAX_SIBLINGS> {
    let (mut moves, mut chosen) = (parent.generate_moves(), ArrayVec::new());
    let mut place =
        moves.iter().position(|&mv| Some(mv) == first).unwrap_or_else(|| random.usize(..moves.len().max(1)));
    while !moves.is_empty() && !chosen.is_full() {
        let mv = moves.swap_remove(place);
        place = random.usize(..moves.len().max(1));
        let may_be_unquiet = random.u32(..UNQUIET_PER_LABEL) == 0;
        if may_be_unquiet || parent.see(mv, 0) {
            let child = parent.after(mv);
            let is_playable = !child.in_check() && !child.lacks_mating_material() && child.has_legal_move();
            if is_playable && (may_be_unquiet || is_quiet(&child)) {
                chosen.push(mv);
            }
        }
    }
    chosen
}

#[inline(always)]
pub(super) fn is_quiet(position: &Position) -> bool {
    let mut quiet = true;
    position.for_each_move::<NOISY>(|mv| quiet = quiet && !position.see(mv, 1));
    quiet
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_cover_endings_and_some_unquiet_positions_but_no_checks() {
        let (mut random, mut player) = (Rng::with_seed(1), Player::new(None));
        let requests =
            (0..40).flat_map(|_| play(Position::start(), &mut player, Coverage::Either, &mut random));
        let children: Vec<Position> = requests
            .flat_map(|Request { parent, moves }| moves.into_iter().map(move |mv| parent.after(mv)))
            .collect();
        let percent =
            |is_it: fn(&&Position) -> bool| 100 * children.iter().filter(is_it).count() / children.len();
        assert!(children.iter().all(|child| !child.in_check()));
        assert!((8..30).contains(&percent(|child| !is_quiet(child))));
        assert!(percent(|child| child.board().occupied().count() <= 16) >= 3);
    }
}
