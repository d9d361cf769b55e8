//! The course of a game, drawn with block characters.

use crate::chess::{Color, Position};
use crate::review::standing::Standing;

const MAX_COLUMNS: usize = 72;
const MARGIN: usize = 7;
const MIN_LABEL_SPACING: usize = 8;
/// For each row outwards from the axis, the leads in centipawns that fill half of it and all of it.
const ROWS: [[i32; 2]; 4] = [[25, 50], [100, 150], [225, 300], [450, 600]];

/// White's lead goes up and Black's down. Move numbers, counted on from `start`, run along the bottom.
pub(super) fn draw(start: &Position, standings: &[Standing]) -> String {
    let plies_per_column = standings.len().div_ceil(MAX_COLUMNS).max(1);
    let leads: Vec<_> =
        standings.chunks(plies_per_column).filter_map(<[_]>::last).map(|last| last.centipawns()).collect();
    let row = |[half, whole]: [i32; 2], sign: i32, half_block: char| {
        let cell = |&lead: &i32| match lead * sign {
            height if height >= whole => '█',
            height if height >= half => half_block,
            _ => ' ',
        };
        format!("{:>+5.1} │{}", f64::from(whole * sign) / 100.0, leads.iter().map(cell).collect::<String>())
    };

    let mut lines: Vec<_> = ROWS.into_iter().rev().map(|levels| row(levels, 1, '▄')).collect();
    lines.push(format!("    0 ┼{}", "─".repeat(leads.len())));
    lines.extend(ROWS.map(|levels| row(levels, -1, '▀')));
    lines.push(move_numbers(start, standings.len(), plies_per_column));
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// Every fifth move's number, as far as there is room, under the position where White is to make it.
fn move_numbers(start: &Position, positions: usize, plies_per_column: usize) -> String {
    let first_ply = 2 * u64::from(start.fullmove_number()) + u64::from(start.side_to_move() == Color::Black);
    let (mut line, mut next_free) = (String::new(), 0);
    for (index, ply) in (first_ply..).take(positions).enumerate() {
        let column = MARGIN + index / plies_per_column;
        if (index == 0 || ply % 10 == 0) && column >= next_free {
            line = format!("{line:column$}{}", ply / 2);
            next_free = (column + MIN_LABEL_SPACING).max(line.len() + 1);
        }
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leads_rise_and_fall_from_the_axis() {
        let mut standings = [0, 30, 160, 700, 10, -30, -100, -300].map(Standing::Centipawns).to_vec();
        standings.push(Standing::Mate { winner: Color::Black, moves: 2 });
        let expected = [
            " +6.0 │   █",
            " +3.0 │   █",
            " +1.5 │  ██",
            " +0.5 │ ▄██",
            "    0 ┼─────────",
            " -0.5 │     ▀███",
            " -1.5 │      ▀██",
            " -3.0 │       ██",
            " -6.0 │        █",
            "       1       5",
        ];
        assert_eq!(draw(&Position::start(), &standings).lines().collect::<Vec<_>>(), expected);
    }

    #[test]
    fn any_game_fits_the_width() {
        for length in [1, 72, 73, 500, 20_001] {
            let graph = draw(&Position::start(), &vec![Standing::Centipawns(900); length]);
            assert!(graph.lines().take(9).all(|line| line.chars().count() <= MARGIN + MAX_COLUMNS));
        }
    }
}
