//! A turn that is made one micro-move at a time, as a person makes it.

use std::ops::ControlFlow;

use super::flags::{Field, Flags};
use super::roll::Dice;
use super::turn::dice_for;
use super::{PlayError, Position, Turn};
use crate::chess::{Bitboard, Board, Color, Move, Piece, Square};

/// A turn that is made one move at a time. It offers only the moves with which a legal turn goes on.
///
/// ```
/// use tessera::dice::Position;
///
/// let mut turn = Position::from_dfen("8/8/8/2k5/8/1N6/2P5/K7 w - - 0 1 PPN")?.begin_turn()?;
/// turn.play(turn.parse_move("c2c4")?)?;
/// // The second pawn die could now not be spent, so only taking the king is left.
/// assert_eq!(turn.legal_moves(), [turn.parse_move("b3c5")?]);
/// turn.play(turn.legal_moves()[0])?;
/// assert!(turn.finished().is_some_and(|after| after.ending().is_some()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartialTurn {
    start: Position,
    so_far: Turn,
    now: Position,
    /// The maximum rule judges the whole turn, so this is counted down from its start.
    due: u32,
}

impl Position {
    /// Starts a turn that is made move by move. A forced pass is [`finished`](PartialTurn::finished) at once.
    ///
    /// # Errors
    /// Before the roll, or if a king has been taken.
    pub fn begin_turn(&self) -> Result<PartialTurn, PlayError> {
        self.check_playable().map(|()| PartialTurn::new(*self))
    }
}

impl PartialTurn {
    /// With no turn to play, it is finished at once.
    pub(crate) fn new(start: Position) -> Self {
        let due = if start.awaits_turn() { start.most_dice() } else { 0 };
        Self { start, so_far: Turn::PASS, now: start, due }
    }

    /// The position with its dice, before any move.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The moves that have been made.
    pub fn so_far(&self) -> Turn {
        self.so_far
    }

    /// The piece on a square after those moves, if there is one.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.now.piece_at(square)
    }

    pub(crate) fn board(&self) -> &Board {
        self.now.board()
    }

    /// The dice that are left.
    pub fn unspent(&self) -> Dice {
        self.now.dice()
    }

    /// How many of them must still be spent, unless the king is taken.
    pub fn dice_due(&self) -> u32 {
        self.due
    }

    /// The moves with which a legal turn goes on. There are none once it is finished.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.due == 0 { Vec::new() } else { self.now.moves_towards(self.due) }
    }

    /// The moves that the unspent dice pay for, even those that break the maximum rule.
    pub(crate) fn paid_moves(&self) -> Vec<Move> {
        self.now.moves_towards(0)
    }

    /// Reads a move such as `e2e4`, `e1g1` or `e7e8q`.
    ///
    /// # Errors
    /// If no legal turn goes on with it.
    pub fn parse_move(&self, text: &str) -> Result<Move, PlayError> {
        let step = self.now.paid_move(text)?;
        if self.legal_moves().contains(&step) {
            return Ok(step);
        }
        let (before, after) = (self.start.dice().count() - self.unspent().count(), self.now.after(step));
        Err(PlayError::TooFewDice {
            spent: before + dice_for(step) + after.most_dice(),
            due: before + self.due,
        })
    }

    /// Makes a move.
    ///
    /// # Errors
    /// If no legal turn goes on with it. Nothing has then changed.
    pub fn play(&mut self, step: Move) -> Result<(), PlayError> {
        let step = self.parse_move(&step.to_string())?;
        self.due = if self.now.is_king_capture(step) { 0 } else { self.due - dice_for(step) };
        (self.now, self.so_far) = (self.now.after(step), self.so_far.then(step));
        Ok(())
    }

    /// Once the turn is complete, the position before the other side's roll.
    pub fn finished(&self) -> Option<Position> {
        (self.due == 0).then(|| self.now.handed_over())
    }

    /// The rest of the turn as a position of its own, which a [`Player`](super::Player) can search for a hint.
    /// Its best turn completes this one. Its DFEN may not: that cannot say which pawns have moved.
    pub fn remainder(&self) -> Position {
        self.now
    }
}

/// The moves of `mover`'s pieces with no regard for dice or check, castling and en passant aside.
pub(crate) fn unchecked_moves(board: &Board, mover: Color) -> Vec<Move> {
    let (mut flags, mut moves) = (Flags::default(), Vec::new());
    flags.set(Field::BLACK_TO_MOVE, mover.index() as u16);
    let mut collect = |step| {
        moves.push(step);
        ControlFlow::<()>::Continue(())
    };
    let _ = Position::new(*board, flags, 1).each_move_between(Bitboard::FULL, Bitboard::FULL, &mut collect);
    moves
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::dice::testing::{random_states, state, turns};

    fn completions(turn: PartialTurn) -> Vec<Turn> {
        if let Some(after) = turn.finished() {
            assert_eq!(after, turn.start.after_turn(turn.so_far));
            return vec![turn.so_far];
        }
        assert!(!turn.legal_moves().is_empty(), "a dead end in {}", turn.start);
        let go_on = |step| {
            let mut next = turn;
            next.play(step).unwrap();
            completions(next)
        };
        turn.legal_moves().into_iter().flat_map(go_on).collect()
    }

    #[test]
    fn a_refused_move_names_its_cause_and_changes_nothing() {
        let mut turn = state("8/8/8/2k5/8/1N6/2P5/K7 w - - 0 1 PPN").begin_turn().unwrap();
        let (knight, capture) = (turn.parse_move("b3d4").unwrap(), turn.parse_move("B3C5").unwrap());
        turn.play(turn.parse_move("c2c4").unwrap()).unwrap();
        assert_eq!(turn.play(knight), Err(PlayError::TooFewDice { spent: 2, due: 3 }));
        assert_eq!(turn.parse_move("a1a2"), Err(PlayError::NoSuchMove("a1a2".to_owned())));
        turn.play(capture).unwrap();
        assert_eq!(turn.play(knight), Err(PlayError::PastKingCapture));
        assert_eq!(turn.so_far().to_string(), "c2c4,b3c5");
    }

    #[test]
    fn move_by_move_exactly_the_legal_turns_can_be_made() {
        for state in random_states(16).take(200) {
            let made = completions(state.begin_turn().unwrap());
            assert_eq!(HashSet::<Turn>::from_iter(made), HashSet::from_iter(turns(&state)), "{state}");
        }
    }
}
