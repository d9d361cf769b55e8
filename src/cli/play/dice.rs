//! A game of Dice Chess, whose turns the person makes one move at a time.

use super::contest::{Contest, Verdict};
use super::{Seating, spelling};
use crate::chess::notation::pgn::{Line, Note, Record, Tag};
use crate::chess::notation::{Dialect, quote};
use crate::chess::{Board, Color, Move, Position};
use crate::cli::task::Failure;
use crate::dice::{Dice, PartialTurn, Player as DicePlayer, Position as DiceState, Turn, unchecked_moves};
use crate::engine::limits::Limits;
use crate::engine::score::Value;
use crate::engine::{Level, random_for};

const HINT_DEPTH: u64 = 2;
/// More moves than this are only counted, until `moves` asks for them.
const MOST_MOVES_SHOWN: usize = 40;

#[derive(Clone)]
pub(super) struct DiceContest {
    /// As it was given.
    start: DiceState,
    seed: u32,
    finished_turns: Vec<PartialTurn>,
    turn: PartialTurn,
}

impl DiceContest {
    pub fn new(dfen: Option<&str>, seed: u32) -> Result<Self, String> {
        let start = dfen.map_or(Ok(DiceState::start()), str::parse).map_err(|error| error.to_string())?;
        let turn = PartialTurn::new(if start.has_dice() {
            start
        } else {
            start.with_dice(Dice::seeded(seed.into(), 0))
        });
        Ok(Self { start, seed, finished_turns: Vec::new(), turn })
    }

    /// A turn's roll depends only on its number, so `undo` wins no better dice.
    fn end_turn_if_complete(&mut self) {
        if let Some(next) = self.turn.finished() {
            self.finished_turns.push(self.turn);
            self.turn = PartialTurn::new(
                next.with_dice(Dice::seeded(self.seed.into(), self.finished_turns.len() as u32)),
            );
        }
    }

    fn roll(&self) -> String {
        faces(self.turn.start().dice())
    }

    /// The turn's roll and its moves as the words of a UCI move list, without a roll that the start came with.
    fn words(&self) -> Vec<String> {
        let words = self.finished_turns.iter().flat_map(|turn| [letters(turn), turn.so_far().to_string()]);
        words.skip(self.start.has_dice().into()).collect()
    }
}

fn faces(dice: Dice) -> String {
    dice.faces().map(spelling::name).collect::<Vec<_>>().join(", ")
}

fn letters(turn: &PartialTurn) -> String {
    turn.start().dice().to_string()
}

fn number(turn: &PartialTurn) -> String {
    format!(
        "{}{}",
        turn.start().move_number(),
        if turn.start().side_to_move() == Color::White { "." } else { "..." }
    )
}

/// Makes `moves`, and names them.
fn make(turn: &mut PartialTurn, moves: Turn) -> String {
    let make_one = |mv| {
        let name = spelling::write(turn.board(), &turn.legal_moves(), mv);
        turn.play(mv).expect("the engine's moves are legal");
        name
    };
    moves.moves().map(make_one).collect::<Vec<_>>().join(" ")
}

/// The turn after the moves that `words` name.
fn after(mut turn: PartialTurn, words: &[&str]) -> Result<PartialTurn, String> {
    for word in words {
        match spelling::matching(turn.board(), &turn.legal_moves(), word)[..] {
            [mv] => turn.play(mv).map_err(|error| error.to_string())?,
            [] if !spelling::looks_like_move(word) => return Err(spelling::not_a_move(word)),
            [] => return Err(format!("{} is not legal: {}", quote(word), why_illegal(&turn, word))),
            ref several => {
                let names: Vec<String> =
                    several.iter().map(|&mv| spelling::write(turn.board(), several, mv)).collect();
                return Err(format!("{} could be {}", quote(word), names.join(" or ")));
            }
        }
    }
    Ok(turn)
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
        format!("you have no {} die", spelling::name(spelling::mover(board, *mv)))
    } else {
        spelling::why_impossible(board, us, text)
    }
}

impl Contest for DiceContest {
    type Engine = DicePlayer;

    fn engine() -> Result<DicePlayer, Failure> {
        Ok(DicePlayer::new())
    }

    fn name(&self) -> &'static str {
        "Dice Chess"
    }

    fn board(&self) -> &Board {
        self.turn.board()
    }

    fn side_to_move(&self) -> Color {
        self.turn.start().side_to_move()
    }

    fn last_moves(&self) -> Vec<Move> {
        let turns = self.finished_turns.iter().chain([&self.turn]).map(|turn| turn.so_far());
        turns.rev().find(|&moves| moves != Turn::PASS).into_iter().flat_map(Turn::moves).collect()
    }

    fn verdict(&self) -> Option<Verdict> {
        let state = &self.turn.start();
        match state.loser() {
            Some(loser) => Some(Verdict { winner: Some(!loser), cause: "by taking the king" }),
            None if !state.is_drawn() => None,
            None if state.is_past_last_turn() => Some(Verdict { winner: None, cause: "after 5000 turns" }),
            None => Some(Verdict { winner: None, cause: "by 100 moves without a capture or a pawn move" }),
        }
    }

    fn situation(&self) -> String {
        let (unspent, due) = (self.turn.unspent(), self.turn.dice_due() as usize);
        let verb = if self.turn.so_far() == Turn::PASS { "You roll" } else { "You still have" };
        let limit = if due < unspent.faces().count() {
            format!(" Only {due} of them can be spent.")
        } else {
            String::new()
        };
        let moves = match self.turn.legal_moves().len() {
            ..=MOST_MOVES_SHOWN => self.legal_moves(),
            count => format!("  {count} moves are possible; 'moves' lists them."),
        };
        format!("{verb}: {}.{limit}\n{moves}", faces(unspent))
    }

    fn prompt(&self) -> String {
        format!("{} [{}]", number(&self.turn), self.turn.unspent())
    }

    fn legal_moves(&self) -> String {
        let moves = self.turn.legal_moves();
        spelling::by_piece(self.board(), &moves, |mv| spelling::write(self.board(), &moves, mv))
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        // Words are moves, unless only together do they make one, as `g1 f3` does.
        let words = spelling::words(text);
        if words.is_empty() {
            return Err(spelling::not_a_move(text));
        }
        self.turn =
            after(self.turn, &words).or_else(|cause| after(self.turn, &[&words.concat()]).or(Err(cause)))?;
        self.end_turn_if_complete();
        Ok(())
    }

    fn pass_if_forced(&mut self) -> Option<String> {
        let said = self
            .turn
            .finished()
            .map(|_| format!("You roll: {}. Nothing can move, so you pass.", self.roll()));
        self.end_turn_if_complete();
        said
    }

    fn reply(&mut self, engine: &mut DicePlayer, seating: Seating) -> Result<String, Failure> {
        let state = self.turn.start();
        let mut random = random_for(seating.seed, state.key(), state.move_number());
        let deed = match engine.choose_as(&state, Level::new(seating.elo)?, &mut random)?.turn() {
            Turn::PASS => "cannot move".to_owned(),
            moves => format!("plays {}", make(&mut self.turn, moves)),
        };
        let said = format!("tessera rolls {} and {deed}", self.roll());
        self.end_turn_if_complete();
        Ok(said)
    }

    fn advise(&self, engine: &mut DicePlayer) -> Result<(String, Value), Failure> {
        let limits = Limits { depth: Some(HINT_DEPTH), ..Limits::default() };
        engine.clear();
        let best = engine.search(&self.turn.remainder(), &limits)?.lines[0];
        Ok((make(&mut self.turn.clone(), best.turn), best.value))
    }

    /// PGN has no way to write a turn of several moves, so each is a comment, which every reader accepts.
    fn record(&self) -> Record {
        let mut tags = vec![Tag::new("Variant", self.name())];
        if self.start != DiceState::start() {
            tags.push(Tag::new("DFEN", &self.start.to_string()));
        }
        let begun = Some(&self.turn).filter(|turn| turn.so_far() != Turn::PASS);
        let comment =
            |turn| Note::Comment(format!("{} {} {}", number(turn), letters(turn), turn.so_far()).into());
        let main_line = Line {
            preface: self.finished_turns.iter().chain(begun).map(comment).collect(),
            ..Line::default()
        };
        Record {
            number: 1,
            tags,
            start: Position::start(),
            dialect: Dialect::Standard,
            main_line,
            result: "*",
        }
    }

    fn review(&self, _: &str) -> String {
        let start = if self.start == DiceState::start() {
            "startpos".to_owned()
        } else {
            format!("fen {}", self.start)
        };
        // Without the last turn, the command as it stands asks about that turn.
        let words = self.words();
        let moves = match words.split_last() {
            Some((_, earlier @ [_, ..])) => format!(" moves {}", earlier.join(" ")),
            _ => String::new(),
        };
        format!(
            "To review a turn, end this list of moves at its roll:\n  tessera \"setoption name UCI_Variant value dicechess\" \
             \"setoption name MultiPV value 3\" \"position {start}{moves}\" \"go depth 2\""
        )
    }
}

#[cfg(test)]
mod tests {
    use super::super::contest::random_stream;
    use super::*;

    #[test]
    fn every_listed_move_can_be_typed_back_and_the_game_replayed() {
        for seed in 1..20 {
            let (mut contest, mut random) =
                (DiceContest::new(None, seed).unwrap(), random_stream(seed, 9999));
            while contest.verdict().is_none() {
                if contest.pass_if_forced().is_some() {
                    continue;
                }
                let (board, moves) = (*contest.board(), contest.turn.legal_moves());
                let names: Vec<String> =
                    moves.iter().map(|&mv| spelling::write(&board, &moves, mv)).collect();
                for (&mv, name) in moves.iter().zip(&names) {
                    assert_eq!(spelling::matching(&board, &moves, name), [mv], "{name}");
                }
                contest.play(random.choice(&names).unwrap()).unwrap();
            }
            let end = contest.words().iter().try_fold(contest.start, |state, word| state.after_word(word));
            assert_eq!(end.unwrap().board(), contest.board());
        }
    }
}
