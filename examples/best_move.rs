//! Finds the best move in a position, and shows how the search gets there.

use std::error::Error;
use std::ops::ControlFlow;

use tessera::{Config, Engine, Game, Limits, Position, Progress};

const FEN: &str = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2BPP3/2P2N2/PP3PPP/RNBQK2R b KQkq - 0 5";

fn main() -> Result<(), Box<dyn Error>> {
    let mut engine = Engine::new(Config::default())?;
    let game = Game::new(Position::from_fen(FEN)?);

    let analysis = engine.search_with(&game, &Limits::depth(12), |progress| {
        if let Progress::Lines(so_far) = progress {
            let best = &so_far.lines[0];
            println!("depth {:2}  {:>6}  {}", best.depth, best.score, best.moves[0]);
        }
        ControlFlow::Continue(())
    });

    let best = analysis.best_move().ok_or("the game is over")?;
    println!("The best move is {}.", game.position().san(best)?);
    Ok(())
}
