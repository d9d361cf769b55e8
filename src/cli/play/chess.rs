//! A game of chess or Chess960.

use super::contest::{Contest, START_STREAM, Verdict, random_stream};
use super::{Seating, spelling};
use crate::chess::notation::pgn::{Line, Ply, Record, Tag};
use crate::chess::notation::san::{self, SanError};
use crate::chess::notation::{Dialect, fen, quote};
use crate::chess::{Bitboard, Board, Castling, Color, Ending, Game, Move, Position};
use crate::cli::task::Failure;
use crate::dice::unchecked_moves;
use crate::engine::limits::Limits;
use crate::engine::score::Value;
use crate::engine::{Config, Engine, Level};

const HINT_NODES: u64 = 200_000;
const HINT_TABLE_MIB: usize = 4;

#[derive(Clone)]
pub(super) struct ChessContest {
    start: Position,
    dialect: Dialect,
    game: Game,
    moves: Vec<Move>,
}

impl ChessContest {
    pub fn new(fen: Option<&str>, is_chess960: bool, seed: u32) -> Result<Self, String> {
        let asked = if is_chess960 { Dialect::Chess960 } else { Dialect::Standard };
        let start = match fen {
            Some(text) => fen::parse(text, asked).map_err(|error| error.to_string())?,
            None if is_chess960 => chess960_start(&mut random_stream(seed, START_STREAM)),
            None => Position::start(),
        };
        // A FEN can name castling rooks by their files, and other programs read that only as Chess960.
        let is_standard =
            Color::ALL.into_iter().all(|color| castlings(&start, color).all(Castling::is_standard));
        let dialect = if is_standard { asked } else { Dialect::Chess960 };
        Ok(Self { start, dialect, game: Game::new(start), moves: Vec::new() })
    }

    fn make(&mut self, mv: Move) {
        self.game.push(mv);
        self.moves.push(mv);
    }

    fn why_illegal(&self, text: &str) -> String {
        let (position, us) = (self.game.position(), self.side_to_move());
        if let Some(is_kingside) = spelling::castling_side(self.board(), us, text) {
            return match castlings(position, us).find(|castling| castling.is_kingside() == is_kingside) {
                None => "you have no right to castle on that side",
                Some(castling) if !castling.is_clear(self.board().occupied()) => "a piece is in the way",
                Some(_) if position.in_check() => "you cannot castle out of check",
                Some(_) => "the king would cross or reach an attacked square",
            }
            .to_owned();
        }
        match spelling::matching(self.board(), &unchecked_moves(self.board(), us), text).is_empty() {
            true => spelling::why_impossible(self.board(), us, text),
            false if position.in_check() => "your king would still be in check".to_owned(),
            false => "it would put your king in check".to_owned(),
        }
    }
}

/// Those to which a side has the right.
fn castlings(position: &Position, color: Color) -> impl Iterator<Item = Castling> {
    let rooks = position.castling_rooks() & Bitboard::home_rank(color);
    rooks.into_iter().map(move |rook| Castling { king: position.king(color), rook })
}

/// Each of the 960 is as likely as any other.
fn chess960_start(random: &mut fastrand::Rng) -> Position {
    loop {
        let mut unplaced: Vec<char> = "rnbqkbnr".chars().collect();
        let rank: String = (1..=8).rev().map(|left| unplaced.swap_remove(random.u8(..left).into())).collect();
        let bishop_files: usize = rank.match_indices('b').map(|(file, _)| file).sum();
        if bishop_files % 2 == 1 && rank.replace(['n', 'b', 'q'], "") == "rkr" {
            let text = format!("{rank}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq - 0 1", rank.to_uppercase());
            return fen::parse(&text, Dialect::Chess960).expect("a Chess960 start is legal");
        }
    }
}

impl Contest for ChessContest {
    type Engine = Engine;

    fn engine() -> Result<Engine, Failure> {
        Ok(Engine::new(Config::default().hash_mib(HINT_TABLE_MIB))?)
    }

    fn name(&self) -> &'static str {
        if self.dialect == Dialect::Chess960 { "Chess960" } else { "Chess" }
    }

    fn board(&self) -> &Board {
        self.game.position().board()
    }

    fn side_to_move(&self) -> Color {
        self.game.position().side_to_move()
    }

    fn last_moves(&self) -> Vec<Move> {
        self.game.last_move().into_iter().collect()
    }

    fn verdict(&self) -> Option<Verdict> {
        let ending = self.game.ending()?;
        let cause = match ending {
            Ending::Checkmate => "by checkmate",
            Ending::Stalemate => "by stalemate",
            Ending::Repetition => "by threefold repetition",
            Ending::FiftyMoves => "by the fifty-move rule",
            Ending::InsufficientMaterial => "by insufficient material",
        };
        Some(Verdict { winner: (ending == Ending::Checkmate).then(|| !self.side_to_move()), cause })
    }

    fn situation(&self) -> String {
        if self.game.position().in_check() { "You are in check.".to_owned() } else { String::new() }
    }

    fn prompt(&self) -> String {
        san::move_number(self.game.position())
    }

    fn legal_moves(&self) -> String {
        let position = self.game.position();
        spelling::by_piece(self.board(), &position.generate_moves(), |mv| san::write(position, mv))
    }

    fn play(&mut self, text: &str) -> Result<(), String> {
        let text = spelling::words(text).concat();
        let mv = san::parse(self.game.position(), &text).map_err(|error| match error {
            SanError::Illegal(..) => format!("{} is not legal: {}", quote(&text), self.why_illegal(&text)),
            SanError::Ambiguous(_) => format!("{error}; add the square that the piece stands on"),
            SanError::NoPromotionPiece(_) => format!("{error}; add =Q, =R, =B or =N"),
            _ => spelling::not_a_move(&text),
        })?;
        self.make(mv);
        Ok(())
    }

    fn reply(&mut self, engine: &mut Engine, seating: Seating) -> Result<String, Failure> {
        engine.set_seed(seating.seed);
        let mv = engine.play(&self.game, Level::new(seating.elo)?).ok_or("there is no move")?;
        let said = format!("tessera plays {}", san::write_line(self.game.position(), &[mv]));
        self.make(mv);
        Ok(said)
    }

    fn advise(&self, engine: &mut Engine) -> Result<(String, Value), Failure> {
        engine.clear();
        let best = &engine.search(&self.game, &Limits::nodes(HINT_NODES)).lines[0];
        Ok((san::write(self.game.position(), best.moves[0]), best.value))
    }

    fn record(&self) -> Record {
        let mut tags = Vec::new();
        if self.dialect == Dialect::Chess960 {
            tags.push(Tag::new("Variant", self.name()));
        }
        let start = fen::write(&self.start, self.dialect);
        if start != fen::write(&Position::start(), Dialect::Standard) || self.dialect == Dialect::Chess960 {
            tags.extend([Tag::new("SetUp", "1"), Tag::new("FEN", &start)]);
        }
        let plies = self.moves.iter().map(|&mv| Ply { played: Some(mv), ..Ply::default() }).collect();
        let main_line = Line { plies, ..Line::default() };
        Record { number: 1, tags, start: self.start, dialect: self.dialect, main_line, result: "*" }
    }

    fn review(&self, file: &str) -> String {
        format!("To review the game:\n  tessera analyse {file}")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::testing::{mangle, random_positions};

    #[test]
    fn seeds_reach_all_960_starts() {
        let starts = (1..12_000).map(|seed| chess960_start(&mut random_stream(seed, START_STREAM)));
        let keys: HashSet<u64> = starts
            .inspect(|start| assert_eq!(start.castling_rooks().count(), 4))
            .map(|start| start.key())
            .collect();
        assert_eq!(keys.len(), 960);
    }

    #[test]
    fn any_text_is_played_or_refused_in_printable_words() {
        let mut random = fastrand::Rng::with_seed(5);
        for start in random_positions(5).take(3000) {
            let Some(mv) = random.choice(start.generate_moves()) else { continue };
            let mut contest =
                ChessContest { start, dialect: Dialect::Chess960, game: Game::new(start), moves: vec![] };
            match contest.play(&mangle(&san::write(&start, mv), &mut random)) {
                Ok(()) => assert!(start.is_legal(contest.moves[0])),
                Err(cause) => assert!(contest.moves.is_empty() && !cause.contains(char::is_control)),
            }
        }
    }
}
