//! The chance that a person of a given rating plays each move of a position.
//!
//! A level leans to the likeliest move, so as to be one convincing opponent. These chances are those of a whole
//! population, and are fitted by their likelihood.

use super::features::{RATING_BOUNDS, Scene};
use super::math::{dot, softmax};
use super::{LEAST_ELO, MOST_ELO, Model};
use crate::chess::{Game, Move};
use crate::engine::score::Value;

/// For each of `Survey::terms`, from `trainer levels chances`.
pub(crate) const WEIGHTS: Terms = [0.841, -0.063, 3.272, 4.904, 0.432, 0.428];

pub(crate) type Terms = [f64; 6];

/// Every legal move of a position, with the score of a shallow search.
#[derive(Clone)]
pub(crate) struct Survey {
    scene: Scene,
    /// Best first.
    pub scores: Vec<(Move, Value)>,
}

impl Survey {
    /// In plies.
    pub const DEPTH: u64 = 4;

    pub(super) fn new(game: &Game, scores: Vec<(Move, Value)>) -> Self {
        Self { scene: Scene::of(game), scores }
    }

    /// In the order of `scores`. They sum to 1.
    pub fn chances(&self, rating: u32) -> Vec<(Move, f64)> {
        let chances = softmax(self.terms(rating).iter().map(|terms| dot(&WEIGHTS, terms)));
        self.scores.iter().map(|&(mv, _)| mv).zip(chances).collect()
    }

    /// What each move's logit is made of: its appeal, its loss and its inferiority, each alone and times a measure of
    /// skill that is 0 at 1500.
    pub fn terms(&self, rating: u32) -> Vec<Terms> {
        let (rating, calibration) = (rating.clamp(LEAST_ELO, MOST_ELO), &Model::embedded().calibration);
        // It levels off towards the low ratings, for which there are no games to correct it.
        let ratio = f64::from(rating) / 1500.0;
        let skill = ratio * ratio * ratio - 1.0;
        let terms = |(&(_, score), appeal): (&(Move, Value), f64)| {
            let best = self.scores[0].1;
            let (loss, inferiority) = (calibration.loss(best, score), calibration.inferiority(best, score));
            [appeal, skill * appeal, -loss, -skill * loss, -inferiority, -skill * inferiority]
        };
        self.scores.iter().zip(self.appeals(rating)).map(terms).collect()
    }

    /// The instinct knows ratings only by their band, so this blends the two bands whose middles are nearest.
    fn appeals(&self, rating: u32) -> Vec<f64> {
        let moves: Vec<Move> = self.scores.iter().map(|&(mv, _)| mv).collect();
        let band_width = RATING_BOUNDS[1] - RATING_BOUNDS[0];
        let lower = rating - band_width / 2;
        let share = f64::from((lower + band_width - RATING_BOUNDS[0] % band_width) % band_width)
            / f64::from(band_width);
        let [below, above] = [lower, lower + band_width]
            .map(|rating| Model::embedded().instinct.logits(&self.scene, rating, &moves));
        below.into_iter().zip(above).map(|(below, above)| below + share * (above - below)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{legal_move, position};

    /// The knight on d4 looks free, but taking it loses the queen to a discovered check.
    fn poisoned_pawn() -> (Survey, Move) {
        let position = position("r1b1kbnr/pp3ppp/1q2p3/3pP3/3N4/3B4/PP3PPP/RNBQK2R b KQkq - 0 8");
        let greedy = legal_move(&position, "b6d4");
        let score = |mv| (mv, if mv == greedy { -1200 } else { -400 });
        let mut scores: Vec<_> = position.generate_moves().into_iter().map(score).collect();
        scores.sort_by_key(|&(_, score)| -score);
        (Survey::new(&Game::new(position), scores), greedy)
    }

    #[test]
    fn the_chance_of_a_natural_blunder_falls_smoothly_with_the_rating() {
        let (survey, greedy) = poisoned_pawn();
        let chance = |rating| {
            let chances = survey.chances(rating);
            assert!((chances.iter().map(|&(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-9);
            chances.into_iter().find(|&(mv, _)| mv == greedy).unwrap().1
        };
        assert!(chance(1000) > chance(1800) && chance(1800) > chance(2600));
        assert!((1000..2100).all(|rating| (chance(rating) - chance(rating + 1)).abs() < 0.003));
        assert_eq!([chance(0), chance(u32::MAX)], [chance(LEAST_ELO), chance(MOST_ELO)]);
    }

    #[test]
    fn a_finished_game_has_no_chances() {
        let mated = Game::new(position("R5k1/5ppp/8/8/8/8/8/6K1 b"));
        assert_eq!(Survey::new(&mated, Vec::new()).chances(1500), []);
    }
}
