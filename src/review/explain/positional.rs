//! What a line plainly achieves when no material changes hands.

use super::line::Line;
use super::material::Haul;
use super::sight::Sight;
use super::theme::Kind;
use super::words::{list, man, move_at, the};
use crate::chess::notation::san;
use crate::chess::{Bitboard, Color, File, MoveKind, PieceKind, Position, Rank, Square, attacks};

/// A gain must start within this many plies to be what the first move was about.
const MAX_PLIES: usize = 5;
/// It must still be there this much later.
const KEPT_PLIES: usize = 4;

pub(super) struct Gain {
    /// The attacker's move that `clause` describes.
    pub ply: usize,
    /// The plies that show it.
    pub end: usize,
    /// Reads on from that move: `making a passed pawn on d5`.
    pub clause: String,
}

impl Gain {
    /// Whether the first move leads straight to it, and no lost piece is the real story.
    pub fn is_direct(&self, line: &Line, kind: Kind) -> bool {
        let idle = line.attacks(self.ply).filter(|&(ply, _)| !line.presses(ply)).count();
        let material = Haul::of(line, line.quiet_from(self.end).unwrap_or(self.end)).pawns();
        idle <= usize::from(self.ply <= 2 && kind != Kind::Positional)
            && (kind != Kind::Positional || material.abs() <= 1)
    }
}

pub(super) type Finder = fn(&Line) -> Option<Gain>;

/// The weightiest come first.
pub(super) const WEIGHTY: [(Finder, Kind); 14] = [
    (king_hunt, Kind::KingSafety),
    (running_pawn, Kind::Endgame),
    (broken_shelter, Kind::KingSafety),
    (lost_castling, Kind::KingSafety),
    (mating_threat, Kind::KingSafety),
    (new_passed_pawn, Kind::Endgame),
    (opposition, Kind::Endgame),
    (king_march, Kind::Endgame),
    (stranded_king, Kind::KingSafety),
    (gathering_attack, Kind::KingSafety),
    (pawn_storm, Kind::KingSafety),
    (seventh_rank, Kind::Positional),
    (weak_pawns, Kind::Positional),
    (outpost, Kind::Positional),
];
pub(super) const LESSER: [(Finder, Kind); 6] = [
    (tempo, Kind::Positional),
    (bishop_pair, Kind::Positional),
    (lasting_pin, Kind::Positional),
    (central_break, Kind::Positional),
    (open_file, Kind::Positional),
    (pressure, Kind::Positional),
];

fn pawns(position: &Position, side: Color) -> Bitboard {
    position.board().pieces(side, PieceKind::Pawn)
}

pub(super) fn has_queen(position: &Position, side: Color) -> bool {
    position.board().pieces(side, PieceKind::Queen).any()
}

/// The men other than kings and pawns.
pub(super) fn pieces(position: &Position) -> Bitboard {
    let board = position.board();
    board.occupied() & !(board.kind(PieceKind::Pawn) | board.kind(PieceKind::King))
}

fn widened(squares: Bitboard) -> Bitboard {
    squares | squares.west() | squares.east()
}

fn rank_for(side: Color, square: Square) -> Rank {
    square.relative_to(side).rank()
}

fn passed_pawns(position: &Position, side: Color) -> Bitboard {
    pawns(position, side) & !widened(pawns(position, !side).ahead(!side))
}

/// The pawns within two ranks in front of a king that stands at home on a wing.
pub(super) fn shelter(position: &Position, side: Color) -> Bitboard {
    let king = position.king(side);
    if rank_for(side, king) > Rank::Second || (3..=4).contains(&king.file().index()) {
        return Bitboard::EMPTY;
    }
    let wing = widened(Bitboard::file(if king.file() < File::D { File::B } else { File::G }));
    let beside = wing & Bitboard::rank(king.rank());
    (beside | beside.forward(side) | beside.forward(side).forward(side)) & pawns(position, side)
}

/// The pieces of `side` that bear on the squares around the other king.
pub(super) fn besiegers(position: &Position, side: Color) -> Bitboard {
    let around = attacks::king(position.king(!side));
    let men = (pieces(position) & position.board().color(side)).into_iter();
    men.filter(|&man| (position.reach_of(man) & around).any()).fold(Bitboard::EMPTY, |all, man| all | man)
}

pub(super) fn can_castle(position: &Position, side: Color) -> bool {
    (position.castling_rooks() & position.board().color(side)).any()
}

fn survives(line: &Line, square: Square, ply: usize) -> bool {
    line.follow(square, ply, ply + KEPT_PLIES).is_some()
}

fn king_hunt(line: &Line) -> Option<Gain> {
    let defender = !line.attacker();
    let flees = |&ply: &usize| {
        line.gives_check(ply) && line.at(ply + 2).king(defender) != line.at(ply).king(defender)
    };
    let checks: Vec<_> = line.attacks(MAX_PLIES + 2).map(|(ply, _)| ply).filter(flees).collect();
    let (&first, end) = (checks.first()?, checks.last()? + 2);
    let [from, to] = [0, end].map(|ply| line.at(ply).king(defender));
    let is_out = rank_for(defender, to) > rank_for(defender, from)
        && (checks.len() > 1 || rank_for(defender, to) > Rank::Second);
    (first <= 2 && is_out && has_queen(line.at(end + 2), line.attacker()) && pieces(line.at(end)).count() > 4)
        .then(|| Gain { ply: first, end, clause: format!("driving the king out to {to}") })
}

fn running_pawn(line: &Line) -> Option<Gain> {
    let (side, end) = (line.attacker(), line.len().min(MAX_PLIES + 2));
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

fn broken_shelter(line: &Line) -> Option<Gain> {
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

fn lost_castling(line: &Line) -> Option<Gain> {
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

fn mating_threat(line: &Line) -> Option<Gain> {
    line.attacks(3).find_map(|(ply, _)| {
        let passed = line.at(ply + 1).passed()?;
        let clause =
            format!("starting an attack with the threat of {}", san::write(&passed, passed.mate_in_one()?));
        has_queen(line.at(ply + KEPT_PLIES), line.attacker()).then_some(Gain { ply, end: ply + 2, clause })
    })
}

fn new_passed_pawn(line: &Line) -> Option<Gain> {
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

fn opposition(line: &Line) -> Option<Gain> {
    let (after, first) = (line.at(1), line.get(0)?);
    let [ours, theirs] = [line.attacker(), !line.attacker()].map(|side| after.king(side));
    let faces = ours.distance(theirs) == 2 && attacks::orthogonals(ours).contains(theirs);
    (pieces(after).is_empty() && first.to() == ours && faces && line.get(1)?.from() == theirs).then(|| Gain {
        ply: 0,
        end: 3,
        clause: "taking the opposition".to_owned(),
    })
}

fn king_march(line: &Line) -> Option<Gain> {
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

/// A king stays in the centre, and the attacker checks it or gets a rook or queen on its opened file.
fn stranded_king(line: &Line) -> Option<Gain> {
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

fn gathering_attack(line: &Line) -> Option<Gain> {
    let side = line.attacker();
    let (ply, _) = line.attacks(MAX_PLIES).find(|&(ply, mv)| {
        let (after, men) = (line.at(ply + 1), besiegers(line.at(ply + 1), side));
        let least = if (men & after.board().kind(PieceKind::Queen)).any() && shelter(after, !side).count() < 3
        {
            2
        } else {
            3
        };
        men.contains(mv.to())
            && men.count() >= least
            && men.count() > besiegers(line.at(0), side).count()
            && besiegers(line.at(ply + 1 + KEPT_PLIES), side).count() >= least
            && has_queen(line.at(ply + 1 + KEPT_PLIES), side)
    })?;
    let after = line.at(ply + 1);
    let men: Vec<_> = besiegers(after, side).into_iter().map(|square| man(after, square)).collect();
    Some(Gain { ply, end: ply + 2, clause: format!("attacking the king with {}", list(&men)) })
}

fn seventh_rank(line: &Line) -> Option<Gain> {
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

fn weak_pawns(line: &Line) -> Option<Gain> {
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

fn outpost(line: &Line) -> Option<Gain> {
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
fn tempo(line: &Line) -> Option<Gain> {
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

/// A pawn runs at the pawns in front of the king, until it can take one.
fn pawn_storm(line: &Line) -> Option<Gain> {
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

pub(super) fn has_bishop_pair(position: &Position, side: Color) -> bool {
    position.board().pieces(side, PieceKind::Bishop).several()
}

fn bishop_pair(line: &Line) -> Option<Gain> {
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

fn lasting_pin(line: &Line) -> Option<Gain> {
    let (after, pinner) = (line.at(1), line.get(0)?.to());
    let pin = after.pin_by(pinner).filter(|&pin| line.at(2).pin_by(pinner) == Some(pin))?;
    Some(Gain {
        ply: 0,
        end: 2,
        clause: format!("pinning {} to {}", man(after, pin.pinned), man(after, pin.shielded)),
    })
}

fn central_break(line: &Line) -> Option<Gain> {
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

fn open_file(line: &Line) -> Option<Gain> {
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
fn pressure(line: &Line) -> Option<Gain> {
    let (first, reply, passed) = (line.get(0)?, line.get(1)?, line.at(1).passed()?);
    let wins = |position: &Position, mv| position.generate_moves().contains(&mv) && position.see(mv, 1);
    let threats = passed
        .generate_moves()
        .into_iter()
        .filter(|&mv| mv.from() == first.to() && mv.is_capture() && wins(&passed, mv));
    let threat = threats.max_by_key(|mv| passed.worth_on(mv.to()))?;
    let is_met = passed.worth_on(threat.to()) > 1
        && !line.is_recapture(0)
        && !reply.is_capture()
        && (reply.from() == threat.to() || !wins(line.at(2), threat));
    let clause = format!("attacking {} with gain of time", man(&passed, threat.victim_square()));
    is_met.then_some(Gain { ply: 0, end: 2, clause })
}
