//! The options' names and ranges, and what setting each one does.

use std::num::IntErrorKind;
use std::time::Duration;

use super::backend::Backend;
use super::notice::{Notice, Notices};
use super::options::{Options, Variant};
use crate::chess::notation::quote;
use crate::engine::{Engine, Level};

/// An option's type and default, and the function that takes a checked value.
pub(super) enum OptionKind {
    Spin {
        default: i32,
        min: i32,
        max: i32,
        set: Setter<i32>,
    },
    Check {
        default: bool,
        set: Setter<bool>,
    },
    /// The first choice is the default. The function takes a choice's index.
    Combo {
        choices: &'static [&'static str],
        set: Setter<usize>,
    },
    /// Empty by default.
    Text(Setter<String>),
    Button(Setter<()>),
}

type Setter<Value> = Box<dyn Fn(&mut Backend, Value) -> Notices>;

/// What a setter may return.
trait Reply {
    fn notices(self) -> Notices;
}

impl Reply for () {
    fn notices(self) -> Notices {
        Vec::new()
    }
}

impl Reply for Notices {
    fn notices(self) -> Notices {
        self
    }
}

impl Reply for String {
    fn notices(self) -> Notices {
        vec![Notice::Info(self)]
    }
}

impl<Success: Reply> Reply for Result<Success, String> {
    fn notices(self) -> Notices {
        self.map_or_else(|cause| vec![Notice::Error(cause)], Reply::notices)
    }
}

fn setter<Value, Answer: Reply>(set: impl Fn(&mut Backend, Value) -> Answer + 'static) -> Setter<Value> {
    Box::new(move |backend, value| set(backend, value).notices())
}

fn spin<Answer: Reply>(
    default: i32,
    min: i32,
    max: i32,
    set: impl Fn(&mut Backend, i32) -> Answer + 'static,
) -> OptionKind {
    OptionKind::Spin { default, min, max, set: setter(set) }
}

fn check(default: bool, set: fn(&mut Backend, bool)) -> OptionKind {
    OptionKind::Check { default, set: setter(set) }
}

impl Backend {
    /// Every advertised option, by name.
    pub fn option_list() -> Vec<(&'static str, OptionKind)> {
        use OptionKind::{Button, Combo};
        let usual = Options::default();
        let (least_elo, most_elo) = (Level::MIN.elo() as i32, Level::MAX.elo() as i32);
        #[rustfmt::skip]
        let list = [
            ("Hash", spin(usual.hash_mib as i32, 1, Engine::MAX_HASH_MIB as i32, |backend, mib| backend.set_hash(mib as usize))),
            ("Threads", spin(usual.threads as i32, 1, Engine::MAX_THREADS as i32, |backend, count| backend.set_threads(count as usize))),
            ("Move Overhead", spin(usual.move_overhead.as_millis() as i32, 0, 5000, |backend, time| {
                backend.options.move_overhead = Duration::from_millis(time as u64);
            })),
            ("MultiPV", spin(usual.multi_pv as i32, 1, 256, |backend, lines| backend.options.multi_pv = lines as usize)),
            // Only tells the GUI that it may send `go ponder`.
            ("Ponder", check(false, |_, _| {})),
            ("UCI_Chess960", check(usual.chess960, |backend, on| backend.options.chess960 = on)),
            ("UCI_Variant", Combo {
                choices: &Variant::NAMES,
                set: setter(|backend, index: usize| backend.set_variant(Variant::ALL[index])),
            }),
            ("UCI_ShowWDL", check(usual.show_wdl, |backend, on| backend.options.show_wdl = on)),
            ("UCI_LimitStrength", check(usual.limit_strength, |backend, on| backend.options.limit_strength = on)),
            ("UCI_Elo", spin(usual.elo as i32, least_elo, most_elo, |backend, elo| backend.options.elo = elo as u32)),
            ("Human Pace", check(usual.human_pace, |backend, on| backend.options.human_pace = on)),
            ("UCI_AnalyseMode", check(usual.analyse_mode, |backend, on| backend.options.analyse_mode = on)),
            ("Seed", spin(usual.seed as i32, 0, i32::MAX, |backend, seed| backend.options.seed = seed as u32)),
            ("Clear Hash", Button(setter(|backend, ()| backend.forget()))),
        ];
        list.into_iter().chain(file_options()).chain(tunable_options()).collect()
    }

    /// A bad name or value leaves the option as it was.
    pub fn set_option(&mut self, name: &str, value: &str) -> Notices {
        if name.eq_ignore_ascii_case("UCI_Opponent") {
            return Vec::new();
        }
        let Some((name, kind)) =
            Self::option_list().into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
        else {
            return vec![Notice::Error(format!("unknown option {}", quote(name)))];
        };
        let refuse =
            |wanted: &str| vec![Notice::Error(format!("{name} takes {wanted}, not {}", quote(value)))];
        match kind {
            OptionKind::Spin { min, max, set, .. } => {
                let Some(asked) = parse_saturating(value) else { return refuse("a whole number") };
                let granted = asked.clamp(min, max);
                let clamped = || {
                    Notice::Error(format!(
                        "{name} ranges from {min} to {max}, so {} becomes {granted}",
                        quote(value)
                    ))
                };
                (granted != asked).then(clamped).into_iter().chain(set(self, granted)).collect()
            }
            OptionKind::Check { set, .. } => match value.to_ascii_lowercase().parse() {
                Ok(on) => set(self, on),
                Err(_) => refuse("true or false"),
            },
            OptionKind::Combo { choices, set } => {
                match choices.iter().position(|choice| choice.eq_ignore_ascii_case(value)) {
                    Some(index) => set(self, index),
                    None => refuse(&choices.join(" or ")),
                }
            }
            OptionKind::Text(set) => set(self, if value == "<empty>" { "" } else { value }.to_owned()),
            OptionKind::Button(press) => press(self, ()),
        }
    }
}

fn parse_saturating(text: &str) -> Option<i32> {
    text.parse().map(Some).unwrap_or_else(|error: std::num::ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => Some(i32::MAX),
        IntErrorKind::NegOverflow => Some(i32::MIN),
        _ => None,
    })
}

#[cfg(not(feature = "cli"))]
fn file_options() -> impl Iterator<Item = (&'static str, OptionKind)> {
    std::iter::empty()
}

#[cfg(feature = "cli")]
fn file_options() -> impl Iterator<Item = (&'static str, OptionKind)> {
    use crate::engine::syzygy::Prober;
    use OptionKind::{Button, Text};
    let usual = Options::default();
    #[rustfmt::skip]
    let list = [
        ("HashFile", Text(setter(|backend, path| backend.options.hash_file = path))),
        ("Save Hash", Button(setter(|backend, ()| backend.save_hash()))),
        ("Load Hash", Button(setter(|backend, ()| backend.load_hash()))),
        ("OwnBook", check(usual.own_book, |backend, on| backend.options.own_book = on)),
        ("BookFile", Text(setter(Backend::load_book))),
        ("SyzygyPath", Text(setter(Backend::load_tablebases))),
        ("SyzygyProbeLimit", spin(usual.probe_limit as i32, 0, Prober::MAX_PIECES as i32, |backend, pieces| {
            backend.options.probe_limit = pieces as u32;
        })),
        ("SyzygyProbeDepth", spin(usual.probe_depth, 1, 100, |backend, depth| backend.options.probe_depth = depth)),
        ("Syzygy50MoveRule", check(usual.fifty_move_rule, |backend, on| backend.options.fifty_move_rule = on)),
        ("EvalFile", Text(setter(Backend::load_network))),
        ("Debug Log File", Text(setter(|_, path| super::files::log_to_file(path)))),
    ];
    list.into_iter()
}

#[cfg(not(feature = "tune"))]
fn tunable_options() -> impl Iterator<Item = (&'static str, OptionKind)> {
    std::iter::empty()
}

#[cfg(feature = "tune")]
fn tunable_options() -> impl Iterator<Item = (&'static str, OptionKind)> {
    let parameters = crate::engine::TUNABLES.iter().map(|tunable| {
        let set = |_: &mut Backend, value| tunable.value.store(value, std::sync::atomic::Ordering::Relaxed);
        (tunable.name, spin(tunable.default, *tunable.range.start(), *tunable.range.end(), set))
    });
    parameters.chain([("NodeClock", check(false, |backend, on| backend.options.node_clock = on))])
}
