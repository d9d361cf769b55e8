//! Plays a game against level 1200. In place of a person, the hints choose the first moves, and then a draw is offered.

use std::error::Error;

use tessera::Level;
use tessera::play::{Session, Setup, Side};

fn main() -> Result<(), Box<dyn Error>> {
    let mut session = Session::new(&Setup::default().level(Level::new(1200)?).side(Side::Black))?;

    // A mistake changes nothing, and its error is a sentence for the person.
    if let Err(refusal) = session.play("e5") {
        println!("Too soon: {refusal}.");
    }

    for _ in 0..8 {
        while let Some(reply) = session.reply() {
            println!("tessera plays {}", reply.moves);
        }
        let Some(best) = session.hint() else { break };
        println!("You play {best}");
        session.play(&best)?;
    }

    session.reply();
    if !session.offer_draw() {
        session.resign();
    }
    print!("\n{}", session.pgn());
    Ok(())
}
