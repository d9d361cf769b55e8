//! The search's margins and weights: constants, or UCI options in a build with the `tune` feature.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering};

#[cfg(feature = "tune")]
pub(crate) struct Tunable {
    pub name: &'static str,
    pub default: i32,
    pub range: std::ops::RangeInclusive<i32>,
    /// A change that is just large enough to matter.
    pub step: i32,
    pub value: &'static AtomicI32,
}

macro_rules! tunables {
    ($($name:ident = $default:literal, $range:expr, $step:literal;)*) => {
        $(
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return values::$name.load(Ordering::Relaxed);
                #[cfg(not(feature = "tune"))]
                return $default;
            }
        )*

        #[cfg(feature = "tune")]
        #[expect(non_upper_case_globals, reason = "each is named after its function")]
        mod values {
            $(pub(super) static $name: super::AtomicI32 = super::AtomicI32::new($default);)*
        }

        #[cfg(feature = "tune")]
        pub(crate) static TUNABLES: &[Tunable] = &[$(
            Tunable { name: stringify!($name), default: $default, range: $range, step: $step, value: &values::$name },
        )*];
    };
}

// Margins are in the evaluation's units, and reductions in 1024ths of a ply.
tunables! {
    aspiration_window = 16, 4..=60, 3;

    razor_base = 280, 50..=800, 40;
    razor_per_depth = 220, 50..=600, 30;
    reverse_futility_per_depth = 62, 20..=200, 8;
    reverse_futility_growth = 3, 0..=20, 1;
    reverse_futility_improving = 55, 0..=200, 10;
    null_move_base = 130, 0..=400, 20;
    null_move_per_depth = 12, 0..=40, 3;
    null_move_lead_per_ply = 190, 50..=500, 25;
    probcut_margin = 220, 80..=500, 20;
    probcut_improving = 50, 0..=150, 10;
    hindsight_margin = 80, 0..=300, 15;

    futility_base = 110, 0..=400, 15;
    futility_per_depth = 95, 30..=250, 10;
    noisy_futility_base = 170, 0..=500, 25;
    noisy_futility_per_depth = 150, 50..=400, 20;
    history_pruning_per_depth = 4200, 1000..=12000, 500;
    history_per_ply = 8500, 2000..=24000, 800;
    quiet_loss_per_depth = 20, 5..=80, 3;
    noisy_loss_per_depth = 85, 30..=200, 10;
    mate_hunt_lead = 700, 200..=2000, 80;
    quiescence_futility = 170, 30..=400, 20;
    quiescence_loss = 40, 0..=150, 12;

    singular_per_depth = 18, 6..=48, 2;
    double_extension_margin = 12, 0..=60, 4;
    triple_extension_margin = 75, 20..=250, 12;

    reduction_base = 820, 0..=2000, 90;
    reduction_scale = 205, 100..=350, 12;
    reduction_noisy = 1000, 0..=2500, 130;
    reduction_cut_node = 1600, 0..=3000, 160;
    reduction_on_pv = 650, 0..=2000, 130;
    reduction_was_on_pv = 750, 0..=2000, 130;
    reduction_not_improving = 600, 0..=2000, 130;
    reduction_check = 850, 0..=2000, 130;
    reduction_killer = 700, 0..=2000, 130;
    reduction_noisy_table_move = 800, 0..=2000, 130;
    reduction_many_cutoffs = 850, 0..=2000, 130;
    reduction_per_correction = 6, 0..=20, 1;
    deeper_margin = 45, 10..=150, 8;
    shallower_margin = 9, 0..=40, 2;

    bonus_per_depth = 190, 50..=500, 25;
    bonus_limit = 1900, 500..=4000, 200;
    malus_per_depth = 230, 50..=700, 30;
    malus_limit = 1600, 500..=4000, 200;
    fail_low_bonus_per_depth = 110, 0..=400, 20;
    evaluation_swing_bonus = 5, 0..=20, 1;

    pawn_correction_weight = 36, 0..=100, 5;
    piece_correction_weight = 30, 0..=100, 5;
    move_correction_weight = 32, 0..=100, 5;
}
