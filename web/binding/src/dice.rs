//! Dice Chess, in the shapes of `types/dice.ts`.

use serde::{Deserialize, Serialize};
use tessera::dice::{Dice, Ending, Line, PartialTurn, Position, Turn};
use tessera::{Color, Move, play};

use crate::chess::{self, EndingData, Side};
use crate::host::Pauses;
use crate::pgn::{self, Tags};
use crate::request::{Engines, Refusal};
use crate::search::{LevelOptions, LimitData};

/// In milliseconds. There are no timed games to fit these to.
const TIME_TO_READ_DICE: f64 = 600.0;
const TIME_FOR_A_MOVE: f64 = 400.0;

#[derive(Deserialize)]
pub struct DiceTurn {
    dfen: Option<String>,
    dice: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
}

impl DiceTurn {
    fn start(&self) -> Result<Position, Refusal> {
        rolled(parse_start(self.dfen.as_deref())?, self.dice.as_deref())
    }

    fn so_far(&self) -> Result<PartialTurn, Refusal> {
        replay(self.start()?, &self.moves)
    }
}

fn parse_start(dfen: Option<&str>) -> Result<Position, Refusal> {
    Ok(dfen.map_or(Ok(Position::start()), Position::from_dfen)?)
}

fn rolled(position: Position, dice: Option<&str>) -> Result<Position, Refusal> {
    let Some(dice) = dice.map(str::parse::<Dice>).transpose()? else { return Ok(position) };
    Ok(if dice == position.dice() { position } else { position.roll(dice)? })
}

fn replay(start: Position, moves: &[String]) -> Result<PartialTurn, Refusal> {
    let mut turn = start.begin_turn()?;
    for text in moves {
        turn.play(turn.parse_move(text)?)?;
    }
    Ok(turn)
}

#[derive(Deserialize)]
pub struct DiceGame {
    dfen: Option<String>,
    turns: Vec<PlayedTurn>,
    #[serde(default)]
    tags: Tags,
    result: Option<String>,
}

#[derive(Deserialize)]
struct PlayedTurn {
    dice: String,
    moves: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DiceMove {
    uci: String,
    from: String,
    to: String,
    promotion: Option<&'static str>,
    is_capture: bool,
    board: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DicePosition {
    board: String,
    turn: Side,
    dice: Vec<&'static str>,
    unspent: Vec<&'static str>,
    legal_moves: Vec<DiceMove>,
    next: Option<String>,
    ending: Option<EndingData>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LevelTurn {
    moves: Vec<DiceMove>,
    thinking_time: f64,
}

#[derive(Serialize)]
pub struct DiceAnalysis {
    lines: Vec<DiceLine>,
    depth: u32,
    nodes: u64,
}

#[derive(Serialize)]
struct DiceLine {
    moves: Vec<DiceMove>,
    chances: f64,
}

fn board(position: &Position) -> String {
    position.dfen().split(' ').take(1).collect()
}

fn faces(dice: Dice) -> Vec<&'static str> {
    dice.faces().map(chess::kind_name).collect()
}

fn ending(position: &Position) -> Option<EndingData> {
    let ending = position.ending()?;
    let kind = match ending {
        Ending::HundredMoves => "hundredMoves",
        Ending::TurnLimit => "turnLimit",
        _ => "kingTaken",
    };
    Some(EndingData::new(kind, ending.winner()))
}

/// Plays `mv`, and describes it.
fn advance(turn: &mut PartialTurn, mv: Move) -> Result<DiceMove, Refusal> {
    turn.play(mv)?;
    Ok(DiceMove {
        uci: mv.to_string(),
        from: mv.from().to_string(),
        to: if mv.is_castling() { chess::castling_targets(mv)[0] } else { mv.to() }.to_string(),
        promotion: mv.promotion().map(chess::kind_name),
        is_capture: mv.is_capture(),
        board: board(&turn.remainder()),
    })
}

fn describe(mut turn: PartialTurn, rest: Turn) -> Result<Vec<DiceMove>, Refusal> {
    rest.moves().map(|mv| advance(&mut turn, mv)).collect()
}

pub fn roll(seed: u64, turn: u32) -> String {
    Dice::seeded(seed, turn).to_string()
}

pub fn position(data: &DiceTurn) -> Result<DicePosition, Refusal> {
    let start = data.start()?;
    let is_under_way = start.dice() != Dice::NONE && start.ending().is_none() || !data.moves.is_empty();
    let turn = is_under_way.then(|| replay(start, &data.moves)).transpose()?;
    let next = turn.and_then(|turn| turn.finished());
    let legal_moves =
        turn.iter().flat_map(|turn| turn.legal_moves().into_iter().map(|mv| advance(&mut { *turn }, mv)));
    Ok(DicePosition {
        board: board(&turn.map_or(start, |turn| turn.remainder())),
        turn: start.side_to_move().into(),
        dice: faces(start.dice()),
        unspent: faces(turn.map_or(start.dice(), |turn| turn.unspent())),
        legal_moves: legal_moves.collect::<Result<_, _>>()?,
        next: next.map(|next| next.dfen()),
        ending: ending(&next.unwrap_or(start)),
    })
}

pub fn parse_typed(data: &DiceTurn, text: &str) -> Result<DiceMove, Refusal> {
    let mut turn = data.so_far()?;
    let typed: Vec<Move> =
        play::parse_dice_moves(&turn, text)?.so_far().moves().skip(data.moves.len()).collect();
    let &[mv] = typed.as_slice() else { return Err("type one move at a time".into()) };
    advance(&mut turn, mv)
}

pub fn write_pgn(game: &DiceGame) -> Result<String, Refusal> {
    let start = parse_start(game.dfen.as_deref())?;
    let (mut next, mut turns) = (Some(start), Vec::new());
    for PlayedTurn { dice, moves } in &game.turns {
        let position = next.ok_or("only the last turn may be unfinished")?;
        let turn = replay(rolled(position, Some(dice))?, moves)?;
        next = turn.finished();
        turns.push(turn);
    }
    let by_the_rules = next.as_ref().and_then(ending).map(|ending| ending.result);
    pgn::finish(play::dice_record(&start, &turns), &game.tags, game.result.as_deref().or(by_the_rules))
}

/// The turn so far, which must have a rest to choose.
fn unfinished(data: &DiceTurn) -> Result<PartialTurn, Refusal> {
    let turn = data.so_far()?;
    if turn.finished().is_some() && !data.moves.is_empty() {
        Err("the turn is complete".into())
    } else {
        Ok(turn)
    }
}

pub fn play(engines: &Engines, data: &DiceTurn, options: &LevelOptions) -> Result<LevelTurn, Refusal> {
    let turn = unfinished(data)?;
    let seed = if engines.seed == 0 { fastrand::u64(..) } else { engines.seed.into() };
    let moves = describe(turn, engines.dice.play(&turn.remainder(), options.level()?, seed)?)?;
    let thinking_time = (TIME_TO_READ_DICE + TIME_FOR_A_MOVE * moves.len() as f64).min(options.allowance());
    Ok(LevelTurn { moves, thinking_time })
}

pub fn search(engines: &mut Engines, data: &DiceTurn, options: &LimitData) -> Result<DiceAnalysis, Refusal> {
    let (turn, mut pauses) = (unfinished(data)?, Pauses::new());
    let analysis = engines.dice.search_with(&turn.remainder(), &options.limits(), |_| pauses.check())?;
    let sign = if turn.start().side_to_move() == Color::White { 1.0 } else { -1.0 };
    let line = |line: &Line| {
        Ok(DiceLine { moves: describe(turn, line.turn)?, chances: sign * (2.0 * line.winning_chance - 1.0) })
    };
    let lines = analysis.lines.iter().map(line).collect::<Result<_, Refusal>>()?;
    Ok(DiceAnalysis { lines, depth: analysis.depth, nodes: analysis.statistics.nodes })
}

pub fn accepts_draw(engines: &mut Engines, data: &DiceTurn) -> Result<bool, Refusal> {
    Ok(play::accepts_dice_draw(&mut engines.dice, &data.so_far()?))
}
