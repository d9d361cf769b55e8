//! `trainer dice match`: pairs of games that have the same dice and swapped colours.

use anyhow::Result;

use super::contestant::{Contestant, Seat};
use super::tally::{Game, Tally};
use crate::chess::Color;
use crate::dice::Position;
use crate::dice::evaluate::{Evaluator, points};
use crate::dice::expectimax::replies;
use crate::dice::network::Network;
use crate::dice::roll::{Dice, ORDERED_ROLLS};

const PAIRS_PER_REPORT: u32 = 100;

#[derive(clap::Args)]
pub(in crate::lab) struct Arguments {
    /// random, greedy, cautious or aggressive; or tessera as movetime=N, nodes=N, depth=N or elo=N.
    /// Add ,network=FILE for another network, or ,program=FILE for a UCI engine
    first: Contestant,
    /// The opponent, named in the same way
    second: Contestant,
    /// How many games, rounded up to whole pairs
    #[arg(long, default_value_t = 1600, value_parser = clap::value_parser!(u32).range(4..))]
    games: u32,
    /// Seeds the dice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Compare the winning chances that the first contestant shows with its results
    #[arg(long)]
    calibration: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let tally =
        play_match([&arguments.first, &arguments.second], arguments.games.div_ceil(2), arguments.seed)?;
    println!("{tally}");
    if arguments.calibration {
        tally.calibration().iter().for_each(|row| println!("{row}"));
    }
    Ok(())
}

fn play_match(contestants: [&Contestant; 2], pairs: u32, seed: u64) -> Result<Tally> {
    let mut arena = Arena {
        seats: [Seat::new(contestants[0])?, Seat::new(contestants[1])?],
        judge: Evaluator::new(Network::fitted()),
        random: fastrand::Rng::with_seed(seed).fork(),
    };
    let (mut tally, mut dice) = (Tally::default(), fastrand::Rng::with_seed(seed));
    for pair in 1..=pairs {
        let dice = dice.fork();
        tally.0.push([arena.play(Color::White, dice.clone())?, arena.play(Color::Black, dice)?]);
        if pair % PAIRS_PER_REPORT == 0 && pair < pairs {
            eprintln!("{tally}");
        }
    }
    Ok(tally)
}

struct Arena {
    seats: [Seat; 2],
    judge: Evaluator,
    random: fastrand::Rng,
}

impl Arena {
    fn play(&mut self, first_plays: Color, mut dice: fastrand::Rng) -> Result<Game> {
        let (mut position, mut game) = (Position::start(), Game { points: 0.5, ..Game::default() });
        self.seats.iter_mut().try_for_each(Seat::start_game)?;
        while !position.may_be_drawn_within(0) {
            let (is_first, roll) = (position.side_to_move() == first_plays, Dice::thrown(&mut dice));
            game.luck += self.luck(&position, roll) * if is_first { 1.0 } else { -1.0 };
            let (seat, rolled) = (usize::from(!is_first), position.with_dice(roll));
            let answer = self.seats[seat].answer(&rolled, &mut self.random)?;
            game.turns[seat] += 1;
            game.nodes[seat] += answer.nodes;
            position = rolled.after_turn(answer.turn);
            if position.loser().is_some() {
                return Ok(Game { points: is_first.into(), ..game });
            }
            game.forecasts
                .extend(answer.winning_chance.filter(|_| is_first).map(|chance| (chance, game.luck)));
        }
        Ok(game)
    }

    /// What a roll is worth to the mover beyond the mean of all rolls. However it is judged, its mean is zero.
    fn luck(&self, position: &Position, roll: Dice) -> f64 {
        let mut luck = 0.0;
        for (other, turns) in replies(&self.judge, position) {
            let rolled = position.with_dice(other.dice);
            let conceded = turns.iter().map(|&turn| self.judge.value(&rolled.after_turn(turn))).min();
            let share = f64::from(other.weight) / f64::from(ORDERED_ROLLS) - f64::from(other.dice == roll);
            luck += share * conceded.map_or(0.0, points);
        }
        luck
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(contestants: [&str; 2], pairs: u32) -> f64 {
        play_match(contestants.map(|name| name.parse().unwrap()).each_ref(), pairs, 1)
            .unwrap()
            .score_less_luck()
            .mean
    }

    #[test]
    fn paired_dice_give_equal_players_exactly_half() {
        assert!((score(["depth=1", "depth=1"], 3) - 0.5).abs() < 1e-9);
    }

    #[test]
    fn one_turn_of_search_beats_the_greedy_bot() {
        assert!(score(["depth=1", "greedy"], 15) > 0.8);
    }

    #[test]
    fn a_high_level_beats_a_low_one() {
        assert!(score(["elo=2400", "elo=600"], 15) > 0.7);
    }
}
