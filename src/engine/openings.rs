//! `genfens`: seeded, playable openings for making data on OpenBench.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fastrand::Rng;

use super::{Conclusion, Engine, Event, Solo};
use crate::chess::notation::{openings, quote_path};
use crate::chess::{Game, Position, zobrist};
use crate::engine::limits::{Control, Limits};
use crate::engine::nnue::Network;
use crate::engine::score;

/// At most this many of a book's positions are kept in memory.
const MAX_SAMPLE: usize = 20_000;
const JUDGING_NODES: u64 = 2000;
const MAX_IMBALANCE_CENTIPAWNS: i32 = 200;
/// A book may hold only lopsided positions, so the standard is relaxed after each miss.
const RELAXATION_CENTIPAWNS: i32 = 10;
const MAX_ATTEMPTS: i32 = 4000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OpeningRequest {
    pub count: u64,
    pub seed: u64,
    pub book: Option<PathBuf>,
}

impl Engine {
    pub fn start_openings(&self, request: OpeningRequest, control: Arc<Control>) {
        let network = Arc::clone(&self.network);
        self.pool.start(move |_, emit| {
            generate(&request, network, &control, emit).map_err(|error| error.to_string())
        });
    }
}

fn generate(
    request: &OpeningRequest,
    network: Arc<Network>,
    control: &Control,
    emit: &dyn Fn(Event),
) -> Result<Conclusion, Box<dyn Error>> {
    let mut random = Rng::with_seed(zobrist::scramble(request.seed));
    let (starts, random_plies) = match &request.book {
        Some(path) => (sample_book(path, &mut random)?, 2..=5),
        None => (vec![Position::start()], 8..=9),
    };
    let mut judge = Solo::new(network, 1 << 20, None)?;
    for _ in 0..request.count {
        if control.is_stopped() {
            return Err("genfens was stopped".into());
        }
        let attempt = |misses: i32| {
            let start = starts[random.usize(..starts.len())];
            let game = Game::new(start.after_random_moves(random.u32(random_plies.clone()), &mut random));
            let outcome = judge.search(&game, Limits { nodes: Some(JUDGING_NODES), ..Limits::default() }, 1);
            let imbalance = score::centipawns(outcome.lines.first()?.score).abs();
            let is_fair = imbalance <= MAX_IMBALANCE_CENTIPAWNS + RELAXATION_CENTIPAWNS * misses;
            (is_fair && game.ending().is_none()).then_some(*game.position())
        };
        emit(Event::Opening((0..MAX_ATTEMPTS).find_map(attempt).ok_or("the book's games are all over")?));
    }
    Ok(Conclusion::Openings)
}

/// A uniform sample, taken in one pass.
fn sample_book(path: &Path, random: &mut Rng) -> Result<Vec<Position>, String> {
    let (mut sample, mut seen) = (Vec::new(), 0);
    let read = openings::read(path, |position| {
        seen += 1;
        if sample.len() < MAX_SAMPLE {
            sample.push(position);
        } else if let Some(slot) = sample.get_mut(random.usize(..seen)) {
            *slot = position;
        }
    });
    read.map(|()| sample)
        .map_err(|cause| format!("cannot read the book {}: {cause}", quote_path(&path.to_string_lossy())))
}
