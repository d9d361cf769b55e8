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

/// Each line is `name = default, range, SPSA step`.
macro_rules! tunables {
    ($($(#[$doc:meta])+ $name:ident = $default:literal, $range:expr, $step:literal;)*) => {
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
            name: stringify!($name),
            default: $default,
            range: $range,
            step: $step,
            value: &values::$name,
        },)*];
    };
}

// The units: "eval" is that of a `Value`, "SEE" is a hundredth of a pawn, "history" is that of the move
// histories, whose entries end at 16,384, and "ply/1024" is a 1024th of a ply.
tunables! {
    /// Half the width of the first aspiration window, in eval.
    aspiration_window = 20, 4..=60, 8;
    /// What the expected score squared is divided by, to give the window's further half-width in eval.
    aspiration_score_divisor = 12695, 3000..=40000, 3000;
    /// The halfmove clock at which fifty-move scaling would leave nothing of an eval, in plies.
    fading_plies = 223, 120..=400, 30;
    /// The least depth of internal iterative reduction, in plies.
    iir_depth = 7, 2..=12, 2;
    /// The lead over beta at which a node counts as improving for its moves, in eval.
    improving_lead = 40, 0..=150, 25;
    /// The least depth at which a node that fails low counts as a former PV node if its parent does, in plies.
    tt_pv_inheritance_depth = 5, 1..=20, 2;

    /// The slope of the soft time limit against the share of nodes that the best move's rivals take, in thousandths.
    time_per_rival_nodes = 1640, 0..=3000, 600;
    /// What it loses for each iteration in which the best move stays, in thousandths.
    time_per_stable_iteration = 41, 0..=150, 30;
    /// What it gains for each recent change of the best move, in thousandths.
    time_per_change = 136, 0..=600, 120;
    /// What it gains for each unit of eval by which the score is below its running mean, in thousandths.
    time_per_fall = 18, 0..=50, 9;
    /// The same for the fall since the last move, in thousandths.
    time_per_fall_since_last_move = 6, 0..=30, 5;
    /// The least that a rising score leaves of it, in thousandths.
    time_least_trend = 819, 400..=1000, 140;
    /// The most that a falling score makes of it, in thousandths.
    time_most_trend = 1713, 1000..=3000, 350;

    /// The razoring margin at depth 0, in eval.
    razor_base = 268, 50..=800, 140;
    /// What each unit of depth squared adds to it, in eval.
    razor_per_depth = 212, 50..=600, 110;
    /// The RFP margin for each ply, in eval.
    rfp_per_depth = 68, 20..=200, 22;
    /// What each unit of depth squared adds to it, in eval.
    rfp_growth = 6, 0..=20, 3;
    /// What an improving node takes from it, in eval.
    rfp_improving = 47, 0..=200, 30;
    /// What a cut node takes from it, in eval.
    rfp_cut_node = 15, -40..=60, 14;
    /// What a worsening opponent takes from it, in eval.
    rfp_opponent_worsening = 15, 0..=80, 12;
    /// The share of the correction's size that is added to it, in 16ths.
    rfp_per_correction = 12, 0..=48, 8;
    /// The share of the lead over beta that RFP returns, in 16ths.
    rfp_blend = 9, 0..=16, 4;
    /// The static eval's lead over beta that a null move needs at depth 0, in eval.
    null_move_base = 122, 0..=400, 70;
    /// What each ply takes from that lead, in eval.
    null_move_per_depth = 15, 0..=40, 8;
    /// What an improving node takes from that lead, in eval.
    null_move_improving = 29, -50..=150, 30;
    /// The null move's reduction at depth 0, in ply/1024.
    null_move_reduction = 4435, 2048..=8192, 1280;
    /// What each ply adds to that reduction, in ply/1024.
    null_move_reduction_per_depth = 444, 64..=640, 128;
    /// The lead over beta that adds a ply to that reduction, in eval.
    null_move_lead_per_ply = 146, 50..=500, 90;
    /// How far ProbCut's beta lies above the node's, in eval.
    probcut_margin = 197, 80..=500, 80;
    /// What an improving node takes from that margin, in eval.
    probcut_improving = 39, 0..=150, 40;
    /// The lead over that beta in quiescence search that takes a ply from ProbCut's search, in eval.
    probcut_lead_per_ply = 265, 60..=900, 150;
    /// How far above beta a shallow TT score must lie to cut off without a search, in eval.
    tt_probcut_margin = 282, 100..=800, 90;
    /// The opponent's worsening that takes a further ply from a reduced move, in eval.
    hindsight_margin = 103, 0..=300, 55;

    /// What a node that is not improving takes from the LMR depth that move pruning goes by, in ply/1024.
    lmr_depth_not_improving = 323, 0..=2000, 300;
    /// The moves that LMP allows at depth 0, in 16ths of a move.
    lmp_base = 43, 8..=120, 16;
    /// What each unit of depth squared adds to them, in 16ths of a move.
    lmp_growth = 9, 2..=30, 5;
    /// `lmp_base` for an improving node, in 16ths of a move.
    lmp_improving_base = 52, 16..=160, 28;
    /// `lmp_growth` for an improving node, in 16ths of a move.
    lmp_improving_growth = 14, 4..=40, 7;
    /// How much 256 of history scales the moves allowed, in 1024ths of a doubling.
    lmp_per_history = 10, 0..=60, 7;
    /// The same for 16 of a move's promise.
    lmp_per_promise = 24, 0..=80, 14;
    /// The same for each unit of eval above alpha.
    lmp_per_lead = 30, 0..=50, 10;
    /// The same, downwards, for each unit of eval below alpha, before it is divided by one more than the depth.
    lmp_per_shortfall = 38, 0..=90, 16;
    /// The same for each unit of correction.
    lmp_per_correction = 3, -6..=14, 4;
    /// The same, downwards, for a node with a TT move.
    lmp_tt_move = 485, -400..=1500, 350;
    /// A quiet move's futility margin at LMR depth 0, in eval.
    futility_base = 114, 0..=400, 55;
    /// What each ply of LMR depth adds to it, in eval.
    futility_per_depth = 89, 30..=250, 38;
    /// The share of the correction's size that is added to it, in 16ths.
    futility_per_correction = 10, 0..=48, 6;
    /// A noisy move's futility margin at LMR depth 0, before its victim, in eval.
    noisy_futility_base = 204, 0..=500, 110;
    /// What each ply of LMR depth adds to it, in eval.
    noisy_futility_per_depth = 127, 50..=400, 70;
    /// How far below zero history pruning begins, for each ply, in history.
    history_pruning_per_depth = 4601, 1000..=12000, 2200;
    /// The history that adds a ply to a quiet move's LMR depth.
    history_per_ply = 7429, 2000..=24000, 3500;
    /// What a quiet move may lose for each unit of LMR depth squared, in SEE.
    quiet_see_per_depth = 25, 5..=80, 11;
    /// What a quiet check may lose besides, for each ply, in SEE.
    check_see_per_depth = 82, 0..=500, 60;
    /// What a noisy move may lose for each ply, in SEE.
    noisy_see_per_depth = 98, 30..=200, 40;
    /// The score from which the game counts as won, and the search looks for a mate, in eval.
    mating_attack_alpha = 700, 200..=2000, 80;
    /// How far the futility base of quiescence search lies above the stand pat, in eval.
    quiescence_futility = 113, 30..=400, 80;
    /// What one unit of a victim's SEE value adds to that base, in 16ths of eval.
    quiescence_victim_weight = 40, 12..=64, 9;
    /// What a capture may lose in quiescence search, in SEE.
    quiescence_see_margin = 44, 0..=150, 40;
    /// What each unit of eval below alpha takes from that loss, in 64ths of SEE.
    quiescence_see_per_shortfall = 7, 0..=32, 4;

    /// The least depth at which a TT move is tested for singularity, in plies.
    singular_depth = 5, 3..=9, 1;
    /// What a present or former PV node adds to that depth, in plies.
    singular_depth_tt_pv = 2, 0..=4, 1;
    /// How far singular beta lies below the TT score for each ply, in 16ths of eval.
    singular_per_depth = 14, 6..=48, 8;
    /// How far below singular beta the other moves must stay for a double extension, in eval.
    double_extension_margin = 7, 0..=60, 12;
    /// The same for a triple extension, in eval.
    triple_extension_margin = 46, 20..=250, 45;
    /// What a PV node adds to both margins, in eval.
    pv_extension_margin = 126, 0..=500, 60;
    /// The share of the correction's size that is taken from both, in 16ths.
    extension_per_correction = 2, 0..=16, 3;
    /// The depth below which a double extension also deepens the node's other moves, in plies.
    critical_node_depth = 7, 0..=20, 5;
    /// What a TT move that is not singular loses if its score is at least beta, in plies.
    negative_extension = 2, 0..=4, 1;
    /// What it loses otherwise at a cut node, in plies.
    cut_negative_extension = 2, 0..=4, 1;
    /// How far below alpha the static eval must be for an extension without a test, in eval.
    shallow_singular_margin = 22, 0..=120, 20;

    /// The LMR reduction that every late move starts with, in ply/1024.
    lmr_base = 1110, 0..=2000, 450;
    /// What each unit of log2(depth) times log2(move number) adds, in ply/1024.
    lmr_scale = 209, 100..=350, 50;
    /// What each ply of a deep node takes away, in ply/1024.
    lmr_per_deep_ply = 135, -100..=400, 100;
    /// What a cut node adds, in ply/1024.
    lmr_cut_node = 2256, 0..=3000, 700;
    /// What a cut node without a TT move adds besides, in ply/1024.
    lmr_cut_node_without_tt_move = 605, -500..=2000, 500;
    /// What a node that is not improving adds, in ply/1024.
    lmr_not_improving = 445, 0..=2000, 500;
    /// What an all node adds, in ply/1024, once this is divided by two more than its depth.
    lmr_all_node = 2693, -4000..=8000, 2400;
    /// What the root takes away, in ply/1024.
    lmr_root = 742, -1000..=2500, 600;
    /// What a PV node takes away, in ply/1024.
    lmr_pv = 1093, 0..=2000, 550;
    /// What a present or former PV node takes away, in ply/1024.
    lmr_tt_pv = 377, 0..=2000, 550;
    /// What such a node takes away besides if its TT entry is as deep as it is, in ply/1024.
    lmr_deep_tt_pv = 508, -500..=2000, 500;
    /// What such a node takes away besides if its TT score beats alpha, in ply/1024.
    lmr_good_tt_pv = 266, -500..=2000, 400;
    /// What a singular search takes away, in ply/1024.
    lmr_singular_search = 321, -1500..=1500, 600;
    /// What each unit of the correction's size takes away, in ply/1024.
    lmr_per_correction = 10, 0..=20, 5;
    /// What each unit of a correction in the mover's favour takes away besides, in ply/1024.
    lmr_per_signed_correction = 4, -6..=16, 4;
    /// What is added for each unit by which the static eval after the move is below alpha, in ply/1024.
    lmr_per_childs_shortfall = 9, 0..=30, 5;
    /// What is taken away if the TT has no move in answer, in ply/1024.
    lmr_no_answer = 322, -400..=1400, 400;
    /// What is added if its answer is noisy, in ply/1024.
    lmr_noisy_answer = 407, -400..=1600, 500;
    /// What is taken away if the TT shows that the opponent has failed low after the move, in ply/1024.
    lmr_child_failed_low = 470, -400..=1800, 550;
    /// What a quiet move that loses by SEE adds, in ply/1024.
    lmr_losing_quiet = 501, -300..=2400, 600;
    /// What is added if the node's children keep failing high, in ply/1024.
    lmr_many_cutoffs = 1080, 0..=2000, 550;
    /// What is added if just two have, in ply/1024.
    lmr_two_cutoffs = 292, -600..=1500, 500;
    /// What a check takes away, in ply/1024.
    lmr_check = 783, 0..=2000, 600;
    /// What a noisy move takes away, in ply/1024.
    lmr_noisy = 964, 0..=2500, 600;
    /// What 1,024 of a noisy move's history takes away, in ply/1024.
    lmr_per_noisy_history = 106, 0..=400, 70;
    /// What a quiet move gets for each unit by which the eval is below alpha, in ply/1024.
    lmr_per_shortfall = 5, -4..=16, 4;
    /// What a quiet move gets if the TT move is noisy, in ply/1024.
    lmr_noisy_tt_move = 405, 0..=2000, 600;
    /// What the killer move takes away, in ply/1024.
    lmr_killer = 684, 0..=2000, 600;
    /// What 1,024 of a quiet move's history takes away, in ply/1024.
    lmr_per_history = 107, 0..=400, 45;
    /// The reduction above which even a first move loses a ply, in ply/1024.
    lmr_first_move = 3045, 1000..=8000, 600;
    /// The static eval's lead over beta at which it does so too, in eval.
    lmr_first_move_lead = 105, 20..=400, 55;
    /// The lead over the best score that deepens the re-search by a ply, in eval.
    deeper_margin = 55, 10..=150, 28;
    /// The lead below which the re-search loses a ply, in eval.
    shallower_margin = 15, 0..=40, 9;

    /// The promise of moving a piece that is attacked, in ply/1024.
    promise_of_flight = 375, -300..=1500, 300;
    /// What is lost by leaving another piece to a cheaper attacker, in ply/1024.
    promise_lost_by_neglect = 356, -300..=1500, 350;
    /// What a king's move loses, in ply/1024.
    promise_lost_by_king = 328, -400..=1200, 300;
    /// The share of butterfly history in the history that reduces and prunes, in 16ths.
    butterfly_weight = 12, 0..=32, 6;

    /// What one unit of a victim's SEE value counts for in ordering noisy moves, in history.
    victim_weight = 22, 4..=100, 13;
    /// What a noisy move may lose and still come before the quiet ones, in SEE.
    good_noisy_loss = 43, -60..=250, 60;
    /// What a safe check counts for in ordering quiet moves, in history.
    check_bonus = 21671, 0..=40000, 8000;
    /// What a safe attack on a dearer or a loose piece counts for in ordering quiet moves, in history.
    attack_bonus = 9817, 0..=25000, 4500;
    /// What leaving an unsafe square counts for, in history, for each thousandth of a knight at stake.
    escape_weight = 17, 0..=36, 8;
    /// The same, against a move to an unsafe square.
    danger_weight = 24, 0..=50, 10;
    /// The best move's bonus for each ply, in history.
    bonus_per_depth = 286, 50..=500, 85;
    /// The greatest bonus, in history.
    bonus_limit = 3106, 500..=4000, 800;
    /// The lead over beta at which a cutoff earns the bonus of a ply deeper, in eval.
    clear_cutoff_margin = 52, 0..=200, 30;
    /// A failed move's malus for each ply, in history.
    malus_per_depth = 343, 50..=700, 110;
    /// What is taken from that malus, in history.
    malus_offset = 90, -200..=250, 70;
    /// The greatest malus, in history.
    malus_limit = 2105, 500..=4000, 750;
    /// Half of what each place in the order adds to the divisor of the malus, in 32nds.
    malus_sharing = 3, 0..=16, 2;
    /// The share of the bonus that a quiet TT move gets for a TT cutoff, in 16ths.
    tt_cutoff_bonus = 8, 0..=24, 5;
    /// The bonus for a reduced move that also beats alpha in its re-search, in history.
    re_search_bonus = 492, 0..=3000, 500;
    /// The bonus, for each ply, for a move after which the opponent failed low, in history.
    fail_low_bonus_per_depth = 134, 0..=400, 65;
    /// The share of it that is given if that node was not expected to fail low, in 16ths.
    surprise_unexpected = 9, 0..=32, 7;
    /// The share that is added if the move came late, in 16ths.
    surprise_late = 11, 0..=32, 7;
    /// The share that is added if the opponent's score fell well below the static eval, in 16ths.
    surprise_drop = 10, 0..=32, 7;
    /// How far it must fall for that, in eval.
    surprise_drop_margin = 85, 20..=250, 35;
    /// A quiet move's bonus for each unit of static eval that it gained, in history.
    eval_gain_bonus = 10, 0..=20, 4;
    /// What is added to that gain first, in eval.
    eval_gain_offset = 30, -20..=90, 22;
    /// The share of a bonus that continuation history takes, in 16ths.
    continuation_rate = 19, 2..=64, 7;
    /// The share of that which the moves four and six plies earlier take, in 16ths.
    distant_continuation_rate = 13, 0..=32, 7;
    /// The share of a bonus that butterfly history takes, in 16ths.
    butterfly_rate = 19, 2..=48, 8;
    /// The same for the bonus after a fail low, in 16ths.
    fail_low_butterfly_rate = 14, 0..=48, 9;
    /// The share of a bonus that capture history takes, in 16ths.
    noisy_history_rate = 16, 2..=48, 8;
    /// The share of a bonus that pawn history takes, in 16ths.
    pawn_history_rate = 14, 0..=64, 7;
    /// The share of butterfly history that is kept from one search to the next, in 16ths.
    history_kept = 12, 0..=16, 3;

    /// Correction history's bonus for each unit of error and each ply, in eighths.
    correction_rate = 18, 3..=64, 8;
    /// Its greatest bonus, in history.
    correction_limit = 3836, 500..=10000, 2000;
    /// What an entry of the pawn correction history is worth, in 8192nds of eval.
    pawn_correction_weight = 42, 0..=100, 18;
    /// The same for each side's non-pawn correction history, in 8192nds of eval.
    non_pawn_correction_weight = 43, 0..=100, 15;
    /// The same for the table of the moves one and two plies ago, in 8192nds of eval.
    continuation_correction_weight = 53, 0..=100, 18;
    /// The same for the table of the moves one and four plies ago, in 8192nds of eval.
    distant_correction_weight = 17, 0..=100, 12;
}
