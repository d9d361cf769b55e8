//! Choosing what to say of a move, by comparing its line with the better one.

use super::combination::Combination;
use super::line::Line;
use super::material::{PIECE, Payoff};
use super::sight::Sight;
use super::theme::Kind;
use super::words::{MAX_SPELT_PLIES, moves_to};
use super::{Claim, Mistake, Probe, Search, Side, capture, concession, positional};
use crate::chess::{Ending, Game, PieceKind};
use crate::engine::score::Score;

/// Material explains a fall in the score only if the fall is this much for each pawn of it.
const MIN_CENTIPAWNS_PER_PAWN: i32 = 35;
/// Material that goes this much later in one line than in the other is not the same loss.
const PUT_OFF_PLIES: usize = 4;
/// A draw is worth a word if this many centipawns hung on it.
const MIN_DRAWN_SWING: i32 = 100;
/// A move was threatened if it scored within this many centipawns of what it does now.
const THREAT_MARGIN: i32 = 100;

/// What one side could do: the opponent after the move played, or the player with the better move.
pub(super) struct Chance {
    side: Side,
    pub line: Line,
    pub found: Combination,
    /// What the same side has if the player chooses the other way.
    otherwise: Option<Line>,
    /// How many more pawns' worth `line` wins than `otherwise`.
    extra: i32,
}

impl Chance {
    fn new(side: Side, line: Line, otherwise: Option<Line>) -> Self {
        let found = Combination::of(&line);
        let anyway = otherwise.as_ref().and_then(Payoff::of).map_or(0, Payoff::pawns);
        Self { side, extra: (found.pawns() - anyway).max(0), line, found, otherwise }
    }

    /// `idea` reads on from `allows` or `misses`, and `kinds` are for each of those.
    fn claim(&self, idea: &str, kinds: [Kind; 2], end: usize) -> Claim {
        let words = format!("{} {idea}", ["allows", "misses"][self.side as usize]);
        Claim { words, kind: kinds[self.side as usize], side: self.side, end }
    }

    fn mate(&self, was_threatened: bool) -> Option<Claim> {
        let idea = self.found.mate_words(&self.line, self.found.mate?, was_threatened);
        Some(self.claim(&idea, [Kind::AllowedMate, Kind::MissedMate], self.line.len()))
    }

    /// Whether the material comes with hardly a move that threatens nothing.
    fn is_forced(&self) -> bool {
        self.found.payoff.is_some_and(|payoff| {
            let is_one_pawn = self.extra == 1 && (payoff.pawns() > 1 || payoff.haul.is_just(PieceKind::Pawn));
            self.extra > 0 && payoff.idle_moves(&self.line) <= usize::from(!is_one_pawn)
        })
    }

    /// Whether the material comes in the end, or comes much later in the other line.
    fn is_slow(&self) -> bool {
        self.found.payoff.is_some_and(|payoff| {
            let (idle, gain) = (payoff.idle_moves(&self.line), payoff.main_gain(&self.line));
            let is_put_off = |other: &Line| {
                Payoff::of(other).is_some_and(|later| later.main_gain(other) >= gain + PUT_OFF_PLIES)
            };
            match self.extra {
                0 => idle == 0 && self.otherwise.as_ref().is_some_and(is_put_off),
                1 => idle <= 1 && self.line.presses(0),
                _ => true,
            }
        })
    }

    /// Whether the material is worth reading about beside another claim, and quick to tell.
    fn is_worth_adding(&self, other: i32) -> bool {
        self.found.payoff.is_some_and(|payoff| match payoff.main_gain(&self.line) {
            0 => self.extra >= other.min(2),
            gain => self.extra >= 2 && gain < MAX_SPELT_PLIES,
        })
    }

    fn positional(&self, find: positional::Finder, kind: Kind) -> Option<Claim> {
        // A gain that comes either way explains nothing.
        let is_new = || self.otherwise.as_ref().and_then(find).is_none();
        let gain = find(&self.line).filter(|gain| gain.is_direct(&self.line, kind) && is_new())?;
        Some(self.claim(&format!("{}, {}", moves_to(&self.line, gain.ply), gain.clause), [kind; 2], gain.end))
    }
}

pub(super) struct Case {
    /// The move with its refutation.
    played: Line,
    pub allowed: Chance,
    pub missed: Chance,
}

impl Case {
    pub fn new(mistake: &Mistake, search: &mut Search) -> Self {
        let Mistake { game, played: mv, best, reply } = *mistake;
        let mut after = game.clone();
        after.push(mv);
        let mut refutation = Line::completed(&after, reply, search);
        refutation.provocation = Some((*game.position(), mv));
        let (played, better) = (refutation.preceded(game, mv), Line::completed(game, best, search));
        Self {
            allowed: Chance::new(Side::Allowed, refutation, better.answer()),
            missed: Chance::new(Side::Missed, better, Some(played.clone())),
            played,
        }
    }

    /// The weightier is first.
    pub fn claims(&self, search: &mut Search) -> Vec<Claim> {
        let Self { allowed, missed, .. } = self;
        let lost_piece = |search: &mut Search| self.material(allowed, allowed.extra >= PIECE, search);
        let claims = if let Some(claim) = self.drawn_at_once() {
            [Some(claim), missed.mate(false)]
        } else if allowed.found.mate.is_some() {
            [
                allowed.mate(allowed.line.len() < MAX_SPELT_PLIES && self.was_threatened(search)),
                missed.mate(false),
            ]
        } else if let Some(claim) = missed.mate(false) {
            [Some(claim), self.draw(allowed).or_else(|| lost_piece(search))]
        } else if let Some(claim) = self.draw(allowed) {
            [
                Some(claim),
                self.material(missed, missed.extra >= PIECE && missed.is_worth_adding(PIECE), search),
            ]
        } else if let Some(claim) = self.draw(missed) {
            [lost_piece(search), Some(claim)]
        } else {
            match self.forced_material(search) {
                [None, None] => [self.lesser_claim(search), None],
                claims => claims,
            }
        };
        claims.into_iter().flatten().collect()
    }

    /// In centipawns.
    fn fall(&self) -> i32 {
        self.missed.line.lead() - self.played.lead()
    }

    fn forced_material(&self, search: &mut Search) -> [Option<Claim>; 2] {
        let Self { allowed, missed, .. } = self;
        let counts =
            |chance: &Chance| chance.is_forced() && self.fall() >= MIN_CENTIPAWNS_PER_PAWN * chance.extra;
        let is_simple = |payoff| capture::simple_capture(&allowed.line, payoff).is_some();
        let hangs = allowed.extra >= 2 && allowed.found.payoff.is_some_and(is_simple);
        let is_loss_first = counts(allowed) && (allowed.extra >= missed.extra || hangs || !counts(missed));
        let [first, second] = if is_loss_first { [allowed, missed] } else { [missed, allowed] };
        [
            self.material(first, counts(first), search),
            self.material(second, counts(second) && second.is_worth_adding(first.extra), search),
        ]
    }

    /// For a move that loses and misses nothing by force.
    fn lesser_claim(&self, search: &mut Search) -> Option<Claim> {
        let Self { allowed, missed, played } = self;
        let regained = allowed.found.regain_words(&allowed.line);
        let conceded =
            |finders: &[concession::Finder]| finders.iter().find_map(|find| find(played, &missed.line));
        let gained = |finders: &[(positional::Finder, Kind)]| {
            finders.iter().find_map(|&(find, kind)| {
                allowed.positional(find, kind).or_else(|| missed.positional(find, kind))
            })
        };
        let counts = |chance: &Chance| {
            chance.is_slow() && self.fall() >= MIN_CENTIPAWNS_PER_PAWN * chance.found.pawns()
        };
        regained
            .map(|(idea, end)| allowed.claim(&idea, [Kind::AllowedTactic; 2], end))
            .or_else(|| conceded(&concession::WEIGHTY))
            .or_else(|| gained(&positional::WEIGHTY))
            .or_else(|| conceded(&concession::LESSER))
            .or_else(|| gained(&positional::LESSER))
            .or_else(|| {
                [allowed, missed].into_iter().find_map(|chance| self.material(chance, counts(chance), search))
            })
    }

    fn drawn_at_once(&self) -> Option<Claim> {
        let words =
            match self.allowed.line.game_at(0).ending().filter(|_| self.allowed.line.moves.is_empty())? {
                Ending::Stalemate => "gives stalemate",
                Ending::Repetition => "draws by repetition",
                Ending::FiftyMoves => "draws by the fifty-move rule",
                Ending::InsufficientMaterial => "leaves too little material to mate",
                Ending::Checkmate => return None,
            };
        Some(Claim { words: words.to_owned(), kind: Kind::AllowedDraw, side: Side::Allowed, end: 0 })
    }

    fn draw(&self, chance: &Chance) -> Option<Claim> {
        let draw = chance.found.draw.as_ref()?;
        // A dead draw is only the upshot, if a piece was lost on the way.
        let is_the_point = draw.theme.is_some() || self.allowed.extra < PIECE;
        (self.fall() >= MIN_DRAWN_SWING && is_the_point)
            .then(|| chance.claim(&draw.words, [Kind::AllowedDraw, Kind::MissedDraw], draw.end))
    }

    /// The material that a chance wins, if it `counts`.
    fn material(&self, chance: &Chance, counts: bool, search: &mut Search) -> Option<Claim> {
        let (line, payoff) = (&chance.line, chance.found.payoff.filter(|_| counts)?);
        let claim = |words, kind| Some(Claim { words, kind, side: chance.side, end: payoff.end });
        match (chance.side, capture::simple_capture(line, payoff)) {
            (Side::Allowed, Some(square)) => {
                claim(capture::allowed_words(line, square, payoff.haul)?, Kind::HangingMaterial)
            }
            (Side::Allowed, None) => {
                let is_at_once = chance.found.motifs.first().is_some_and(|motif| motif.ply == 0);
                let verb = if is_at_once && self.was_threatened(search) {
                    "ignores the threat of"
                } else {
                    "allows"
                };
                claim(
                    format!("{verb} {}", chance.found.gain_words(line, payoff, search)),
                    Kind::AllowedTactic,
                )
            }
            // The move played takes the same man, so the point is in how it is taken.
            (Side::Missed, Some(square)) if self.played.get(0)?.to() == square => None,
            (Side::Missed, square) => {
                let simple = square.and_then(|square| capture::missed_words(line, square, payoff.haul));
                let words = simple
                    .unwrap_or_else(|| format!("misses {}", chance.found.gain_words(line, payoff, search)));
                claim(words, Kind::MissedMaterial)
            }
        }
    }

    /// Whether the refutation was the opponent's best move already, had the player passed, and as strong.
    fn was_threatened(&self, search: &mut Search) -> bool {
        let (Some(passed), &[mv, reply, ..]) = (self.played.at(0).passed(), &self.played.moves[..]) else {
            return false;
        };
        if !passed.is_legal(reply) || reply.to() == mv.to() {
            return false;
        }
        search(&Game::new(passed), Probe::Small).is_some_and(|threat| {
            threat.moves.first() == Some(&reply)
                && match (threat.score, self.allowed.line.score) {
                    (Score::Centipawns(then), Score::Centipawns(now)) => then >= now - THREAT_MARGIN,
                    (then, now) => then == now,
                }
        })
    }
}
