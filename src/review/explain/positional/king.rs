//! Attacks on the king.

use super::{
    Gain, KEPT_PLIES, MAX_PLIES, besiegers, can_castle, has_queen, pawns, pieces, rank_for, shelter,
    survives, threat_to_piece,
};
use crate::chess::notation::san;
use crate::chess::{MoveKind, PieceKind, Rank, attacks};
use crate::review::explain::line::Line;
use crate::review::explain::sight::Sight;
use crate::review::explain::words::{men, move_at};

pub(super) fn king_hunt(line: &Line) -> Option<Gain> {
    let defender = !line.attacker();
    let flees = |&ply: &usize| {
        line.gives_check(ply) && line.at(ply + 2).king(defender) != line.at(ply).king(defender)
    };
    let checks: Vec<_> = line.attacks(MAX_PLIES + 2).map(|(ply, _)| ply).filter(flees).collect();
    let (&first, end) = (checks.first()?, checks.last()? + 2);
    let [from, to] = [0, end].map(|ply| line.at(ply).king(defender));
    let is_out = rank_for(defender, to) > rank_for(defender, from) && rank_for(defender, to) > Rank::Second;
    (first <= 2 && is_out && has_queen(line.at(end + 2), line.attacker()) && pieces(line.at(end)).count() > 4)
        .then(|| Gain { ply: first, end, clause: format!("driving the king out to {to}") })
}

pub(super) fn broken_shelter(line: &Line) -> Option<Gain> {
    let defender = !line.attacker();
    let (ply, _) = line.attacks(MAX_PLIES).find(|&(ply, mv)| {
        let cover = shelter(line.at(ply), defender);
        let is_drawn_off =
            line.get(ply + 1).is_some_and(|reply| reply.is_capture() && cover.contains(reply.from()));
        let end = line.quiet_from(ply + 2).unwrap_or(line.len());
        let files = |at| {
            shelter(line.at(at), defender)
                .into_iter()
                .fold(0u8, |files, pawn| files | 1 << pawn.file().index())
                .count_ones()
        };
        (cover.contains(mv.to()) || is_drawn_off)
            && files(end) < files(ply)
            && has_queen(line.at(end + 2), line.attacker())
    })?;
    let clause = format!("breaking up the pawns in front of the king on {}", line.at(ply).king(defender));
    Some(Gain { ply, end: ply + 2, clause })
}

pub(super) fn lost_castling(line: &Line) -> Option<Gain> {
    let defender = !line.attacker();
    let (ply, _) = line.attacks(MAX_PLIES).find(|&(ply, _)| {
        let walks = line
            .get(ply + 1)
            .is_some_and(|reply| reply.from() == line.at(ply).king(defender) && !reply.is(MoveKind::Castle));
        can_castle(line.at(ply), defender)
            && walks
            && line.is_forcing(ply)
            && pieces(line.at(ply + 2)).count() > 6
    })?;
    Some(Gain {
        ply,
        end: ply + 2,
        clause: format!("after which {} gives up castling", move_at(line, ply + 1)),
    })
}

pub(super) fn mating_threat(line: &Line) -> Option<Gain> {
    line.attacks(3).find_map(|(ply, _)| {
        let passed = line.at(ply + 1).passed()?;
        let clause =
            format!("starting an attack with the threat of {}", san::write(&passed, passed.mate_in_one()?));
        has_queen(line.at(ply + KEPT_PLIES), line.attacker()).then_some(Gain { ply, end: ply + 2, clause })
    })
}

/// A king stays in the centre, and the attacker checks it or gets a rook or queen on its opened file.
pub(super) fn stranded_king(line: &Line) -> Option<Gain> {
    let (side, king) = (line.attacker(), line.at(0).king(!line.attacker()));
    let end = MAX_PLIES + KEPT_PLIES;
    let stays = (3..=4).contains(&king.file().index())
        && line.len() >= end
        && !line.moves.iter().take(end).skip(1).step_by(2).any(|mv| mv.is(MoveKind::Castle));
    let (ply, _) = line.attacks(MAX_PLIES).find(|&(ply, mv)| {
        let after = line.at(ply + 1);
        let is_heavy = after.board().orthogonal_sliders().contains(mv.to());
        let is_open = (attacks::between(mv.to(), king) & after.board().kind(PieceKind::Pawn)).is_empty();
        is_heavy
            && is_open
            && mv.to().file() == king.file()
            && after.king(!side) == king
            && survives(line, mv.to(), ply + 1)
    })?;
    let clause = format!("bearing down the open {}-file on the uncastled king", king.file().letter());
    (stays && rank_for(!side, king) == Rank::First && has_queen(line.at(end), side)).then_some(Gain {
        ply,
        end: ply + 2,
        clause,
    })
}

pub(super) fn gathering_attack(line: &Line) -> Option<Gain> {
    let side = line.attacker();
    let (ply, _) = line.attacks(MAX_PLIES).find(|&(ply, mv)| {
        let (after, near) = (line.at(ply + 1), besiegers(line.at(ply + 1), side));
        // Moves that go for a piece often bear on the king too, by chance.
        let are_two_enough = (near & after.board().kind(PieceKind::Queen)).any()
            && shelter(after, !side).count() < 3
            && line.attacks(ply + 1).all(|(ply, _)| threat_to_piece(line, ply).is_none());
        let least = if are_two_enough { 2 } else { 3 };
        near.contains(mv.to())
            && near.count() >= least
            && near.count() > besiegers(line.at(0), side).count()
            && besiegers(line.at(ply + 1 + KEPT_PLIES), side).count() >= least
            && has_queen(line.at(ply + 1 + KEPT_PLIES), side)
    })?;
    let after = line.at(ply + 1);
    let attackers: Vec<_> = besiegers(after, side).into_iter().collect();
    Some(Gain { ply, end: ply + 2, clause: format!("attacking the king with {}", men(after, &attackers)) })
}

/// A pawn runs at the pawns in front of the king, until it can take one.
pub(super) fn pawn_storm(line: &Line) -> Option<Gain> {
    let (side, first) = (line.attacker(), line.get(0)?);
    let (ply, _) = line.attacks(3).find(|&(ply, mv)| {
        let after = line.at(ply + 1);
        line.follow(first.from(), 0, ply + 1) == Some(mv.to())
            && pawns(after, side).contains(mv.to())
            && (after.targets_of(mv.to()) & shelter(after, !side)).any()
            && has_queen(line.at(ply + KEPT_PLIES), side)
    })?;
    Some(Gain {
        ply,
        end: ply + 2,
        clause: format!("storming the pawns in front of the king on {}", line.at(ply).king(!side)),
    })
}
