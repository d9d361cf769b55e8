//! Better places for the pieces, time and pawn structure.

use super::{Gain, KEPT_PLIES, has_bishop_pair, pawns, pieces, rank_for, survives, threat_to_piece};
use crate::chess::{Bitboard, Color, File, MoveKind, PieceKind, Position, Rank, Square, attacks};
use crate::review::explain::line::Line;
use crate::review::explain::sight::Sight;
use crate::review::explain::words::{man, move_at, the};

pub(super) fn seventh_rank(line: &Line) -> Option<Gain> {
    let side = line.attacker();
    let (ply, _) = line.attacks(3).find(|&(ply, mv)| {
        line.at(ply).kind_on(mv.from()) == Some(PieceKind::Rook)
            && rank_for(side, mv.to()) == Rank::Seventh
            && rank_for(side, mv.from()) < Rank::Seventh
            && survives(line, mv.to(), ply + 1)
    })?;
    let rank = if side == Color::White { "seventh" } else { "second" };
    Some(Gain { ply, end: ply + 1, clause: format!("getting a rook to the {rank} rank") })
}

pub(super) fn weak_pawns(line: &Line) -> Option<Gain> {
    let defender = !line.attacker();
    let is_weak = |position: &Position, pawn: Square| {
        let (own, file) = (pawns(position, defender), Bitboard::file(pawn.file()));
        (own & file).several() && (own & (file.west() | file.east())).is_empty()
    };
    line.attacks(3).find_map(|(ply, _)| {
        let reply = line
            .get(ply + 1)
            .filter(|reply| reply.is_capture() && pawns(line.at(ply), defender).contains(reply.from()))?;
        let clause = format!(
            "after which {} leaves doubled, isolated {}-pawns",
            move_at(line, ply + 1),
            reply.to().file().letter()
        );
        [2, 2 + KEPT_PLIES].iter().all(|plies| is_weak(line.at(ply + plies), reply.to())).then_some(Gain {
            ply,
            end: ply + 2,
            clause,
        })
    })
}

pub(super) fn outpost(line: &Line) -> Option<Gain> {
    let side = line.attacker();
    let (ply, mv) = line.attacks(3).find(|&(ply, mv)| {
        let after = line.at(ply + 1);
        let guards = pawns(after, !side);
        after.kind_on(mv.to()) == Some(PieceKind::Knight)
            && (File::C..=File::F).contains(&mv.to().file())
            && (Rank::Fifth..=Rank::Sixth).contains(&rank_for(side, mv.to()))
            && !attacks::pawns(!side, guards | guards.ahead(!side)).contains(mv.to())
            && line.follow(mv.to(), ply + 1, ply + 1 + KEPT_PLIES) == Some(mv.to())
    })?;
    Some(Gain {
        ply,
        end: ply + 1,
        clause: format!("planting the knight on {}, where no pawn can attack it", mv.to()),
    })
}

/// A lesser man attacks a piece, which has to move.
pub(super) fn tempo(line: &Line) -> Option<Gain> {
    let chased = |ply: usize| {
        let (mv, reply, after) = (line.get(ply)?, line.get(ply + 1)?, line.at(ply + 1));
        let is_chased = after.targets_of(mv.to()).contains(reply.from())
            && (after.worth_on(mv.to()) + 1..=9).contains(&after.worth_on(reply.from()))
            && !reply.is_capture();
        is_chased.then_some(reply.from())
    };
    let (ply, target) = line.attacks(3).find_map(|(ply, _)| Some((ply, chased(ply)?)))?;
    let (after, again) = (line.at(ply + 1), chased(ply + 2));
    let clause = match again {
        Some(next) if Some(next) == line.follow(target, ply + 1, ply + 3) => {
            format!("chasing {} and gaining more time with {}", the(after, target), move_at(line, ply + 2))
        }
        _ if ply == 0 => format!("driving {} from {target} with gain of time", the(after, target)),
        _ => return None,
    };
    Some(Gain { ply, end: ply + if again.is_some() { 4 } else { 2 }, clause })
}

pub(super) fn bishop_pair(line: &Line) -> Option<Gain> {
    let side = line.attacker();
    let (ply, mv) = line.attacks(3).find(|&(ply, mv)| {
        let (before, later) = (line.at(ply), line.at(ply + KEPT_PLIES));
        before.kind_on(mv.from()) == Some(PieceKind::Knight)
            && before.victim(mv) == Some(PieceKind::Bishop)
            && line.is_recapture(ply + 1)
            && has_bishop_pair(before, !side)
            && has_bishop_pair(later, side)
    })?;
    Some(Gain {
        ply,
        end: ply + 2,
        clause: format!("trading a knight for the bishop on {} to get the bishop pair", mv.to()),
    })
}

pub(super) fn lasting_pin(line: &Line) -> Option<Gain> {
    let (after, pinner) = (line.at(1), line.get(0)?.to());
    let pin = after.pin_by(pinner).filter(|&pin| line.at(2).pin_by(pinner) == Some(pin))?;
    Some(Gain {
        ply: 0,
        end: 2,
        clause: format!("pinning {} to {}", man(after, pin.pinned), man(after, pin.shielded)),
    })
}

pub(super) fn central_break(line: &Line) -> Option<Gain> {
    let (side, after, first) = (line.attacker(), line.at(1), line.get(0)?);
    let centre = (Bitboard::file(File::D) | Bitboard::file(File::E))
        & (Bitboard::rank(Rank::Fourth) | Bitboard::rank(Rank::Fifth));
    if first.is_capture() || !pawns(after, side).contains(first.to()) || pieces(after).count() <= 4 {
        return None;
    }
    let targets = after.targets_of(first.to()) & pawns(after, !side);
    let clause = match (targets & if centre.contains(first.to()) { Bitboard::FULL } else { centre }).first() {
        Some(target) => format!("a pawn break against {target} in the centre"),
        None if centre.contains(first.to()) && survives(line, first.to(), 1) => {
            "gaining space in the centre".to_owned()
        }
        None => return None,
    };
    Some(Gain { ply: 0, end: 2, clause })
}

pub(super) fn open_file(line: &Line) -> Option<Gain> {
    let (side, after, first) = (line.attacker(), line.at(1), line.get(0)?);
    let file = Bitboard::file(first.to().file());
    let rooks = file & after.board().pieces(side, PieceKind::Rook);
    let is_taken = rooks.contains(first.to())
        && !file.contains(first.from())
        && !first.is_noisy()
        && !first.is(MoveKind::Castle);
    let is_open = (file & after.board().kind(PieceKind::Pawn)).is_empty() && pieces(after).count() > 2;
    let verb = if rooks.several() { "doubling rooks on" } else { "taking" };
    (is_taken && is_open && rank_for(side, first.to()) <= Rank::Third).then(|| Gain {
        ply: 0,
        end: 2,
        clause: format!("{verb} the open {}-file", first.to().file().letter()),
    })
}

/// The first move threatens to win a piece, and the defender has to see to it.
pub(super) fn pressure(line: &Line) -> Option<Gain> {
    let (threat, reply) = (threat_to_piece(line, 0)?, line.get(1)?);
    let is_met = !line.is_recapture(0) && !reply.is_capture() && !line.at(2).wins_by(threat);
    let clause = format!("attacking {} with gain of time", man(line.at(1), threat.to()));
    is_met.then_some(Gain { ply: 0, end: 2, clause })
}
