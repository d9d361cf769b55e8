//! What a line forces, whoever plays it: a mate, a draw or a win of material, and the motifs on the way.

use super::forced::{self, Draw};
use super::line::Line;
use super::material::Payoff;
use super::sight::Sight;
use super::tactics::{self, Motif};
use super::theme::Theme;
use super::words::{MAX_SPELT_PLIES, move_at, moves_to, number};
use super::{Probe, Search};
use crate::chess::notation::san;
use crate::chess::{Ending, Move};
use crate::engine::score::Score;

/// A mate that the line does not reach is claimed only if it is this short.
const MAX_UNSHOWN_MATE: i32 = 5;

pub(super) struct Combination {
    /// In moves.
    pub mate: Option<u32>,
    pub draw: Option<Draw>,
    pub payoff: Option<Payoff>,
    /// A gain that only makes up for what the move before it took.
    regained: Option<Payoff>,
    /// The one that explains most is first.
    pub motifs: Vec<Motif>,
    /// The one that the words name is first, after any mate or draw.
    pub themes: Vec<Theme>,
    /// The plies that show the themes.
    pub end: Option<usize>,
}

impl Combination {
    pub fn of(line: &Line) -> Self {
        let is_mated = line.lead() > 0 && line.ending() == Some(Ending::Checkmate);
        let mate = match line.score {
            Score::Mate(moves @ 1..) if is_mated || moves <= MAX_UNSHOWN_MATE => Some(moves.unsigned_abs()),
            _ => None,
        };
        let is_mated = is_mated && mate.is_some();
        let draw = forced::draw(line);
        let real_payoff = |line: &Line| Payoff::of(line).filter(|payoff| payoff.is_borne_out(line));
        let payoff = real_payoff(line);
        let is_provoked = line.provocation.is_some_and(|(_, mv)| mv.is_noisy());
        let regained = (payoff.is_none() && is_provoked).then(|| real_payoff(&line.unprovoked())).flatten();
        let end = if is_mated { Some(line.len()) } else { payoff.or(regained).map(|payoff| payoff.end) };
        let motifs = end.map_or_else(Vec::new, |end| tactics::motifs(line, end));

        let pattern = is_mated.then(|| forced::mating_pattern(line)).flatten();
        let hangs = end.is_some() && tactics::takes_hanging_piece(line);
        let promotes = line.attacks(end.unwrap_or(0)).any(|(_, mv)| mv.promotion().is_some());
        let key_theme = payoff.or(regained).and_then(|payoff| key_motif(&motifs, line, payoff)?.theme);
        let found = [
            mate.map(|_| Theme::Mate),
            pattern,
            draw.as_ref().and_then(|draw| draw.theme),
            key_theme,
            hangs.then_some(Theme::HangingPiece),
        ]
        .into_iter()
        .chain(motifs.iter().map(|motif| motif.theme))
        .chain([promotes.then_some(Theme::Promotion)]);
        let mut themes = Vec::new();
        for theme in found.flatten() {
            if !themes.contains(&theme) {
                themes.push(theme);
            }
        }
        let end = end.max(draw.as_ref().map(|draw| draw.end)).filter(|_| !themes.is_empty());
        Self { mate, draw, payoff, regained, motifs, themes, end }
    }

    pub fn pawns(&self) -> i32 {
        self.payoff.map_or(0, Payoff::pawns)
    }

    /// Reads on from `allows` or `misses`: `mate in 2 on the back rank, starting with Qd8+`.
    pub fn mate_words(&self, line: &Line, moves: u32, was_threatened: bool) -> String {
        let place = if forced::mates_on_back_rank(line) && line.ending().is_some() {
            " on the back rank"
        } else {
            ""
        };
        let first = move_at(line, 0);
        let start = match moves {
            _ if was_threatened => format!(" by ignoring the threat of {}", moves_to(line, line.len() - 1)),
            1 => format!(" with {first}"),
            _ => format!(", starting with {first}"),
        };
        let is_named = |motif: &&Motif| {
            motif.ply == 0 && motif.theme.is_some() && motif.prize > 0 && (moves == 1 || !was_threatened)
        };
        let how = match self.motifs.iter().find(is_named) {
            _ if self.themes.contains(&Theme::SmotheredMate) => ", a smothered mate".to_owned(),
            Some(motif) => format!(", {}", motif.clause),
            None => String::new(),
        };
        format!("mate in {moves}{place}{start}{how}")
    }

    /// Reads on from `allows`, where a tactic wins back what the move took. Also gives the plies that show it.
    pub fn regain_words(&self, line: &Line) -> Option<(String, usize)> {
        let payoff = self.regained?;
        let motif = key_motif(&self.motifs, line, payoff).filter(|motif| motif.theme.is_some())?;
        let moves = moves_to(line, motif.ply);
        Some((format!("{moves}, {}, which wins back {}", motif.clause, payoff.haul.words()), payoff.end))
    }

    /// Reads on from `allows` or `misses`: `Nc2+, forking the king and the rook on a1, which wins a rook`.
    pub fn gain_words(&self, line: &Line, payoff: Payoff, search: &mut Search) -> String {
        let (gain, first) = (payoff.main_gain(line), move_at(line, 0));
        let promotion = line.attacks(payoff.end).find(|(_, mv)| mv.promotion().is_some());
        let result = match promotion {
            Some((0, _)) if payoff.haul.promotes() => "promotes the pawn".to_owned(),
            Some((_, mv)) if payoff.haul.promotes() => format!("promotes a pawn on {}", mv.to()),
            Some((_, mv)) => format!("wins {} by promoting on {}", payoff.haul.words(), mv.to()),
            None => format!("wins {}", payoff.haul.words()),
        };
        if let Some(motif) = key_motif(&self.motifs, line, payoff) {
            format!("{}, {}, which {result}", moves_to(line, motif.ply), motif.clause)
        } else if let Some(why) = poisoned_capture(line, search) {
            format!("{first}, which {result}, as {why}")
        } else if gain < MAX_SPELT_PLIES && (gain == 0 || line.moves[gain].promotion().is_none()) {
            format!("{}, which {result}", moves_to(line, gain))
        } else {
            let is_prize = |victim| payoff.haul.includes(victim) && !payoff.haul.promotes();
            match line.at(gain).victim(line.moves[gain]).filter(|&victim| is_prize(victim)) {
                Some(_) => format!(
                    "{first}, which {result} with {} {} moves later",
                    move_at(line, gain),
                    number(gain / 2)
                ),
                None => {
                    let end =
                        promotion.filter(|_| payoff.haul.promotes()).map_or(payoff.end, |(ply, _)| ply + 1);
                    format!("{first}, which {result} within {} moves", number(end.div_ceil(2).max(2)))
                }
            }
        }
    }
}

/// The motif that brings a gain about. One that nets a pawn does not explain the win of a rook.
fn key_motif<'a>(motifs: &'a [Motif], line: &Line, payoff: Payoff) -> Option<&'a Motif> {
    let last = payoff.main_gain(line);
    let is_near = |motif: &Motif| motif.ply < MAX_SPELT_PLIES || motif.theme.is_some() && motif.prize > 1;
    motifs
        .iter()
        .find(|motif| 2 * motif.prize >= payoff.pawns().min(6) && motif.ply <= last && is_near(motif))
}

/// Why the line's first move cannot be answered by taking the man that made it, where that looks right.
fn poisoned_capture(line: &Line, search: &mut Search) -> Option<String> {
    let (first, position) = (line.get(0)?, line.at(1));
    let is_natural = |mv: &Move| mv.to() == first.to() && position.see(*mv, i32::from(!first.is_capture()));
    let capture = position
        .generate_moves()
        .into_iter()
        .filter(is_natural)
        .min_by_key(|mv| position.worth_on(mv.from()))?;
    if line.get(1)?.to() == first.to() {
        return None;
    }
    let mut game = line.game_at(1);
    game.push(capture);
    let mut punishment = Line::new(&game, &search(&game, Probe::Small)?);
    punishment.provocation =
        Some((*position, capture)).filter(|_| !first.is_capture() || !line.at(0).see(first, 0));
    let found = Combination::of(&punishment);
    let words = match (found.mate, found.payoff, found.motifs.first()) {
        (Some(..=2), ..) => moves_to(&punishment, punishment.len().checked_sub(1)?),
        (Some(moves), ..) => format!("a mate in {moves} that starts with {}", move_at(&punishment, 0)),
        (_, Some(_), Some(motif)) if motif.ply < MAX_SPELT_PLIES => {
            format!("{}, {}", moves_to(&punishment, motif.ply), motif.clause)
        }
        (_, Some(payoff), _) if payoff.main_gain(&punishment) < MAX_SPELT_PLIES => {
            moves_to(&punishment, payoff.main_gain(&punishment))
        }
        _ => return None,
    };
    Some(format!("{} runs into {words}", san::write(position, capture)))
}
