//! A Dice Chess position, and what a micro-move and the end of a turn do to it.

use super::flags::{Field, Flags, MAX_CLOCK};
use super::roll::Dice;
use crate::chess::{
    Bitboard, Board, Castling, Color, File, Move, MoveKind, Piece, PieceKind, Rank, Square, zobrist,
};

const DRAWING_CLOCK: u8 = 100;
/// The game is drawn after 5000 turns.
const LAST_MOVE_NUMBER: u32 = 2500;
const FLAGS_SEED: u64 = zobrist::keys::<1>(16)[0];

/// In the order `KQkq`.
pub(super) const CASTLINGS: [Castling; 4] = {
    const fn on(rank: Rank, rook: File) -> Castling {
        Castling { king: Square::new(File::E, rank), rook: Square::new(rook, rank) }
    }
    [on(Rank::First, File::H), on(Rank::First, File::A), on(Rank::Eighth, File::H), on(Rank::Eighth, File::A)]
};

/// The rights that are lost by a move from or to each square.
static RIGHTS_LOST: [u8; 64] = {
    let mut lost = [0; 64];
    let mut right = 0;
    while right < CASTLINGS.len() {
        lost[CASTLINGS[right].king.index()] |= 1 << right;
        lost[CASTLINGS[right].rook.index()] |= 1 << right;
        right += 1;
    }
    lost
};

/// The bits of `Field::RIGHTS` that belong to one side.
#[inline(always)]
pub(super) const fn rights_of(color: Color) -> u16 {
    3 << (2 * color.index())
}

/// A position of Dice Chess, before or after the roll. As text it is a DFEN: a FEN with any number of
/// en passant targets, and the dice as a seventh field.
///
/// ```
/// use tessera::dice::Position;
///
/// let rolled = Position::start().roll("PNB".parse()?)?;
/// assert_eq!(rolled.legal_turns().len(), 340);
/// let after = rolled.play(rolled.parse_turn("e2e4,g1f3,f1c4")?)?;
/// assert_eq!(after.dfen(), "rnbqkbnr/pppppppp/8/8/2B1P3/5N2/PPPP1PPP/RNBQK2R b KQkq e3 2 1");
/// # Ok::<(), tessera::dice::PlayError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    board: Board,
    flags: Flags,
    placement_key: u64,
    move_number: u32,
}

impl Position {
    /// A state at the start of a turn. Targets without their pawn are dropped.
    pub(super) fn new(board: Board, flags: Flags, move_number: u32) -> Self {
        let placement_key = board.iter().fold(0, |key, (piece, square)| key ^ zobrist::piece(piece, square));
        let mut state = Self { board, flags, placement_key, move_number };
        for maker in Color::ALL {
            state.flags.lower(Field::targets(maker), !state.pawn_files(maker, Rank::Fourth) & 0xff);
        }
        state.entitle_pawns();
        state
    }

    #[inline(always)]
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    pub(super) fn flags(&self) -> Flags {
        self.flags
    }

    /// The piece on a square, if there is one.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(square)
    }

    /// The side that rolls or has rolled.
    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        if self.flags.get(Field::BLACK_TO_MOVE) == 0 { Color::White } else { Color::Black }
    }

    /// The dice to be spent; [`Dice::NONE`] before the roll.
    #[inline(always)]
    pub fn dice(&self) -> Dice {
        Dice::from_bits(self.flags.get(Field::DICE))
    }

    #[inline(always)]
    pub(super) fn clock(&self) -> u8 {
        self.flags.get(Field::CLOCK) as u8
    }

    /// From 1. It rises after each turn of Black's.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    #[inline(always)]
    pub(crate) fn king(&self, color: Color) -> Option<Square> {
        self.board.pieces(color, PieceKind::King).first()
    }

    /// The side whose king has been taken.
    #[inline(always)]
    pub(crate) fn loser(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.king(color).is_none())
    }

    /// Whether the counters could draw the game within `turns` more turns. With 0: whether they have.
    #[inline(always)]
    pub(crate) fn may_be_drawn_within(&self, turns: u8) -> bool {
        u32::from(self.clock()) + 3 * u32::from(turns) >= u32::from(DRAWING_CLOCK)
            || self.move_number.saturating_add(turns.into()) > LAST_MOVE_NUMBER
    }

    /// Whether the turn that has just ended drew the game.
    pub(crate) fn is_drawn(&self) -> bool {
        self.loser().is_none() && self.may_be_drawn_within(0)
    }

    pub(crate) fn is_past_last_turn(&self) -> bool {
        self.move_number > LAST_MOVE_NUMBER
    }

    pub(crate) fn has_dice(&self) -> bool {
        self.dice() != Dice::NONE
    }

    /// The en passant targets that `maker`'s pawns have left.
    #[inline(always)]
    pub(super) fn targets(&self, maker: Color) -> Bitboard {
        on_rank(self.flags.get(Field::targets(maker)), Rank::Third.relative_to(maker))
    }

    /// The mover's pawns that may still capture en passant in this turn.
    #[inline(always)]
    pub(super) fn entitled_pawns(&self) -> Bitboard {
        on_rank(self.flags.get(Field::ENTITLED), Rank::Fifth.relative_to(self.side_to_move()))
    }

    /// The Zobrist key. It covers all but the counters.
    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        self.placement_key ^ zobrist::scramble(FLAGS_SEED ^ self.flags.without_clock())
    }

    #[inline(always)]
    pub(crate) fn with_dice(mut self, dice: Dice) -> Self {
        self.flags.set(Field::DICE, dice.bits());
        self
    }

    pub(super) fn with_clock_reset(mut self) -> Self {
        self.flags.set(Field::CLOCK, 0);
        self
    }

    #[inline(always)]
    pub(super) fn is_king_capture(&self, step: Move) -> bool {
        self.board.kind(PieceKind::King).contains(step.to())
    }

    /// The state after a micro-move for which the mover has the dice.
    #[inline(always)]
    pub(super) fn after(mut self, step: Move) -> Self {
        let (from, to) = (step.from(), step.to());
        let piece = self.lift(from).expect("a move starts from a piece");
        let mover = piece.color();
        let mut spent = Dice::one(piece.kind());
        if step.is(MoveKind::Castle) {
            let castling = Castling { king: from, rook: to };
            self.lift(to);
            self.place(piece, castling.king_target());
            self.place(Piece::new(mover, PieceKind::Rook), castling.rook_target());
            spent = Dice::CASTLING;
        } else {
            if step.is_capture() {
                self.lift(step.victim_square());
            }
            self.place(step.promotion().map_or(piece, |kind| Piece::new(mover, kind)), to);
            if step.is(MoveKind::DoubleStep) {
                self.flags.raise(Field::targets(mover), 1 << to.file().index());
            }
        }
        let resets_clock = step.is_capture() || piece.kind() == PieceKind::Pawn;
        self.flags.set(Field::CLOCK, if resets_clock { 0 } else { MAX_CLOCK.min(self.clock() + 1).into() });
        self.with_dice(self.dice().without(spent))
    }

    /// The state once the turn has ended: the other side is to roll.
    #[inline(always)]
    pub(super) fn handed_over(mut self) -> Self {
        let next = !self.side_to_move();
        self.flags.set(Field::BLACK_TO_MOVE, next.index() as u16);
        self.flags.set(Field::targets(next), 0);
        self.move_number = self.move_number.saturating_add((next == Color::White).into());
        self.entitle_pawns();
        self.with_dice(Dice::NONE)
    }

    /// Drops the opponent's targets that no pawn is entitled to, so that equal positions get equal keys.
    #[inline(always)]
    pub(super) fn with_live_targets_only(mut self) -> Self {
        let dead = !beside(self.flags.get(Field::ENTITLED)) & 0xff;
        self.flags.lower(Field::targets(!self.side_to_move()), dead);
        self
    }

    /// Takes any piece off a square, with the rights and the target that depend on it.
    #[inline(always)]
    pub(super) fn lift(&mut self, square: Square) -> Option<Piece> {
        let piece = self.board.piece_at(square)?;
        self.board.remove(piece, square);
        self.placement_key ^= zobrist::piece(piece, square);
        self.flags.lower(Field::RIGHTS, RIGHTS_LOST[square.index()].into());
        let (owner, file) = (piece.color(), 1 << square.file().index());
        match (piece.kind(), square.rank().relative_to(owner)) {
            (PieceKind::King, _) => self.flags.lower(Field::RIGHTS, rights_of(owner)),
            (PieceKind::Pawn, Rank::Fourth) => self.flags.lower(Field::targets(owner), file),
            (PieceKind::Pawn, Rank::Fifth) if owner == self.side_to_move() => {
                self.flags.lower(Field::ENTITLED, file);
            }
            _ => {}
        }
        Some(piece)
    }

    /// Puts a piece on an empty square.
    #[inline(always)]
    pub(super) fn place(&mut self, piece: Piece, square: Square) {
        self.board.put(piece, square);
        self.placement_key ^= zobrist::piece(piece, square);
        // A DFEN may claim a right whose rook is away. A rook that comes home does not revive it.
        self.flags.lower(Field::RIGHTS, RIGHTS_LOST[square.index()].into());
    }

    #[inline(always)]
    fn entitle_pawns(&mut self) {
        let mover = self.side_to_move();
        let neighbours = beside(self.flags.get(Field::targets(!mover)));
        self.flags.set(Field::ENTITLED, neighbours & self.pawn_files(mover, Rank::Fifth));
    }

    /// The files of a side's pawns on a rank counted from its own side.
    #[inline(always)]
    fn pawn_files(&self, color: Color, rank: Rank) -> u16 {
        (self.board.pieces(color, PieceKind::Pawn).0 >> (8 * rank.relative_to(color).index())) as u16 & 0xff
    }
}

#[inline(always)]
fn on_rank(files: u16, rank: Rank) -> Bitboard {
    Bitboard(u64::from(files) << (8 * rank.index()))
}

#[inline(always)]
fn beside(files: u16) -> u16 {
    (files << 1 | files >> 1) & 0xff
}
