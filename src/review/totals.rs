//! One player's results and mistakes over many games.

use std::collections::{BTreeMap, BTreeSet};

use super::entry::Entry;
use super::header::Header;
use super::judged::{Performance, Review};
use super::phase::Phase;
use super::verdict::Severity;
use crate::chess::notation::san;

const WORST_MOMENTS: usize = 10;
/// The theme of a mistake that has no plain reason.
pub(super) const OTHER_THEME: &str = "Other";
/// The family of an opening that has no name.
pub(super) const NO_OPENING: &str = "Unnamed opening";

#[derive(Default)]
pub(super) struct Totals {
    /// As the games spell them.
    pub names: BTreeSet<String>,
    pub overall: Tally,
    pub by_side: [Tally; 2],
    /// A game counts for each phase in which the player moved.
    pub by_phase: [Tally; 3],
    /// By the opening's family and the index of the player's side.
    pub by_opening: BTreeMap<(&'static str, usize), Tally>,
    /// How many mistakes and blunders had each theme.
    pub by_theme: BTreeMap<&'static str, u64>,
    /// The greatest losses, worst first, each with its description.
    pub worst: Vec<(f64, String)>,
}

#[derive(Default)]
pub(super) struct Tally {
    pub games: u64,
    /// Wins, draws and losses. An unfinished game is none of them.
    pub outcomes: [u64; 3],
    pub marks: [u64; 3],
    accuracies: f64,
    games_with_moves: u64,
}

impl Tally {
    /// The mean over the games.
    pub fn accuracy(&self) -> Option<f64> {
        (self.games_with_moves > 0).then(|| self.accuracies / self.games_with_moves as f64)
    }

    fn add(&mut self, outcome: Option<usize>, performance: Option<Performance>) {
        self.games += 1;
        if let Some(outcome) = outcome {
            self.outcomes[outcome] += 1;
        }
        if let Some(Performance { accuracy, marks }) = performance {
            self.games_with_moves += 1;
            self.accuracies += accuracy;
            self.marks.iter_mut().zip(marks).for_each(|(total, count)| *total += count);
        }
    }
}

impl Totals {
    /// Does nothing unless a player was asked for.
    pub fn add(&mut self, entry: &Entry, header: &Header, review: &Review) {
        let Some(side) = entry.player else { return };
        self.names.insert(header.name(side).to_owned());
        let (outcome, whole_game) = (header.outcome(side), review.performance(side, None));
        let family = header.opening.map_or(NO_OPENING, |opening| opening.family());
        self.overall.add(outcome, whole_game);
        self.by_side[side.index()].add(outcome, whole_game);
        self.by_opening.entry((family, side.index())).or_default().add(outcome, whole_game);
        for phase in Phase::ALL {
            if let Some(performance) = review.performance(side, Some(phase)) {
                self.by_phase[phase as usize].add(outcome, Some(performance));
            }
        }
        for (verdict, severity) in review.faults().filter(|(verdict, _)| verdict.side() == side) {
            if severity >= Severity::Mistake {
                *self
                    .by_theme
                    .entry(verdict.reason.map_or(OTHER_THEME, |reason| reason.theme()))
                    .or_default() += 1;
            }
            let played = san::write_line(&verdict.position, &[verdict.played]) + severity.mark();
            let [before, after] = [0, 1].map(|step| review.standings[verdict.ply + step]);
            let reason = verdict.reason.map_or(String::new(), |reason| format!(", {reason}"));
            let place = format!("{}, against {}", entry.place(), header.name(!side));
            let rank = self.worst.partition_point(|&(loss, _)| loss >= verdict.loss);
            self.worst.insert(
                rank,
                (verdict.loss, format!("{played:<15} {before:+} to {after:+}{reason} ({place})")),
            );
            self.worst.truncate(WORST_MOMENTS);
        }
    }
}
