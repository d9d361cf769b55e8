//! Micro-moves: chess moves with no regard for check, each paid for with a die.

use std::ops::ControlFlow;

use super::Position;
use super::flags::Field;
use super::state::{CASTLINGS, rights_of};
use crate::chess::{Bitboard, Board, Color, Move, MoveKind, Piece, PieceKind, Rank, Square, attacks};

/// Where any of `pawns` can go in one move, en passant aside.
#[inline(always)]
pub(super) fn pawn_destinations(board: &Board, color: Color, pawns: Bitboard) -> Bitboard {
    pawn_destinations_among(color, pawns, board.occupied(), board.color(!color))
}

#[inline(always)]
fn pawn_destinations_among(color: Color, pawns: Bitboard, occupied: Bitboard, enemies: Bitboard) -> Bitboard {
    let single = pawns.forward(color) & !occupied;
    let double = (single & Bitboard::rank(Rank::Third.relative_to(color))).forward(color) & !occupied;
    single | double | attacks::pawns(color, pawns) & enemies
}

/// Where a piece can go in one move, castling and en passant aside.
#[inline(always)]
pub(super) fn destinations(piece: Piece, from: Square, own: Bitboard, enemies: Bitboard) -> Bitboard {
    match piece.kind() {
        PieceKind::Pawn => pawn_destinations_among(piece.color(), from.into(), own | enemies, enemies),
        _ => attacks::of(piece, from, own | enemies) & !own,
    }
}

impl Position {
    /// Visits each micro-move that the dice allow, whatever the maximum rule says of it.
    #[inline(always)]
    pub(super) fn each_move<Stop>(
        &self,
        mut visit: impl FnMut(Move) -> ControlFlow<Stop>,
    ) -> ControlFlow<Stop> {
        let dice = self.dice();
        let rolled = PieceKind::ALL.into_iter().filter(|&kind| dice.has(kind));
        let movers = rolled.fold(Bitboard::EMPTY, |movers, kind| movers | self.board().kind(kind));
        self.each_move_between(movers, Bitboard::FULL, &mut visit)?;
        if dice.has(PieceKind::Pawn) && self.entitled_pawns().any() {
            self.en_passant_captures().try_for_each(&mut visit)?;
        }
        if dice.has(PieceKind::King) && dice.has(PieceKind::Rook) {
            self.castlings().try_for_each(&mut visit)?;
        }
        ControlFlow::Continue(())
    }

    /// Visits the moves from `origins` to `goals`, castling and en passant aside. Dice do not matter.
    #[inline(always)]
    pub(super) fn each_move_between<Stop>(
        &self,
        origins: Bitboard,
        goals: Bitboard,
        mut visit: impl FnMut(Move) -> ControlFlow<Stop>,
    ) -> ControlFlow<Stop> {
        let (board, mover) = (self.board(), self.side_to_move());
        let (own, enemies) = (board.color(mover), board.color(!mover));
        for from in origins & own {
            let Some(piece) = board.piece_at(from) else { continue };
            let (mut promoting, mut double) = (Bitboard::EMPTY, Bitboard::EMPTY);
            if piece.kind() == PieceKind::Pawn {
                promoting = Bitboard::BACK_RANKS & !board.kind(PieceKind::King);
                double = Bitboard::from(from).forward(mover).forward(mover);
            }
            let reached = destinations(piece, from, own, enemies) & goals;
            for to in reached & !promoting {
                let quiet = if double.contains(to) { MoveKind::DoubleStep } else { MoveKind::Quiet };
                visit(Move::new(from, to, if enemies.contains(to) { MoveKind::Capture } else { quiet }))?;
            }
            for to in reached & promoting {
                for kind in PieceKind::PROMOTIONS {
                    visit(Move::new_promotion(from, to, kind, enemies.contains(to)))?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    pub(super) fn en_passant_captures(&self) -> impl Iterator<Item = Move> {
        let mover = self.side_to_move();
        let open = self.targets(!mover) & !self.board().occupied();
        self.entitled_pawns().into_iter().flat_map(move |from| {
            (attacks::pawn(mover, from) & open)
                .into_iter()
                .map(move |to| Move::new(from, to, MoveKind::EnPassant))
        })
    }

    #[inline(always)]
    pub(super) fn castlings(&self) -> impl Iterator<Item = Move> {
        let (board, mover) = (self.board(), self.side_to_move());
        let rights = Bitboard((self.flags().get(Field::RIGHTS) & rights_of(mover)).into());
        rights
            .into_iter()
            .map(|right| CASTLINGS[right.index()])
            .filter(move |castling| {
                (attacks::between(castling.king, castling.rook) & board.occupied()).is_empty()
                    && board.pieces(mover, PieceKind::King).contains(castling.king)
                    && board.pieces(mover, PieceKind::Rook).contains(castling.rook)
            })
            .map(|castling| Move::new(castling.king, castling.rook, MoveKind::Castle))
    }
}
