//! A position with the moves that led to it.

use std::collections::HashSet;

use super::{IllegalMove, Move, Position};

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The side to move has lost.
    Checkmate,
    /// A draw: the side to move has no move, and is not in check.
    Stalemate,
    /// A draw: the position has come three times.
    Repetition,
    /// A draw: each side has made fifty moves without a capture or a pawn move.
    FiftyMoves,
    /// A draw: neither side can mate.
    InsufficientMaterial,
}

/// A starting position and the moves played from it. The default has no move yet, from the usual start.
///
/// ```
/// use tessera::{Ending, Game};
///
/// let mut game = Game::default();
/// for text in ["f3", "e5", "g4", "Qh4#"] {
///     game.play(game.position().parse_san(text)?)?;
/// }
/// assert_eq!(game.ending(), Some(Ending::Checkmate));
/// game.undo();
/// assert_eq!((game.moves().len(), game.ending()), (3, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Box<Position>,
    moves: Vec<Move>,
    position: Position,
    earlier_keys: Vec<u64>,
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::start())
    }
}

impl Game {
    /// A game that starts from `start`.
    pub fn new(start: Position) -> Self {
        Self { start: Box::new(start), moves: Vec::new(), position: start, earlier_keys: Vec::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Makes a move. Play may go on past a draw by rule, as it does when nobody claims it.
    ///
    /// # Errors
    /// If the move is not legal now. The game then stays as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.position.check_legal(mv).map(|()| self.push(mv))
    }

    /// Takes back the last move, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        let before = std::mem::replace(self, Self::new(*self.start));
        before.moves.into_iter().for_each(|mv| self.push(mv));
        Some(last)
    }

    /// The keys of the positions that could still recur, oldest first, without the present one.
    pub(crate) fn earlier_keys(&self) -> &[u64] {
        &self.earlier_keys
    }

    pub(crate) fn last_move(&self) -> Option<Move> {
        self.moves.last().copied()
    }

    pub(crate) fn move_before_last(&self) -> Option<Move> {
        self.moves.iter().rev().nth(1).copied()
    }

    /// The keys of the positions that would draw if they came once more.
    pub(crate) fn repeated_keys(&self) -> HashSet<u64> {
        let mut seen = HashSet::from([self.position.key()]);
        self.earlier_keys.iter().copied().filter(|&key| !seen.insert(key)).collect()
    }

    /// `play`, for a move that is known to be legal.
    pub(crate) fn push(&mut self, mv: Move) {
        self.moves.push(mv);
        self.earlier_keys.push(self.position.key());
        self.position = self.position.after(mv);
        if self.position.halfmove_clock() == 0 {
            self.earlier_keys.clear();
        }
    }

    /// Why the game is over, if it is. Draws that need a claim count as claimed.
    pub fn ending(&self) -> Option<Ending> {
        let position = &self.position;
        if !position.has_legal_move() {
            Some(if position.in_check() { Ending::Checkmate } else { Ending::Stalemate })
        } else if position.halfmove_clock() >= 100 {
            Some(Ending::FiftyMoves)
        } else if self.earlier_keys.iter().filter(|&&key| key == position.key()).count() >= 2 {
            Some(Ending::Repetition)
        } else {
            position.lacks_mating_material().then_some(Ending::InsufficientMaterial)
        }
    }
}
