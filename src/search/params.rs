//! The search's margins and weights: constants, or UCI options in a build with the `tune` feature.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering};

#[cfg(feature = "tune")]
pub(crate) struct Tunable {
    pub name: &'static str,
    pub default: i32,
    pub range: std::ops::RangeInclusive<i32>,
    /// A change that should cost a few Elo: smaller ones are lost in the noise of a few thousand games.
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

// Margins are in the evaluation's units, reductions in 1024ths of a ply, and move limits and most factors in 16ths.
tunables! {
    aspiration_window = 19, 4..=60, 8;

    razor_base = 297, 50..=800, 140;
    razor_per_depth = 196, 50..=600, 110;
    reverse_futility_per_depth = 64, 20..=200, 22;
    reverse_futility_growth = 4, 0..=20, 3;
    reverse_futility_improving = 48, 0..=200, 30;
    reverse_futility_cut_node = 15, -40..=60, 14;
    reverse_futility_after_loss = 15, 0..=80, 12;
    reverse_futility_per_doubt = 12, 0..=48, 8;
    reverse_futility_trust = 8, 0..=16, 4;
    null_move_base = 134, 0..=400, 70;
    null_move_per_depth = 14, 0..=40, 8;
    null_move_improving = 25, -50..=150, 30;
    null_move_reduction = 4240, 2048..=8192, 1280;
    null_move_reduction_per_depth = 364, 64..=640, 128;
    null_move_lead_per_ply = 176, 50..=500, 90;
    probcut_margin = 235, 80..=500, 80;
    probcut_improving = 48, 0..=150, 40;
    hindsight_margin = 66, 0..=300, 55;

    likely_reduction_not_improving = 353, 0..=2000, 300;
    move_limit_base = 35, 8..=120, 16;
    move_limit_growth = 9, 2..=30, 4;
    move_limit_improving_base = 64, 16..=160, 28;
    move_limit_improving_growth = 16, 4..=40, 7;
    move_limit_per_history = 9, 0..=60, 8;
    futility_base = 112, 0..=400, 55;
    futility_per_depth = 74, 30..=250, 38;
    futility_per_doubt = 8, 0..=48, 6;
    noisy_futility_base = 188, 0..=500, 110;
    noisy_futility_per_depth = 146, 50..=400, 70;
    history_pruning_per_depth = 4565, 1000..=12000, 2200;
    history_per_ply = 7656, 2000..=24000, 3500;
    quiet_loss_per_depth = 23, 5..=80, 11;
    check_loss_per_depth = 82, 0..=500, 60;
    noisy_loss_per_depth = 106, 30..=200, 40;
    mate_hunt_lead = 700, 200..=2000, 80;
    quiescence_futility = 149, 30..=400, 80;
    quiescence_victim_weight = 39, 12..=64, 9;
    quiescence_loss = 39, 0..=150, 40;

    singular_per_depth = 22, 6..=48, 8;
    double_extension_margin = 12, 0..=60, 12;
    triple_extension_margin = 83, 20..=250, 45;

    reduction_base = 960, 0..=2000, 450;
    reduction_scale = 226, 100..=350, 50;
    reduction_cut_node = 1516, 0..=3000, 700;
    reduction_cut_without_move = 440, -500..=2000, 500;
    reduction_not_improving = 375, 0..=2000, 500;
    reduction_root = 681, -1000..=2500, 600;
    reduction_on_pv = 658, 0..=2000, 550;
    reduction_was_on_pv = 476, 0..=2000, 550;
    reduction_was_deep_on_pv = 426, -500..=2000, 500;
    reduction_singularity_test = 427, -1500..=1500, 600;
    reduction_per_correction = 6, 0..=20, 5;
    reduction_many_cutoffs = 892, 0..=2000, 550;
    reduction_check = 1147, 0..=2000, 600;
    reduction_noisy = 1031, 0..=2500, 600;
    reduction_losing_noisy = 579, -500..=2500, 600;
    reduction_per_noisy_history = 141, 0..=400, 70;
    reduction_per_shortfall = 3, -4..=16, 4;
    reduction_noisy_table_move = 704, 0..=2000, 600;
    reduction_killer = 876, 0..=2000, 600;
    reduction_per_history = 121, 0..=400, 45;
    deeper_margin = 46, 10..=150, 28;
    shallower_margin = 9, 0..=40, 9;

    victim_weight = 24, 4..=100, 13;
    check_bonus = 7682, 0..=30000, 6000;
    bonus_per_depth = 233, 50..=500, 85;
    bonus_offset = 39, -200..=200, 70;
    bonus_limit = 2427, 500..=4000, 800;
    malus_per_depth = 265, 50..=700, 110;
    malus_limit = 1575, 500..=4000, 750;
    malus_sharing = 3, 0..=16, 2;
    refuted_malus = 4, 0..=40, 8;
    underrated_bonus = 469, 0..=3000, 500;
    fail_low_bonus_per_depth = 135, 0..=400, 65;
    surprise_unexpected = 10, 0..=32, 7;
    surprise_late = 9, 0..=32, 7;
    surprise_drop = 7, 0..=32, 7;
    evaluation_swing_bonus = 5, 0..=20, 4;
    continuation_rate = 19, 2..=64, 7;
    history_kept = 12, 0..=16, 3;

    pawn_correction_weight = 30, 0..=100, 18;
    piece_correction_weight = 29, 0..=100, 15;
    move_correction_weight = 33, 0..=100, 18;
    plan_correction_weight = 13, 0..=100, 12;
}
