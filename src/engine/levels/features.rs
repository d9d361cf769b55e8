//! What a player notices about a position, and about each move in it, without calculating.
//!
//! Each feature is one of a fixed number of cases, and each case is an input of the instinct's network. Squares are
//! seen from the mover's side. Any change here needs a new fit.

use arrayvec::ArrayVec;

use super::control::{Control, class, dearest};
use crate::chess::{
    Bitboard, Board, Castling, Color, Game, Move, MoveKind, Piece, PieceKind, Position, Square, attacks,
};

/// The most inputs that are on for a position, or for a move.
const MAX_ACTIVE: usize = 48;
/// Where the bands of rating meet.
pub(super) const RATING_BOUNDS: [u32; 4] = [1250, 1450, 1650, 1850];
/// Where the bands of a static exchange evaluation (SEE) meet, in centipawns.
const EXCHANGE_BOUNDS: [i32; 7] = [-450, -150, -50, 50, 150, 300, 450];
/// Where the bands of the mover's lead in material meet, in centipawns.
const LEAD_BOUNDS: [i32; 8] = [-700, -400, -150, -50, 50, 150, 400, 700];
/// Where the phases meet, in pieces other than pawns and kings.
const PHASE_BOUNDS: [u32; 3] = [4, 8, 12];
const MOVE_NUMBER_BOUNDS: [u32; 5] = [4, 7, 10, 14, 20];

/// A position and the two moves before it.
#[derive(Clone, Copy)]
pub(crate) struct Scene {
    pub position: Position,
    pub last: Option<Move>,
    pub own_last: Option<Move>,
}

impl Scene {
    pub fn of(game: &Game) -> Self {
        Self { position: *game.position(), last: game.last_move(), own_last: game.move_before_last() }
    }
}

/// The inputs that are on.
pub(crate) struct Inputs {
    pub active: ArrayVec<u16, MAX_ACTIVE>,
    /// The first input of the next feature.
    end: usize,
}

impl Inputs {
    /// How many inputs there are.
    pub fn count() -> usize {
        let start = Position::start();
        View::new(&Scene::of(&Game::new(start)), 0).move_inputs(start.generate_moves()[0]).end
    }

    /// Adds a feature that combines some parts, each given as its case and its number of cases.
    #[inline(always)]
    fn add<const PARTS: usize>(&mut self, parts: [Part; PARTS]) {
        let (mut index, mut cases) = (0, 1);
        for (case, count) in parts {
            debug_assert!(case < count);
            (index, cases) = (index * count + case, cases * count);
        }
        self.active.push((self.end + index) as u16);
        self.end += cases;
    }
}

/// A case, and how many cases there are.
type Part = (usize, usize);

fn flag(is_so: bool) -> Part {
    (is_so.into(), 2)
}

fn capped(count: impl Into<u32>, most: usize) -> Part {
    ((count.into() as usize).min(most), most + 1)
}

fn change(before: u32, after: u32, most: usize) -> Part {
    ((after as usize + most).saturating_sub(before as usize).min(2 * most), 2 * most + 1)
}

fn band<Value: PartialOrd>(value: Value, bounds: &[Value]) -> Part {
    (bounds.partition_point(|bound| *bound <= value), bounds.len() + 1)
}

fn kind_or_none(kind: Option<PieceKind>) -> Part {
    (kind.map_or(6, PieceKind::index), 7)
}

fn worth(board: &Board, squares: Bitboard) -> Part {
    (dearest(board, squares), 5)
}

/// From 0 to 5 king steps or more, and 6 if there is no such move.
fn distance(square: Square, other: Option<Move>) -> Part {
    (other.map_or(6, |other| usize::from(square.distance(other.to())).min(5)), 7)
}

/// Both sides' attacks, and what they put en prise.
struct Tension {
    ours: Control,
    theirs: Control,
    our_weak: Bitboard,
    their_weak: Bitboard,
}

impl Tension {
    fn of(board: &Board, us: Color) -> Self {
        let (ours, theirs) = (Control::of(board, us), Control::of(board, !us));
        let (our_weak, their_weak) = (theirs.en_prise(board, us, &ours), ours.en_prise(board, !us, &theirs));
        Self { ours, theirs, our_weak, their_weak }
    }

    /// Whether each side's queen can land safely beside the other's king, which is how most short mates look.
    fn queen_contacts(&self, our_king: Square, their_king: Square) -> [Part; 2] {
        [(&self.ours, &self.theirs, their_king), (&self.theirs, &self.ours, our_king)].map(
            |(attack, defence, king)| {
                flag(
                    (attacks::king(king) & attack.by(PieceKind::Queen) & attack.twice & !defence.twice).any(),
                )
            },
        )
    }
}

/// A scene, with what all its moves have in common worked out once.
pub(crate) struct View<'a> {
    scene: &'a Scene,
    us: Color,
    tension: Tension,
    phase: Part,
    /// What the piece that the opponent has just moved attacks.
    newly_attacked: Bitboard,
    pub shared: Inputs,
}

impl<'a> View<'a> {
    pub fn new(scene: &'a Scene, rating: u32) -> Self {
        let (board, us) = (scene.position.board(), scene.position.side_to_move());
        let officers = board.occupied() & !board.kind(PieceKind::Pawn) & !board.kind(PieceKind::King);
        let last_attacks =
            |last: Move| Some(attacks::of(board.piece_at(last.to())?, last.to(), board.occupied()));
        let mut view = Self {
            scene,
            us,
            tension: Tension::of(board, us),
            phase: band(officers.count(), &PHASE_BOUNDS),
            newly_attacked: scene.last.and_then(last_attacks).unwrap_or(Bitboard::EMPTY),
            shared: Inputs { active: ArrayVec::new(), end: 0 },
        };
        view.shared = view.position_inputs(rating);
        view
    }

    fn square(&self, square: Square) -> Part {
        (square.relative_to(self.us).index(), 64)
    }

    /// The mover's six kinds, then the opponent's, then an empty square.
    fn occupant(&self, piece: Option<Piece>) -> Part {
        (piece.map_or(12, |piece| piece.kind().index() + 6 * usize::from(piece.color() != self.us)), 13)
    }

    fn position_inputs(&self, rating: u32) -> Inputs {
        let Scene { position, last, .. } = self.scene;
        let (board, tension) = (position.board(), &self.tension);
        let mut inputs = Inputs { active: ArrayVec::new(), end: 0 };
        let mut lead = 0;
        for (piece, square) in board.iter() {
            // Every piece is a case of the same feature.
            inputs.end = 0;
            inputs.add([self.occupant(Some(piece)), self.square(square)]);
            lead += piece.kind().see_value() * if piece.color() == self.us { 1 } else { -1 };
        }
        inputs.add([band(rating, &RATING_BOUNDS)]);
        inputs.add([self.phase, flag(board.kind(PieceKind::Queen).any())]);
        inputs.add([band(lead, &LEAD_BOUNDS)]);
        inputs.add([band(position.fullmove_number(), &MOVE_NUMBER_BOUNDS), flag(self.us == Color::White)]);
        inputs.add([flag(position.in_check()), worth(board, tension.our_weak)]);
        inputs.add([worth(board, tension.their_weak)]);
        inputs.add([capped((position.castling_rooks() & Bitboard::home_rank(self.us)).count(), 2)]);
        let last_mover = last.and_then(|last| board.piece_at(last.to())).map(Piece::kind);
        inputs.add([kind_or_none(last_mover), last.map_or((0, 64), |last| self.square(last.to()))]);
        inputs
    }

    pub fn move_inputs(&self, mv: Move) -> Inputs {
        let position = &self.scene.position;
        let (after, piece) = (position.after(mv), position.moved_piece(mv));
        let is_castle = mv.is(MoveKind::Castle);
        let to = if is_castle { Castling { king: mv.from(), rook: mv.to() }.king_target() } else { mv.to() };
        let is_quiet_and_safe = !mv.is_noisy() && !self.tension.theirs.once.contains(to);
        let exchange = match is_quiet_and_safe && !self.tension.theirs.once.contains(mv.from()) {
            true => band(0, &EXCHANGE_BOUNDS).0,
            false => EXCHANGE_BOUNDS.partition_point(|&bound| position.see(mv, bound)),
        };
        let step = Step {
            mv,
            to,
            kind: (piece.kind().index(), 6),
            exchange: (exchange, EXCHANGE_BOUNDS.len() + 1),
            left: attacks::of(piece, mv.from(), position.board().occupied()),
            reached: attacks::of(piece, to, after.board().occupied()),
            tension: Tension::of(after.board(), self.us),
            after,
        };
        let mut inputs = Inputs { active: ArrayVec::new(), end: self.shared.end };
        self.add_geometry(&step, &mut inputs);
        self.add_material(&step, &mut inputs);
        self.add_threats(&step, &mut inputs);
        self.add_kings(&step, &mut inputs);
        self.add_history(&step, &mut inputs);
        inputs
    }

    /// Where the piece goes: development, direction, and its new neighbours.
    fn add_geometry(&self, &Step { mv, to, kind, left, reached, ref after, .. }: &Step, inputs: &mut Inputs) {
        let (us, from, board) = (self.us, mv.from(), after.board());
        let rank = |square: Square| square.relative_to(us).rank().index() as u32;
        inputs.add([kind, self.square(from)]);
        inputs.add([kind, self.square(to)]);
        inputs.add([kind, self.phase, change(rank(from), rank(to), 2)]);
        inputs.add([kind, capped(from.distance(to), 5), flag(from.file() == to.file())]);
        let scope = |attacked: Bitboard| (attacked & !board.color(us)).count() / 2;
        inputs.add([kind, change(scope(left), scope(reached), 3)]);

        let (own_pawns, their_pawns) =
            (board.pieces(us, PieceKind::Pawn), board.pieces(!us, PieceKind::Pawn));
        for square in [from, to] {
            let file = Bitboard::file(square.file());
            inputs.add([kind, flag((file & own_pawns).any()), flag((file & their_pawns).any())]);
            for looking_as in [us, !us] {
                let neighbour = Bitboard::square(square).forward(looking_as).first();
                inputs.add([kind, self.occupant(neighbour.and_then(|square| board.piece_at(square)))]);
            }
        }
        let front = Bitboard::square(to).ahead(us);
        let is_past_their_pawns = ((front | front.west() | front.east()) & their_pawns).is_empty();
        inputs.add([kind, flag(is_past_their_pawns), (rank(to) as usize, 8)]);
    }

    /// What is taken, and what may be lost for it.
    fn add_material(&self, step: &Step, inputs: &mut Inputs) {
        let (position, &Step { mv, to, kind, exchange, .. }) = (&self.scene.position, step);
        let (before, after) = (&self.tension, &step.tension);
        let victim = kind_or_none(position.victim(mv));
        inputs.add([kind, victim, flag(after.theirs.once.contains(to))]);
        inputs.add([kind, exchange, flag(mv.is_capture())]);
        inputs.add([
            victim,
            worth(position.board(), before.their_weak),
            flag(before.their_weak.contains(to)),
        ]);
        inputs.add([kind_or_none(mv.promotion()), flag(mv.is(MoveKind::EnPassant))]);
        for (tension, square) in [(before, mv.from()), (after, to)] {
            inputs.add([
                kind,
                (tension.theirs.cheapest_attacker(square), 6),
                (tension.ours.attackers(square), 3),
            ]);
        }
        inputs.add([
            (after.theirs.attackers(to), 3),
            (after.ours.cheapest_attacker(to), 6),
            flag(mv.is_capture()),
        ]);
        // A far attacker is the one that people overlook.
        let attackers = step.after.board().attackers(to, step.after.board().occupied());
        let nearest =
            (attackers & step.after.board().color(!self.us)).into_iter().map(|from| from.distance(to));
        inputs.add([exchange, capped(nearest.min().unwrap_or(0), 4)]);
    }

    /// The threats that the move makes, meets and allows.
    fn add_threats(&self, step: &Step, inputs: &mut Inputs) {
        let (old_board, board) = (self.scene.position.board(), step.after.board());
        let (before, after, &Step { mv, to, kind, left, reached, .. }) = (&self.tension, &step.tension, step);
        let (ours, theirs) = (board.color(self.us), board.color(!self.us));
        let is_safe = flag(!after.our_weak.contains(to));
        let others_weak = after.our_weak & !Bitboard::square(to);
        inputs.add([worth(old_board, before.our_weak), worth(board, others_weak), is_safe]);
        inputs.add([worth(board, others_weak & !before.our_weak), flag((others_weak & left).any())]);
        let rescued = before.our_weak & !after.our_weak & ours;
        inputs.add([kind, worth(board, rescued), flag((rescued & reached).any())]);
        inputs.add([
            kind,
            flag(before.our_weak.contains(mv.from())),
            flag(self.newly_attacked.contains(mv.from())),
        ]);
        inputs.add([worth(board, others_weak & self.newly_attacked), flag(mv.is_capture())]);

        let threatened = after.their_weak & !before.their_weak;
        inputs.add([kind, worth(board, threatened & reached), is_safe]);
        inputs.add([worth(board, threatened & !reached), worth(board, others_weak)]);
        let forked = reached & (after.their_weak | theirs & board.kind(PieceKind::King));
        inputs.add([kind, capped(forked.count(), 2), is_safe]);
        inputs.add([kind, worth(board, reached & theirs), worth(old_board, left & theirs)]);
        inputs.add([kind, worth(board, reached & !left & ours & after.theirs.once)]);
        // What stands behind the pieces that it attacks: pins and skewers.
        let piece = self.scene.position.moved_piece(mv);
        let behind = attacks::of(piece, to, board.occupied() & !reached) & !reached & theirs;
        let dearest_behind = behind.into_iter().filter_map(|square| board.piece_at(square));
        inputs.add([kind, (dearest_behind.map(|piece| class(piece.kind())).max().unwrap_or(0), 5)]);
    }

    /// Checks, castling, and the safety of both kings.
    fn add_kings(&self, step: &Step, inputs: &mut Inputs) {
        let (position, &Step { mv, to, kind, ref after, .. }) = (&self.scene.position, step);
        let (our_king, their_king) = (position.king(self.us), position.king(!self.us));
        // Only a side without pieces is likely to be stalemated, and listing moves is slow.
        let board = after.board();
        let their_pieces = board.color(!self.us) & !board.kind(PieceKind::Pawn);
        let replies = if after.in_check() || !their_pieces.several() {
            after.generate_moves().len()
        } else {
            usize::MAX
        };
        inputs.add([
            kind,
            flag(after.in_check()),
            (replies.min(3), 4),
            flag(step.tension.our_weak.contains(to)),
        ]);
        let own_rights = |position: &Position| position.castling_rooks() & Bitboard::home_rank(self.us);
        let loses_rights = own_rights(position) != own_rights(after);
        inputs.add([kind, flag(mv.is(MoveKind::Castle)), flag(loses_rights), flag(position.in_check())]);
        for king in [our_king, their_king] {
            let [before, now] = [mv.from(), to].map(|square| u32::from(square.distance(king)));
            inputs.add([kind, capped(now, 6), change(before, now, 1)]);
        }

        let (old, new, our_new_king) = (&self.tension, &step.tension, after.king(self.us));
        let pressure = |control: &Control, king| {
            (attacks::king(king) & control.once).count() + (attacks::king(king) & control.twice).count()
        };
        let (was, is) = (pressure(&old.ours, their_king), pressure(&new.ours, their_king));
        inputs.add([capped(is, 6), change(was, is, 2)]);
        let (was, is) = (pressure(&old.theirs, our_king), pressure(&new.theirs, our_new_king));
        inputs.add([capped(is, 4), change(was, is, 1)]);
        let [we_had, they_had] = old.queen_contacts(our_king, their_king);
        let [we_have, they_have] = new.queen_contacts(our_new_king, their_king);
        inputs.add([we_had, they_had, we_have, they_have]);
        inputs.add([kind, flag(position.pinned().contains(mv.from())), capped(after.pinned().count(), 1)]);
    }

    /// How the move answers the last one, and carries on from the mover's own.
    fn add_history(&self, &Step { mv, to, kind, exchange, reached, .. }: &Step, inputs: &mut Inputs) {
        let Scene { last, own_last, .. } = *self.scene;
        let takes_last_mover = flag(last.is_some_and(|last| last.to() == mv.to()));
        inputs.add([takes_last_mover, flag(last.is_some_and(Move::is_capture)), exchange]);
        inputs.add([distance(mv.from(), last), distance(to, last)]);
        inputs.add([kind, flag(last.is_some_and(|last| reached.contains(last.to()))), takes_last_mover]);
        inputs.add([distance(mv.from(), own_last), distance(to, own_last)]);
        let own = |is_so: &dyn Fn(Move) -> bool| flag(own_last.is_some_and(is_so));
        let passes_where_it_left = own(&|own| attacks::between(mv.from(), to).contains(own.from()));
        inputs.add([
            kind,
            own(&|own| own.to() == mv.from()),
            own(&|own| own.from() == to),
            passes_where_it_left,
        ]);
    }
}

/// A move, and what several features need to know of it.
struct Step {
    mv: Move,
    /// Where the piece lands; in castling, the king.
    to: Square,
    kind: Part,
    exchange: Part,
    /// What the piece attacked before, and what it attacks now.
    left: Bitboard,
    reached: Bitboard,
    after: Position,
    tension: Tension,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::random_positions;

    #[test]
    fn every_move_has_inputs_of_its_own_within_the_count() {
        let count = Inputs::count();
        for position in random_positions(21).take(1000) {
            let scene = Scene::of(&Game::new(position));
            let view = View::new(&scene, 1500);
            let mut seen = std::collections::HashSet::new();
            for mv in position.generate_moves() {
                let inputs = view.move_inputs(mv);
                assert_eq!(inputs.end, count);
                assert!(inputs.active.is_sorted() && seen.insert(inputs.active), "{mv:?}");
            }
        }
    }
}
