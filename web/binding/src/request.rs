//! Every call that JavaScript can make, and the way to the code that answers it.

use std::error::Error;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tessera::review::Summary;
use tessera::{Config, Engine};

use crate::chess::{self, GameData, Side};
use crate::dice::{self, DiceGame, DiceTurn};
use crate::pgn::{self, PgnGame};
use crate::review::{self, ReviewOptions};
use crate::search::{self, LevelOptions, LimitData};

/// Why a request is refused, in words for the caller.
pub type Refusal = Box<dyn Error>;
/// JSON.
pub type Answer = Result<String, Refusal>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum RulesRequest {
    Position { game: GameData },
    Steps { game: GameData },
    ParseMove { game: GameData, text: String },
    Chess960 { index: u32 },
    CanMate { game: GameData, side: Side },
    ParsePgn { text: String },
    WritePgn { game: PgnGame },
    RollDice { seed: u64, turn: u32 },
    DicePosition { turn: DiceTurn },
    ParseDiceMove { turn: DiceTurn, text: String },
    WriteDicePgn { game: DiceGame },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum EngineRequest {
    Open { hash: Option<usize>, seed: Option<u32> },
    Position { game: GameData },
    ReadGames {},
    Analyse { game: GameData, options: LimitData },
    Search { game: GameData, options: LimitData },
    Play { game: GameData, options: LevelOptions },
    AcceptsDraw { game: GameData },
    Review { text: String, limits: LimitData, options: ReviewOptions },
    Judge { game: GameData, r#move: String, options: LimitData },
    Overview { names: Vec<String>, summaries: Vec<Summary> },
    PlayDice { turn: DiceTurn, options: LevelOptions },
    SearchDice { turn: DiceTurn, options: LimitData },
    AcceptsDiceDraw { turn: DiceTurn },
    Clear {},
}

/// A player for each game.
pub struct Engines {
    pub chess: Engine,
    pub dice: tessera::dice::Player,
    /// 0 asks for fresh numbers.
    pub seed: u32,
}

impl Engines {
    fn new(hash: Option<usize>, seed: u32) -> Result<Self, Refusal> {
        let config = hash.into_iter().fold(Config::default().seed(seed), Config::hash_mib);
        Ok(Self { chess: Engine::new(config)?, dice: tessera::dice::Player::new(), seed })
    }

    fn clear(&mut self) {
        self.chess.clear();
        self.dice.clear();
    }
}

pub fn ask_rules(request: &str) -> Answer {
    match parse(request)? {
        RulesRequest::Position { game } => json(chess::position(&game)?),
        RulesRequest::Steps { game } => json(chess::history(&game)?),
        RulesRequest::ParseMove { game, text } => json(chess::parse_typed(&game, &text)?),
        RulesRequest::Chess960 { index } => json(chess::chess960(index)?),
        RulesRequest::CanMate { game, side } => json(chess::can_mate(&game, side)?),
        RulesRequest::ParsePgn { text } => json(pgn::parse(&text)?),
        RulesRequest::WritePgn { game } => json(pgn::write(&game)?),
        RulesRequest::RollDice { seed, turn } => json(dice::roll(seed, turn)),
        RulesRequest::DicePosition { turn } => json(dice::position(&turn)?),
        RulesRequest::ParseDiceMove { turn, text } => json(dice::parse_typed(&turn, &text)?),
        RulesRequest::WriteDicePgn { game } => json(dice::write_pgn(&game)?),
    }
}

pub fn ask_engine(engines: &mut Option<Engines>, request: &str) -> Answer {
    let request = parse(request)?;
    if let EngineRequest::Open { hash, seed } = request {
        *engines = Some(Engines::new(hash, seed.unwrap_or_default())?);
    }
    let engines = engines.as_mut().ok_or("the engine is not open")?;
    match request {
        EngineRequest::Open { .. } => json(()),
        EngineRequest::Position { game } => json(chess::position(&game)?),
        EngineRequest::ReadGames {} => json(review::read(&crate::host::take_file())),
        EngineRequest::Analyse { game, options } => json(search::search(engines, &game, &options, true)?),
        EngineRequest::Search { game, options } => json(search::search(engines, &game, &options, false)?),
        EngineRequest::Play { game, options } => json(search::play(engines, &game, &options)?),
        EngineRequest::AcceptsDraw { game } => json(search::accepts_draw(engines, &game)?),
        EngineRequest::Review { text, limits, options } => json(review::review(&text, &limits, &options)?),
        EngineRequest::Judge { game, r#move, options } => json(review::judge(&game, &r#move, &options)?),
        EngineRequest::Overview { names, summaries } => json(review::overview(&names, &summaries)),
        EngineRequest::PlayDice { turn, options } => json(dice::play(engines, &turn, &options)?),
        EngineRequest::SearchDice { turn, options } => json(dice::search(engines, &turn, &options)?),
        EngineRequest::AcceptsDiceDraw { turn } => json(dice::accepts_draw(engines, &turn)?),
        EngineRequest::Clear {} => {
            engines.clear();
            json(())
        }
    }
}

/// An error names the argument, as in `search.options.nodes: invalid type`.
fn parse<Request: DeserializeOwned>(text: &str) -> Result<Request, Refusal> {
    // By way of a value, so that no error speaks of a column in text that the caller never saw.
    Ok(serde_path_to_error::deserialize(serde_json::from_str::<serde_json::Value>(text)?)?)
}

fn json(answer: impl Serialize) -> Answer {
    Ok(serde_json::to_string(&answer)?)
}
