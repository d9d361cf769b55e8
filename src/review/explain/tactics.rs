//! The tactical motifs in a line that wins material or mates.
//!
//! A pattern on the board is not enough: the line must make use of it.

use std::cmp::Reverse;

use super::line::Line;
use super::material::Haul;
use super::sight::{Pin, Sight, worth};
use super::theme::Theme;
use super::words::{man, men, move_at, the};
use crate::chess::notation::san;
use crate::chess::{Bitboard, Move, MoveKind, PieceKind, Position, Square, attacks};

/// A motif that starts later is not what the first move was about.
const MAX_PLIES: usize = 5;
/// The same on the way to a mate, where every move belongs to the idea.
const MAX_PLIES_TO_MATE: usize = 7;
/// An uncovered attack that is used later than this was only a line that opened.
const MAX_PLIES_TO_USE_A_DISCOVERY: usize = 4;

pub(super) struct Motif {
    /// Some have no name among the themes.
    pub theme: Option<Theme>,
    /// The attacker's move that `clause` describes.
    pub ply: usize,
    /// Reads on from that move: `forking the king and the rook on a1`.
    pub clause: String,
    /// The worth of the man that it wins.
    pub prize: i32,
}

/// The motifs before ply `end`, with the one that explains most first.
pub(super) fn motifs(line: &Line, end: usize) -> Vec<Motif> {
    let attacks = [
        Blow::discovered_check,
        Blow::discovered_attack,
        Blow::fork,
        Blow::skewer,
        Blow::pin,
        Blow::pinned_defender,
        Blow::trap,
    ];
    let preparations = [
        Blow::captured_defender,
        Blow::deflection,
        Blow::interference,
        Blow::intermezzo,
        Blow::double_threat,
        Blow::chased_defender,
    ];
    let horizon = if line.mates_at(end - 1) { MAX_PLIES_TO_MATE } else { MAX_PLIES };
    let blows = line.attacks(end.min(horizon)).filter(|(_, mv)| !mv.is(MoveKind::Castle));
    let blows =
        blows.map(|(ply, mv)| Blow { line, end, ply, mv, before: line.at(ply), after: line.at(ply + 1) });
    let mut motifs = Vec::new();
    for blow in blows {
        let known = motifs.len();
        motifs.extend(attacks.iter().filter_map(|find| find(&blow)));
        // A forked or skewered man leaves its duties too, but that is not the point.
        if motifs.len() == known || blow.line.get(blow.ply + 1).is_some_and(Move::is_capture) {
            motifs.extend(preparations.iter().filter_map(|find| find(&blow)));
        }
    }
    motifs.sort_by_key(|motif| (Reverse(motif.prize.min(3)), motif.ply));
    motifs
}

/// Whether the first move takes a piece that nothing defends, and not merely to even a trade.
pub(super) fn takes_hanging_piece(line: &Line) -> bool {
    let Some((mv, victim)) = line.get(0).and_then(|mv| Some((mv, line.at(0).victim(mv)?))) else {
        return false;
    };
    let given =
        line.provocation.filter(|_| line.is_recapture(0)).and_then(|(position, mv)| position.victim(mv));
    victim != PieceKind::Pawn
        && worth(victim) > given.map_or(0, worth)
        && line.at(1).bearing_on(mv.to(), !line.attacker()).is_empty()
}

/// One move of the attacker.
struct Blow<'a> {
    line: &'a Line,
    end: usize,
    ply: usize,
    mv: Move,
    before: &'a Position,
    after: &'a Position,
}

impl Blow<'_> {
    fn motif(&self, theme: impl Into<Option<Theme>>, prize: i32, clause: String) -> Option<Motif> {
        Some(Motif { theme: theme.into(), ply: self.ply, clause, prize })
    }

    /// The move so many plies on, if the claim needs it.
    fn later(&self, plies: usize) -> Option<Move> {
        self.line.get(self.ply + plies).filter(|_| self.ply + plies < self.end)
    }

    fn ends_in_mate(&self) -> bool {
        self.line.mates_at(self.end - 1)
    }

    /// The ply at which the man now on `square` is taken, if the attacker loses no time over it.
    fn fall_of(&self, square: Square) -> Option<usize> {
        self.line.fall_of(square, self.ply + 1).filter(|&fall| {
            let is_pause = |&ply: &usize| !self.line.is_forcing(ply) && !self.line.at(ply).in_check();
            let pauses = (self.ply + 2..fall).step_by(2).filter(is_pause).count();
            // Checks and threats can put off a pawn's capture for long.
            fall < self.end
                && (pauses <= 1
                    || self.after.worth_on(self.mv.to()) == 1 && self.line.moves[fall].from() == self.mv.to())
        })
    }

    /// Whether the man now on `attacker` soon takes `target` where it stands.
    fn takes(&self, attacker: Square, target: Square) -> bool {
        self.fall_of(target).is_some_and(|ply| {
            let mv = self.line.moves[ply];
            mv.to() == target && self.line.follow(attacker, self.ply + 1, ply) == Some(mv.from())
        })
    }

    /// Whether the attacker is better off after the exchange that starts at `ply` than before this move.
    fn pays_at(&self, ply: usize) -> bool {
        let goes_on = |&next: &usize| self.line.is_recapture(next - 1) && self.line.is_recapture(next);
        let last = (ply + 2..self.end).step_by(2).take_while(goes_on).last().unwrap_or(ply);
        Haul::of(self.line, (last + 2).min(self.end)).pawns() > Haul::of(self.line, self.ply).pawns()
    }

    /// The attacker's next move and its worth, if it captures, promotes or mates.
    fn follow_up(&self) -> Option<(Move, i32)> {
        let (next, position) = (self.later(2)?, self.line.at(self.ply + 2));
        let gain = position.victim(next).into_iter().chain(next.promotion()).map(worth).max();
        Some((next, if self.line.mates_at(self.ply + 2) { worth(PieceKind::King) } else { gain? }))
    }

    /// What is on a square now, or else the square.
    fn spot(&self, square: Square) -> String {
        let is_defenders = self.after.board().color(!self.line.attacker()).contains(square);
        if is_defenders { man(self.after, square) } else { square.to_string() }
    }

    fn fork(&self) -> Option<Motif> {
        let (after, forker) = (self.after, self.mv.to());
        let mut targets: Vec<_> = after
            .targets_of(forker)
            .into_iter()
            .filter(|&target| {
                after.threatens(forker, target) || after.kind_on(target) == Some(PieceKind::King)
            })
            .collect();
        targets.sort_by_key(|&target| Reverse(after.worth_on(target)));
        // The defender may give up a greater man for the forker.
        let bought_off = || {
            let is_dear = self.line.is_recapture(self.ply + 2)
                && self.later(1)?.to() == forker
                && self.pays_at(self.ply + 2);
            let is_piece = |target: &Square| (3..=9).contains(&after.worth_on(*target));
            targets
                .iter()
                .copied()
                .find(is_piece)
                .filter(|_| is_dear && !self.mv.is_capture() && !self.ends_in_mate())
        };
        // The forker may only tip the count, and leave the capture to another man.
        let is_outnumbered = |&target: &Square| {
            self.later(2).is_some_and(|next| {
                next.to() == target
                    && self.later(1).is_some_and(|reply| reply.from() != target && reply.to() != forker)
                    && !self.before.wins_by(next)
            })
        };
        let taken = targets.iter().copied().find(|&target| self.takes(forker, target));
        let won = taken.or_else(|| targets.iter().copied().find(is_outnumbered)).or_else(bought_off);
        let Some(won) = won else { return self.fork_before_mate(&targets) };
        // A pawn is a prong only if it is the prize, and the other prong is a piece.
        targets.retain(|&target| after.worth_on(target) > 1 || target == won);
        let is_new = !self.before.reach_of(self.mv.from()).contains(won);
        if targets.len() < 2 || !is_new && !after.in_check() {
            return None;
        }
        match after.worth_on(won) {
            1 => self.motif(None, 1, format!("attacking both {}", men(after, &[targets[0], won]))),
            prize => self.motif(Theme::Fork, prize, format!("forking {}", men(after, &targets))),
        }
    }

    /// A safe fork that would win a piece, if mate were not better still.
    fn fork_before_mate(&self, targets: &[Square]) -> Option<Motif> {
        let (after, forker) = (self.after, self.mv.to());
        let is_clear = |&target: &Square| {
            after.worth_on(target) > after.worth_on(forker)
                || after.bearing_on(target, !self.line.attacker()).is_empty()
        };
        let pieces: Vec<_> =
            targets.iter().copied().filter(|&target| after.worth_on(target) > 1).filter(is_clear).collect();
        let is_safe = self.later(1)?.to() != forker && after.kind_on(forker) != Some(PieceKind::King);
        let is_fork = self.ends_in_mate() && pieces.len() > 1 && is_safe;
        self.motif(Theme::Fork, 0, format!("forking {}", men(after, &pieces))).filter(|_| is_fork)
    }

    fn skewer(&self) -> Option<Motif> {
        let (after, slider, front) = (self.after, self.mv.to(), self.later(1)?.from());
        let back = after.behind(slider, front).filter(|_| after.targets_of(slider).contains(front))?;
        let is_skewer = after.worth_on(front) > after.worth_on(back)
            && self.later(2).is_some_and(|next| next.from() == slider && next.to() == back)
            && self.pays_at(self.ply + 2);
        let clause = format!("skewering {} and {}", man(after, front), man(after, back));
        let prize = after.worth_on(back);
        self.motif((prize > 1).then_some(Theme::Skewer), prize, clause).filter(|_| is_skewer)
    }

    fn discovered_check(&self) -> Option<Motif> {
        let (after, mover) = (self.after, self.mv.to());
        let checker = (after.checkers() & !Bitboard::square(mover)).first()?;
        let prize = self.gains().max(worth(PieceKind::Knight));
        if after.checkers().several() {
            return self.motif(
                Theme::DoubleCheck,
                prize,
                format!("a double check with {}", man(after, checker)),
            );
        }
        let also = after.targets_of(mover).into_iter().find(|&other| self.takes(mover, other));
        let also = also.map_or_else(String::new, |other| format!(" that also attacks {}", man(after, other)));
        self.motif(
            Theme::DiscoveredAttack,
            prize,
            format!("a discovered check from {}{also}", man(after, checker)),
        )
    }

    fn discovered_attack(&self) -> Option<Motif> {
        let (after, opened) = (self.after, self.mv.from());
        let captured = self.before.victim(self.mv).map_or(0, worth);
        let sliders = after.bearing_on(opened, self.line.attacker()) & !Bitboard::square(self.mv.to());
        sliders.into_iter().find_map(|slider| {
            let target = (after.targets_of(slider) & attacks::ray(slider, opened)).first()?;
            let is_new =
                attacks::between(slider, target).contains(opened) && !after.checkers().contains(slider);
            let clause = format!("a discovered attack by {} on {}", the(after, slider), man(after, target));
            let pays = |ply| self.line.mates_at(ply) || self.pays_at(ply) && !self.line.is_recapture(ply);
            let fall = self.fall_of(target).filter(|&ply| ply <= self.ply + MAX_PLIES_TO_USE_A_DISCOVERY);
            let prize = if self.takes(slider, target) && fall.is_some_and(pays) {
                after.worth_on(target)
            } else {
                // The target runs, and the man that moved does the damage.
                let runs = self.later(1)?.from() == target
                    && !self.later(1)?.is_capture()
                    && after.threatens(slider, target);
                let next =
                    self.follow_up().filter(|(next, _)| next.from() == self.mv.to()).map(|(_, prize)| prize);
                let snatched = (captured > 0 && !self.before.see(self.mv, 1)).then_some(captured);
                next.or(snatched).filter(|_| runs && after.worth_on(target) > 1)?
            };
            // A capture of something greater needs no discovery.
            self.motif(Theme::DiscoveredAttack, prize, clause).filter(|_| is_new && captured <= prize)
        })
    }

    /// The most that this move or the next takes.
    fn gains(&self) -> i32 {
        let taken = self.before.victim(self.mv).map_or(0, worth);
        if self.line.mates_at(self.ply) {
            worth(PieceKind::King)
        } else {
            taken.max(self.follow_up().map_or(0, |(_, prize)| prize))
        }
    }

    /// A man is pinned, or attacked when it is pinned, and cannot be saved.
    fn pin(&self) -> Option<Motif> {
        let (after, mover) = (self.after, self.mv.to());
        let pins = after.targets_of(mover).into_iter().filter_map(|target| after.pin_on(target));
        let prize = |pin: &Pin| {
            let fall = self.fall_of(pin.pinned).filter(|&ply| {
                let taken_on = self.line.moves[ply].to();
                (taken_on == pin.pinned || !pin.forbids(taken_on)) && self.pays_at(ply)
            });
            let could_leave = after.kind_on(pin.pinned) != Some(PieceKind::Pawn);
            let is_exposed = self.takes(pin.pinner, pin.shielded) && self.later(1)?.from() == pin.pinned;
            // The defender may prefer to lose something else.
            let is_doomed = self.ply == 0
                && after.worth_on(mover) < after.worth_on(pin.pinned)
                && pin.forbids(mover)
                && self.line.get(1)?.to() != mover;
            let is_the_point = self.before.victim(self.mv).map_or(0, worth) < after.worth_on(pin.pinned);
            (could_leave && is_the_point && (fall.is_some() || is_exposed || is_doomed))
                .then(|| after.worth_on(pin.pinned))
        };
        let (pin, prize) =
            pins.filter_map(|pin| Some((pin, prize(&pin)?))).max_by_key(|&(_, prize)| prize)?;
        let (pinned, shielded) = (man(after, pin.pinned), man(after, pin.shielded));
        let clause = if pin.pinner == mover {
            format!("pinning {pinned} to {shielded}")
        } else {
            format!("attacking {pinned} (pinned to {shielded})")
        };
        self.motif(Theme::Pin, prize, clause)
    }

    /// The man that moved could be taken, but for a pin.
    fn pinned_defender(&self) -> Option<Motif> {
        let (after, to) = (self.after, self.mv.to());
        let guards = after.bearing_on(to, !self.line.attacker());
        let is_cheap = |guard| {
            after.worth_on(guard) <= after.worth_on(to)
                || after.bearing_on(to, self.line.attacker()).is_empty()
        };
        let pins =
            guards.into_iter().filter(|&guard| is_cheap(guard)).filter_map(|guard| after.pin_on(guard));
        let pin = pins.filter(|pin| pin.forbids(to)).max_by_key(|pin| after.worth_on(pin.shielded))?;
        let is_absolute = pin.shielded == after.king(!self.line.attacker());
        let is_used = match self.line.get(self.ply + 1) {
            Some(reply) if reply.to() == to && reply.from() == pin.pinned => {
                self.takes(pin.pinner, pin.shielded) && !self.before.see(self.mv, 1) && !after.in_check()
            }
            // A greater man has to take instead, and the combination goes on from there.
            Some(reply) if reply.to() == to => {
                is_absolute
                    && after.worth_on(reply.from()) > after.worth_on(pin.pinned)
                    && self.later(2).is_some()
            }
            _ => {
                is_absolute
                    || self.mv.is_capture()
                        && after.worth_on(pin.shielded) > after.worth_on(pin.pinner)
                        && !self.before.see(self.mv, 1)
            }
        };
        let gains = self.gains();
        let clause = format!("using the pin of {} to {}", man(after, pin.pinned), man(after, pin.shielded));
        self.motif(Theme::Pin, gains, clause).filter(|_| is_used && gains > 0)
    }

    fn trap(&self) -> Option<Motif> {
        let (after, attacker) = (self.after, self.line.attacker());
        let is_trapped = |&square: &Square| {
            let loses = |mv: Move| !after.see(mv, -100);
            (3..=9).contains(&after.worth_on(square))
                && after.bearing_on(square, attacker).into_iter().any(|enemy| after.threatens(enemy, square))
                && after.pin_on(square).is_none()
                && (after.reach_of(self.mv.to()) & (after.reach_of(square) | square)).any()
                && after.generate_moves().into_iter().filter(|mv| mv.from() == square).all(loses)
                && self.fall_of(square).is_some_and(|ply| self.pays_at(ply))
        };
        let trapped =
            after.board().color(!attacker).into_iter().find(is_trapped).filter(|_| !after.in_check())?;
        self.motif(Theme::TrappedPiece, after.worth_on(trapped), format!("trapping {}", man(after, trapped)))
    }

    fn captured_defender(&self) -> Option<Motif> {
        let ((next, prize), defender) = (self.follow_up()?, self.mv.to());
        let is_removal = self.mv.is_capture()
            && self.line.is_recapture(self.ply + 1)
            && self.before.reach_of(defender).contains(next.to())
            && self.later(1)?.from() != next.to()
            && !self.before.wins_by(next)
            && self.pays_at(self.ply + 2);
        let clause = format!("removing {} that defends {}", the(self.before, defender), self.spot(next.to()));
        self.motif(Theme::CapturingDefender, prize, clause).filter(|_| is_removal)
    }

    /// The reply and the follow-up, if the reply took a defender off the follow-up's square.
    fn lost_guard(&self) -> Option<(Move, Move, i32)> {
        let (reply, (next, prize)) = (self.later(1)?, self.follow_up()?);
        let is_lost = self.after.reach_of(reply.from()).contains(next.to())
            && next.to() != reply.to()
            && next.to() != self.mv.to()
            && !self.line.at(self.ply + 3).reach_of(reply.to()).contains(next.to())
            && !self.before.wins_by(next)
            && (prize == worth(PieceKind::King) || self.pays_at(self.ply + 2));
        is_lost.then_some((reply, next, prize))
    }

    fn deflection(&self) -> Option<Motif> {
        let (reply, next, prize) = self.lost_guard()?;
        let is_king = self.after.kind_on(reply.from()) == Some(PieceKind::King);
        let is_forced = reply.to() == self.mv.to() || self.after.in_check();
        let clause = format!("drawing {} away from {}", man(self.after, reply.from()), self.spot(next.to()));
        self.motif(Theme::Deflection, prize, clause).filter(|_| is_forced && (next.is_noisy() || !is_king))
    }

    fn chased_defender(&self) -> Option<Motif> {
        let (reply, next, prize) = self.lost_guard()?;
        let (after, to) = (self.after, self.mv.to());
        let is_chased = after.targets_of(to).contains(reply.from())
            && after.threatens(to, reply.from())
            && !after.in_check();
        let clause = format!("driving {} away from {}", man(after, reply.from()), self.spot(next.to()));
        self.motif(Theme::Deflection, prize, clause).filter(|_| is_chased)
    }

    /// The answer to a check gets in the way of a defender.
    fn interference(&self) -> Option<Motif> {
        let (reply, (next, prize)) = (self.later(1)?, self.follow_up()?);
        let guards = self.after.bearing_on(next.to(), !self.line.attacker());
        let guard = guards.into_iter().find(|&guard| {
            guard != reply.from() && attacks::between(guard, next.to()).contains(reply.to())
        })?;
        let clause = format!(
            "after which {} cuts {} off from {}",
            move_at(self.line, self.ply + 1),
            the(self.after, guard),
            self.spot(next.to())
        );
        self.motif(None, prize, clause)
            .filter(|_| self.after.in_check() && next.is_capture() && !self.before.wins_by(next))
    }

    fn intermezzo(&self) -> Option<Motif> {
        let (taken_on, next) =
            (self.line.before(self.ply).filter(|last| last.is_capture())?.to(), self.later(2)?);
        let is_between = self.mv.to() != taken_on
            && self.after.in_check()
            && next.to() == taken_on
            && self.before.generate_moves().contains(&next)
            && self.mv.is_capture();
        let prize = self.before.victim(self.mv).map_or(0, worth);
        self.motif(Theme::Intermezzo, prize, format!("an in-between check before taking back on {taken_on}"))
            .filter(|_| is_between)
    }

    /// A threat of mate that costs material to meet.
    fn double_threat(&self) -> Option<Motif> {
        let passed = self.after.passed()?;
        let mate = san::write(&passed, passed.mate_in_one()?);
        let target =
            self.after.targets_of(self.mv.to()).into_iter().find(|&target| self.takes(self.mv.to(), target));
        match target {
            Some(target) => {
                let clause = format!("threatening both {mate} and {}", man(self.after, target));
                self.motif(None, self.after.worth_on(target), clause)
            }
            None => self.motif(None, self.follow_up()?.1.min(2), format!("threatening {mate}")),
        }
    }
}
