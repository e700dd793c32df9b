//! The constants of the network strategy. Their usual values are those that KataGo plays with.

tengen_mcts::params! {
    "puct",
    /// The weight of exploration is `exploration + growth * ln(1 + visits / growth_visits)`.
    exploration = 1.0, 0.0..=10.0;
    growth = 0.45, 0.0..=10.0;
    growth_visits = 500.0, 1.0..=1e6;
    /// How much worse than its parent an untried move is assumed to be, once all the prior is tried.
    fpu_reduction = 0.2, 0.0..=2.0;
    root_fpu_reduction = 0.1, 0.0..=2.0;
    /// The move played has the best utility less this many standard errors...
    standard_errors = 5.0, 0.0..=20.0;
    /// ...among those with this share of the leader's visits.
    least_visit_share = 0.15, 0.0..=1.0;
    /// The weight of the score as such, and its scale in board sides.
    static_score_weight = 0.1, 0.0..=1.0;
    static_score_scale = 2.0, 0.1..=10.0;
    /// The same for the score relative to what the root expects, which keeps a decided game sharp.
    dynamic_score_weight = 0.3, 0.0..=1.0;
    dynamic_score_scale = 0.75, 0.1..=10.0;
}

impl Params {
    /// No utility lies further from zero.
    pub(super) fn utility_range(&self) -> f32 {
        1.0 + self.static_score_weight + self.dynamic_score_weight
    }
}
