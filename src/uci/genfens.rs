//! `genfens`: seeded, playable openings for making data on OpenBench.

use fastrand::Rng;

use crate::chess::notation::quote_path;
use crate::chess::{Position, zobrist};
use crate::engine::Engine;
use crate::engine::limits::Control;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct OpeningRequest {
    pub count: u64,
    pub seed: u64,
    /// A path.
    pub book: Option<String>,
}

impl OpeningRequest {
    pub fn generate(
        &self,
        engine: &Engine,
        control: &Control,
        mut emit: impl FnMut(Position),
    ) -> Result<(), String> {
        let mut random = Rng::with_seed(zobrist::scramble(self.seed));
        let sample = |path: &String| {
            sample_book(path, &mut random)
                .map_err(|cause| format!("cannot read the book {}: {cause}", quote_path(path)))
        };
        let book = self.book.as_ref().map(sample).transpose()?;
        let mut openings = engine.openings(book, random).map_err(|error| error.to_string())?;
        for _ in 0..self.count {
            if control.is_stopped() {
                return Err("genfens was stopped".into());
            }
            emit(openings.next().ok_or("the book's games are all over")?);
        }
        Ok(())
    }
}

/// A uniform sample, taken in one pass.
#[cfg(feature = "cli")]
fn sample_book(path: &str, random: &mut Rng) -> Result<Vec<Position>, String> {
    /// At most this many of a book's positions are kept in memory.
    const MAX_SAMPLE: usize = 20_000;
    let (mut sample, mut seen) = (Vec::new(), 0);
    crate::os::openings::read(path.as_ref(), |position| {
        seen += 1;
        if sample.len() < MAX_SAMPLE {
            sample.push(position);
        } else if let Some(slot) = sample.get_mut(random.usize(..seen)) {
            *slot = position;
        }
    })?;
    Ok(sample)
}

#[cfg(not(feature = "cli"))]
fn sample_book(_: &str, _: &mut Rng) -> Result<Vec<Position>, String> {
    Err("this build reads no files".to_owned())
}
