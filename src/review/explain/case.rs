//! Choosing what to say of a move, by comparing its line with the better one.

use super::combination::Combination;
use super::line::Line;
use super::material::{Haul, Payoff};
use super::sight::{Sight, worth};
use super::theme::Kind;
use super::words::{MAX_SPELT_PLIES, man, move_at, moves_to, noun};
use super::{Claim, Mistake, Probe, Search, Side, concession, positional};
use crate::chess::{Ending, Game, Move, PieceKind, Square, attacks};
use crate::engine::score::Score;

/// Material explains a fall in the score only if the fall is this much for each pawn of it.
const MIN_CENTIPAWNS_PER_PAWN: i32 = 35;
/// In pawns.
const PIECE: i32 = 3;

/// A draw is worth a word if this many centipawns hung on it.
const MIN_DRAWN_SWING: i32 = 100;

pub(super) struct Case {
    mv: Move,
    /// The opponent's answer to the move.
    pub refutation: Line,
    pub better: Line,
    /// The move with its refutation.
    played: Line,
    /// The opponent's answer to the better move.
    resistance: Option<Line>,
    pub allowed: Combination,
    pub missed: Combination,
}

impl Case {
    pub fn new(mistake: &Mistake, search: &mut Search) -> Self {
        let Mistake { game, played: mv, best, reply } = *mistake;
        let mut after = game.clone();
        after.push(mv);
        let mut refutation = Line::completed(&after, reply, search);
        refutation.provocation = Some((*game.position(), mv));
        let better = Line::completed(game, best, search);
        Self {
            mv,
            played: refutation.preceded(game, mv),
            resistance: better.answer(),
            allowed: Combination::of(&refutation),
            missed: Combination::of(&better),
            refutation,
            better,
        }
    }

    /// The weightier is first.
    pub fn claims(&self, search: &mut Search) -> Vec<Claim> {
        let (lost, missed) = (self.extra_loss(), self.extra_gain());

        let mut lost_piece = || (lost >= PIECE).then(|| self.lost_material(search)).flatten();
        let claims = if let Some(claim) = self.drawn_at_once() {
            [Some(claim), self.missed_mate()]
        } else if self.allowed.mate.is_some() {
            [self.allowed_mate(search), self.missed_mate()]
        } else if self.missed.mate.is_some() {
            [self.missed_mate(), self.allowed_draw().or_else(lost_piece)]
        } else if let Some(claim) = self.allowed_draw() {
            let is_short =
                self.missed.payoff.is_some_and(|payoff| payoff.main_gain(&self.better) < MAX_SPELT_PLIES);
            [Some(claim), (missed >= PIECE && is_short).then(|| self.missed_material(search)).flatten()]
        } else if let Some(claim) = self.missed_draw() {
            [lost_piece(), Some(claim)]
        } else {
            self.material(lost, missed, search)
        };
        let claims: Vec<_> = claims.into_iter().flatten().collect();
        if claims.is_empty() {
            self.regained()
                .or_else(|| self.positional())
                .or_else(|| self.slow_material(lost, missed, search))
                .into_iter()
                .collect()
        } else {
            claims
        }
    }

    fn fall(&self) -> i32 {
        self.better.lead() - self.played.lead()
    }

    /// What is lost and what is missed by force.
    fn material(&self, lost: i32, missed: i32, search: &mut Search) -> [Option<Claim>; 2] {
        // A second claim must be short and worth the reading.
        let counts = |line: &Line, payoff: Option<Payoff>, pawns: i32, other: i32| {
            payoff.is_some_and(|payoff| {
                let is_forced = payoff.idle_moves(line)
                    <= usize::from(
                        pawns > 1 || payoff.pawns() == pawns && !payoff.haul.is_just(PieceKind::Pawn),
                    );
                let is_second = pawns >= 2 && payoff.main_gain(line) < MAX_SPELT_PLIES;
                is_forced
                    && self.fall() >= MIN_CENTIPAWNS_PER_PAWN * pawns
                    && (pawns > other || is_second || pawns == other && payoff.main_gain(line) == 0)
            })
        };
        let allowed = |other| counts(&self.refutation, self.allowed.payoff, lost, other) && lost > 0;
        let passed_over = |other| counts(&self.better, self.missed.payoff, missed, other) && missed > 0;
        let hangs = self
            .allowed
            .payoff
            .is_some_and(|payoff| lost >= 2 && simple_capture(&self.refutation, payoff).is_some());
        let is_loss_first = allowed(0) && (lost >= missed || hangs || !passed_over(0));
        if is_loss_first {
            [
                self.lost_material(search),
                passed_over(lost.max(missed)).then(|| self.missed_material(search)).flatten(),
            ]
        } else if passed_over(0) {
            [
                self.missed_material(search),
                allowed(lost.max(missed)).then(|| self.lost_material(search)).flatten(),
            ]
        } else {
            [None, None]
        }
    }

    /// Material that takes quiet moves to win, or that the other line gives up in another way.
    fn slow_material(&self, lost: i32, missed: i32, search: &mut Search) -> Option<Claim> {
        let counts = |line: &Line, found: &Combination, extra: i32| {
            found.payoff.is_some_and(|payoff| {
                let is_plain = payoff.idle_moves(line) == 0 && payoff.main_gain(line) < MAX_SPELT_PLIES;
                self.fall() >= MIN_CENTIPAWNS_PER_PAWN * payoff.pawns()
                    && (extra >= 2
                        || extra == 1 && payoff.idle_moves(line) <= 1 && line.presses(0)
                        || is_plain && extra > 0)
            })
        };
        let allowed =
            counts(&self.refutation, &self.allowed, lost).then(|| self.lost_material(search)).flatten();
        allowed.or_else(|| {
            counts(&self.better, &self.missed, missed).then(|| self.missed_material(search)).flatten()
        })
    }

    /// A tactic wins back what the move took.
    fn regained(&self) -> Option<Claim> {
        let (line, payoff) = (&self.refutation, self.allowed.regained?);
        let motif = self.allowed.key_motif(line, payoff).filter(|motif| motif.theme.is_some())?;
        let words = format!(
            "allows {}, {}, which wins back {}",
            moves_to(line, motif.ply),
            motif.clause,
            payoff.haul.words()
        );
        Some(Claim { words, kind: Kind::AllowedTactic, side: Side::Allowed, end: payoff.end })
    }

    /// How many more pawns' worth the move loses than the better one does.
    fn extra_loss(&self) -> i32 {
        let anyway = self.resistance.as_ref().and_then(Payoff::of).map_or(0, Payoff::pawns);
        (self.allowed.pawns() - anyway).max(0)
    }

    /// How many more the better move wins.
    fn extra_gain(&self) -> i32 {
        (self.missed.pawns() - Payoff::of(&self.played).map_or(0, Payoff::pawns)).max(0)
    }

    fn drawn_at_once(&self) -> Option<Claim> {
        let words = match self.refutation.game_at(0).ending().filter(|_| self.refutation.moves.is_empty())? {
            Ending::Stalemate => "gives stalemate",
            Ending::Repetition => "draws by repetition",
            Ending::FiftyMoves => "draws by the fifty-move rule",
            Ending::InsufficientMaterial => "leaves too little material to mate",
            Ending::Checkmate => return None,
        };
        Some(Claim { words: words.to_owned(), kind: Kind::AllowedDraw, side: Side::Allowed, end: 0 })
    }

    fn allowed_mate(&self, search: &mut Search) -> Option<Claim> {
        let (moves, line) = (self.allowed.mate?, &self.refutation);
        let was_threatened = line.len() < MAX_SPELT_PLIES && self.was_threatened(search);
        let words = format!("allows {}", self.allowed.mate_words(line, moves, was_threatened));
        Some(Claim { words, kind: Kind::AllowedMate, side: Side::Allowed, end: line.len() })
    }

    fn missed_mate(&self) -> Option<Claim> {
        let words = format!("misses {}", self.missed.mate_words(&self.better, self.missed.mate?, false));
        Some(Claim { words, kind: Kind::MissedMate, side: Side::Missed, end: self.better.len() })
    }

    fn allowed_draw(&self) -> Option<Claim> {
        let draw = self.allowed.draw.as_ref().filter(|draw| {
            self.better.lead() >= MIN_DRAWN_SWING && (draw.theme.is_some() || self.extra_loss() < PIECE)
        })?;
        Some(Claim {
            words: format!("allows {}", draw.words),
            kind: Kind::AllowedDraw,
            side: Side::Allowed,
            end: draw.end,
        })
    }

    fn missed_draw(&self) -> Option<Claim> {
        let draw = self.missed.draw.as_ref().filter(|draw| {
            self.played.lead() <= -MIN_DRAWN_SWING && (draw.theme.is_some() || self.extra_loss() == 0)
        })?;
        Some(Claim {
            words: format!("misses {}", draw.words),
            kind: Kind::MissedDraw,
            side: Side::Missed,
            end: draw.end,
        })
    }

    /// Whether the refutation was the opponent's best move already, had the player passed, and as strong.
    fn was_threatened(&self, search: &mut Search) -> bool {
        let Some((passed, first)) = self.played.at(0).passed().zip(self.refutation.get(0)) else {
            return false;
        };
        if !passed.generate_moves().contains(&first) || first.to() == self.mv.to() {
            return false;
        }
        search(&Game::new(passed), Probe::Small).is_some_and(|threat| {
            threat.moves.first() == Some(&first)
                && match (threat.score, self.refutation.score) {
                    (Score::Centipawns(then), Score::Centipawns(now)) => then >= now - 100,
                    (then, now) => then == now,
                }
        })
    }

    fn lost_material(&self, search: &mut Search) -> Option<Claim> {
        let (line, payoff) = (&self.refutation, self.allowed.payoff?);
        let (words, kind) = match simple_capture(line, payoff) {
            Some(square) => (self.hanging_words(square, payoff.haul), Kind::HangingMaterial),
            None => {
                let is_threat = self.allowed.motifs.first().is_some_and(|motif| motif.ply == 0)
                    && self.was_threatened(search);
                let verb = if is_threat { "ignores the threat of" } else { "allows" };
                (format!("{verb} {}", self.allowed.gain_words(line, payoff, search)), Kind::AllowedTactic)
            }
        };
        Some(Claim { words, kind, side: Side::Allowed, end: payoff.end })
    }

    /// How the man on `square` came to be there for the taking.
    fn hanging_words(&self, square: Square, haul: Haul) -> String {
        let (line, before, after) = (&self.refutation, self.played.at(0), self.played.at(1));
        let (capture, victim, reply) = (line.moves[0], man(after, square), move_at(line, 0));
        if square == self.mv.to() && self.mv.is_capture() {
            return format!("loses {} to {reply}", haul.words());
        }
        let is_whole = after.kind_on(square).is_some_and(|kind| haul.is_mainly(kind));
        let cost = if is_whole { String::new() } else { format!(", which wins {}", haul.words()) };
        let is_outnumbered = after.worth_on(capture.from()) >= after.worth_on(square)
            && line.at(1).bearing_on(capture.to(), !line.attacker()).any();
        let was_loose = before
            .passed()
            .is_none_or(|passed| passed.generate_moves().contains(&capture) && passed.see(capture, 1));
        let is_unguarded = before.reach_of(self.mv.from()).contains(square)
            && !after.reach_of(self.mv.to()).contains(square);
        if square != self.mv.to() && !was_loose && is_unguarded {
            format!("takes a defender from {victim}, and allows {reply}{cost}")
        } else if is_outnumbered {
            format!("leaves {victim} with too few defenders against {reply}{cost}")
        } else if square == self.mv.to() {
            format!("hangs {victim} to {reply}{cost}")
        } else if attacks::between(capture.from(), square).contains(self.mv.from()) {
            format!("exposes {victim} to {reply}{cost}")
        } else {
            format!("leaves {victim} hanging to {reply}{cost}")
        }
    }

    fn missed_material(&self, search: &mut Search) -> Option<Claim> {
        let (line, payoff) = (&self.better, self.missed.payoff?);
        let first = move_at(line, 0);
        let victim = simple_capture(line, payoff).and_then(|square| line.at(0).kind_on(square));
        let words = match victim.filter(|&kind| payoff.haul.is_just(kind)) {
            // The move played takes the same man, so the point is in how it is taken.
            _ if self.mv.is_capture() && line.moves[0].to() == self.mv.to() && victim.is_some() => {
                return None;
            }
            Some(kind) if line.is_recapture(0) => {
                format!("misses {first}, which takes back the {}", noun(kind))
            }
            Some(PieceKind::Queen) => format!("misses {first}, which wins the queen"),
            Some(kind) if line.at(1).bearing_on(line.moves[0].to(), !line.attacker()).is_empty() => {
                format!("misses {first}, which wins a free {}", noun(kind))
            }
            Some(_) => {
                format!("misses {first}, which wins {}", man(line.at(0), line.moves[0].victim_square()))
            }
            None => format!("misses {}", self.missed.gain_words(line, payoff, search)),
        };
        Some(Claim { words, kind: Kind::MissedMaterial, side: Side::Missed, end: payoff.end })
    }

    fn positional(&self) -> Option<Claim> {
        let conceded =
            |finders: &[concession::Finder]| finders.iter().find_map(|find| find(&self.played, &self.better));
        let gained = |finders: &[(positional::Finder, Kind)]| {
            finders.iter().find_map(|&(find, kind)| {
                let claim = |verb, side, line: &Line, otherwise: Option<&Line>| {
                    // A gain that comes either way explains nothing.
                    let gain = find(line)
                        .filter(|gain| gain.is_direct(line, kind) && otherwise.and_then(find).is_none())?;
                    let words = format!("{verb} {}, {}", moves_to(line, gain.ply), gain.clause);
                    Some(Claim { words, kind, side, end: gain.end })
                };
                claim("allows", Side::Allowed, &self.refutation, self.resistance.as_ref())
                    .or_else(|| claim("misses", Side::Missed, &self.better, Some(&self.played)))
            })
        };
        conceded(&concession::WEIGHTY)
            .or_else(|| gained(&positional::WEIGHTY))
            .or_else(|| conceded(&concession::LESSER))
            .or_else(|| gained(&positional::LESSER))
    }
}

/// The square of the man that the first move takes, if that needs no tactic and is most of the gain.
fn simple_capture(line: &Line, payoff: Payoff) -> Option<Square> {
    let (first, position) = (line.get(0)?, line.at(0));
    let victim = position.victim(first)?;
    let exchanged = (1..).find(|&ply| !line.is_recapture(ply))?;
    let at_once = Haul::of(line, exchanged).pawns().min(worth(victim));
    let is_guarded = line.at(1).bearing_on(first.to(), !line.attacker()).into_iter().any(|guard| {
        line.at(1)
            .pin_on(guard)
            .is_some_and(|pin| pin.shielded == line.at(1).king(!line.attacker()) && pin.forbids(first.to()))
    });
    let is_most = (3 * at_once >= 2 * payoff.pawns() || at_once >= PIECE && 2 * at_once >= payoff.pawns())
        && at_once - payoff.pawns() <= 2;
    (position.see(first, 1) && first.promotion().is_none() && !is_guarded && is_most)
        .then(|| first.victim_square())
}
