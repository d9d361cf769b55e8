//! One player's results and mistakes over many games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::clock::Pace;
use super::data::{Fault, MoveText, Outcome, Side, Summary};
use super::header::person;
use super::phase::Phase;
use super::verdict::{Mark, OTHER_TOPIC};
use crate::chess::Color;

/// The family of an opening that has no name.
const NO_OPENING: &str = "Unnamed opening";
/// Fewer games say little about an opening.
const MIN_OPENING_GAMES: usize = 3;

/// One player's reviews, added up. Each figure names the games or moves that it speaks of.
///
/// ```
/// use tessera::review::{Overview, Review, Settings};
/// use tessera::{Engine, Limits, pgn::Record};
///
/// let settings = Settings::new(Limits::nodes(5000));
/// let game: Record = "[White \"Novice\"] 1. f3 e5 2. g4 Qh4# 0-1".parse()?;
/// let review = Review::new(game, &mut Engine::new(settings.config())?, &settings);
///
/// let overview = Overview::new(&["novice"], [&review.summary]);
/// assert_eq!((overview.all.losses, overview.work_on[0].ply), (1, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Overview {
    /// The player's names, as the games spell them.
    pub names: Vec<String>,
    /// All the games.
    pub all: Tally,
    /// As White and as Black. Here and below, a row without games is left out.
    pub by_side: Vec<Tally>,
    /// A game counts for each phase in which the player moved.
    pub by_phase: Vec<Tally>,
    /// By family and side, with the most games first.
    pub by_opening: Vec<Tally>,
    /// The trend, oldest first.
    pub by_month: Vec<Tally>,
    /// The mistakes and blunders by [`Fault::topic`], with the commonest first and `Other` last.
    pub by_topic: Vec<Group>,
    /// Those made in haste, in time trouble and with time. Empty without clocks.
    pub by_pace: Vec<PaceGroup>,
    /// The first moves of the games as White, and as Black.
    pub tree: [Vec<Branch>; 2],
    /// The positions where the player went wrong in more than one game, with the commonest first.
    pub repeated: Vec<Repeated>,
    /// The mistakes and blunders that a somewhat stronger player would avoid, by priority.
    pub work_on: Vec<Ref>,
    /// The rest of them.
    pub engine_only: Vec<Ref>,
    /// The fine moves, rarest first.
    pub praise: Vec<Ref>,
    /// The phase with the least accuracy, if there are two to compare.
    pub weakest_phase: Option<Tally>,
    /// The same among named openings with three games or more.
    pub weakest_opening: Option<Tally>,
}

/// One move of one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ref {
    /// The game's [`Summary::id`].
    pub game: String,
    /// Who made the move.
    pub side: Color,
    /// How many moves came before it.
    pub ply: usize,
}

/// The results and marks of some games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// What the games have in common.
    pub name: String,
    /// The player's side, if that is part of it.
    pub side: Option<Color>,
    /// Their ids.
    pub games: Vec<String>,
    /// How many were won. An unfinished game is neither won, drawn nor lost.
    pub wins: usize,
    /// How many were drawn.
    pub draws: usize,
    /// How many were lost.
    pub losses: usize,
    /// The mean over the games, in per cent.
    pub accuracy: Option<f64>,
    /// How many moves were marked `?!`.
    pub inaccuracies: usize,
    /// How many were marked `?`.
    pub mistakes: usize,
    /// How many were marked `??`.
    pub blunders: usize,
}

/// Mistakes and blunders of one sort.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    /// What they have in common.
    pub name: String,
    /// By priority.
    pub moves: Vec<Ref>,
}

/// The mistakes and blunders among the moves of one pace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PaceGroup {
    /// The mistakes and blunders.
    #[serde(flatten)]
    pub group: Group,
    /// How many moves had that pace, good or bad.
    pub played: usize,
}

/// A move in the tree of openings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Branch {
    /// The games that went this way. Its name is the move in SAN.
    #[serde(flatten)]
    pub tally: Tally,
    /// The next moves, with the most games first. A single game is not followed further.
    pub branches: Vec<Branch>,
}

/// A position where the player has gone wrong more than once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Repeated {
    /// The position.
    pub fen: String,
    /// The better move.
    pub best: MoveText,
    /// The marked moves that were made there.
    pub moves: Vec<Ref>,
}

/// The player's side of one game.
#[derive(Clone, Copy)]
struct Seat<'a> {
    /// Tells two copies of a game apart.
    index: usize,
    game: &'a Summary,
    color: Color,
    side: &'a Side,
}

type Moment<'a> = (Seat<'a>, &'a Fault);

impl Overview {
    /// Adds up the sides that were played under any of `names`, however they are spelled.
    pub fn new<'a>(names: &[&str], games: impl IntoIterator<Item = &'a Summary>) -> Self {
        let persons: Vec<_> = names.iter().map(|name| Some(person(name))).collect();
        let both_sides = |(index, game): (usize, &'a Summary)| {
            Color::ALL.map(|color| Seat { index, game, color, side: &game.sides[color.index()] })
        };
        let seats: Vec<_> = games
            .into_iter()
            .enumerate()
            .flat_map(both_sides)
            .filter(|seat| persons.contains(&seat.side.person))
            .collect();
        let of_color = |color| seats.iter().copied().filter(|seat| seat.color == color).collect::<Vec<_>>();

        let mut moments: Vec<Moment> =
            seats.iter().flat_map(|&seat| seat.side.faults.iter().map(move |fault| (seat, fault))).collect();
        moments.sort_by(|one, other| other.1.priority.total_cmp(&one.1.priority));
        let serious: Vec<_> =
            moments.iter().copied().filter(|(_, fault)| fault.mark >= Mark::Mistake).collect();
        let mut praise: Vec<_> =
            seats.iter().flat_map(|seat| seat.side.praise.iter().map(move |praise| (seat, praise))).collect();
        praise.sort_by(|one, other| one.1.share.total_cmp(&other.1.share));

        let by_side = Color::ALL
            .map(|color| Tally::of(&format!("As {}", color.name()), Some(color), &of_color(color), None));
        let by_phase = with_games(Phase::ALL.map(|phase| Tally::of(phase.name(), None, &seats, Some(phase))));
        let by_opening = by_opening(&seats);
        let by_month = grouped(&seats, |seat| seat.game.month.as_deref());
        Self {
            names: seats
                .iter()
                .filter_map(|seat| seat.side.name.clone())
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect(),
            all: Tally::of("All", None, &seats, None),
            by_side: with_games(by_side),
            weakest_phase: weakest(by_phase.iter()),
            weakest_opening: weakest(
                by_opening
                    .iter()
                    .filter(|tally| tally.name != NO_OPENING && tally.games.len() >= MIN_OPENING_GAMES),
            ),
            by_phase,
            by_opening,
            by_month: by_month
                .into_iter()
                .map(|(month, seats)| Tally::of(month, None, &seats, None))
                .collect(),
            by_topic: by_topic(&serious),
            by_pace: by_pace(&seats, &serious),
            tree: Color::ALL.map(|color| branches(&of_color(color), 0)),
            repeated: repeated(&moments),
            work_on: refs(&serious, |fault| !fault.engine_only),
            engine_only: refs(&serious, |fault| fault.engine_only),
            praise: praise.into_iter().map(|(seat, praise)| seat.at(praise.ply)).collect(),
        }
    }
}

impl Seat<'_> {
    fn at(&self, ply: usize) -> Ref {
        Ref { game: self.game.id.clone(), side: self.color, ply }
    }

    fn accuracy(&self, phase: Option<Phase>) -> Option<f64> {
        let phases = self.side.phases;
        phase.map_or(self.side.accuracy, |phase| {
            [phases.opening, phases.middlegame, phases.endgame][phase as usize]
        })
    }
}

impl Tally {
    fn of(name: &str, side: Option<Color>, seats: &[Seat], phase: Option<Phase>) -> Self {
        let seats = || seats.iter().filter(|seat| phase.is_none() || seat.accuracy(phase).is_some());
        let outcomes = |outcome| seats().filter(|seat| seat.side.outcome == Some(outcome)).count();
        let faults = || {
            seats()
                .flat_map(|seat| &seat.side.faults)
                .filter(|fault| phase.is_none_or(|phase| fault.phase == phase))
        };
        let [inaccuracies, mistakes, blunders] =
            Mark::ALL.map(|mark| faults().filter(|fault| fault.mark == mark).count());
        let accuracies: Vec<_> = seats().filter_map(|seat| seat.accuracy(phase)).collect();
        Self {
            name: name.to_owned(),
            side,
            games: seats().map(|seat| seat.game.id.clone()).collect(),
            wins: outcomes(Outcome::Win),
            draws: outcomes(Outcome::Draw),
            losses: outcomes(Outcome::Loss),
            accuracy: (!accuracies.is_empty())
                .then(|| accuracies.iter().sum::<f64>() / accuracies.len() as f64),
            inaccuracies,
            mistakes,
            blunders,
        }
    }
}

/// In the order of the keys. An item without one is left out.
fn grouped<T: Copy, Key: Ord>(items: &[T], key: impl Fn(T) -> Option<Key>) -> BTreeMap<Key, Vec<T>> {
    let mut groups: BTreeMap<Key, Vec<T>> = BTreeMap::new();
    for (key, item) in items.iter().filter_map(|&item| Some((key(item)?, item))) {
        groups.entry(key).or_default().push(item);
    }
    groups
}

fn refs(moments: &[Moment], is_wanted: impl Fn(&Fault) -> bool) -> Vec<Ref> {
    moments.iter().filter(|(_, fault)| is_wanted(fault)).map(|(seat, fault)| seat.at(fault.ply)).collect()
}

fn with_games(tallies: impl IntoIterator<Item = Tally>) -> Vec<Tally> {
    tallies.into_iter().filter(|tally| !tally.games.is_empty()).collect()
}

fn weakest<'a>(tallies: impl Iterator<Item = &'a Tally>) -> Option<Tally> {
    let rated: Vec<_> = tallies.filter_map(|tally| Some((tally.accuracy?, tally))).collect();
    rated
        .iter()
        .min_by(|one, other| one.0.total_cmp(&other.0))
        .filter(|_| rated.len() > 1)
        .map(|least| least.1.clone())
}

fn by_opening(seats: &[Seat]) -> Vec<Tally> {
    let groups = grouped(seats, |seat| {
        Some((seat.game.opening.as_ref().map_or(NO_OPENING, |opening| &opening.family), seat.color.index()))
    });
    let tally = |((family, side), seats): ((&str, usize), Vec<Seat>)| {
        Tally::of(family, Some(Color::ALL[side]), &seats, None)
    };
    let mut tallies: Vec<_> = groups.into_iter().map(tally).collect();
    tallies.sort_by_key(|tally| Reverse(tally.games.len()));
    tallies
}

fn by_topic(serious: &[Moment]) -> Vec<Group> {
    let groups = grouped(serious, |(_, fault)| Some(&fault.topic)).into_iter();
    let mut groups: Vec<_> = groups
        .map(|(topic, moments)| Group { name: topic.clone(), moves: refs(&moments, |_| true) })
        .collect();
    groups.sort_by_key(|group| (group.name == OTHER_TOPIC, Reverse(group.moves.len())));
    groups
}

fn by_pace(seats: &[Seat], serious: &[Moment]) -> Vec<PaceGroup> {
    let total =
        |count: fn(&Side) -> usize| seats.iter().map(|seat| count(seat.side)).fold(0, usize::saturating_add);
    let [timed, haste, trouble] = [
        total(|side| side.timed.moves),
        total(|side| side.timed.haste),
        total(|side| side.timed.time_trouble),
    ];
    let paces = [
        ("In haste", Some(Pace::Haste), haste),
        ("In time trouble", Some(Pace::TimeTrouble), trouble),
        ("With time", None, timed.saturating_sub(haste).saturating_sub(trouble)),
    ];
    let group = |(name, pace, played): (&str, Option<Pace>, usize)| {
        let moves = refs(serious, |fault| fault.pace == pace && (pace.is_some() || fault.seconds.is_some()));
        PaceGroup { group: Group { name: name.to_owned(), moves }, played }
    };
    if timed == 0 { Vec::new() } else { paces.map(group).into() }
}

fn branches(seats: &[Seat], ply: usize) -> Vec<Branch> {
    let branch = |(san, seats): (&String, Vec<Seat>)| Branch {
        tally: Tally::of(san, Some(seats[0].color), &seats, None),
        branches: if seats.len() > 1 && ply + 1 < Summary::FIRST_PLIES {
            branches(&seats, ply + 1)
        } else {
            Vec::new()
        },
    };
    let mut found: Vec<_> =
        grouped(seats, |seat| seat.game.first_moves.get(ply)).into_iter().map(branch).collect();
    found.sort_by_key(|branch| Reverse(branch.tally.games.len()));
    found
}

fn repeated(moments: &[Moment]) -> Vec<Repeated> {
    let groups = grouped(moments, |(_, fault)| Some(&fault.position)).into_values();
    let mut groups: Vec<_> =
        groups.filter(|group| group.iter().any(|(seat, _)| seat.index != group[0].0.index)).collect();
    groups.sort_by_key(|group| Reverse(group.len()));
    let describe = |group: &Vec<Moment>| Repeated {
        fen: group[0].1.fen.clone(),
        best: group[0].1.best.clone(),
        moves: refs(group, |_| true),
    };
    groups.iter().map(describe).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::review::fixtures::Judged;

    /// Black's `reply` to 1. e4 loses `lead` centipawns, and so many stronger players would avoid that.
    fn summary(tags: &str, reply: &str, lead: i32, avoidable: f64) -> Summary {
        let text = format!("[TimeControl \"600\"]{tags} e4 {reply}");
        let mut judged = Judged::new(&text, &[(15, "e4"), (15, "e5"), (lead, "d4")]);
        judged.verdicts[1].as_mut().unwrap().avoidable = avoidable;
        Summary::of(&judged.study())
    }

    #[test]
    fn every_figure_names_its_games_and_moves() {
        let games = [
            summary("[Black \"Müller, A\"][Date \"2024.03.09\"]", "f6 {[%clk 9:59]} 1-0", 600, 0.3),
            summary("[Black \"A MULLER\"][Date \"2024.02.01\"]", "g5 {[%clk 9:00]} 0-1", 300, 0.9),
            summary("[Black \"a muller\"][Date \"2024.03.10\"]", "f6 1/2-1/2", 900, 0.01),
            summary("[White \"Muller, A.\"]", "a5 1-0", 300, 1.0),
            summary("[Black \"Side B\"]", "h5 1-0", 300, 1.0),
        ];
        let found = Overview::new(&["a. müller"], &games);
        let indices = |moves: &[Ref]| -> Vec<_> {
            moves.iter().map(|at| games.iter().position(|game| game.id == at.game).unwrap()).collect()
        };
        assert_eq!(
            (found.names.len(), found.all.wins, found.all.draws, found.all.losses, found.all.blunders),
            (4, 2, 1, 1, 3)
        );
        assert_eq!((indices(&found.work_on), indices(&found.engine_only)), (vec![1, 0], vec![2]));
        let months: Vec<_> =
            found.by_month.iter().map(|month| (month.name.as_str(), month.games.len())).collect();
        assert_eq!(months, [("2024-02", 1), ("2024-03", 2)]);
        let paces: Vec<_> =
            found.by_pace.iter().map(|pace| (pace.played, indices(&pace.group.moves))).collect();
        assert_eq!(paces, [(1, vec![0]), (0, vec![]), (1, vec![1])]);
        let replies: Vec<_> = found.tree[1][0]
            .branches
            .iter()
            .map(|reply| (reply.tally.name.as_str(), reply.tally.games.len()))
            .collect();
        assert_eq!(replies, [("f6", 2), ("g5", 1)]);
        assert_eq!(
            (found.repeated[0].best.to_string(), indices(&found.repeated[0].moves)),
            ("1... e5".into(), vec![1, 0, 2])
        );
        assert_eq!((found.weakest_phase, found.weakest_opening), (None, None));
    }
}
