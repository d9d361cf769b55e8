//! A game of Dice Chess, whose turns the person makes one move at a time.

use super::contest::{Contest, State};
use super::{Cause, MoveError, MoveErrorKind, Outcome, Setup, SetupError, Variant, spelling};
use crate::chess::notation::pgn::{self, Note, Record, Tag};
use crate::chess::notation::{Dialect, quote};
use crate::chess::{self, Color, Move};
use crate::dice::{Dice, Line, PartialTurn, Player, Position, Turn, unchecked_moves};
use crate::engine::{Level, Limits};

const HINT_DEPTH: u32 = 2;

/// The turn after one or more moves, read as [`parse_move`](super::parse_move) reads one. Spaces or commas part them.
///
/// ```
/// use tessera::{dice, play};
///
/// let turn = dice::Position::start().roll("PNB".parse()?)?.begin_turn()?;
/// assert!(play::parse_dice_moves(&turn, "e4 nf3 f1c4")?.finished().is_some());
/// let refusal = play::parse_dice_moves(&turn, "e4 Qh5").unwrap_err();
/// assert_eq!(refusal.to_string(), "'Qh5' is not legal: you have no queen die");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If any of the moves cannot be played. The error says why, in words for a beginner.
pub fn parse_dice_moves(turn: &PartialTurn, text: &str) -> Result<PartialTurn, MoveError> {
    let words = spelling::words(text);
    if words.is_empty() {
        return Err(MoveError::not_a_move(text));
    }
    // Words are moves, unless only together do they make one, as `g1 f3` does.
    words
        .iter()
        .try_fold(*turn, |turn, word| after(turn, word))
        .or_else(|cause| after(*turn, &words.concat()).or(Err(cause)))
}

fn after(mut turn: PartialTurn, word: &str) -> Result<PartialTurn, MoveError> {
    match spelling::matching(turn.board(), &turn.legal_moves(), word)[..] {
        [mv] if turn.play(mv).is_ok() => Ok(turn),
        [] if !spelling::looks_like_move(word) => Err(MoveError::not_a_move(word)),
        [] | [_] => Err(MoveError::illegal(word, &why_illegal(&turn, word))),
        ref several => {
            let names: Vec<String> =
                several.iter().map(|&mv| spelling::write(turn.board(), several, mv)).collect();
            Err(MoveError::new(
                MoveErrorKind::Ambiguous,
                format!("{} could be {}", quote(word), names.join(" or ")),
            ))
        }
    }
}

fn why_illegal(turn: &PartialTurn, text: &str) -> String {
    let (board, us) = (turn.board(), turn.start().side_to_move());
    if turn.finished().is_some() {
        "the turn ends before it".to_owned()
    } else if !spelling::matching(board, &turn.paid_moves(), text).is_empty() {
        format!("you must spend {} more dice, and after it you could not", turn.dice_due())
    } else if spelling::castling_side(board, us, text).is_some() {
        "castling needs a king die and a rook die, the right to castle, and empty squares between".to_owned()
    } else if let Some(mv) = spelling::matching(board, &unchecked_moves(board, us), text).first() {
        format!("you have no {} die", spelling::mover(board, *mv).name())
    } else {
        spelling::why_impossible(board, us, text)
    }
}

/// A move's name in the manner of SAN, such as `Nxc5`. `None` if the turn cannot go on with it.
pub fn dice_move_name(turn: &PartialTurn, mv: Move) -> Option<String> {
    let moves = turn.legal_moves();
    moves.contains(&mv).then(|| spelling::write(turn.board(), &moves, mv))
}

/// The names of `moves`, as they are made one after another.
fn names(mut turn: PartialTurn, moves: impl Iterator<Item = Move>) -> String {
    let make = |mv| dice_move_name(&turn, mv).filter(|_| turn.play(mv).is_ok());
    moves.map_while(make).collect::<Vec<_>>().join(" ")
}

/// Whether a level takes the draw that the side to move offers: it does unless it stands better. This clears the player.
pub fn accepts_dice_draw(player: &mut Player, turn: &PartialTurn) -> bool {
    best_line(player, turn).is_some_and(|best| best.winning_chance >= 0.5)
}

fn best_line(player: &mut Player, turn: &PartialTurn) -> Option<Line> {
    player.clear();
    player.search(&turn.remainder(), &Limits::depth(HINT_DEPTH)).ok()?.lines.into_iter().next()
}

/// A game of Dice Chess as PGN, without names or a result.
///
/// PGN has no way to write a turn of several moves, so each is a comment, as in `{ 1. PNB e2e4,g1f3,f1c4 }`. The game is
/// named by the tag `Rules`, since other programs refuse a `Variant` that they do not know.
pub fn dice_record(start: &Position, turns: &[PartialTurn]) -> Record {
    let mut tags = vec![Tag::new("Rules", &Variant::DiceChess.to_string())];
    if *start != Position::start() {
        tags.push(Tag::new("DFEN", &start.dfen()));
    }
    let comment = |turn: &PartialTurn| {
        let (before, moves) = (turn.start(), turn.so_far());
        let dots = if before.side_to_move() == Color::White { "." } else { "..." };
        Note::Comment(format!("{}{dots} {} {moves}", before.move_number(), before.dice()).into())
    };
    let main_line = pgn::Line { preface: turns.iter().map(comment).collect(), ..pgn::Line::default() };
    Record {
        number: 1,
        tags,
        start: chess::Position::start(),
        dialect: Dialect::Standard,
        main_line,
        result: "*",
    }
}

pub(super) struct DiceContest {
    /// As it was given.
    start: Position,
    seed: u32,
    finished: Vec<PartialTurn>,
    turn: PartialTurn,
    player: Player,
}

impl DiceContest {
    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        let start = setup.fen.as_deref().map_or(Ok(Position::start()), Position::from_dfen)?;
        let turn = begin(start, setup.seed, 0);
        Ok(Self { start, seed: setup.seed, finished: Vec::new(), turn, player: Player::new() })
    }

    fn end_turn_if_complete(&mut self) {
        if let Some(next) = self.turn.finished() {
            self.finished.push(self.turn);
            self.turn = begin(next, self.seed, self.finished.len());
        }
    }
}

/// A turn's roll depends only on its number, so a take-back wins no better dice.
fn begin(position: Position, seed: u32, number: usize) -> PartialTurn {
    let roll = Dice::seeded(seed.into(), number as u32);
    // A start may have its dice already, and a game that is over gets none.
    PartialTurn::new(position.roll(roll).unwrap_or(position))
}

impl Contest for DiceContest {
    fn variant(&self) -> Variant {
        Variant::DiceChess
    }

    fn state(&self) -> State<'_> {
        State::DiceChess { start: &self.start, finished: &self.finished, turn: &self.turn }
    }

    fn restart(&mut self) {
        self.finished.clear();
        self.turn = begin(self.start, self.seed, 0);
    }

    fn outcome(&self) -> Option<Outcome> {
        let ending = self.turn.start().ending()?;
        Some(Outcome { winner: ending.winner(), cause: Cause::DiceChess(ending) })
    }

    fn legal_moves(&self) -> Vec<(Move, String)> {
        let moves = self.turn.legal_moves();
        moves.iter().map(|&mv| (mv, spelling::write(self.turn.board(), &moves, mv))).collect()
    }

    fn play(&mut self, text: &str) -> Result<String, MoveError> {
        let (before, after) = (self.turn, parse_dice_moves(&self.turn, text)?);
        self.turn = after;
        self.end_turn_if_complete();
        Ok(names(before, after.so_far().moves().skip(before.so_far().moves().count())))
    }

    fn roll(&self) -> Option<Dice> {
        Some(self.turn.start().dice())
    }

    fn must_pass(&self) -> bool {
        self.turn.finished().is_some()
    }

    fn pass(&mut self) {
        self.end_turn_if_complete();
    }

    fn choose(&mut self, level: Level) -> Option<String> {
        // A game may be resumed in the middle of the level's turn.
        let turn = self.player.play(&self.turn.remainder(), level, self.seed.into()).ok()?;
        Some(names(self.turn, turn.moves()))
    }

    fn hint(&mut self) -> Option<String> {
        best_line(&mut self.player, &self.turn).map(|best| names(self.turn, best.turn.moves()))
    }

    fn accepts_draw(&mut self) -> bool {
        accepts_dice_draw(&mut self.player, &self.turn)
    }

    fn record(&self) -> Record {
        let begun = Some(self.turn).filter(|turn| turn.so_far() != Turn::PASS);
        dice_record(&self.start, &[&self.finished, begun.as_slice()].concat())
    }
}
