//! Passed pawns and active kings.

use super::{Gain, KEPT_PLIES, MAX_PLIES, pawns, pieces, rank_for, survives, widened};
use crate::chess::{Bitboard, Color, Position, Rank, Square, attacks};
use crate::review::explain::line::Line;

fn passed_pawns(position: &Position, side: Color) -> Bitboard {
    pawns(position, side) & !widened(pawns(position, !side).ahead(!side))
}

pub(super) fn running_pawn(line: &Line) -> Option<Gain> {
    let (side, end) = (line.attacker(), line.len().min(MAX_PLIES + KEPT_PLIES));
    let (ply, from, to) = line.attacks(3).find_map(|(ply, mv)| {
        let to = line.follow(mv.from(), ply, end)?;
        let is_far = rank_for(side, to) >= Rank::Sixth && pawns(line.at(end), side).contains(to);
        (passed_pawns(line.at(ply), side).contains(mv.from()) && is_far).then_some((ply, mv.from(), to))
    })?;
    let arrival = (ply..=end).find(|&at| line.follow(from, ply, at) == Some(to))?;
    survives(line, to, arrival).then(|| Gain {
        ply,
        end: arrival,
        clause: format!("running the passed pawn to {to}"),
    })
}

pub(super) fn new_passed_pawn(line: &Line) -> Option<Gain> {
    let side = line.attacker();
    let start = line.provocation.map_or(*line.at(0), |(position, _)| position);
    line.attacks(MAX_PLIES).find_map(|(ply, mv)| {
        let end = (ply + 2).min(line.len());
        let old = passed_pawns(&start, side).into_iter().filter_map(|pawn| line.follow(pawn, 0, end));
        let new = old.fold(passed_pawns(line.at(end), side), |new, pawn| new & !Bitboard::square(pawn));
        let matters = |&pawn: &Square| {
            survives(line, pawn, end)
                && (rank_for(side, pawn) >= Rank::Fifth || pieces(line.at(end)).count() <= 4)
        };
        let pawn = new.into_iter().find(matters).filter(|&pawn| mv.is_capture() || mv.to() == pawn)?;
        Some(Gain { ply, end, clause: format!("getting a passed pawn on {pawn}") })
    })
}

pub(super) fn opposition(line: &Line) -> Option<Gain> {
    let (after, first) = (line.at(1), line.get(0)?);
    let [ours, theirs] = [line.attacker(), !line.attacker()].map(|side| after.king(side));
    let faces = ours.distance(theirs) == 2 && attacks::orthogonals(ours).contains(theirs);
    (pieces(after).is_empty() && first.to() == ours && faces && line.get(1)?.from() == theirs).then(|| Gain {
        ply: 0,
        end: 3,
        clause: "taking the opposition".to_owned(),
    })
}

pub(super) fn king_march(line: &Line) -> Option<Gain> {
    let (side, end) = (line.attacker(), line.len().min(MAX_PLIES + 2));
    let [from, to] = [0, end].map(|ply| line.at(ply).king(side));
    let is_march = line.get(0)?.from() == from && from.distance(to) >= 2 && pieces(line.at(0)).count() <= 4;
    let target = (attacks::king(to) & pawns(line.at(end), !side)).first();
    let clause = match target {
        Some(pawn) => format!("with the king heading for the pawn on {pawn}"),
        None if rank_for(side, to) > rank_for(side, from) && rank_for(side, to) >= Rank::Fourth => {
            format!("with the king marching up to {to}")
        }
        None => return None,
    };
    is_march.then_some(Gain { ply: 0, end, clause })
}
