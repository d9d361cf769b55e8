//! The king buckets that a new network can have.

use crate::engine::nnue::KingBuckets;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(in crate::lab::network) enum KingBucketLayout {
    #[value(name = "1")]
    One,
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
    #[value(name = "16")]
    Sixteen,
}

impl KingBucketLayout {
    /// Buckets are finest at home, where kings spend most of the game.
    pub fn buckets(self) -> KingBuckets {
        let ranks: [[u8; 4]; 8] = match self {
            Self::One => [[0; 4]; 8],
            Self::Four => [[0, 0, 1, 1], [2; 4], [3; 4], [3; 4], [3; 4], [3; 4], [3; 4], [3; 4]],
            Self::Eight => [[0, 1, 2, 3], [4, 4, 5, 5], [6; 4], [6; 4], [7; 4], [7; 4], [7; 4], [7; 4]],
            Self::Sixteen => {
                let far = [14, 14, 15, 15];
                [[0, 1, 2, 3], [4, 5, 6, 7], [8, 8, 9, 9], [10, 10, 11, 11], [12, 12, 13, 13], far, far, far]
            }
        };
        KingBuckets(bytemuck::cast(ranks))
    }
}
