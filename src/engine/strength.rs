//! Playing weakly as people do: by looking less far ahead, and by misjudging what is seen.

use crate::search::Task;

pub(super) const LEAST_ELO: u32 = 600;
pub(super) const MOST_ELO: u32 = 2800;
const ELO_STEP: u32 = 200;

/// For each step of Elo: the nodes for a move, and the greatest error in an evaluation.
const LEVELS: [(u32, u32); 12] = [
    (21, 1500),
    (30, 1120),
    (44, 830),
    (68, 620),
    (107, 470),
    (172, 355),
    (290, 260),
    (500, 190),
    (890, 130),
    (1620, 83),
    (3000, 45),
    (6000, 0),
];

/// Enough to drive a bare king into mate.
const MATING_NODES: u64 = 4000;

pub(super) fn weaken(task: &mut Task, elo: u32) {
    let (mut nodes, misjudgement) = level(elo);
    let position = task.game.position();
    if position.board().color(!position.side_to_move()).several() {
        task.misjudgement = misjudgement;
    } else {
        nodes = nodes.max(MATING_NODES);
    }
    task.limits.nodes = Some(task.limits.nodes.map_or(nodes, |asked| asked.min(nodes)));
}

fn level(elo: u32) -> (u64, u32) {
    let (step, past) = (((elo - LEAST_ELO) / ELO_STEP) as usize, (elo - LEAST_ELO) % ELO_STEP);
    let (below, above) = (LEVELS[step], LEVELS[(step + 1).min(LEVELS.len() - 1)]);
    let between = |below: u32, above: u32| (below * (ELO_STEP - past) + above * past) / ELO_STEP;
    (between(below.0, above.0).into(), between(below.1, above.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_higher_rating_never_sees_less_or_errs_more() {
        for elo in LEAST_ELO..MOST_ELO {
            assert!(level(elo).0 <= level(elo + 1).0 && level(elo).1 >= level(elo + 1).1);
        }
        assert_eq!(level(MOST_ELO).1, 0);
    }
}
