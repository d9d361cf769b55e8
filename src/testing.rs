//! Helpers shared by unit tests.

use std::io::Read;

use flate2::read::GzDecoder;

use crate::chess::notation::{Dialect, coordinate, fen};
use crate::chess::{Game, Move, Position};

/// Starts that bring castling of every kind, en passant and promotions within a few moves.
const STARTS: [&str; 5] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/1pp2ppp/8/p2pP3/P2Pp3/8/1PP2PPP/R3K2R w KQkq - 0 1",
    "nrkbqrbn/pppppppp/8/8/8/8/PPPPPPPP/RBBNNKRQ w GAfb - 0 1",
    "rr2k1r1/p1p2p1p/8/1P1P2P1/1p1p2p1/8/P1P2P1P/1RK3RR w GBgb - 0 1",
    "1n2k3/PP4P1/8/3b4/4B3/8/1p4pp/3K2N1 b - - 0 1",
];

pub(crate) fn position(text: &str) -> Position {
    fen::parse(text, Dialect::Chess960).unwrap()
}

pub(crate) fn legal_move(position: &Position, text: &str) -> Move {
    coordinate::parse(position, text).unwrap_or_else(|| panic!("{text} is not legal"))
}

/// The game after space-separated `moves` from `start`.
pub(crate) fn game(start: &str, moves: &str) -> Game {
    let mut game = Game::new(position(start));
    for text in moves.split_whitespace() {
        game.push(legal_move(game.position(), text));
    }
    game
}

/// An endless, seeded stream of the positions of random games, in standard chess and Chess960.
pub(crate) fn random_positions(seed: u64) -> impl Iterator<Item = Position> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut current: Option<Position> = None;
    std::iter::repeat_with(move || {
        let next = current
            .filter(|position| position.fullmove_number() < 80)
            .and_then(|position| Some(position.after(random.choice(position.generate_moves())?)));
        *current.insert(next.unwrap_or_else(|| position(STARTS[random.usize(..STARTS.len())])))
    })
}

/// `text` with a few characters replaced, dropped or repeated.
pub(crate) fn mangle(text: &str, random: &mut fastrand::Rng) -> String {
    let alphabet: Vec<char> = "pnbrqkPNBRQKacdefghw0123456789/-+ ;\t\0é\u{1b}".chars().collect();
    let mut characters: Vec<char> = text.chars().collect();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..=characters.len());
        let end = (at + random.usize(..3)).min(characters.len());
        let inserted: Vec<char> =
            (0..random.usize(..3)).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
        characters.splice(at..end, inserted);
    }
    characters.into_iter().collect()
}

/// A network file of each format version. The third's weights are repeating noise, so that it packs small.
pub(crate) fn network_files() -> [Vec<u8>; 3] {
    let unpack = |packed: &[u8]| {
        let mut bytes = Vec::new();
        GzDecoder::new(packed).read_to_end(&mut bytes).unwrap();
        bytes
    };
    [
        include_bytes!("../tests/fixtures/network-v1.nnue").to_vec(),
        unpack(include_bytes!("../tests/fixtures/network-v2.nnue.gz")),
        unpack(include_bytes!("../tests/fixtures/network-v3.nnue.gz")),
    ]
}
