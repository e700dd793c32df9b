//! The numbers that the end of a game is tuned by, grouped by the decision that they serve.

/// How far a game has come.
pub(super) struct Phases {
    /// The search regards a point as somebody's from this ownership on.
    pub owned: f32,
    /// The opening lasts until this share of the board has been played on.
    pub opening: f32,
    /// The opening of a handicap game lasts until this share has been, because White starts out
    /// lost and must be given time.
    pub handicap_opening: f32,
}

pub(super) const PHASES: Phases = Phases { owned: 0.6, opening: 0.2, handicap_opening: 0.45 };

/// Whether another stone is worth playing.
pub(super) struct Passing {
    /// Territory is worth another move while its ownership is below this.
    pub secure: f32,
    /// This lower ownership is enough once the opponent has passed, and so shown that they see
    /// nothing there.
    pub secure_after_a_pass: f32,
    /// A move may replace the search's choice if its win rate is no further behind than this.
    pub tolerance: f32,
    /// A search overrules the verdict if it finds the win rate of passing this far below that of
    /// its choice.
    pub alarm: f32,
    /// With fewer playouts than this, a search's ownership and win rate are no evidence against the
    /// verdict.
    pub trusted_search: u64,
    /// With fewer visits than this, a move's win rate is no evidence against the verdict.
    pub trusted_move: u64,
    /// A move is urgent if it is so many points better than every dame and the pass.
    pub urgent: f32,
}

pub(super) const PASSING: Passing = Passing {
    secure: 0.85,
    secure_after_a_pass: 0.6,
    tolerance: 0.1,
    alarm: 0.3,
    trusted_search: 200,
    trusted_move: 8,
    urgent: 2.5,
};

/// Whether a game is lost beyond hope.
pub(super) struct Resigning {
    /// It takes this many hopeless searches in a row, unless even all the open points would not
    /// help.
    pub patience: u32,
    /// A deficit within this many points may be an error in counting.
    pub counting_error: f32,
    /// The player who is behind may hope to gain this share of the open points beyond their due.
    pub comeback: f32,
    /// White in a handicap game, which White can only win by coming back, may hope for this share.
    pub handicap_comeback: f32,
    /// A rank's opponent is presumably as weak as it is, and may blunder. For each rank below the
    /// strongest it may lose this share of the geometric mean of the board's points and the open
    /// ones.
    pub blunders_a_rank: f32,
    /// With no more than this share of the board open, the opening is over however few the moves.
    pub settled: f32,
}

pub(super) const RESIGNING: Resigning = Resigning {
    patience: 3,
    counting_error: 2.0,
    comeback: 0.1,
    handicap_comeback: 0.5,
    blunders_a_rank: 0.015,
    settled: 0.1,
};

/// What the shape alone says of a move, when there is no verdict.
pub(super) struct Shapes {
    /// A dame that the search has not tried must leave its chain this many liberties.
    pub safe_liberties: usize,
    /// An empty region of more points than this can spare one, and still make two eyes.
    pub large_territory: usize,
    /// Fewer stones than this, inside an eye or put in atari, are a throw-in and no part of a seki.
    pub least_stones_in_seki: usize,
    /// An eye of more points than this, the stones inside it included, is territory.
    pub largest_eye: usize,
}

pub(super) const SHAPES: Shapes =
    Shapes { safe_liberties: 4, large_territory: 8, least_stones_in_seki: 3, largest_eye: 12 };
