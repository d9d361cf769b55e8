//! Cheap games, and the positions in them that are worth a label.

use arrayvec::ArrayVec;
use fastrand::Rng;

use super::player::Player;
use crate::chess::{Game, Move, NOISY, Position};
use crate::train::record::MAX_SIBLINGS;

const PLIES_PER_LABEL: u32 = 3;
/// A request for fewer is mostly overhead.
const MIN_SIBLINGS: usize = 3;
const PLIES_PER_RANDOM_MOVE: u32 = 50;
/// Positions more one-sided than this teach little, and the game soon stops.
const DECISIVE_LEAD: i32 = 330;
const DECIDED_PLIES_PER_STOP: u32 = 6;
/// A game that makes no progress for this long only repeats itself.
const MAX_IDLE_PLIES: u16 = 30;
/// A game stops at a random number of pieces up to this. Matches are decided in the middlegame,
/// yet games played to the end spend half their moves with 16 pieces or fewer.
const EARLIEST_STOP: u32 = 16;

pub(super) struct Request {
    pub parent: Position,
    pub moves: ArrayVec<Move, MAX_SIBLINGS>,
}

/// Plays one game.
pub(super) fn play(start: Position, player: &mut Player, random: &mut Rng) -> Vec<Request> {
    let mut game = Game::new(start);
    let mut requests = Vec::new();
    player.start_game();
    let least_pieces = random.u32(..=EARLIEST_STOP);
    let is_instructive = |position: &Position| {
        position.halfmove_clock() < MAX_IDLE_PLIES && position.board().occupied().count() >= least_pieces
    };
    while game.ending().is_none() && is_instructive(game.position()) {
        let position = *game.position();
        if random.u32(..PLIES_PER_LABEL) == 0 {
            let moves = quiet_siblings(&position, random);
            if moves.len() >= MIN_SIBLINGS {
                requests.push(Request { parent: position, moves });
            }
        }

        let (best, score) = player.choose(&position, random);
        if score.abs() > DECISIVE_LEAD && random.u32(..DECIDED_PLIES_PER_STOP) == 0 {
            break;
        }
        let slip = if random.u32(..PLIES_PER_RANDOM_MOVE) == 0 {
            random.choice(position.legal_moves())
        } else {
            None
        };
        game.play(slip.unwrap_or(best));
    }
    requests
}

/// Random moves that lose no material and lead to a quiet position.
fn quiet_siblings(parent: &Position, random: &mut Rng) -> ArrayVec<Move, MAX_SIBLINGS> {
    let mut moves = parent.legal_moves();
    random.shuffle(&mut moves);
    let suits = |&legal: &Move| parent.exchange_reaches(legal, 0) && is_quiet(&parent.play(legal));
    moves.into_iter().filter(suits).take(MAX_SIBLINGS).collect()
}

fn is_quiet(position: &Position) -> bool {
    let mut quiet = !position.in_check() && !position.lacks_mating_material();
    position.for_each_move::<NOISY>(|legal| quiet = quiet && !position.exchange_reaches(legal, 1));
    quiet && position.has_legal_move()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::position;

    #[test]
    fn siblings_leave_nothing_hanging() {
        let parent = position("4k3/8/8/2p5/3N4/8/P7/4K3 w");
        let moves = quiet_siblings(&parent, &mut Rng::with_seed(1));
        assert_eq!(moves.len(), 8);
        assert!(moves.iter().all(|legal| legal.from().to_string() == "d4"));
    }
}
