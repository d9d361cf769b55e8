//! A legal position, and making moves in it.

use super::{
    Bitboard, Board, Castling, Color, File, IllegalMove, IllegalPosition, Move, MoveKind, Piece, PieceKind,
    Rank, Setup, Square, attacks, zobrist,
};

/// A legal position of chess or Chess960. Making a move gives a new one, so nothing is ever unmade.
///
/// It does not know how it was reached: a [`Game`](super::Game) does, and so sees repetitions. It prints as its FEN.
///
/// ```
/// use tessera::Position;
///
/// let position = Position::from_fen("6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1")?;
/// let mate = position.parse_uci("a1a8")?;
/// assert_eq!(position.san(mate)?, "Ra8#");
/// assert!(position.play(mate)?.legal_moves().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    board: Board,
    key: u64,
    pawn_key: u64,
    piece_keys: [u64; 2],
    castling_rooks: Bitboard,
    checkers: Bitboard,
    pinned: Bitboard,
    fullmove_number: u32,
    halfmove_clock: u16,
    side_to_move: Color,
    en_passant: Option<Square>,
}

/// What a move takes off the board and puts on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PieceChanges {
    /// The moved piece at its origin.
    pub lifted: (Piece, Square),
    /// The moved piece, or what it promotes to, at its target.
    pub placed: (Piece, Square),
    /// A captured piece or a castling rook.
    pub also_lifted: Option<(Piece, Square)>,
    /// A castling rook.
    pub also_placed: Option<(Piece, Square)>,
}

impl Position {
    /// Refuses an illegal placement, and drops the rights that cannot be used.
    pub(crate) fn new(setup: &Setup) -> Result<Self, IllegalPosition> {
        setup.check()?;
        let castling_rooks = setup.usable_castling_rooks();
        let side_key = if setup.side_to_move == Color::Black { zobrist::BLACK_TO_MOVE } else { 0 };
        let mut position = Self {
            board: setup.board,
            key: side_key ^ zobrist::castling(castling_rooks),
            pawn_key: 0,
            piece_keys: [0; 2],
            castling_rooks,
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            fullmove_number: setup.fullmove_number.max(1),
            halfmove_clock: setup.halfmove_clock,
            side_to_move: setup.side_to_move,
            en_passant: None,
        };
        setup.board.iter().for_each(|placement| position.toggle_keys(placement));
        position.find_checks_and_pins();
        if let Some(passed) = setup.plausible_en_passant() {
            position.offer_en_passant(passed);
        }
        position.key ^= position.en_passant_key();
        Ok(position)
    }

    /// The usual starting position.
    pub fn start() -> Self {
        use PieceKind::*;
        Self::with_back_rank([Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook])
    }

    /// The start of a game in which the pieces stand in this order, from file a on.
    pub(super) fn with_back_rank(kinds: [PieceKind; 8]) -> Self {
        use PieceKind::{Pawn, Rook};
        let mut setup = Setup::new(Board::EMPTY, Color::White);
        for (file, kind) in File::ALL.into_iter().zip(kinds) {
            for color in Color::ALL {
                setup.board.put(Piece::new(color, kind), Square::new(file, Rank::First.relative_to(color)));
                setup.board.put(Piece::new(color, Pawn), Square::new(file, Rank::Second.relative_to(color)));
            }
        }
        setup.castling_rooks = setup.board.kind(Rook);
        Self::new(&setup).expect("the starting position is legal")
    }

    #[cfg(any(test, feature = "trainer", feature = "unstable"))]
    pub(crate) fn setup(&self) -> Setup {
        let Self { board, side_to_move, castling_rooks, en_passant, halfmove_clock, fullmove_number, .. } =
            *self;
        Setup { board, side_to_move, castling_rooks, en_passant, halfmove_clock, fullmove_number }
    }

    #[inline(always)]
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// What stands on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(square)
    }

    /// Whose turn it is.
    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// The rooks, of both colours, that may still castle.
    #[inline(always)]
    pub(crate) fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// The target of an en passant capture, only if one is legal.
    #[inline(always)]
    pub(crate) fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The plies since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u16 {
        self.halfmove_clock
    }

    /// The number of the present move, which starts at 1 and grows after each of Black's.
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        self.key
    }

    /// A key of the pawns alone.
    #[inline(always)]
    pub(crate) fn pawn_key(&self) -> u64 {
        self.pawn_key
    }

    /// A key of one side's pieces other than pawns.
    #[inline(always)]
    pub(crate) fn piece_key(&self, color: Color) -> u64 {
        self.piece_keys[color.index()]
    }

    #[inline(always)]
    pub(crate) fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    /// The mover's pieces that shield its king from a slider.
    #[inline(always)]
    pub(crate) fn pinned(&self) -> Bitboard {
        self.pinned
    }

    #[inline(always)]
    pub(crate) fn king(&self, color: Color) -> Square {
        Square::from_index(self.board.pieces(color, PieceKind::King).0.trailing_zeros() as usize)
    }

    /// The piece that a legal move moves.
    #[inline(always)]
    pub(crate) fn moved_piece(&self, mv: Move) -> Piece {
        self.board.piece_at(mv.from()).expect("a legal move starts from a piece")
    }

    /// The kind of piece that a legal move captures.
    #[inline(always)]
    pub(crate) fn victim(&self, mv: Move) -> Option<PieceKind> {
        if mv.is_capture() { self.board.piece_at(mv.victim_square()).map(Piece::kind) } else { None }
    }

    /// Whether there is at most one minor piece beside the kings.
    #[inline(always)]
    pub(crate) fn lacks_mating_material(&self) -> bool {
        let minors = self.board.kind(PieceKind::Knight) | self.board.kind(PieceKind::Bishop);
        self.board.occupied() == self.board.kind(PieceKind::King) | minors && !minors.several()
    }

    #[inline(always)]
    pub(crate) fn changes(&self, mv: Move) -> PieceChanges {
        let (from, to, piece) = (mv.from(), mv.to(), self.moved_piece(mv));
        if mv.is(MoveKind::Castle) {
            let castling = Castling { king: from, rook: to };
            let rook = Piece::new(self.side_to_move, PieceKind::Rook);
            return PieceChanges {
                lifted: (piece, from),
                placed: (piece, castling.king_target()),
                also_lifted: Some((rook, to)),
                also_placed: Some((rook, castling.rook_target())),
            };
        }
        let victim_square = mv.victim_square();
        PieceChanges {
            lifted: (piece, from),
            placed: (mv.promotion().map_or(piece, |kind| Piece::new(self.side_to_move, kind)), to),
            also_lifted: self.board.piece_at(victim_square).map(|victim| (victim, victim_square)),
            also_placed: None,
        }
    }

    /// The key after a move of `piece`, unless it is a special one or changes any rights. Good enough to prefetch by.
    #[inline(always)]
    pub(crate) fn likely_key_after(&self, piece: Piece, mv: Move) -> u64 {
        self.key
            ^ zobrist::BLACK_TO_MOVE
            ^ zobrist::piece(piece, mv.from())
            ^ zobrist::piece(piece, mv.to())
            ^ self.board.piece_at(mv.to()).map_or(0, |victim| zobrist::piece(victim, mv.to()))
    }

    /// The position after a move.
    ///
    /// # Errors
    /// If the move is not legal here, as when it belongs to another position.
    pub fn play(&self, mv: Move) -> Result<Self, IllegalMove> {
        self.check_legal(mv).map(|()| self.after(mv))
    }

    /// `play`, for a move that is known to be legal.
    #[inline(always)]
    pub(crate) fn after(&self, mv: Move) -> Self {
        let mut next = *self;
        next.make(mv, &self.changes(mv));
        next
    }

    /// `after` in place, given the move's `changes`. Copying a position that has just been written stalls the
    /// processor, so the hot paths copy first and then call this.
    #[inline(always)]
    pub(crate) fn make(&mut self, mv: Move, changes: &PieceChanges) {
        let (old_rooks, old_en_passant_key) = (self.castling_rooks, self.en_passant_key());
        self.rearrange(self.side_to_move, mv, changes);
        self.toggle_keys(changes.lifted);
        self.toggle_keys(changes.placed);
        if let Some(lifted) = changes.also_lifted {
            self.toggle_keys(lifted);
            if let Some(placed) = changes.also_placed {
                self.toggle_keys(placed);
            }
        }
        self.key ^= zobrist::BLACK_TO_MOVE
            ^ zobrist::castling(old_rooks ^ self.castling_rooks)
            ^ old_en_passant_key
            ^ self.en_passant_key();
    }

    /// Makes a move of `us`, the side to move, but leaves the keys stale. Counting moves needs none.
    #[inline(always)]
    pub(super) fn rearrange(&mut self, us: Color, mv: Move, changes: &PieceChanges) {
        self.hand_over(us);
        self.board.remove(changes.lifted.0, changes.lifted.1);
        if let Some((piece, square)) = changes.also_lifted {
            self.board.remove(piece, square);
            if let Some((piece, square)) = changes.also_placed {
                self.board.put(piece, square);
            }
        }
        self.board.put(changes.placed.0, changes.placed.1);

        let moved = changes.lifted.0.kind();
        if moved == PieceKind::Pawn || mv.is_capture() {
            self.halfmove_clock = 0;
        }
        let mut disturbed = Bitboard::square(mv.from()) | mv.to();
        if moved == PieceKind::King {
            disturbed |= Bitboard::home_rank(us);
        }
        self.castling_rooks &= !disturbed;

        self.find_checks_and_pins();
        if mv.is(MoveKind::DoubleStep) {
            self.offer_en_passant(mv.from().offset(us.forward()));
        }
    }

    /// Gives the opponent the move. The mover must not be in check.
    #[inline(always)]
    pub(crate) fn null_move(&self) -> Self {
        debug_assert!(!self.in_check());
        let mut next = *self;
        next.hand_over(self.side_to_move);
        next.key ^= zobrist::BLACK_TO_MOVE ^ self.en_passant_key();
        next.find_checks_and_pins();
        next
    }

    #[inline(always)]
    fn hand_over(&mut self, from: Color) {
        self.en_passant = None;
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.fullmove_number = self.fullmove_number.saturating_add(from as u32);
        self.side_to_move = !from;
    }

    #[inline(always)]
    fn en_passant_key(&self) -> u64 {
        self.en_passant.map_or(0, |passed| zobrist::en_passant(passed.file()))
    }

    #[inline(always)]
    fn toggle_keys(&mut self, (piece, square): (Piece, Square)) {
        let key = zobrist::piece(piece, square);
        let pawn_part = if piece.kind() == PieceKind::Pawn { key } else { 0 };
        self.key ^= key;
        self.pawn_key ^= pawn_part;
        self.piece_keys[piece.color().index()] ^= key ^ pawn_part;
    }

    #[inline(always)]
    fn find_checks_and_pins(&mut self) {
        let (board, us) = (&self.board, self.side_to_move);
        let king = self.king(us);
        let mut checkers = attacks::knight(king) & board.pieces(!us, PieceKind::Knight)
            | attacks::pawn(us, king) & board.pieces(!us, PieceKind::Pawn);
        let mut pinned = Bitboard::EMPTY;
        let aimed = attacks::diagonals(king) & board.diagonal_sliders()
            | attacks::orthogonals(king) & board.orthogonal_sliders();
        for slider in aimed & board.color(!us) {
            let blockers = attacks::between(king, slider) & board.occupied();
            if blockers.is_empty() {
                checkers |= slider;
            } else if !blockers.several() {
                pinned |= blockers & board.color(us);
            }
        }
        (self.checkers, self.pinned) = (checkers, pinned);
    }

    #[inline(always)]
    fn offer_en_passant(&mut self, passed: Square) {
        if self.en_passant_capturers(passed).any() {
            self.en_passant = Some(passed);
        }
    }

    /// The pawns that can legally capture en passant on `passed`.
    #[inline(always)]
    pub(super) fn en_passant_capturers(&self, passed: Square) -> Bitboard {
        let us = self.side_to_move;
        let victim = passed.offset(-us.forward());
        let mut capturers = attacks::pawn(!us, passed) & self.board.pieces(us, PieceKind::Pawn);
        for from in capturers {
            // Two pawns leave the rank at once, which pins do not describe: look at the result instead.
            let occupied = self.board.occupied() ^ from ^ victim ^ passed;
            if (self.board.attackers(self.king(us), occupied) & self.board.color(!us) & occupied).any() {
                capturers ^= from;
            }
        }
        capturers
    }
}
