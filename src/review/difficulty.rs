//! How hard a position is for a person, by the levels' model of the moves that people play.

use super::analyst::Analyst;
use super::effort::Effort;
use super::standing::Standing;
use super::verdict::{Mark, Verdict};
use crate::chess::{Game, Move};

/// A lesson is worth most if a player this much stronger has learnt it.
const RATING_STEP: u16 = 200;
/// A mistake that fewer of those avoid is one for engines.
pub(super) const MIN_AVOIDABLE: f64 = 0.15;
/// A good move is praised if no greater share of its player's peers would find it, or another as good.
const MAX_PRAISED_SHARE: f64 = 0.2;
/// In winning chances. No move is praised in a game that is decided.
const UNDECIDED: std::ops::Range<f64> = -0.5..0.95;
/// A shallower search cannot tell a fine move from its own mistake.
const MIN_PRAISING_NODES: u64 = 8000;
/// Of the moves that people play, so many are searched, if each has this chance.
const MAX_RIVALS: usize = 4;
const MIN_RIVAL_CHANCE: f64 = 0.03;
const RIVALS_EFFORT: f64 = 0.1;

/// The chance that a stronger player avoids a marked move, and all that lose half as much.
pub(super) fn avoidable(
    analyst: &mut Analyst,
    game: &Game,
    verdict: &Verdict,
    rating: u16,
    effort: Effort,
) -> f64 {
    let habits = analyst.habits(game, rating.saturating_add(RATING_STEP));
    let tolerance = Mark::Inaccuracy.least_loss().max(verdict.loss / 2.0);
    share_within(tolerance, &habits, analyst, game, verdict, effort)
}

pub(super) fn may_be_praised(verdict: &Verdict, effort: Effort) -> bool {
    verdict.best == Some(verdict.played)
        && effort.likely_nodes() >= MIN_PRAISING_NODES
        && UNDECIDED.contains(&verdict.after.chances(verdict.side()))
        && verdict.position.generate_moves().len() > 1
}

/// The share of the player's peers who would do as well, if that is few.
pub(super) fn praise(
    analyst: &mut Analyst,
    game: &Game,
    verdict: &Verdict,
    rating: u16,
    effort: Effort,
) -> Option<f64> {
    let habits = analyst.habits(game, rating);
    let is_rare = habits.iter().all(|&(mv, chance)| mv != verdict.played || chance <= MAX_PRAISED_SHARE);
    let share = || share_within(Mark::Inaccuracy.least_loss(), &habits, analyst, game, verdict, effort);
    is_rare.then(share).filter(|&share| share <= MAX_PRAISED_SHARE)
}

/// How often people play a move that loses less than `tolerance`. Their rare moves are taken to be like the rest.
fn share_within(
    tolerance: f64,
    habits: &[(Move, f64)],
    analyst: &mut Analyst,
    game: &Game,
    verdict: &Verdict,
    effort: Effort,
) -> f64 {
    let chance = |mv: Move| habits.iter().find(|habit| habit.0 == mv).map_or(0.0, |habit| habit.1);
    let is_rival = |&&(mv, chance): &&(Move, f64)| {
        chance >= MIN_RIVAL_CHANCE && mv != verdict.played && Some(mv) != verdict.best
    };
    let rivals: Vec<_> = habits.iter().filter(is_rival).take(MAX_RIVALS).map(|habit| habit.0).collect();
    let mut good = verdict.best.map_or(0.0, chance);
    let mut bad = if verdict.mark.is_some() { chance(verdict.played) } else { 0.0 };
    if !rivals.is_empty() {
        let (side, effort) = (verdict.side(), effort.times(RIVALS_EFFORT).with_lines(rivals.len()));
        for line in analyst.search_among(game, &rivals, effort).lines {
            let standing = Standing::new(line.score, side);
            let is_good = verdict.before.chances(side) - standing.chances(side) < tolerance
                && !(verdict.misses_mate && standing.mate_for(side).is_none())
                && standing.mate_for(!side).is_none();
            *(if is_good { &mut good } else { &mut bad }) += chance(line.moves[0]);
        }
    }
    if bad > 0.0 { good / (good + bad) } else { 1.0 }
}
