//! Lists the blunders in a PGN file, or in a short game if no file is named.

use std::error::Error;

use tessera::review::{Mark, Review, Settings};
use tessera::{Engine, Limits, pgn};

const GAME: &str = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0";

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args_os().nth(1).map_or(Ok(GAME.into()), std::fs::read)?;
    let settings = Settings::new(Limits::nodes(50_000));
    let mut engine = Engine::new(settings.config())?;

    for game in pgn::Reader::new(file.as_slice()) {
        let Ok(game) = game.inspect_err(|error| eprintln!("{error}")) else { continue };
        let review = Review::new(game, &mut engine, &settings);
        for fault in review.faults().filter(|fault| fault.mark == Mark::Blunder) {
            let reason = fault.reason.as_deref().unwrap_or("is a blunder");
            println!("{}: {} {reason}; {} was best.", review.summary.place, fault.played, fault.best.san);
        }
    }
    Ok(())
}
