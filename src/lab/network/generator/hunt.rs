//! Hunts for blind spots: positions that the player's network judges very differently from the teacher.
//!
//! Cheap games seldom meet one, but a stronger opponent steers for them. A hunt does the same: it leaves a game
//! where the two disagree, and both sides choose moves that widen the gap. The catch is that a hunt's labels
//! share one large error, so they are noisy to train on and should be a small share of the data.
//!
//! Scores here are shares of a win, so that a gap counts for little once the game is decided.

use anyhow::Result;
use fastrand::Rng;

use super::player::Player;
use super::playout::{self, Request};
use crate::chess::{Color, Move, Position};
use crate::lab::network::data::record::{Label, Labels};

const CENTIPAWNS_PER_LOGIT: f32 = 160.0;
/// A game is cut into stretches of this many plies, and each may start one hunt.
const STRETCH_PLIES: usize = 16;
const PLIES_PER_SURVEY: usize = 4;
/// A longer hunt would stay in the blind spot that it has found.
const MAX_HUNT_PLIES: usize = 16;
/// A smaller gap starts no hunt, and soon ends one.
const LEAST_GAP: f32 = 0.03;
const FRUITLESS_PLIES_PER_STOP: u32 = 3;
/// How much a wider gap counts against a better move.
const GAP_WEIGHT: f32 = 2.5;
/// A side seeks no greater lead than this, so that the position stays close.
const AMPLE_LEAD: f32 = 0.15;

/// Gets the teacher's labels, and keeps them as a record.
pub(super) trait Ask: FnMut(&Request) -> Result<Labels> {}
impl<Function: FnMut(&Request) -> Result<Labels>> Ask for Function {}

/// What the teacher and the player make of a move.
struct Opinion {
    mv: Move,
    /// The mover's lead, as the mean of the two judgements.
    lead: f32,
    /// How much better for White the teacher thinks it than the player does.
    gap: f32,
}

/// Labels a few of a game's positions, and hunts from those with the widest gaps.
#[inline(always)]
pub(super) fn explore(
    game: &[Request],
    player: &mut Player,
    random: &mut Rng,
    ask: &mut impl Ask,
) -> Result<()> {
    for stretch in game.chunks(STRETCH_PLIES) {
        let (mut widest, mut start) = (0.0_f32, stretch[0].parent);
        for request in stretch.iter().step_by(PLIES_PER_SURVEY) {
            let gap = mean_gap(&opinions(player, &request.parent, &ask(request)?));
            if gap.abs() > widest.abs() {
                (widest, start) = (gap, request.parent);
            }
        }
        if widest.abs() > LEAST_GAP {
            hunt(start, widest.signum(), player, random, ask)?;
        }
    }
    Ok(())
}

/// `sign` is that of the gap to widen.
#[inline(always)]
fn hunt(
    mut position: Position,
    sign: f32,
    player: &mut Player,
    random: &mut Rng,
    ask: &mut impl Ask,
) -> Result<()> {
    player.start_game();
    for _ in 0..MAX_HUNT_PLIES {
        if !position.has_legal_move() || position.lacks_mating_material() {
            break;
        }
        let (mut mv, _) = player.choose(&position, random);
        if let Some(request) = Request::new(position, Some(mv), random) {
            let opinions = opinions(player, &position, &ask(&request)?);
            if sign * mean_gap(&opinions) < LEAST_GAP && random.u32(..FRUITLESS_PLIES_PER_STOP) == 0 {
                break;
            }
            // Static scores cannot weigh an exchange, so that is left to the player.
            if !mv.is_noisy() {
                mv = widening_move(&position, &opinions, sign).unwrap_or(mv);
            }
        }
        position = position.after(mv);
    }
    Ok(())
}

fn widening_move(position: &Position, opinions: &[Opinion], sign: f32) -> Option<Move> {
    let appeal = |opinion: &Opinion| opinion.lead.min(AMPLE_LEAD) + GAP_WEIGHT * sign * opinion.gap;
    let quiet = opinions.iter().filter(|opinion| playout::is_quiet(&position.after(opinion.mv)));
    quiet.max_by(|one, other| appeal(one).total_cmp(&appeal(other))).map(|opinion| opinion.mv)
}

fn opinions(player: &mut Player, parent: &Position, labels: &Labels) -> Vec<Opinion> {
    let movers_lead = |reply: i32| 1.0 / (1.0 + (reply as f32 / CENTIPAWNS_PER_LOGIT).exp()) - 0.5;
    let for_white = if parent.side_to_move() == Color::White { 1.0 } else { -1.0 };
    let scores = player.static_scores(parent, labels.iter().map(|label| label.after));
    let opinion = |(label, score): (&Label, i32)| {
        let (teachers, players) = (movers_lead(label.centipawns.into()), movers_lead(score));
        Opinion { mv: label.after, lead: teachers.midpoint(players), gap: for_white * (teachers - players) }
    };
    labels.iter().zip(scores).map(opinion).collect()
}

/// The part of the gap that siblings share. It lasts for many moves, so a search cannot average it away.
fn mean_gap(opinions: &[Opinion]) -> f32 {
    opinions.iter().map(|opinion| opinion.gap).sum::<f32>() / opinions.len().max(1) as f32
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::engine::cpu::Cpu;
    use crate::engine::nnue::{Evaluator, Network};
    use crate::lab::network::generator::playout::Coverage;

    fn network_player() -> Player {
        Player::new(Some(Evaluator::new(Arc::new(Network::embedded().unwrap()), Cpu::detect()).unwrap()))
    }

    fn labels(teacher: &mut Player, Request { parent, moves }: &Request) -> Labels {
        let scores = teacher.static_scores(parent, moves.iter().copied());
        moves.iter().zip(scores).map(|(&after, score)| Label { after, centipawns: score as i16 }).collect()
    }

    #[test]
    fn hunts_find_wider_gaps_than_the_games_that_they_leave() {
        let (mut teacher, mut player, mut random) = (network_player(), Player::new(None), Rng::with_seed(1));
        let [mut in_games, mut in_hunts] = [Vec::new(), Vec::new()];
        let squared_gap = |request: &Request, labels: &Labels| {
            mean_gap(&opinions(&mut Player::new(None), &request.parent, labels)).powi(2)
        };
        for _ in 0..20 {
            let game = playout::play(Position::start(), &mut player, Coverage::Either, &mut random);
            in_games.extend(game.iter().map(|request| squared_gap(request, &labels(&mut teacher, request))));
            let mut ask = |request: &Request| {
                let labels = labels(&mut teacher, request);
                in_hunts.push(squared_gap(request, &labels));
                Ok(labels)
            };
            explore(&game, &mut player, &mut random, &mut ask).unwrap();
        }
        let [in_games, in_hunts] =
            [in_games, in_hunts].map(|gaps| gaps.iter().sum::<f32>() / gaps.len() as f32);
        assert!(in_hunts > 1.5 * in_games, "{in_hunts} against {in_games}");
    }

    #[test]
    fn a_player_that_agrees_with_the_teacher_starts_no_hunt() {
        let (mut teacher, mut player, mut random) = (network_player(), network_player(), Rng::with_seed(1));
        let (game, mut asked) =
            (playout::play(Position::start(), &mut player, Coverage::Either, &mut random), 0);
        let mut ask = |request: &Request| {
            asked += 1;
            Ok(labels(&mut teacher, request))
        };
        explore(&game, &mut player, &mut random, &mut ask).unwrap();
        assert_eq!(asked, game.len().div_ceil(PLIES_PER_SURVEY));
    }
}
