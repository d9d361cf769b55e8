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
/// A side this many centipawns ahead plays carelessly, so that games stay close and reach endings.
const COMFORTABLE_LEAD: i32 = 300;
const PLIES_PER_CARELESS_MOVE: u32 = 6;
/// Positions more one-sided than this teach little, and are labelled seldom.
const DECISIVE_LEAD: i32 = 700;
const DECIDED_PLIES_PER_LABEL: u32 = 16;
/// A game that makes no progress for this long only repeats itself.
const MAX_IDLE_PLIES: u16 = 30;

pub(super) struct Request {
    pub parent: Position,
    pub moves: ArrayVec<Move, MAX_SIBLINGS>,
}

/// Plays one game.
pub(super) fn play(start: Position, player: &mut Player, random: &mut Rng) -> Vec<Request> {
    let mut game = Game::new(start);
    let mut requests = Vec::new();
    while game.ending().is_none() && game.position().halfmove_clock() < MAX_IDLE_PLIES {
        let position = *game.position();
        let (best, lead) = player.choose(&position, random);

        let plies_per_label =
            if lead.abs() > DECISIVE_LEAD { DECIDED_PLIES_PER_LABEL } else { PLIES_PER_LABEL };
        if random.u32(..plies_per_label) == 0 {
            let moves = quiet_siblings(&position, random);
            if moves.len() >= MIN_SIBLINGS {
                requests.push(Request { parent: position, moves });
            }
        }

        let plies_per_slip =
            if lead > COMFORTABLE_LEAD { PLIES_PER_CARELESS_MOVE } else { PLIES_PER_RANDOM_MOVE };
        let slip =
            if random.u32(..plies_per_slip) == 0 { random.choice(position.legal_moves()) } else { None };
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
