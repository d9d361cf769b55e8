//! The king zones that a new network can have.

use crate::nnue::KingZones;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(super) enum Layout {
    #[value(name = "1")]
    One,
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
}

impl Layout {
    /// Zones are finest at home, where kings spend most of the game.
    pub fn zones(self) -> KingZones {
        let ranks: [[u8; 4]; 8] = match self {
            Self::One => [[0; 4]; 8],
            Self::Four => [[0, 0, 1, 1], [2; 4], [3; 4], [3; 4], [3; 4], [3; 4], [3; 4], [3; 4]],
            Self::Eight => [[0, 1, 2, 3], [4, 4, 5, 5], [6; 4], [6; 4], [7; 4], [7; 4], [7; 4], [7; 4]],
        };
        KingZones(bytemuck::cast(ranks))
    }
}
