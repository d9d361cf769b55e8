//! Sparring partners with published scores, each choosing among all legal turns.

use crate::chess::{Color, PieceKind, attacks};
use crate::dice::{Position, Turn};

const PIECE_VALUES: [i32; 6] = [100, 300, 300, 500, 900, 0];
const EXPOSED_KING: i32 = 2000;
const PAWN_STEP: i32 = 15;
const CLOSENESS: [i32; 6] = [0, 15, 15, 25, 40, 0];
const RING_ATTACK: i32 = 25;
/// Above every other score.
const KING_TAKEN: i32 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Bot {
    Random,
    Greedy,
    Cautious,
    Aggressive,
}

impl Bot {
    /// The turn with the best score. Ties are broken uniformly among turns.
    pub fn choose(self, state: &Position, random: &mut fastrand::Rng) -> Turn {
        let (mut best, mut best_score, mut ties) = (Turn::PASS, i32::MIN, 0);
        state.each_turn(|turn, after| {
            let score = self.score(turn, &after, state.side_to_move());
            if score > best_score {
                (best_score, ties) = (score, 0);
            }
            if score == best_score {
                ties += 1;
                if random.u32(..ties) == 0 {
                    best = turn;
                }
            }
        });
        best
    }

    fn score(self, turn: Turn, after: &Position, mover: Color) -> i32 {
        match self {
            Self::Random => 0,
            _ if after.loser().is_some() => KING_TAKEN - turn.moves().count() as i32,
            Self::Greedy => material(after, mover),
            Self::Cautious => material(after, mover) - exposure(after, mover),
            Self::Aggressive => material(after, mover) - exposure(after, mover) + pressure(after, mover),
        }
    }
}

fn material(state: &Position, color: Color) -> i32 {
    let count = |color, kind| state.board().pieces(color, kind).count() as i32;
    PieceKind::ALL
        .map(|kind| PIECE_VALUES[kind.index()] * (count(color, kind) - count(!color, kind)))
        .iter()
        .sum()
}

fn exposure(state: &Position, color: Color) -> i32 {
    let board = state.board();
    let is_attacked = |king| (board.attackers(king, board.occupied()) & board.color(!color)).any();
    EXPOSED_KING * i32::from(state.king(color).is_some_and(is_attacked))
}

fn pressure(state: &Position, color: Color) -> i32 {
    let (board, Some(king)) = (state.board(), state.king(!color)) else { return 0 };
    let own = board.color(color).into_iter().filter_map(|square| Some((board.piece_at(square)?, square)));
    own.map(|(piece, square)| {
        let placing = match piece.kind() {
            PieceKind::Pawn => PAWN_STEP * (square.rank().relative_to(color).index() as i32 - 1),
            kind => CLOSENESS[kind.index()] * (8 - i32::from(square.distance(king))),
        };
        placing
            + RING_ATTACK
                * (attacks::of(piece, square, board.occupied()) & attacks::king(king)).count() as i32
    })
    .sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::testing::state;

    fn choice(bot: Bot, dfen: &str) -> String {
        bot.choose(&state(dfen), &mut fastrand::Rng::with_seed(1)).to_string()
    }

    #[test]
    fn each_bot_follows_its_own_score() {
        let queen_or_safety = "k3r3/8/8/1q6/8/2N5/7P/4K3 w - - 0 1 N";
        assert_eq!(choice(Bot::Greedy, queen_or_safety), "c3b5");
        assert!(["c3e2", "c3e4"].contains(&&*choice(Bot::Cautious, queen_or_safety)));
        assert_eq!(choice(Bot::Aggressive, queen_or_safety), "c3e4");
        assert_eq!(choice(Bot::Greedy, "8/8/8/2k5/8/1N6/2P5/K7 w - - 0 1 PPN"), "b3c5");
    }

    #[test]
    fn pressure_adds_pawn_steps_closeness_and_ring_attacks() {
        let expected = 4 * PAWN_STEP + CLOSENESS[PieceKind::Rook.index()] + 4 * RING_ATTACK;
        assert_eq!(pressure(&state("4k3/8/4P3/8/8/8/8/K2R4 b - - 0 1"), Color::White), expected);
    }
}
