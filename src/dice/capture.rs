//! Exactly which rolls let the side to move take the king, found without listing turns.
//!
//! Taking the king is always legal, so a roll wins if it includes the dice of any sequence that does it.
//! In such a sequence the capturing piece moves three times, or twice with one piece stepping out of its
//! way, or once after two other moves. The first two kinds are read off bitboards. For the third, and for
//! promotion and en passant, the few first moves that can matter are made and the rest is read off.

use std::ops::ControlFlow;

use super::Position;
use super::movegen::{destinations, pawn_destinations};
use super::reach::{Reach, posts};
use super::roll::{Dice, RollSet};
use crate::chess::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Bitboard, Board, Color, Move, Piece, Rank, Square, attacks};

/// The rolls with which the side to move can take the king. `reach` is that side's.
#[inline(always)]
pub(super) fn winning_rolls(state: &Position, reach: &Reach) -> RollSet {
    let Some(king) = state.king(!state.side_to_move()) else { return RollSet::NONE };
    let hunt = Hunt::new(state, king);
    let mut rolls = RollSet::NONE;
    for kind in PieceKind::ALL {
        let after_two = match kind {
            Pawn => pawn_destinations(hunt.board, hunt.mover, reach.moves[Pawn.index()]),
            _ => reach.later_attacks[kind.index()] & !hunt.own,
        };
        let (one, posts) = (Dice::one(kind), hunt.posts[kind.index()]);
        rolls |= RollSet::including(one).when(reach.attacks[kind.index()].contains(king))
            | RollSet::including(one.and(kind)).when(reach.later_attacks[kind.index()].contains(king))
            | RollSet::including(one.and(kind).and(kind)).when((after_two & posts).any());
    }
    rolls |= hunt.by_discovery(Dice::NONE);
    rolls = hunt.add_helped_routes(rolls);
    for castling in state.castlings() {
        rolls |= at_once_after(state, castling, Dice::CASTLING, king);
    }
    if hunt.has_special_pawn_moves() {
        return rolls | hunt.by_any_first_move();
    }
    let sixth_rank = Bitboard::rank(Rank::Sixth.relative_to(hunt.mover));
    if (hunt.pieces(Pawn) & sixth_rank).any() {
        rolls |= hunt.after_moves(hunt.pieces(Pawn) & sixth_rank, Bitboard::FULL);
    }
    hunt.add_cleared_lines(rolls)
}

/// The rolls that pay for `step`, which costs `spent` with all before it, and then for a direct capture.
fn at_once_after(state: &Position, step: Move, spent: Dice, king: Square) -> RollSet {
    Hunt::new(&state.with_dice(spent).after(step), king).at_once(spent)
}

struct Hunt<'a> {
    state: &'a Position,
    board: &'a Board,
    mover: Color,
    own: Bitboard,
    enemies: Bitboard,
    king: Square,
    /// For each kind, the squares from which it would attack the king.
    posts: [Bitboard; 6],
}

impl<'a> Hunt<'a> {
    #[inline(always)]
    fn new(state: &'a Position, king: Square) -> Self {
        let (board, mover) = (state.board(), state.side_to_move());
        let posts = posts(board, mover, king);
        Self { state, board, mover, own: board.color(mover), enemies: board.color(!mover), king, posts }
    }

    #[inline(always)]
    fn pieces(&self, kind: PieceKind) -> Bitboard {
        self.own & self.board.kind(kind)
    }

    #[inline(always)]
    fn piece_at(&self, square: Square) -> Piece {
        self.board.piece_at(square).expect("the square is occupied")
    }

    /// The sliders that would attack the king on an empty board.
    #[inline(always)]
    fn aligned_sliders(&self) -> Bitboard {
        let diagonal = attacks::diagonals(self.king) & self.board.diagonal_sliders();
        self.own & (diagonal | attacks::orthogonals(self.king) & self.board.orthogonal_sliders())
    }

    #[inline(always)]
    fn seventh_rank_pawns(&self) -> Bitboard {
        self.pieces(Pawn) & Bitboard::rank(Rank::Seventh.relative_to(self.mover))
    }

    /// Whether a promotion or an en passant capture could be the first or the second move.
    #[inline(always)]
    fn has_special_pawn_moves(&self) -> bool {
        let pawns = self.seventh_rank_pawns();
        let exits =
            pawns.forward(self.mover) & !self.enemies | attacks::pawns(self.mover, pawns) & self.enemies;
        (exits | self.state.entitled_pawns()).any()
    }

    /// Whether the piece on `square` has a move that ends outside `path`.
    #[inline(always)]
    fn can_leave(&self, square: Square, path: Bitboard) -> bool {
        (destinations(self.piece_at(square), square, self.own, self.enemies) & !path).any()
    }

    /// The rolls that hold `spent` and a die for a direct capture.
    #[inline(always)]
    fn at_once(&self, spent: Dice) -> RollSet {
        let mut rolls = RollSet::NONE;
        for kind in PieceKind::ALL {
            rolls |= RollSet::including(spent.and(kind))
                .when((self.posts[kind.index()] & self.pieces(kind)).any());
        }
        rolls
    }

    /// One piece steps off a slider's line, and the slider captures.
    #[inline(always)]
    fn by_discovery(&self, spent: Dice) -> RollSet {
        let mut rolls = RollSet::NONE;
        for slider in self.aligned_sliders() {
            let line = attacks::between(slider, self.king);
            if let Some(blocker) = self.lone_own_blocker(line)
                && self.can_leave(blocker, line)
            {
                rolls |= RollSet::including(
                    spent.and(self.piece_at(blocker).kind()).and(self.piece_at(slider).kind()),
                );
            }
        }
        rolls
    }

    #[inline(always)]
    fn lone_own_blocker(&self, path: Bitboard) -> Option<Square> {
        let blockers = path & self.own;
        blockers.first().filter(|_| !blockers.several() && (path & self.enemies).is_empty())
    }

    /// The rolls that hold `spent`, a single die, and the dice for a capture in one or two moves.
    #[inline(always)]
    fn within_two_moves(&self, spent: Dice) -> RollSet {
        let occupied = self.own | self.enemies;
        let mut rolls = self.at_once(spent) | self.by_discovery(spent);
        let pawn_moves = pawn_destinations(self.board, self.mover, self.pieces(Pawn));
        rolls |=
            RollSet::including(spent.and(Pawn).and(Pawn)).when((pawn_moves & self.posts[Pawn.index()]).any());
        for kind in [Knight, Bishop, Rook, Queen, King] {
            let posts = self.posts[kind.index()] & !self.own;
            for from in self.pieces(kind) {
                let arrives = (attacks::of(Piece::new(self.mover, kind), from, occupied) & posts).any();
                rolls |= RollSet::including(spent.and(kind).and(kind)).when(arrives);
            }
        }
        for capture in self.state.en_passant_captures() {
            rolls |= at_once_after(self.state, capture, spent.and(Pawn), self.king);
        }
        rolls | self.by_promotion(spent)
    }

    /// A pawn promotes, and the new piece captures.
    #[inline(always)]
    fn by_promotion(&self, spent: Dice) -> RollSet {
        let mut rolls = RollSet::NONE;
        for pawn in self.seventh_rank_pawns() {
            let arrivals = pawn_destinations(self.board, self.mover, pawn.into());
            for kind in PieceKind::PROMOTIONS {
                let posts =
                    attacks::of(Piece::new(self.mover, kind), self.king, self.board.occupied() ^ pawn);
                rolls |= RollSet::including(spent.and(Pawn).and(kind)).when((arrivals & posts).any());
            }
        }
        rolls
    }

    /// Adds the routes of two moves that one other piece has to step off.
    #[inline(always)]
    fn add_helped_routes(&self, mut rolls: RollSet) -> RollSet {
        let start_rank = Bitboard::rank(Rank::Second.relative_to(self.mover));
        for post in self.posts[Pawn.index()] & !self.enemies {
            let behind = Bitboard::from(post).forward(!self.mover);
            for pawn in self.pieces(Pawn) & (behind | behind.forward(!self.mover) & start_rank) {
                rolls = self.add_route(rolls, Pawn, pawn, post);
            }
        }
        for kind in [Knight, Bishop, Rook, Queen, King] {
            let lines = |square| match kind {
                Knight => attacks::knight(square),
                Bishop => attacks::diagonals(square),
                Rook => attacks::orthogonals(square),
                Queen => attacks::diagonals(square) | attacks::orthogonals(square),
                _ => attacks::king(square),
            };
            // Enemy pieces never step aside, so only the posts that they leave open count.
            let posts = attacks::of(Piece::new(self.mover, kind), self.king, self.enemies);
            for from in self.pieces(kind) {
                for post in lines(from) & posts {
                    rolls = self.add_route(rolls, kind, from, post);
                }
            }
        }
        rolls
    }

    #[inline(always)]
    fn add_route(&self, rolls: RollSet, kind: PieceKind, from: Square, post: Square) -> RollSet {
        let second_leg = attacks::between(post, self.king);
        let path = (attacks::between(from, post) | second_leg | self.own & post) & !Bitboard::from(from);
        let Some(blocker) = self.lone_own_blocker(path) else { return rolls };
        let helper = self.piece_at(blocker);
        let dice = Dice::one(kind).and(kind).and(helper.kind());
        let leaves_between_the_moves = || {
            let (own, enemies) = (self.own ^ from | post, self.enemies & !Bitboard::from(post));
            second_leg.contains(blocker) && (destinations(helper, blocker, own, enemies) & !second_leg).any()
        };
        if !rolls.covers(dice) && (self.can_leave(blocker, path | post | from) || leaves_between_the_moves())
        {
            rolls | RollSet::including(dice)
        } else {
            rolls
        }
    }

    /// Adds the lines of sliders that take two moves to clear.
    #[inline(always)]
    fn add_cleared_lines(&self, mut rolls: RollSet) -> RollSet {
        for slider in self.aligned_sliders() {
            let line = attacks::between(slider, self.king);
            let (own, enemies) = (line & self.own, line & self.enemies);
            match (own.count(), enemies.count(), (own | enemies).first()) {
                // A piece takes the enemy blocker and moves on.
                (0, 1, Some(blocker)) => {
                    let takers = self.board.attackers(blocker, self.board.occupied()) & self.own;
                    for taker in takers ^ slider {
                        let kind = self.piece_at(taker).kind();
                        if !rolls.covers(Dice::one(kind).and(kind).and(self.piece_at(slider).kind())) {
                            rolls |= self.after_moves(taker.into(), enemies);
                        }
                    }
                }
                (1, 1, _) => rolls |= self.after_moves(own, enemies),
                (2, 0, _) => rolls |= self.after_moves(own, Bitboard::FULL),
                // A stuck blocker moves twice, or a neighbour makes room for it.
                (1, 0, Some(blocker)) if !self.can_leave(blocker, line) => {
                    let neighbours = match self.piece_at(blocker) {
                        pawn if pawn.kind() == Pawn => own.forward(self.mover),
                        piece => attacks::of(piece, blocker, self.board.occupied()),
                    };
                    rolls |= self.after_moves(own | neighbours, Bitboard::FULL);
                }
                _ => {}
            }
        }
        rolls
    }

    #[cold]
    fn by_any_first_move(&self) -> RollSet {
        let rolls = self.by_promotion(Dice::NONE) | self.after_moves(Bitboard::FULL, Bitboard::FULL);
        self.state.en_passant_captures().fold(rolls, |rolls, capture| rolls | self.starting_with(capture))
    }

    /// The captures whose first move goes from `origins` to `goals`.
    #[inline(never)]
    fn after_moves(&self, origins: Bitboard, goals: Bitboard) -> RollSet {
        let mut rolls = RollSet::NONE;
        let goals = goals & !Bitboard::from(self.king);
        let _: ControlFlow<()> = self.state.each_move_between(origins, goals, |step| {
            rolls |= self.starting_with(step);
            ControlFlow::Continue(())
        });
        rolls
    }

    fn starting_with(&self, step: Move) -> RollSet {
        let die = Dice::one(self.piece_at(step.from()).kind());
        Hunt::new(&self.state.with_dice(die).after(step), self.king).within_two_moves(die)
    }
}

impl Position {
    /// The rolls with which the side to move can take the king.
    pub(crate) fn winning_rolls(&self) -> RollSet {
        winning_rolls(self, &Reach::of(self.board(), self.side_to_move()))
    }
}

#[cfg(test)]
mod tests {
    use crate::dice::testing::{check_winning_rolls, random_states, scattered_states};

    #[test]
    fn agrees_with_listing_every_turn_in_games() {
        random_states(7).take(500).for_each(|state| check_winning_rolls(&state));
    }

    #[test]
    fn agrees_with_listing_every_turn_in_crowded_corners() {
        scattered_states(8).take(3000).for_each(|state| check_winning_rolls(&state));
    }
}
