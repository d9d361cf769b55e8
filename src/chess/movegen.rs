//! Legal move generation.

use super::{
    Bitboard, Castling, Move, MoveKind, MoveList, Piece, PieceKind, Position, Rank, Square, attacks,
};

/// Captures and promotions.
pub(crate) const NOISY: u8 = 1;
/// Every other move.
pub(crate) const QUIET: u8 = 2;
pub(crate) const ALL: u8 = NOISY | QUIET;

/// Takes moves a set at a time, so that counting them need not list them.
pub(crate) trait MoveSink {
    fn piece_moves(&mut self, from: Square, targets: Bitboard, kind: MoveKind);
    #[inline(always)]
    fn captures_and_steps(&mut self, from: Square, captures: Bitboard, steps: Bitboard) {
        self.piece_moves(from, captures, MoveKind::Capture);
        self.piece_moves(from, steps, MoveKind::Quiet);
    }
    /// Each pawn comes from `step` before its target.
    fn pawn_moves(&mut self, targets: Bitboard, step: i8, kind: MoveKind);
    fn promotions(&mut self, targets: Bitboard, step: i8, captures: bool);
}

struct Each<Visit>(Visit);

impl<Visit: FnMut(Move)> MoveSink for Each<Visit> {
    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard, kind: MoveKind) {
        for to in targets {
            self.0(Move::new(from, to, kind));
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, targets: Bitboard, step: i8, kind: MoveKind) {
        for to in targets {
            self.0(Move::new(to.offset(-step), to, kind));
        }
    }

    #[inline(always)]
    fn promotions(&mut self, targets: Bitboard, step: i8, captures: bool) {
        for to in targets {
            for kind in PieceKind::PROMOTIONS {
                self.0(Move::new_promotion(to.offset(-step), to, kind, captures));
            }
        }
    }
}

/// Names the moving piece too. It is looked up once for all its moves, so work that depends on it leaves the loop.
struct EachWithPiece<'a, Visit>(&'a Position, Visit);

impl<Visit: FnMut(Piece, Move)> EachWithPiece<'_, Visit> {
    #[inline(always)]
    fn of(&mut self, piece: Piece) -> Each<impl FnMut(Move)> {
        Each(
            #[inline(always)]
            move |mv| self.1(piece, mv),
        )
    }
}

impl<Visit: FnMut(Piece, Move)> MoveSink for EachWithPiece<'_, Visit> {
    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard, kind: MoveKind) {
        if let Some(piece) = self.0.board().piece_at(from) {
            self.of(piece).piece_moves(from, targets, kind);
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, targets: Bitboard, step: i8, kind: MoveKind) {
        self.of(Piece::new(self.0.side_to_move(), PieceKind::Pawn)).pawn_moves(targets, step, kind);
    }

    #[inline(always)]
    fn promotions(&mut self, targets: Bitboard, step: i8, captures: bool) {
        self.of(Piece::new(self.0.side_to_move(), PieceKind::Pawn)).promotions(targets, step, captures);
    }
}

impl Position {
    /// Every legal move. There is none after checkmate or stalemate.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.generate_moves().to_vec()
    }

    /// `legal_moves`, without an allocation.
    pub(crate) fn generate_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.for_each_move::<ALL>(|mv| moves.push(mv));
        moves
    }

    /// The position after `plies` random moves, or sooner if there are none left.
    pub(crate) fn after_random_moves(self, plies: u32, random: &mut fastrand::Rng) -> Self {
        (0..plies).fold(self, |position, _| {
            random.choice(position.generate_moves()).map_or(position, |mv| position.after(mv))
        })
    }

    /// Visits the legal moves that are `NOISY`, `QUIET` or either.
    #[inline(always)]
    pub(crate) fn for_each_move<const CLASS: u8>(&self, visit: impl FnMut(Move)) {
        self.generate::<CLASS>(&mut Each(visit));
    }

    /// `for_each_move` with each move's piece, for a caller that knows which squares the opponent attacks.
    #[inline(always)]
    pub(crate) fn for_each_move_under<const CLASS: u8>(
        &self,
        attacked: Bitboard,
        visit: impl FnMut(Piece, Move),
    ) {
        self.generate_under::<CLASS>(attacked, &mut EachWithPiece(self, visit));
    }

    /// The same moves, a set at a time.
    #[inline(always)]
    pub(crate) fn generate_under<const CLASS: u8>(&self, attacked: Bitboard, sink: &mut impl MoveSink) {
        // A checking slider also bars the square behind the king.
        self.generate_knowing::<CLASS>((!self.in_check()).then_some(attacked), sink);
    }

    #[inline(always)]
    pub(super) fn generate<const CLASS: u8>(&self, sink: &mut impl MoveSink) {
        self.generate_knowing::<CLASS>(None, sink);
    }

    #[inline(always)]
    fn generate_knowing<const CLASS: u8>(&self, threats: Option<Bitboard>, sink: &mut impl MoveSink) {
        let allowed = self.check_answers();
        self.generate_pawn_moves::<CLASS>(allowed, sink);
        self.generate_piece_moves::<CLASS>(allowed, sink);
        self.generate_king_moves::<CLASS>(threats, sink);
    }

    /// Where a piece other than the king may land, given the checks.
    #[inline(always)]
    pub(super) fn check_answers(&self) -> Bitboard {
        match self.checkers().first() {
            None => Bitboard::FULL,
            Some(_) if self.checkers().several() => Bitboard::EMPTY,
            Some(checker) => attacks::between(self.king(self.side_to_move()), checker) | checker,
        }
    }

    #[inline(always)]
    fn generate_pawn_moves<const CLASS: u8>(&self, allowed: Bitboard, sink: &mut impl MoveSink) {
        let (board, us) = (self.board(), self.side_to_move());
        let (king, step, empty) = (self.king(us), us.forward(), !board.occupied());
        let pawns = board.pieces(us, PieceKind::Pawn);

        let pushed = (pawns & (!self.pinned() | Bitboard::file(king.file()))).forward(us) & empty;
        if CLASS & QUIET != 0 {
            let doubled = (pushed & Bitboard::rank(Rank::Third.relative_to(us))).forward(us) & empty;
            sink.pawn_moves(pushed & allowed & !Bitboard::BACK_RANKS, step, MoveKind::Quiet);
            sink.pawn_moves(doubled & allowed, 2 * step, MoveKind::DoubleStep);
        }
        if CLASS & NOISY == 0 {
            return;
        }
        sink.promotions(pushed & allowed & Bitboard::BACK_RANKS, step, false);

        // A pinned pawn can capture only along the diagonal that it shares with its king.
        let free = (pawns & !self.pinned()).forward(us);
        let held = (pawns & self.pinned() & attacks::diagonals(king)).forward(us);
        let westward = free.west() | held.west() & attacks::diagonals(king);
        let eastward = free.east() | held.east() & attacks::diagonals(king);
        for (targets, step) in [(westward, step - 1), (eastward, step + 1)] {
            let targets = targets & board.color(!us) & allowed;
            sink.pawn_moves(targets & !Bitboard::BACK_RANKS, step, MoveKind::Capture);
            sink.promotions(targets & Bitboard::BACK_RANKS, step, true);
        }
        if let Some(passed) = self.en_passant() {
            for from in self.en_passant_capturers(passed) {
                sink.piece_moves(from, passed.into(), MoveKind::EnPassant);
            }
        }
    }

    #[inline(always)]
    fn generate_piece_moves<const CLASS: u8>(&self, allowed: Bitboard, sink: &mut impl MoveSink) {
        let (board, us) = (self.board(), self.side_to_move());
        for from in board.pieces(us, PieceKind::Knight) & !self.pinned() {
            self.emit::<CLASS>(from, attacks::knight(from) & allowed, sink);
        }
        for from in board.color(us) & board.diagonal_sliders() {
            self.emit::<CLASS>(
                from,
                attacks::bishop(from, board.occupied()) & allowed & self.pin_line(from),
                sink,
            );
        }
        for from in board.color(us) & board.orthogonal_sliders() {
            self.emit::<CLASS>(
                from,
                attacks::rook(from, board.occupied()) & allowed & self.pin_line(from),
                sink,
            );
        }
    }

    #[inline(always)]
    fn generate_king_moves<const CLASS: u8>(&self, threats: Option<Bitboard>, sink: &mut impl MoveSink) {
        let (board, us) = (self.board(), self.side_to_move());
        let king = self.king(us);
        let steps = attacks::king(king) & if CLASS == NOISY { board.color(!us) } else { !board.color(us) };
        let (mut rooks, mut visited) = (Bitboard::EMPTY, steps);
        for rook in self.castling_rooks() & board.color(us) {
            let castling = Castling { king, rook };
            if CLASS & QUIET != 0 && self.is_ready_for(castling) {
                rooks |= rook;
                visited |= castling.king_path();
            }
        }
        if visited.is_empty() {
            return;
        }
        let threats = match threats {
            Some(known) => known,
            None => self.threats_to(visited),
        };
        self.emit::<CLASS>(king, steps & !threats, sink);
        for rook in rooks {
            if (Castling { king, rook }.king_path() & threats).is_empty() {
                sink.piece_moves(king, rook.into(), MoveKind::Castle);
            }
        }
    }

    /// Which of `squares` the opponent attacks, counting those behind the mover's king.
    #[inline(always)]
    pub(super) fn threats_to(&self, squares: Bitboard) -> Bitboard {
        let (board, them) = (self.board(), !self.side_to_move());
        let occupied = board.occupied() ^ self.king(!them);
        let mut attacked =
            attacks::pawns(them, board.pieces(them, PieceKind::Pawn)) | attacks::king(self.king(them));
        for from in board.pieces(them, PieceKind::Knight) {
            attacked |= attacks::knight(from);
        }
        for from in board.color(them) & board.diagonal_sliders() {
            if (attacks::diagonals(from) & squares).any() {
                attacked |= attacks::bishop(from, occupied);
            }
        }
        for from in board.color(them) & board.orthogonal_sliders() {
            if (attacks::orthogonals(from) & squares).any() {
                attacked |= attacks::rook(from, occupied);
            }
        }
        attacked & squares
    }

    #[inline(always)]
    fn emit<const CLASS: u8>(&self, from: Square, targets: Bitboard, sink: &mut impl MoveSink) {
        let wanted = |class: u8| if CLASS & class != 0 { targets } else { Bitboard::EMPTY };
        let (enemies, empty) = (self.board().color(!self.side_to_move()), !self.board().occupied());
        sink.captures_and_steps(from, wanted(NOISY) & enemies, wanted(QUIET) & empty);
    }

    /// Where the piece on `from` may go without uncovering its king.
    #[inline(always)]
    pub(super) fn pin_line(&self, from: Square) -> Bitboard {
        if self.pinned().contains(from) {
            attacks::ray(self.king(self.side_to_move()), from)
        } else {
            Bitboard::FULL
        }
    }

    /// Whether nothing but an attack on the king's path could forbid it.
    #[inline(always)]
    pub(super) fn is_ready_for(&self, castling: Castling) -> bool {
        // In Chess960 the rook itself can be all that shields the king's target.
        castling.is_clear(self.board().occupied())
            && !self.in_check()
            && !self.pinned().contains(castling.rook)
    }
}
