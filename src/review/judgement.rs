//! Judging one move that is tried, as a drill or a warning before a blunder needs.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::analyst::Analyst;
use super::data::{Step, rounded};
use super::second_look::Doubt;
use super::settings::Settings;
use super::verdict::{Mark, Verdict};
use super::{exercise, mates};
use crate::chess::{Game, Move};
use crate::engine::{Engine, Score};

/// What a review would say of one move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Judgement {
    /// Whether an exercise would accept it.
    pub is_good: bool,
    /// Its mark, if it has one.
    pub mark: Option<Mark>,
    /// The winning chances that it loses, from 0 to 2.
    pub loss: f64,
    /// Why it is marked. The words read on from the move.
    pub reason: Option<String>,
    /// The move itself.
    pub played: Step,
    /// For White.
    pub score_before: Score,
    /// For White.
    pub score_after: Score,
    /// For a marked move: the best line from the position before it.
    pub better: Vec<Step>,
    /// The best line from the position after it.
    pub refutation: Vec<Step>,
}

/// What a review would say of `played`, a move that is not yet made in `game`; `None` if it is not legal.
///
/// With `is_chess960`, castling and FEN are written as Chess960 writes them.
pub fn judge(
    game: &Game,
    played: Move,
    is_chess960: bool,
    engine: &mut Engine,
    settings: &Settings,
) -> Option<Judgement> {
    judge_with(game, played, is_chess960, engine, settings, || ControlFlow::Continue(()))
}

/// [`judge`], with a callback that is asked now and then whether to go on. Also `None` if it said no.
pub fn judge_with(
    game: &Game,
    played: Move,
    is_chess960: bool,
    engine: &mut Engine,
    settings: &Settings,
    mut watch: impl FnMut() -> ControlFlow<()>,
) -> Option<Judgement> {
    let (position, effort, analyst) = (game.position(), settings.effort, &mut Analyst::new(engine));
    analyst.watch = Some(&mut watch);
    let step = Step::line(position, &[played], is_chess960).pop()?;
    let mut games = [game.clone(), game.clone()];
    games[1].push(played);
    let first = games.each_ref().map(|game| analyst.search(game, effort));
    let found = [0, 1].map(|ply| match Doubt::about(&first, ply, (ply == 0).then_some(played), true) {
        Some(doubt) => doubt.settle(analyst, &games[ply], &first[ply], effort),
        None => first[ply].clone(),
    });

    let mut verdict = Verdict::new(0, played, &found[0], &found[1], true);
    verdict.explain(analyst, game, &found, effort);
    let is_good = match exercise::short_mate(&found[0]) {
        Some(moves) => mates::is_mated_within(games[1].position(), moves - 1),
        None => verdict.mark.is_none(),
    };
    (!analyst.is_stopped).then(|| Judgement {
        is_good,
        mark: verdict.mark,
        loss: rounded(verdict.loss, 4),
        reason: verdict.reason().map(str::to_owned),
        played: step,
        score_before: verdict.before.for_white(),
        score_after: verdict.after.for_white(),
        better: Step::line(position, &verdict.explanation.better, is_chess960),
        refutation: Step::line(games[1].position(), &verdict.explanation.refutation, is_chess960),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Limits;
    use crate::review::fixtures::moves;
    use crate::testing::position;

    #[test]
    fn a_tried_move_is_judged_as_a_review_and_an_exercise_would() {
        let settings = Settings::new(Limits::nodes(5000));
        let mut engine = Engine::new(settings.config()).unwrap();
        let game = Game::new(position("k7/8/2K5/8/8/8/8/1R6 w - - 0 1"));
        let mut judged =
            |mv| judge(&game, mv, false, &mut engine, &settings).map(|found| (found.is_good, found.mark));
        for (mv, expected) in
            [("Kc7", (true, None)), ("Rb2", (false, None)), ("Rb8+", (false, Some(Mark::Blunder)))]
        {
            assert_eq!(judged(moves(game.position(), mv)[0]), Some(expected), "{mv}");
        }
        assert_eq!(judged(moves(&crate::chess::Position::start(), "e4")[0]), None);
    }
}
