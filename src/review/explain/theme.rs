//! The names of tactical ideas, and of kinds of mistake.

/// A tactical idea that a line shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// The line ends in checkmate.
    Mate,
    /// A king is mated on its home rank, shut in by its own men.
    BackRankMate,
    /// A knight mates a king that its own men surround.
    SmotheredMate,
    /// One piece attacks two.
    Fork,
    /// A piece cannot move or defend, as it shields a greater one.
    Pin,
    /// A piece must move, and the one behind it falls.
    Skewer,
    /// A move uncovers another piece's attack.
    DiscoveredAttack,
    /// Two pieces give check at once.
    DoubleCheck,
    /// An undefended piece is simply taken.
    HangingPiece,
    /// An attacked piece has no safe square.
    TrappedPiece,
    /// A defender is taken, and then what it defended.
    CapturingDefender,
    /// A defender is drawn away from its duty.
    Deflection,
    /// A check or threat comes before an expected recapture.
    Intermezzo,
    /// A pawn reaches the last rank.
    Promotion,
    /// Checks that cannot be escaped draw the game.
    PerpetualCheck,
    /// The side to move has no move, and is not in check.
    Stalemate,
}

impl Theme {
    /// The name in JSON, such as `discoveredAttack`. It is that of Lichess's puzzles, where they have one.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// The name for people, such as `Discovered attack`.
    pub fn title(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Mate => ("mate", "Mate"),
            Self::BackRankMate => ("backRankMate", "Back-rank mate"),
            Self::SmotheredMate => ("smotheredMate", "Smothered mate"),
            Self::Fork => ("fork", "Fork"),
            Self::Pin => ("pin", "Pin"),
            Self::Skewer => ("skewer", "Skewer"),
            Self::DiscoveredAttack => ("discoveredAttack", "Discovered attack"),
            Self::DoubleCheck => ("doubleCheck", "Double check"),
            Self::HangingPiece => ("hangingPiece", "Hanging piece"),
            Self::TrappedPiece => ("trappedPiece", "Trapped piece"),
            Self::CapturingDefender => ("capturingDefender", "Removing the defender"),
            Self::Deflection => ("deflection", "Deflection"),
            Self::Intermezzo => ("intermezzo", "In-between move"),
            Self::Promotion => ("promotion", "Promotion"),
            Self::PerpetualCheck => ("perpetualCheck", "Perpetual check"),
            Self::Stalemate => ("stalemate", "Stalemate"),
        }
    }
}

/// The kind of a mistake, for totals. A mistake that has a reason has exactly one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// The opponent can force mate.
    AllowedMate,
    /// A forced mate was passed over.
    MissedMate,
    /// The reply simply takes something.
    HangingMaterial,
    /// Material falls to a combination.
    AllowedTactic,
    /// Material could have been won.
    MissedMaterial,
    /// A better position became a forced draw.
    AllowedDraw,
    /// A forced draw would have saved the game.
    MissedDraw,
    /// A king is laid open or kept from castling, or an attack on one is passed over.
    KingSafety,
    /// A passed pawn, a trade or a king's place decides an ending.
    Endgame,
    /// Pawns are weakened, time is lost, or a piece gets a better or worse place.
    Positional,
}

impl Kind {
    /// The name for people, such as `Hanging material`.
    pub fn title(self) -> &'static str {
        match self {
            Self::AllowedMate => "Allowing mate",
            Self::MissedMate => "Missing mate",
            Self::HangingMaterial => "Hanging material",
            Self::AllowedTactic => "Losing material to a tactic",
            Self::MissedMaterial => "Missing a win of material",
            Self::AllowedDraw => "Giving away a draw",
            Self::MissedDraw => "Missing a draw",
            Self::KingSafety => "King safety",
            Self::Endgame => "Endgames and passed pawns",
            Self::Positional => "Positional play",
        }
    }
}
