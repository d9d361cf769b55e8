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

/// Each line is `name = default, range, SPSA step`. After `as` comes the UCI option's name, where that differs.
macro_rules! tunables {
    ($($(#[$doc:meta])+ $name:ident $(as $option:ident)? = $default:literal, $range:expr, $step:literal;)*) => {
        $(
            $(#[$doc])+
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
        pub(crate) static TUNABLES: &[Tunable] = &[$(Tunable {
            name: [$(stringify!($option),)? stringify!($name)][0],
            default: $default,
            range: $range,
            step: $step,
            value: &values::$name,
        },)*];
    };
}

// The units: "eval" is that of a `Score`, "SEE" is a hundredth of a pawn, "history" is that of the move
// histories, whose entries end at 16,384, and "ply/1024" is a 1024th of a ply.
tunables! {
    /// Half the width of the first aspiration window, in eval.
    aspiration_window = 19, 4..=60, 8;
    /// What the expected score squared is divided by, to give the window's further half-width in eval.
    aspiration_score_divisor = 12000, 3000..=40000, 3000;
    /// The halfmove clock at which fifty-move scaling would leave nothing of an eval, in plies.
    fading_plies = 220, 120..=400, 30;
    /// The lead over beta at which a node counts as improving for its moves, in eval.
    improving_lead = 40, 0..=150, 25;
    /// The least depth at which a node that fails low counts as a former PV node if its parent does, in plies.
    tt_pv_inheritance_depth = 5, 1..=20, 2;

    /// The razoring margin at depth 0, in eval.
    razor_base = 297, 50..=800, 140;
    /// What each unit of depth squared adds to it, in eval.
    razor_per_depth = 196, 50..=600, 110;
    /// The RFP margin for each ply, in eval.
    rfp_per_depth as reverse_futility_per_depth = 64, 20..=200, 22;
    /// What each unit of depth squared adds to it, in eval.
    rfp_growth as reverse_futility_growth = 4, 0..=20, 3;
    /// What an improving node takes from it, in eval.
    rfp_improving as reverse_futility_improving = 48, 0..=200, 30;
    /// What a cut node takes from it, in eval.
    rfp_cut_node as reverse_futility_cut_node = 15, -40..=60, 14;
    /// What a worsening opponent takes from it, in eval.
    rfp_opponent_worsening as reverse_futility_after_loss = 15, 0..=80, 12;
    /// The share of the correction's size that is added to it, in 16ths.
    rfp_per_correction as reverse_futility_per_doubt = 12, 0..=48, 8;
    /// The share of the lead over beta that RFP returns, in 16ths.
    rfp_blend as reverse_futility_trust = 8, 0..=16, 4;
    /// The static eval's lead over beta that a null move needs at depth 0, in eval.
    null_move_base = 134, 0..=400, 70;
    /// What each ply takes from that lead, in eval.
    null_move_per_depth = 14, 0..=40, 8;
    /// What an improving node takes from that lead, in eval.
    null_move_improving = 25, -50..=150, 30;
    /// The null move's reduction at depth 0, in ply/1024.
    null_move_reduction = 4240, 2048..=8192, 1280;
    /// What each ply adds to that reduction, in ply/1024.
    null_move_reduction_per_depth = 364, 64..=640, 128;
    /// The lead over beta that adds a ply to that reduction, in eval.
    null_move_lead_per_ply = 176, 50..=500, 90;
    /// How far ProbCut's beta lies above the node's, in eval.
    probcut_margin = 235, 80..=500, 80;
    /// What an improving node takes from that margin, in eval.
    probcut_improving = 48, 0..=150, 40;
    /// How far above beta a shallow TT score must lie to cut off without a search, in eval.
    tt_probcut_margin = 330, 100..=800, 90;
    /// The opponent's worsening that takes a further ply from a reduced move, in eval.
    hindsight_margin = 66, 0..=300, 55;

    /// What a node that is not improving takes from the LMR depth that move pruning goes by, in ply/1024.
    lmr_depth_not_improving as likely_reduction_not_improving = 353, 0..=2000, 300;
    /// The moves that LMP allows at depth 0, in 16ths of a move.
    lmp_base as move_limit_base = 35, 8..=120, 16;
    /// What each unit of depth squared adds to them, in 16ths of a move.
    lmp_growth as move_limit_growth = 9, 2..=30, 4;
    /// `lmp_base` for an improving node, in 16ths of a move.
    lmp_improving_base as move_limit_improving_base = 64, 16..=160, 28;
    /// `lmp_growth` for an improving node, in 16ths of a move.
    lmp_improving_growth as move_limit_improving_growth = 16, 4..=40, 7;
    /// What 4,096 of history adds to the moves allowed, in 16ths of a move.
    lmp_per_history as move_limit_per_history = 9, 0..=60, 8;
    /// A quiet move's futility margin at LMR depth 0, in eval.
    futility_base = 112, 0..=400, 55;
    /// What each ply of LMR depth adds to it, in eval.
    futility_per_depth = 74, 30..=250, 38;
    /// The share of the correction's size that is added to it, in 16ths.
    futility_per_correction as futility_per_doubt = 8, 0..=48, 6;
    /// A noisy move's futility margin at LMR depth 0, before its victim, in eval.
    noisy_futility_base = 188, 0..=500, 110;
    /// What each ply of LMR depth adds to it, in eval.
    noisy_futility_per_depth = 146, 50..=400, 70;
    /// How far below zero history pruning begins, for each ply, in history.
    history_pruning_per_depth = 4565, 1000..=12000, 2200;
    /// The history that adds a ply to a quiet move's LMR depth.
    history_per_ply = 7656, 2000..=24000, 3500;
    /// What a quiet move may lose for each unit of LMR depth squared, in SEE.
    quiet_see_per_depth as quiet_loss_per_depth = 23, 5..=80, 11;
    /// What a quiet check may lose besides, for each ply, in SEE.
    check_see_per_depth as check_loss_per_depth = 82, 0..=500, 60;
    /// What a noisy move may lose for each ply, in SEE.
    noisy_see_per_depth as noisy_loss_per_depth = 106, 30..=200, 40;
    /// The alpha from which no check is pruned by SEE or skipped, since it may mate, in eval.
    mating_attack_alpha as mate_hunt_lead = 700, 200..=2000, 80;
    /// How far the futility base of quiescence search lies above the stand pat, in eval.
    quiescence_futility = 149, 30..=400, 80;
    /// What one unit of a victim's SEE value adds to that base, in 16ths of eval.
    quiescence_victim_weight = 39, 12..=64, 9;
    /// What a capture may lose in quiescence search, in SEE.
    quiescence_see_margin as quiescence_loss = 39, 0..=150, 40;
    /// What each unit of eval below alpha takes from that loss, in 64ths of SEE.
    quiescence_see_per_shortfall = 7, 0..=32, 4;

    /// How far singular beta lies below the TT score for each ply, in 16ths of eval.
    singular_per_depth = 22, 6..=48, 8;
    /// How far below singular beta the other moves must stay for a double extension, in eval.
    double_extension_margin = 12, 0..=60, 12;
    /// The same for a triple extension, in eval.
    triple_extension_margin = 83, 20..=250, 45;
    /// What a PV node adds to both margins, in eval.
    pv_extension_margin = 170, 0..=500, 60;
    /// The share of the correction's size that is taken from both, in 16ths.
    extension_per_correction = 3, 0..=16, 3;
    /// How far below alpha the static eval must be for an extension without a test, in eval.
    shallow_singular_margin = 30, 0..=120, 20;

    /// The LMR reduction that every late move starts with, in ply/1024.
    lmr_base as reduction_base = 960, 0..=2000, 450;
    /// What each unit of log2(depth) times log2(move number) adds, in ply/1024.
    lmr_scale as reduction_scale = 226, 100..=350, 50;
    /// What a cut node adds, in ply/1024.
    lmr_cut_node as reduction_cut_node = 1516, 0..=3000, 700;
    /// What a cut node without a TT move adds besides, in ply/1024.
    lmr_cut_node_without_tt_move as reduction_cut_without_move = 440, -500..=2000, 500;
    /// What a node that is not improving adds, in ply/1024.
    lmr_not_improving as reduction_not_improving = 375, 0..=2000, 500;
    /// What the root takes away, in ply/1024.
    lmr_root as reduction_root = 681, -1000..=2500, 600;
    /// What a PV node takes away, in ply/1024.
    lmr_pv as reduction_on_pv = 658, 0..=2000, 550;
    /// What a present or former PV node takes away, in ply/1024.
    lmr_tt_pv as reduction_was_on_pv = 476, 0..=2000, 550;
    /// What such a node takes away besides if its TT entry is as deep as it is, in ply/1024.
    lmr_deep_tt_pv as reduction_was_deep_on_pv = 426, -500..=2000, 500;
    /// What such a node takes away besides if its TT score beats alpha, in ply/1024.
    lmr_good_tt_pv = 300, -500..=2000, 400;
    /// What a singular search takes away, in ply/1024.
    lmr_singular_search as reduction_singularity_test = 427, -1500..=1500, 600;
    /// What each unit of the correction's size takes away, in ply/1024.
    lmr_per_correction as reduction_per_correction = 6, 0..=20, 5;
    /// What is added if the node's children keep failing high, in ply/1024.
    lmr_many_cutoffs as reduction_many_cutoffs = 892, 0..=2000, 550;
    /// What a check takes away, in ply/1024.
    lmr_check as reduction_check = 1147, 0..=2000, 600;
    /// What a noisy move takes away, in ply/1024.
    lmr_noisy as reduction_noisy = 1031, 0..=2500, 600;
    /// What a noisy move that loses by SEE adds, in ply/1024.
    lmr_losing_noisy as reduction_losing_noisy = 579, -500..=2500, 600;
    /// What 1,024 of a noisy move's history takes away, in ply/1024.
    lmr_per_noisy_history as reduction_per_noisy_history = 141, 0..=400, 70;
    /// What a quiet move gets for each unit by which the eval is below alpha, in ply/1024.
    lmr_per_shortfall as reduction_per_shortfall = 3, -4..=16, 4;
    /// What a quiet move gets if the TT move is noisy, in ply/1024.
    lmr_noisy_tt_move as reduction_noisy_table_move = 704, 0..=2000, 600;
    /// What the killer move takes away, in ply/1024.
    lmr_killer as reduction_killer = 876, 0..=2000, 600;
    /// What 1,024 of a quiet move's history takes away, in ply/1024.
    lmr_per_history as reduction_per_history = 121, 0..=400, 45;
    /// The reduction above which even a first move loses a ply, in ply/1024.
    lmr_first_move = 3100, 1000..=8000, 600;
    /// The lead over the best score that deepens the re-search by a ply, in eval.
    deeper_margin = 46, 10..=150, 28;
    /// The lead below which the re-search loses a ply, in eval.
    shallower_margin = 9, 0..=40, 9;

    /// What one unit of a victim's SEE value counts for in ordering noisy moves, in history.
    victim_weight = 24, 4..=100, 13;
    /// What a safe check counts for in ordering quiet moves, in history.
    check_bonus = 7682, 0..=30000, 6000;
    /// What a safe attack on a dearer piece counts for in ordering quiet moves, in history.
    attack_bonus = 4500, 0..=20000, 3500;
    /// The best move's bonus for each ply, in history.
    bonus_per_depth = 233, 50..=500, 85;
    /// What is taken from that bonus, in history.
    bonus_offset = 39, -200..=200, 70;
    /// The greatest bonus, in history.
    bonus_limit = 2427, 500..=4000, 800;
    /// The lead over beta at which a cutoff earns the bonus of a ply deeper, in eval.
    clear_cutoff_margin = 50, 0..=200, 30;
    /// A failed move's malus for each ply, in history.
    malus_per_depth = 265, 50..=700, 110;
    /// What is taken from that malus, in history.
    malus_offset = 80, -200..=250, 70;
    /// The greatest malus, in history.
    malus_limit = 1575, 500..=4000, 750;
    /// Half of what each place in the order adds to the divisor of the malus, in 32nds.
    malus_sharing = 3, 0..=16, 2;
    /// The share of the malus that the opponent's refuted first move gets, in 16ths.
    refuted_malus = 4, 0..=40, 8;
    /// The share of the bonus that a quiet TT move gets for a TT cutoff, in 16ths.
    tt_cutoff_bonus = 8, 0..=24, 5;
    /// The bonus for a reduced move that also beats alpha in its re-search, in history.
    re_search_bonus as underrated_bonus = 469, 0..=3000, 500;
    /// The bonus, for each ply, for a move after which the opponent failed low, in history.
    fail_low_bonus_per_depth = 135, 0..=400, 65;
    /// The share of it that is given if that node was not expected to fail low, in 16ths.
    surprise_unexpected = 10, 0..=32, 7;
    /// The share that is added if the move came late, in 16ths.
    surprise_late = 9, 0..=32, 7;
    /// The share that is added if the opponent's score fell well below the static eval, in 16ths.
    surprise_drop = 7, 0..=32, 7;
    /// How far it must fall for that, in eval.
    surprise_drop_margin = 90, 20..=250, 35;
    /// A quiet move's bonus for each unit of static eval that it gained, in history.
    eval_gain_bonus as evaluation_swing_bonus = 5, 0..=20, 4;
    /// The share of a bonus that continuation history takes, in 16ths.
    continuation_rate = 19, 2..=64, 7;
    /// The share of a bonus that pawn history takes, in 16ths.
    pawn_history_rate = 16, 0..=64, 7;
    /// The share of butterfly history that is kept from one search to the next, in 16ths.
    history_kept = 12, 0..=16, 3;

    /// What an entry of the pawn correction history is worth, in 8192nds of eval.
    pawn_correction_weight = 30, 0..=100, 18;
    /// The same for each side's non-pawn correction history, in 8192nds of eval.
    non_pawn_correction_weight as piece_correction_weight = 29, 0..=100, 15;
    /// The same for the table of the moves one and two plies ago, in 8192nds of eval.
    continuation_correction_weight as move_correction_weight = 33, 0..=100, 18;
    /// The same for the table of the moves one and four plies ago, in 8192nds of eval.
    distant_correction_weight as plan_correction_weight = 13, 0..=100, 12;
}
