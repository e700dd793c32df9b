//! The numbers that a verdict is tuned by, grouped by the decision that they serve.
//!
//! An ownership is from the view of the chain or the colour in question. It runs from -1, if the
//! opponent always gets the point, to 1.

/// How much evidence of ownership is gathered.
pub(super) struct EvidenceParams {
    /// The playouts that one thread makes at a time. A batch is seeded by its number, so the result
    /// does not depend on the threads.
    pub playouts_per_batch: u64,
    /// The batches after which the evidence is looked at.
    pub batches_per_round: u64,
    /// The rounds after which playouts stop in any case.
    pub most_rounds: u64,
    /// Playouts stop sooner once every chain's ownership is this far from zero.
    pub conclusive: f32,
    /// The network's share in the ownership. It judges life and death far better than playouts do.
    /// Playouts are surer of sekis, so the share shrinks where they find one.
    pub network_weight: f32,
}

pub(super) const EVIDENCE: EvidenceParams = EvidenceParams {
    playouts_per_batch: 32,
    batches_per_round: 8,
    most_rounds: 6,
    conclusive: 0.6,
    network_weight: 0.75,
};

/// Which stones are so plainly alive that they can bound a fight.
pub(super) struct WallParams {
    /// The evidence is sure of a point from this ownership on.
    pub sure: f32,
    /// A group with this many sure points of territory is alive.
    pub living_space: usize,
}

pub(super) const WALLS: WallParams = WallParams { sure: 0.8, living_space: 7 };

/// How much is read. The limits are nodes and not times, so a verdict is the same on every machine.
pub(super) struct ReadingParams {
    /// A fight with more empty points than this is large. It is read last, with nodes of its own.
    pub most_empty_points: usize,
    /// A fight with more than this is left to the evidence if that is sure of the chain's fate.
    pub most_empty_points_if_sure: usize,
    /// The nodes for one question about a compact fight. One that is spread out gets fewer, since
    /// its nodes take longer.
    pub nodes_per_question: u64,
    /// The nodes for all the questions that one reader is asked.
    pub nodes_in_all: u64,
    /// The same two for large fights. Such a one is settled by a few moves for two eyes, or not at all.
    pub nodes_per_large_question: u64,
    pub nodes_for_large_fights: u64,
    /// The size of the reader's transposition table.
    pub table_bytes: usize,
    /// The outside liberties that the chain being read keeps when the others are filled.
    pub outside_liberties: usize,
    /// The outside liberties that each other chain of its colour keeps, which leave it time to
    /// connect.
    pub outside_liberties_of_friends: usize,
}

pub(super) const READING: ReadingParams = ReadingParams {
    most_empty_points: 20,
    most_empty_points_if_sure: 12,
    nodes_per_question: 60_000,
    nodes_in_all: 500_000,
    nodes_per_large_question: 8_000,
    nodes_for_large_fights: 100_000,
    table_bytes: 2 << 20,
    outside_liberties: 4,
    outside_liberties_of_friends: 2,
};

/// How a chain's status follows from the evidence.
pub(super) struct StatusParams {
    /// A chain is dead below this ownership, at which the opponent gets it in 60% of the playouts.
    pub dead: f32,
    /// The fate of a chain or a point is in doubt while its ownership is nearer to zero than this.
    pub clear: f32,
    /// A chain inside the opponent's territory is dead below this ownership already.
    pub intruder: f32,
    /// It takes this many empty points to make such a territory.
    pub least_territory: usize,
    /// A chain that cannot be killed but is not settled is given at least this ownership. It then
    /// counts as alive, and as worth another move.
    pub unsettled_life: f32,
    /// A chain is in seki if this share of the playouts leave it a liberty that neither side can
    /// fill.
    pub seki: f32,
}

pub(super) const STATUS: StatusParams = StatusParams {
    dead: -0.2,
    clear: 0.5,
    intruder: 0.3,
    least_territory: 4,
    unsettled_life: 0.4,
    seki: 0.5,
};

/// Which points are territory, and which borders are still open.
pub(super) struct BorderParams {
    /// A point that is not enclosed is likely to become territory from this ownership on.
    pub likely: f32,
    /// No invasion lives in an enclosed region of this size.
    pub too_small_to_invade: usize,
    /// A region between the colours is unfinished if it has this many likely points. With fewer it
    /// is dame, as a referee would have it.
    pub least_unfinished: usize,
}

pub(super) const BORDERS: BorderParams =
    BorderParams { likely: 0.6, too_small_to_invade: 8, least_unfinished: 5 };
