//! A game of chess or Chess960.

use super::contest::{Contest, State};
use super::{Cause, MoveError, MoveErrorKind, Outcome, Setup, SetupError, Variant, spelling};
use crate::chess::notation::pgn::{Line, Ply, Record, Tag};
use crate::chess::notation::san::{self, SanError};
use crate::chess::notation::{Dialect, fen};
use crate::chess::{Bitboard, Castling, Color, Ending, Game, Move, PieceKind, Position};
use crate::dice::unchecked_moves;
use crate::engine::{Analysis, Config, Engine, Level, Limits};

const HINT_NODES: u64 = 200_000;
const TABLE_MIB: usize = 4;
/// Cute Chess reads no other name for Chess960. Lichess and python-chess read this one too.
const CHESS960_TAG: &str = "fischerandom";

/// Reads a move as people type it: in SAN or by its squares, in any letter case, with or without its number.
///
/// ```
/// use tessera::{Position, play};
///
/// let start = Position::start();
/// assert_eq!(play::parse_move(&start, "1. nf3"), play::parse_move(&start, "G1 F3"));
/// assert_eq!(play::parse_move(&start, "O-O").unwrap_err().to_string(), "'O-O' is not legal: a piece is in the way");
/// ```
///
/// # Errors
/// If the text is not one legal move. The error says why, in words for a beginner.
pub fn parse_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    let text = spelling::words(text).concat();
    let ambiguous =
        |error, advice| MoveError::new(MoveErrorKind::Ambiguous, format!("{error}; add {advice}"));
    san::parse(position, &text).map_err(|error| match error {
        SanError::Illegal(..) => MoveError::illegal(&text, &why_illegal(position, &text)),
        SanError::Ambiguous(_) => ambiguous(error, "the square that the piece stands on"),
        SanError::NoPromotionPiece(_) => ambiguous(error, "=Q, =R, =B or =N"),
        _ => MoveError::not_a_move(&text),
    })
}

fn why_illegal(position: &Position, text: &str) -> String {
    let (board, us) = (position.board(), position.side_to_move());
    if let Some(is_kingside) = spelling::castling_side(board, us, text) {
        return match castlings(position, us).find(|castling| castling.is_kingside() == is_kingside) {
            None => "you have no right to castle on that side",
            Some(castling) if !castling.is_clear(board.occupied()) => "a piece is in the way",
            Some(_) if position.in_check() => "you cannot castle out of check",
            Some(_) => "the king would cross or reach an attacked square",
        }
        .to_owned();
    }
    match spelling::matching(board, &unchecked_moves(board, us), text).is_empty() {
        true => spelling::why_impossible(board, us, text),
        false if position.in_check() => "your king would still be in check".to_owned(),
        false => "it would put your king in check".to_owned(),
    }
}

/// Those to which a side has the right.
fn castlings(position: &Position, color: Color) -> impl Iterator<Item = Castling> {
    let rooks = position.castling_rooks() & Bitboard::home_rank(color);
    rooks.into_iter().map(move |rook| Castling { king: position.king(color), rook })
}

/// Whether a level takes the draw that the side to move offers: it does unless it stands better.
///
/// All levels answer alike. It calls [`Engine::clear`].
pub fn accepts_draw(engine: &mut Engine, game: &Game) -> bool {
    analyse(engine, game).lines.first().is_some_and(|best| best.value >= 0)
}

fn analyse(engine: &mut Engine, game: &Game) -> Analysis {
    engine.clear();
    engine.search(game, &Limits::nodes(HINT_NODES))
}

/// Whether `side` has the material to mate, given the worst defence. If not, the other side's fallen flag is a draw.
///
/// ```
/// use tessera::{Color, Position, play};
///
/// let knight_against_pawn = Position::from_fen("7k/7p/8/8/8/8/8/KN6 w - - 0 1")?;
/// let knight_against_queen = Position::from_fen("7k/7q/8/8/8/8/8/KN6 w - - 0 1")?;
/// assert!(play::can_mate(&knight_against_pawn, Color::White));
/// assert!(!play::can_mate(&knight_against_queen, Color::White));
/// # Ok::<(), tessera::FenError>(())
/// ```
pub fn can_mate(position: &Position, side: Color) -> bool {
    let board = position.board();
    let (kings, bishops) = (board.kind(PieceKind::King), board.kind(PieceKind::Bishop));
    let (own, others) = (board.color(side) & !kings, board.color(!side) & !kings);
    if own.is_empty() {
        false
    } else if own == board.pieces(side, PieceKind::Knight) && !own.several() {
        // The king must be hemmed in by a piece that cannot take the knight, and a queen always can.
        !(others & !board.kind(PieceKind::Queen)).is_empty()
    } else if own == board.pieces(side, PieceKind::Bishop) {
        // Bishops of one colour need a piece on the other that cannot step between.
        let dark = bishops & Bitboard::DARK_SQUARES;
        !dark.is_empty() && dark != bishops
            || !(board.kind(PieceKind::Pawn) | board.kind(PieceKind::Knight)).is_empty()
    } else {
        true
    }
}

pub(super) struct ChessContest {
    game: Game,
    dialect: Dialect,
    engine: Engine,
}

impl ChessContest {
    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        let asked = if setup.variant == Variant::Chess960 { Dialect::Chess960 } else { Dialect::Standard };
        let start = match &setup.fen {
            Some(text) => fen::parse(text, asked)?,
            None if asked == Dialect::Chess960 => {
                Position::chess960(setup.chess960_number().into()).expect("the number is below 960")
            }
            None => Position::start(),
        };
        // A FEN can name castling rooks by their files, and other programs read that only as Chess960.
        let is_standard =
            Color::ALL.into_iter().all(|color| castlings(&start, color).all(Castling::is_standard));
        let dialect = if is_standard { asked } else { Dialect::Chess960 };
        let engine = Engine::new(Config::default().hash_mib(TABLE_MIB).seed(setup.seed))?;
        Ok(Self { game: Game::new(start), dialect, engine })
    }

    fn name(&self, mv: Move) -> String {
        san::write(self.game.position(), mv)
    }
}

impl Contest for ChessContest {
    fn variant(&self) -> Variant {
        if self.dialect == Dialect::Chess960 { Variant::Chess960 } else { Variant::Chess }
    }

    fn state(&self) -> State<'_> {
        State::Chess(&self.game)
    }

    fn restart(&mut self) {
        self.game = Game::new(*self.game.start());
    }

    fn outcome(&self) -> Option<Outcome> {
        let ending = self.game.ending()?;
        let winner = (ending == Ending::Checkmate).then(|| !self.game.position().side_to_move());
        Some(Outcome { winner, cause: Cause::Chess(ending) })
    }

    fn legal_moves(&self) -> Vec<(Move, String)> {
        self.game.position().generate_moves().into_iter().map(|mv| (mv, self.name(mv))).collect()
    }

    fn play(&mut self, text: &str) -> Result<String, MoveError> {
        let mv = parse_move(self.game.position(), text)?;
        let name = self.name(mv);
        self.game.push(mv);
        Ok(name)
    }

    fn choose(&mut self, level: Level) -> Option<String> {
        self.engine.play(&self.game, level).map(|mv| self.name(mv))
    }

    fn hint(&mut self) -> Option<String> {
        analyse(&mut self.engine, &self.game).best_move().map(|mv| self.name(mv))
    }

    fn accepts_draw(&mut self) -> bool {
        accepts_draw(&mut self.engine, &self.game)
    }

    fn record(&self) -> Record {
        let (start, dialect, mut tags) = (*self.game.start(), self.dialect, Vec::new());
        if dialect == Dialect::Chess960 {
            tags.push(Tag::new("Variant", CHESS960_TAG));
        }
        if start != Position::start() || dialect == Dialect::Chess960 {
            tags.extend([Tag::new("SetUp", "1"), Tag::new("FEN", &fen::write(&start, dialect))]);
        }
        let plies = self.game.moves().iter().map(|&mv| Ply { played: Some(mv), ..Ply::default() }).collect();
        Record { number: 1, tags, start, dialect, main_line: Line { plies, ..Line::default() }, result: "*" }
    }
}
