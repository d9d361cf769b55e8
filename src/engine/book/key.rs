//! Polyglot's position keys and move codes.

use super::randoms::RANDOMS;
use crate::chess::{Bitboard, Color, Game, Move, MoveKind, PieceKind};

const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

pub(super) fn key(game: &Game) -> u64 {
    let position = game.position();
    let (board, mover) = (position.board(), position.side_to_move());
    // Polyglot counts Black's piece of each kind first.
    let pieces = board.iter().map(|(piece, square)| (piece.index() ^ 1) * 64 + square.index());
    let rights = Color::ALL.into_iter().flat_map(|color| {
        let rooks = (position.castling_rooks() & board.color(color)).into_iter();
        rooks.map(move |rook| CASTLING + 2 * color.index() + usize::from(rook < position.king(color)))
    });
    // It also counts an en passant capture that a pin forbids, which a position does not keep.
    let has_neighbour = |step: &Move| {
        let pawn = Bitboard::square(step.to());
        step.is(MoveKind::DoubleStep)
            && ((pawn.west() | pawn.east()) & board.pieces(mover, PieceKind::Pawn)).any()
    };
    let passed = position.en_passant().or(game.last_move().filter(has_neighbour).map(Move::to));
    let others = [
        passed.map(|square| EN_PASSANT + square.file().index()),
        (mover == Color::White).then_some(WHITE_TO_MOVE),
    ];
    pieces.chain(rights).chain(others.into_iter().flatten()).fold(0, |key, index| key ^ RANDOMS[index])
}

/// Castling is king takes rook, as it is for us.
pub(super) fn move_code(mv: Move) -> u16 {
    (mv.to().index() | mv.from().index() << 6 | mv.promotion().map_or(0, PieceKind::index) << 12) as u16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::game;

    #[test]
    fn keys_match_the_examples_in_the_specification() {
        for (moves, expected) in [
            ("", 0x463b96181691fc9c),
            ("e2e4", 0x823c9b50fd114196),
            ("e2e4 d7d5 e4e5 f7f5", 0x22a48b5a8e47ff78),
            ("e2e4 d7d5 e4e5 f7f5 e1e2 e8f7", 0x00fdd303c946bdd9),
            ("a2a4 b7b5 h2h4 b5b4 c2c4", 0x3c8123ea7b067637),
            ("a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3", 0x5c3f9b829b279560),
        ] {
            assert_eq!(
                key(&game("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", moves)),
                expected,
                "{moves}"
            );
        }
    }

    #[test]
    fn a_pinned_pawn_still_counts_for_en_passant() {
        let [stepped, placed] =
            [game("8/8/8/8/k2p3R/8/4P3/4K3 w", "e2e4"), game("8/8/8/8/k2pP2R/8/8/4K3 b", "")];
        assert_eq!(key(&stepped) ^ key(&placed), RANDOMS[EN_PASSANT + 4]);
    }
}
