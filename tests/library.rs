//! The engine as a library, used as another crate would use it.

use std::io::Cursor;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;
use std::time::Duration;

use tessera::{
    Book, Clock, Config, Ending, Engine, EngineError, Game, Level, Limits, Position, Progress, Score,
};

fn engine() -> Engine {
    Engine::new(Config::default().hash_mib(1).seed(1)).unwrap()
}

fn game_from(fen: &str) -> Game {
    Game::new(Position::from_fen(fen).unwrap())
}

#[test]
fn a_cleared_engine_repeats_itself_with_or_without_a_callback() {
    let (mut engine, game, limits) = (engine(), Game::default(), Limits::nodes(20_000).lines(2));
    let first = engine.search(&game, &limits);
    engine.clear();
    let (caller, mut depths) = (thread::current().id(), Vec::new());
    let second = engine.search_with(&game, &limits, |progress| {
        assert_eq!(thread::current().id(), caller);
        if let Progress::Lines(so_far) = progress {
            depths.push(so_far.lines[0].depth);
        }
        ControlFlow::Continue(())
    });
    assert_eq!((first.lines.len(), &first.lines), (2, &second.lines));
    assert!(depths.len() > 3 && depths.is_sorted(), "{depths:?}");
}

#[test]
fn a_tick_can_stop_an_endless_search_on_several_threads() {
    let (mut engine, mut calls_after_stop) = (Engine::new(Config::default().threads(3)).unwrap(), None);
    let analysis = engine.search_with(&Game::default(), &Limits::default(), |progress| {
        calls_after_stop =
            calls_after_stop.map(|calls| calls + 1).or((*progress == Progress::Tick).then_some(0));
        if calls_after_stop.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!(calls_after_stop, Some(0));
    assert!(Position::start().play(analysis.best_move().unwrap()).is_ok());
}

#[test]
fn a_panic_in_the_callback_ends_the_search_and_leaves_the_engine_usable() {
    let mut engine = engine();
    let search = || engine.search_with(&Game::default(), &Limits::default(), |_| panic!("the caller's own"));
    assert!(catch_unwind(AssertUnwindSafe(search)).is_err());
    assert_eq!(engine.search(&Game::default(), &Limits::depth(3)).lines[0].depth, 3);
}

#[test]
fn a_deep_search_needs_no_large_stack_of_its_caller() {
    let (mut engine, game) = (engine(), game_from("8/8/4k3/8/8/4K3/4P3/8 w - - 0 1"));
    let search = move || engine.search(&game, &Limits::nodes(100_000)).lines[0].selective_depth;
    assert!(thread::Builder::new().stack_size(64 << 10).spawn(search).unwrap().join().unwrap() > 12);
}

#[test]
fn extreme_limits_and_counters_give_a_legal_move() {
    let (mut engine, few) = (engine(), Limits::nodes(500));
    let endless_clock = Clock::new(Duration::MAX, Duration::MAX).moves_to_go(u32::MAX);
    for game in [Game::default(), game_from("4k3/8/8/8/8/8/4P3/R3K3 b Q - 65535 4294967295")] {
        for limits in [
            Limits::depth(0),
            Limits::nodes(0),
            Limits::move_time(Duration::ZERO),
            Limits::clock(Clock::default().moves_to_go(0)),
            Limits::clock(endless_clock).or_nodes(500),
            few.or_move_time(Duration::MAX).or_depth(u32::MAX),
            few.lines(0),
            few.lines(usize::MAX),
        ] {
            let best = engine.search(&game, &limits).best_move().unwrap();
            assert!(game.clone().play(best).is_ok(), "{limits:?}");
        }
        for level in [Level::MIN, Level::MAX] {
            assert!(game.clone().play(engine.play(&game, level).unwrap()).is_ok());
        }
    }
}

#[test]
fn a_finished_game_has_no_move() {
    let mut engine = engine();
    for fen in ["R5k1/5ppp/8/8/8/8/8/4K3 b", "7k/5Q2/8/8/8/8/8/4K3 b"] {
        let analysis = engine.search(&game_from(fen), &Limits::default());
        assert_eq!((analysis.best_move(), analysis.score()), (None, None));
        assert_eq!(engine.play(&game_from(fen), Level::MIN), None);
    }
}

#[test]
fn a_search_among_moves_takes_only_legal_ones() {
    let (mut engine, game, limits) =
        (engine(), game_from("6k1/5ppp/8/8/8/8/8/R3K3 w"), Limits::depth(4).lines(5));
    let [mate, other] = ["Ra8", "Ke2"].map(|text| game.position().parse_san(text).unwrap());
    let lines = engine.search_among(&game, &[other, mate, other], &limits).unwrap().lines;
    assert_eq!((lines.len(), lines[0].score, lines[1].moves[0]), (2, Score::Mate(1), other));
    assert_eq!(engine.search_among(&game, &[], &limits).unwrap().lines, []);
    assert!(engine.search_among(&Game::default(), &[mate], &limits).is_err());
}

#[test]
fn bad_settings_and_files_are_errors_that_change_nothing() {
    let usual = Config::default;
    for config in
        [usual().hash_mib(0), usual().hash_mib(usize::MAX), usual().threads(0), usual().threads(usize::MAX)]
    {
        assert!(matches!(Engine::new(config), Err(EngineError::OutOfRange { .. })));
    }
    assert_eq!(
        Level::new(599).unwrap_err().to_string(),
        "a level ranges from 600 to 2800, so it cannot be 599"
    );
    assert!(Book::new(Cursor::new(b"not a book")).is_err());

    let mut engine = engine();
    let lines = |engine: &mut Engine| {
        engine.clear();
        engine.search(&Game::default(), &Limits::depth(4)).lines
    };
    let before = lines(&mut engine);
    assert!(matches!(engine.load_network(&b"not a network"[..]), Err(EngineError::Network(_))));
    assert_eq!(lines(&mut engine), before);
    engine.load_network(&include_bytes!("fixtures/network-v1.nnue")[..]).unwrap();
    assert_ne!(lines(&mut engine), before);
}

#[test]
fn undoing_moves_gives_back_each_earlier_game() {
    let mut random = fastrand::Rng::with_seed(30);
    for _ in 0..20 {
        let (mut game, mut earlier) = (Game::new(Position::chess960(random.u32(..960)).unwrap()), Vec::new());
        while let Some(mv) = random.choice(game.position().legal_moves()).filter(|_| earlier.len() < 80) {
            earlier.push((game.clone(), mv));
            game.play(mv).unwrap();
        }
        for (before, mv) in earlier.into_iter().rev() {
            assert_eq!((game.undo(), &game), (Some(mv), &before));
        }
        assert_eq!(game.undo(), None);
    }
}

#[test]
fn a_refused_move_leaves_the_game_as_it_was() {
    let mut game = Game::default();
    for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
        let mv = game.position().parse_san(text).unwrap();
        game.play(mv).unwrap();
        assert_eq!(
            game.play(mv).unwrap_err().to_string(),
            format!("{mv} is not a legal move in this position")
        );
    }
    assert_eq!((game.moves().len(), game.ending()), (8, Some(Ending::Repetition)));
}

#[cfg(feature = "uci")]
#[test]
fn a_server_hears_its_input_during_every_kind_of_job() {
    use std::task::Poll;

    use tessera::uci::{Server, Status};
    let dice = "setoption name UCI_Variant value dicechess\nposition fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PNB";
    for (script, last_line) in [
        ("go infinite", "bestmove"),
        ("go perft 12", "info string error: perft was stopped"),
        ("bench 99", "info string error: the bench was stopped"),
        (&format!("{dice}\ngo infinite"), "bestmove"),
    ] {
        let (sender, output) = std::sync::mpsc::channel();
        let mut server =
            Server::new(move |line| sender.send(line.to_owned()).map_err(std::io::Error::other)).unwrap();
        script.lines().for_each(|line| server.receive(line));
        let mut input = [None, Some("isready"), None, Some("stop")].into_iter();
        assert_eq!(
            server.run(|| input
                .next()
                .flatten()
                .map_or(Poll::Pending, |line| Poll::Ready(Some(line.to_owned())))),
            Status::Idle
        );
        let lines: Vec<String> = output.try_iter().collect();
        assert!(
            lines.contains(&"readyok".to_owned()) && lines.last().unwrap().starts_with(last_line),
            "{lines:#?}"
        );
        server.receive("quit");
        assert_eq!(server.run(|| Poll::Pending), Status::Finished);
    }
}
