//! Polyglot opening books, read in place.

mod key;
mod randoms;

use std::io::{self, Read, Seek, SeekFrom};

use super::random_for;
use crate::chess::{Game, Move};

const ENTRY_BYTES: u64 = 16;

struct Entry {
    key: u64,
    move_code: u16,
    weight: u16,
}

impl Entry {
    fn read(input: &mut impl Read) -> io::Result<Self> {
        let mut bytes = [0; ENTRY_BYTES as usize];
        input.read_exact(&mut bytes)?;
        let bits = u128::from_be_bytes(bytes);
        Ok(Self { key: (bits >> 64) as u64, move_code: (bits >> 48) as u16, weight: (bits >> 32) as u16 })
    }
}

/// A Polyglot opening book. It is read in place, so its size does not matter.
///
/// ```
/// use std::{fs::File, io::BufReader};
/// use tessera::{Book, Game};
///
/// let mut book = Book::new(BufReader::new(File::open("tests/fixtures/book.bin")?))?;
/// let mut game = Game::default();
/// while let Some(mv) = book.choose(&game, 0)? {
///     game.play(mv)?;
/// }
/// assert!(!game.moves().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Book<Source> {
    source: Source,
    pub(crate) entries: u64,
}

impl<Source: Read + Seek> Book<Source> {
    /// Checks a book, by reading through it once.
    ///
    /// # Errors
    /// If it cannot be read, or its length or the order of its entries is wrong. The format has no checksum, so other
    /// damage goes unseen.
    pub fn new(mut source: Source) -> io::Result<Self> {
        let damaged = |sign| io::Error::other(format!("it is damaged or not a Polyglot book: {sign}"));
        let length = source.seek(SeekFrom::End(0))?;
        if length == 0 {
            return Err(damaged("it is empty"));
        } else if !length.is_multiple_of(ENTRY_BYTES) {
            return Err(damaged("its length is not a whole number of entries"));
        }
        source.rewind()?;
        let mut last_key = 0;
        for _ in 0..length / ENTRY_BYTES {
            let key = Entry::read(&mut source)?.key;
            if key < std::mem::replace(&mut last_key, key) {
                return Err(damaged("its entries are out of order"));
            }
        }
        Ok(Self { source, entries: length / ENTRY_BYTES })
    }

    /// One of the book's legal moves, each as likely as its weight says; `None` once the game has left the book.
    /// With any seed but 0, a position always gets the same move.
    ///
    /// # Errors
    /// If the book can no longer be read.
    pub fn choose(&mut self, game: &Game, seed: u32) -> io::Result<Option<Move>> {
        let mut random = random_for(seed, game.position().key(), game.position().fullmove_number());
        let (key, legal_moves) = (key::key(game), game.position().generate_moves());
        let first = self.first_entry_from(key)?;
        self.source.seek(SeekFrom::Start(first * ENTRY_BYTES))?;
        let (mut chosen, mut total_weight) = (None, 0);
        for _ in first..self.entries {
            let entry = Entry::read(&mut self.source)?;
            if entry.key != key {
                break;
            }
            let mv = legal_moves.iter().copied().find(|&mv| key::move_code(mv) == entry.move_code);
            if mv.is_some() && entry.weight > 0 {
                total_weight += u64::from(entry.weight);
                if random.u64(..total_weight) < u64::from(entry.weight) {
                    chosen = mv;
                }
            }
        }
        Ok(chosen)
    }

    fn first_entry_from(&mut self, key: u64) -> io::Result<u64> {
        let (mut low, mut high) = (0, self.entries);
        while low < high {
            let middle = low.midpoint(high);
            self.source.seek(SeekFrom::Start(middle * ENTRY_BYTES))?;
            if Entry::read(&mut self.source)?.key < key { low = middle + 1 } else { high = middle }
        }
        Ok(low)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::testing::legal_move;

    fn book(entries: &[(u64, u16, u16)]) -> io::Result<Book<io::Cursor<Vec<u8>>>> {
        let bits = |&(key, code, weight): &(u64, u16, u16)| {
            u128::from(key) << 64 | u128::from(code) << 48 | u128::from(weight) << 32
        };
        Book::new(io::Cursor::new(entries.iter().flat_map(|entry| bits(entry).to_be_bytes()).collect()))
    }

    #[test]
    fn moves_come_by_weight_and_illegal_ones_never() {
        let game = Game::new(Position::start());
        let [e4, d4, a3] = ["e2e4", "d2d4", "a2a3"].map(|text| legal_move(game.position(), text));
        let (key, code, illegal) = (key::key(&game), key::move_code, 63);
        let entries = [
            (1, code(a3), 9),
            (key, illegal, 500),
            (key, code(e4), 3),
            (key, code(a3), 0),
            (key, code(d4), 1),
        ];
        let mut book = book(&entries).unwrap();
        let chosen: Vec<_> = (1..=2000).map(|seed| book.choose(&game, seed).unwrap().unwrap()).collect();
        assert!(chosen.iter().all(|mv| [e4, d4].contains(mv)));
        assert!((1420..1580).contains(&chosen.iter().filter(|&&mv| mv == e4).count()));
        assert_eq!(book.choose(&Game::new(game.position().after(e4)), 1).unwrap(), None);
    }

    #[test]
    fn an_empty_or_unsorted_file_is_refused() {
        assert!(book(&[]).is_err() && book(&[(2, 1, 1), (1, 1, 1)]).is_err());
    }
}
