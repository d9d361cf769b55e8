//! Positions and moves, in the shapes of `types/chess.ts`.

use serde::{Deserialize, Serialize};
use tessera::review::Step;
use tessera::{Color, Ending, File, Game, Move, Piece, PieceKind, Position, Square, play};

use crate::request::Refusal;

#[derive(Deserialize)]
pub struct GameData {
    fen: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
    #[serde(default)]
    pub chess960: bool,
}

impl GameData {
    pub fn game(&self) -> Result<Game, Refusal> {
        let mut game = Game::new(parse_start(self.fen.as_deref(), self.chess960)?);
        for (index, text) in self.moves.iter().enumerate() {
            let mv = parse_move(game.position(), text).map_err(|error| format!("moves[{index}]: {error}"))?;
            game.play(mv)?;
        }
        Ok(game)
    }
}

pub fn parse_start(fen: Option<&str>, is_chess960: bool) -> Result<Position, Refusal> {
    let parse = if is_chess960 { Position::from_chess960_fen } else { Position::from_fen };
    Ok(fen.map_or(Ok(Position::start()), parse)?)
}

/// UCI goes first, since `b2c3` could also be read as a bishop's move.
pub fn parse_move(position: &Position, text: &str) -> Result<Move, Refusal> {
    Ok(position.parse_uci(text).or_else(|_| position.parse_san(text))?)
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    White,
    Black,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        if color == Color::White { Self::White } else { Self::Black }
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        if matches!(side, Side::White) { Self::White } else { Self::Black }
    }
}

pub fn kind_name(kind: PieceKind) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][kind as usize]
}

#[derive(Serialize)]
pub struct EndingData {
    kind: &'static str,
    pub result: &'static str,
}

impl EndingData {
    pub fn new(kind: &'static str, winner: Option<Color>) -> Self {
        let result = match winner {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        };
        Self { kind, result }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PositionData {
    fen: String,
    turn: Side,
    check: Option<String>,
    ending: Option<EndingData>,
    legal_moves: Vec<LegalMove>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LegalMove {
    #[serde(flatten)]
    step: Step,
    promotion: Option<&'static str>,
    is_capture: bool,
    castling: Option<Castling>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Castling {
    king_to: String,
    rook_from: String,
    rook_to: String,
}

/// Where the king and the rook end.
pub fn castling_targets(castling: Move) -> [Square; 2] {
    let is_short = castling.to().file() > castling.from().file();
    let files = if is_short { [File::G, File::F] } else { [File::C, File::D] };
    files.map(|file| Square::new(file, castling.from().rank()))
}

pub fn step(position: &Position, mv: Move, is_chess960: bool) -> Result<Step, Refusal> {
    Ok(Step::line(position, &[mv], is_chess960).pop().ok_or("the move is not legal")?)
}

fn legal_move(position: &Position, mv: Move, is_chess960: bool) -> Result<LegalMove, Refusal> {
    let mut step = step(position, mv, is_chess960)?;
    let castling = mv.is_castling().then(|| {
        let [king_to, rook_to] = castling_targets(mv);
        // A king that is dragged by one square makes an ordinary move.
        if king_to.index().abs_diff(mv.from().index()) < 2 {
            step.text.to = Some(mv.to().to_string());
        }
        let [king_to, rook_from, rook_to] = [king_to, mv.to(), rook_to].map(|square| square.to_string());
        Castling { king_to, rook_from, rook_to }
    });
    Ok(LegalMove { step, promotion: mv.promotion().map(kind_name), is_capture: mv.is_capture(), castling })
}

fn checked_king(position: &Position) -> Option<String> {
    let king = Piece::new(position.side_to_move(), PieceKind::King);
    let is_checked_king = |&square: &Square| position.in_check() && position.piece_at(square) == Some(king);
    Square::all().find(is_checked_king).map(|square| square.to_string())
}

pub fn position(data: &GameData) -> Result<PositionData, Refusal> {
    let game = data.game()?;
    let position = game.position();
    let ending = game.ending().map(|ending| match ending {
        Ending::Checkmate => EndingData::new("checkmate", Some(!position.side_to_move())),
        Ending::Stalemate => EndingData::new("stalemate", None),
        Ending::Repetition => EndingData::new("repetition", None),
        Ending::FiftyMoves => EndingData::new("fiftyMoves", None),

        _ => EndingData::new("insufficientMaterial", None),
    });
    let legal_moves = position.legal_moves().into_iter().map(|mv| legal_move(position, mv, data.chess960));
    Ok(PositionData {
        fen: position.fen(),
        turn: position.side_to_move().into(),
        check: checked_king(position),
        ending,
        legal_moves: legal_moves.collect::<Result<_, _>>()?,
    })
}

pub fn history(data: &GameData) -> Result<Vec<Step>, Refusal> {
    let game = data.game()?;
    Ok(Step::line(game.start(), game.moves(), data.chess960))
}

pub fn parse_typed(data: &GameData, text: &str) -> Result<LegalMove, Refusal> {
    let position = *data.game()?.position();
    legal_move(&position, play::parse_move(&position, text)?, data.chess960)
}

pub fn chess960(index: u32) -> Result<String, Refusal> {
    let start = Position::chess960(index);
    Ok(start.ok_or(format!("the starts of Chess960 are numbered from 0 to 959, so none is {index}"))?.fen())
}

pub fn can_mate(data: &GameData, side: Side) -> Result<bool, Refusal> {
    Ok(play::can_mate(data.game()?.position(), side.into()))
}
