//! The constants of the network strategy. `docs/training.md` says how they are tuned.

tengen_mcts::params! {
    "puct",
    /// The weight of exploration is `exploration + growth * ln(1 + visits / growth_visits)`.
    exploration = 1.1, 0.0..=10.0;
    growth = 0.45, 0.0..=10.0;
    growth_visits = 500.0, 1.0..=1e6;
    /// The root explores this many times as much.
    root_exploration = 1.3, 0.0..=10.0;
    /// Above one, the search heeds the prior less.
    temperature = 0.75, 0.25..=4.0;
    root_temperature = 1.0, 0.25..=4.0;
    /// How much worse than its parent an untried move is assumed to be, once all the prior is tried.
    fpu_reduction = 0.34, 0.0..=2.0;
    root_fpu_reduction = 0.25, 0.0..=2.0;
    /// The weight of the loss that a descent counts as until it returns.
    virtual_loss = 0.7, 0.0..=10.0;
    /// The most leaves that a worker evaluates together.
    batch = 4.0, 1.0..=4.0;
    /// The weight of a node's own evaluation beside its children.
    own_weight = 1.5, 0.0..=10.0;
    /// How much of the error seen in like positions is taken off an evaluation.
    bias_share = 0.9, 0.0..=1.0;
    /// A node's error is weighted by its visits to this power. `bias_doubt` is added to the sum of
    /// the weights, so that a few visits correct little.
    bias_exponent = 0.85, 0.0..=1.0;
    bias_doubt = 1.0, 0.01..=100.0;
    /// How much of its weight an error keeps with each move of the game.
    bias_memory = 0.8, 0.0..=1.0;
    /// How far an evaluation counts by the error that the network expects of it, if it says.
    uncertainty = 1.0, 0.0..=1.0;
    /// Transpositions share a node if this is at least a half.
    transpositions = 1.0, 0.0..=1.0;
    /// The least share of the prior for the moves that capture or save a chain, by reading. At zero,
    /// nothing is read.
    capture_prior = 0.3, 0.0..=0.9;
    /// The same for the root's moves that are proved to kill or to save a group.
    vital_prior = 0.3, 0.0..=0.9;
    /// The root's evaluation is the mean over this many symmetries.
    root_symmetries = 1.0, 1.0..=8.0;
    /// The move played has the best utility less this many standard errors...
    standard_errors = 2.0, 0.0..=20.0;
    /// ...and plus this much of the logarithm of its prior, which fades as the errors do...
    choice_prior = 0.18, 0.0..=2.0;
    /// ...among those with this share of the leader's visits.
    least_visit_share = 0.15, 0.0..=1.0;
    /// A search against time ends when the choice leads by this share of the visits that are left.
    patience = 0.4, 0.0..=1.0;
    /// The weight of the score as such, and its scale in board sides.
    static_score_weight = 0.1, 0.0..=2.0;
    static_score_scale = 2.0, 0.1..=10.0;
    /// The same for the score relative to what the root expects, which keeps a decided game sharp.
    dynamic_score_weight = 0.1, 0.0..=2.0;
    dynamic_score_scale = 0.75, 0.1..=10.0;
    /// The dynamic score gains this much weight as the root's win rate nears 0 or 1, where the win
    /// rate no longer tells moves apart.
    decided_score_weight = 0.6, 0.0..=4.0;
}

impl Params {
    pub fn wants_vital_points(&self) -> bool {
        self.vital_prior > 0.0
    }
}
