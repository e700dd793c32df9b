//! The constants of the playout strategy.

use crate::rng::percent;

tengen_mcts::params! {
    "playout",
    /// In percent, how often a playout tries each tactic. Playouts that always answer are too alike
    /// to average out their mistakes.
    atari_chance = 95.0, 0.0..=100.0;
    two_liberty_chance = 85.0, 0.0..=100.0;
    race_chance = 30.0, 0.0..=100.0;
    shape_chance = 100.0, 0.0..=100.0;
    late_capture_chance = 50.0, 0.0..=100.0;

    /// Visits after which a move gets a node.
    expand_after = 8.0, 0.0..=1000.0;
    /// The visits at which a move's own results weigh as much as any number of RAVE's.
    rave_equivalence = 1500.0, 1.0..=1e6;
    /// How many results of the node's mean a move's RAVE starts with.
    rave_start = 10.0, 0.1..=1000.0;
    /// The weight of the bonus `prior * sqrt(node visits) / visits`.
    exploration = 0.3, 0.0..=10.0;
    /// The weight of the bonus `sqrt(prior / visits)`.
    prior_bias = 1.0, 0.0..=10.0;
    /// The visits that both bonuses count from.
    prior_visits = 8.0, 0.1..=1000.0;
    /// A node with n visits considers `first_width + widening * sqrt(n)` moves.
    first_width = 5.0, 1.0..=1000.0;
    widening = 0.6, 0.0..=100.0;
    /// The share of a playout's utility that comes from the margin and not from who won.
    margin_share = 0.05, 0.0..=1.0;
}

/// The tactics' chances, as the rolls that they must stay below.
#[derive(Clone, Copy)]
pub(crate) struct Chances {
    pub atari: u8,
    pub two_liberties: u8,
    pub race: u8,
    pub shape: u8,
    pub late_capture: u8,
}

impl Chances {
    pub fn of(params: &Params) -> Self {
        Self {
            atari: percent(params.atari_chance),
            two_liberties: percent(params.two_liberty_chance),
            race: percent(params.race_chance),
            shape: percent(params.shape_chance),
            late_capture: percent(params.late_capture_chance),
        }
    }
}
