//! Matches in pairs of games that have the same dice and swapped colours.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;

use super::bots::Bot;
use crate::chess::Color;
use crate::dice::evaluate::{Evaluator, points};
use crate::dice::network::Network;
use crate::dice::roll::Dice;
use crate::dice::{Player, Position, Turn};
use crate::engine::limits::Limits;

/// The default of the `Move Overhead` option, so that `movetime` means what it does over UCI.
const OVERHEAD: Duration = Duration::from_millis(10);
const STANDARD_ERRORS_FOR_95_PERCENT: f64 = 1.96;

/// A bot by its name, or tessera by its limit: `movetime=10`, `nodes=5000`, `depth=2` or `elo=1500`.
#[derive(Clone, Copy, Debug)]
pub struct Contestant(Kind);

#[derive(Clone, Copy, Debug)]
enum Kind {
    Bot(Bot),
    Tessera(Limits),
    Level(u32),
}

impl FromStr for Contestant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let limits = Limits { overhead: OVERHEAD, ..Limits::default() };
        let kind = match text.split_once('=').map(|(name, number)| (name, number.parse().ok())) {
            None => Bot::from_str(text, true).ok().map(Kind::Bot),
            Some(("movetime", Some(time))) => {
                Some(Kind::Tessera(Limits { move_time: Some(Duration::from_millis(time)), ..limits }))
            }
            Some(("nodes", nodes @ Some(_))) => Some(Kind::Tessera(Limits { nodes, ..limits })),
            Some(("depth", depth @ Some(_))) => Some(Kind::Tessera(Limits { depth, ..limits })),
            Some(("elo", Some(elo))) => u32::try_from(elo).ok().map(Kind::Level),
            Some(_) => None,
        };
        let expected = "expected random, greedy, cautious, aggressive, movetime=N, nodes=N, depth=N or elo=N";
        kind.map(Self).ok_or_else(|| expected.to_owned())
    }
}

struct Seat {
    kind: Kind,
    player: Player,
    random: fastrand::Rng,
    searches: u64,
    nodes: u64,
}

impl Seat {
    fn new(Contestant(kind): Contestant, random: fastrand::Rng) -> Self {
        let player = Player::new();
        Self { kind, player, random, searches: 0, nodes: 0 }
    }

    fn choose(&mut self, state: &Position) -> Turn {
        let choice = match self.kind {
            Kind::Bot(bot) => return bot.choose(state, &mut self.random),
            Kind::Tessera(limits) => self.player.search(state, &limits),
            Kind::Level(elo) => {
                self.player.choose_as(state, crate::Level::new(elo).expect("a level"), &mut self.random)
            }
        };
        let choice = choice.expect("the dice are rolled and the game is on");
        self.searches += 1;
        self.nodes += choice.statistics.nodes;
        choice.turn()
    }
}

/// A game from the first contestant's side.
#[derive(Clone, Copy, Debug)]
struct Game {
    points: f64,
    /// What the rolls that could take a king gave beyond their expectation. Its mean is zero.
    luck: f64,
    turns: u32,
}

fn play_game(seats: &mut [Seat; 2], first_plays: Color, seed: u64, judge: &Evaluator) -> Game {
    let (mut state, mut dice) = (Position::start(), fastrand::Rng::with_seed(seed));
    let mut game = Game { points: 0.5, luck: 0.0, turns: 0 };
    seats.iter_mut().for_each(|seat| seat.player.clear());
    while !state.may_be_drawn_within(0) {
        let is_first = state.side_to_move() == first_plays;
        let (roll, winning) = (Dice::thrown(&mut dice), state.winning_rolls());
        let chance = f64::from(winning.chance());
        if chance < 1.0 {
            let stake = (1.0 - points(judge.value(&state))) / (1.0 - chance);
            let luck = stake * (f64::from(winning.covers(roll)) - chance);
            game.luck += if is_first { luck } else { -luck };
        }
        state = state.with_dice(roll);
        state = state.after_turn(seats[usize::from(!is_first)].choose(&state));
        game.turns += 1;
        if state.loser().is_some() {
            return Game { points: is_first.into(), ..game };
        }
    }
    game
}

/// Plays `pairs` pairs of games, and shows `progress` the result after each.
pub fn play_match(
    contestants: [Contestant; 2],
    pairs: usize,
    seed: u64,
    mut progress: impl FnMut(&MatchResult),
) -> MatchResult {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut seats = contestants.map(|contestant| Seat::new(contestant, random.fork()));
    let judge = Evaluator::new(Network::fitted());
    let mut result = MatchResult { pairs: Vec::new(), nodes_per_search: [0; 2] };
    for _ in 0..pairs {
        let dice_seed = random.u64(..);
        result.pairs.push(Color::ALL.map(|color| play_game(&mut seats, color, dice_seed, &judge)));
        result.nodes_per_search = seats.each_ref().map(|seat| seat.nodes / seat.searches.max(1));
        progress(&result);
    }
    result
}

/// A match from the first contestant's side.
#[derive(Clone, Debug)]
pub struct MatchResult {
    pairs: Vec<[Game; 2]>,
    nodes_per_search: [u64; 2],
}

impl MatchResult {
    /// How many games have been played.
    pub fn games(&self) -> usize {
        2 * self.pairs.len()
    }

    /// The mean per game and its 95% error, in percent. A pair is one sample, as its games share their dice.
    fn percent(&self, measure: impl Fn(&Game) -> f64) -> (f64, f64) {
        let samples = self.pairs.iter().map(|[one, other]| 50.0 * (measure(one) + measure(other)));
        let count = self.pairs.len() as f64;
        let mean = samples.clone().sum::<f64>() / count;
        let variance = samples.map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
        (mean, STANDARD_ERRORS_FOR_95_PERCENT * (variance / count).sqrt())
    }
}

impl fmt::Display for MatchResult {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let games = self.pairs.as_flattened();
        let [won, drawn, lost] =
            [1.0, 0.5, 0.0].map(|points| games.iter().filter(|game| game.points == points).count());
        let (score, error) = self.percent(|game| game.points);
        let (adjusted, adjusted_error) = self.percent(|game| game.points - game.luck);
        let turns = games.iter().map(|game| f64::from(game.turns)).sum::<f64>() / games.len() as f64;
        let [first_nodes, second_nodes] = self.nodes_per_search;
        write!(
            out,
            "+{won} ={drawn} -{lost}, score {score:.1}% +- {error:.1}, less luck {adjusted:.1}% +- \
             {adjusted_error:.1}, {turns:.1} turns a game, {first_nodes} and {second_nodes} nodes a turn"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(contestants: [&str; 2], pairs: usize) -> f64 {
        play_match(contestants.map(|name| name.parse().unwrap()), pairs, 1, |_| {})
            .percent(|game| game.points)
            .0
    }

    #[test]
    fn paired_dice_give_equal_players_exactly_half() {
        assert_eq!(score(["depth=1", "depth=1"], 5), 50.0);
    }

    #[test]
    fn one_turn_of_search_beats_the_greedy_bot() {
        assert!(score(["depth=1", "greedy"], 50) > 70.0);
    }

    #[test]
    fn a_high_level_beats_a_low_one() {
        assert!(score(["elo=2400", "elo=600"], 50) > 65.0);
    }

    #[test]
    fn unknown_contestants_are_refused() {
        assert!(["", "wise", "depth=", "time=5"].iter().all(|name| name.parse::<Contestant>().is_err()));
    }
}
