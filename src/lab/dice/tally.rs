//! The result of a match, from the first contestant's side.

use std::fmt;

const STANDARD_ERRORS_FOR_95_PERCENT: f64 = 1.96;

#[derive(Clone, Debug, Default)]
pub(super) struct Game {
    pub points: f64,
    /// What the rolls gave beyond their expectation. Its mean is zero.
    pub luck: f64,
    /// Of each contestant.
    pub turns: [u64; 2],
    pub nodes: [u64; 2],
    /// Each winning chance that was shown short of certainty, with the luck that had come before it.
    pub forecasts: Vec<(f64, f64)>,
}

/// Pairs of games. A pair is one sample, as its games share their dice.
#[derive(Default)]
pub(super) struct Tally(pub Vec<[Game; 2]>);

/// A mean and its 95% error.
pub(super) struct Estimate {
    pub mean: f64,
    error: f64,
}

impl fmt::Display for Estimate {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.1}% +- {:.1}", 100.0 * self.mean, 100.0 * self.error)
    }
}

impl Tally {
    /// The mean of the values that `measure` gives for each game.
    fn estimate(&self, measure: impl Fn(&Game) -> Vec<f64>) -> Estimate {
        let pairs: Vec<Vec<f64>> =
            self.0.iter().map(|pair| pair.iter().flat_map(&measure).collect()).collect();
        let count = pairs.iter().map(Vec::len).sum::<usize>() as f64;
        let mean = pairs.iter().flatten().sum::<f64>() / count;
        let squares: f64 =
            pairs.iter().map(|pair| pair.iter().map(|value| value - mean).sum::<f64>().powi(2)).sum();
        Estimate { mean, error: STANDARD_ERRORS_FOR_95_PERCENT * squares.sqrt() / count }
    }

    pub fn score_less_luck(&self) -> Estimate {
        self.estimate(|game| vec![game.points - game.luck])
    }

    /// For each tenth of the range, the chances that the first contestant showed beside the results.
    pub fn calibration(&self) -> Vec<String> {
        let row = |tenth: u8| {
            let over_forecasts = |value: &dyn Fn(&Game, f64, f64) -> f64| {
                self.estimate(|game| {
                    let within = game.forecasts.iter().filter(|(chance, _)| (10.0 * chance) as u8 == tenth);
                    within.map(|&(chance, luck_before)| value(game, chance, luck_before)).collect()
                })
            };
            let shown = over_forecasts(&|_, chance, _| chance).mean;
            shown.is_finite().then(|| {
                format!(
                    "shown {:.1}%: result {}, less luck {}",
                    100.0 * shown,
                    over_forecasts(&|game, _, _| game.points),
                    over_forecasts(&|game, _, luck_before| game.points - game.luck + luck_before),
                )
            })
        };
        (0..10).filter_map(row).collect()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let games = self.0.as_flattened();
        let [won, drawn, lost] =
            [1.0, 0.5, 0.0].map(|points| games.iter().filter(|game| game.points == points).count());
        let turns = [0, 1].map(|seat| games.iter().map(|game| game.turns[seat]).sum::<u64>());
        let nodes =
            [0, 1].map(|seat| games.iter().map(|game| game.nodes[seat]).sum::<u64>() / turns[seat].max(1));
        write!(
            out,
            "+{won} ={drawn} -{lost}, score {}, less luck {}, {:.1} turns a game, {} and {} nodes a turn",
            self.estimate(|game| vec![game.points]),
            self.score_less_luck(),
            (turns[0] + turns[1]) as f64 / games.len() as f64,
            nodes[0],
            nodes[1],
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_is_one_sample_and_forecasts_fall_in_their_tenths() {
        let game = |points, chance| Game { points, forecasts: vec![(chance, 0.0)], ..Game::default() };
        let split = Tally(vec![[game(1.0, 0.72), game(0.0, 0.78)], [game(0.0, 0.2), game(1.0, 0.75)]]);
        assert_eq!(split.score_less_luck().to_string(), "50.0% +- 0.0");
        let rows = split.calibration();
        assert!(rows.len() == 2 && rows[1].starts_with("shown 75.0%: result 66.7%"), "{rows:?}");
        let swept = Tally(vec![[game(1.0, 0.5), game(1.0, 0.5)], [game(0.0, 0.5), game(0.0, 0.5)]]);
        assert_eq!(swept.score_less_luck().to_string(), "50.0% +- 69.3");
    }
}
