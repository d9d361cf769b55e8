//! What a line plainly achieves when no material changes hands.

mod activity;
mod endgame;
mod king;

use super::line::Line;
use super::material::Haul;
use super::sight::Sight;
use super::theme::Kind;
use crate::chess::{Bitboard, Color, File, Move, PieceKind, Position, Rank, Square, attacks};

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
    (king::king_hunt, Kind::KingSafety),
    (endgame::running_pawn, Kind::Endgame),
    (king::broken_shelter, Kind::KingSafety),
    (king::lost_castling, Kind::KingSafety),
    (king::mating_threat, Kind::KingSafety),
    (endgame::new_passed_pawn, Kind::Endgame),
    (endgame::opposition, Kind::Endgame),
    (endgame::king_march, Kind::Endgame),
    (king::stranded_king, Kind::KingSafety),
    (king::gathering_attack, Kind::KingSafety),
    (king::pawn_storm, Kind::KingSafety),
    (activity::seventh_rank, Kind::Positional),
    (activity::weak_pawns, Kind::Positional),
    (activity::outpost, Kind::Positional),
];
pub(super) const LESSER: [(Finder, Kind); 6] = [
    (activity::tempo, Kind::Positional),
    (activity::bishop_pair, Kind::Positional),
    (activity::lasting_pin, Kind::Positional),
    (activity::central_break, Kind::Positional),
    (activity::open_file, Kind::Positional),
    (activity::pressure, Kind::Positional),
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

/// The dearest piece that the man moved at `ply` would win, if the defender passed.
fn threat_to_piece(line: &Line, ply: usize) -> Option<Move> {
    let (moved, passed) = (line.get(ply)?.to(), line.at(ply + 1).passed()?);
    let is_threat = |&mv: &Move| mv.from() == moved && passed.worth_on(mv.to()) > 1 && passed.wins_by(mv);
    passed.generate_moves().into_iter().filter(is_threat).max_by_key(|mv| passed.worth_on(mv.to()))
}

fn survives(line: &Line, square: Square, ply: usize) -> bool {
    line.follow(square, ply, ply + KEPT_PLIES).is_some()
}

pub(super) fn has_bishop_pair(position: &Position, side: Color) -> bool {
    position.board().pieces(side, PieceKind::Bishop).several()
}
