//! The constants of the playout strategy.

use crate::dice::percent;

pub(crate) struct Params {
    // How often a playout tries each tactic. Playouts that always answer are too
    // alike to average out their mistakes.
    pub atari_chance: u8,
    pub two_liberty_chance: u8,
    pub race_chance: u8,
    pub shape_chance: u8,
    pub late_capture_chance: u8,

    /// A worker that shares the tree descends as many times in a row as the board fits into this.
    /// Where playouts are short, the top nodes then move between the cores' caches less often.
    pub shared_batch_area: usize,
    /// Visits after which a move gets a node.
    pub expand_after: u32,
    /// The visits at which a move's own results weigh as much as any number of RAVE's.
    pub rave_equivalence: f32,
    /// How many results of the node's mean a move's RAVE starts with.
    pub rave_start: f32,
    /// The weight of the bonus `prior * sqrt(node visits) / visits`.
    pub exploration: f32,
    /// The weight of the bonus `sqrt(prior / visits)`.
    pub prior_bias: f32,
    /// The visits that both bonuses count from.
    pub prior_visits: f32,
    /// A node with n visits considers `first_width + widening * sqrt(n)` moves.
    pub first_width: f32,
    pub widening: f32,
    /// The share of a playout's worth that comes from the margin and not from who won.
    pub margin_share: f32,
}

pub(crate) const PARAMS: Params = Params {
    atari_chance: percent(95),
    two_liberty_chance: percent(85),
    race_chance: percent(30),
    shape_chance: percent(100),
    late_capture_chance: percent(50),

    shared_batch_area: 361,
    expand_after: 8,
    rave_equivalence: 1500.0,
    rave_start: 10.0,
    exploration: 0.3,
    prior_bias: 1.0,
    prior_visits: 8.0,
    first_width: 5.0,
    widening: 0.6,
    margin_share: 0.05,
};
