//! How large a loss must be before an evaluator may call it a mistake.
//! `docs/review.md` has the measurements.

use tengen_board::Size;
use tengen_runtime::Network;

use super::Critique;

/// The multiply-adds for each point from which a network is of the class of b10c128, and of b18c384nbt.
const MEDIUM_NETWORK: u64 = 500_000;
const LARGE_NETWORK: u64 = 5_000_000;
const BY_PLAYOUTS: Scale = Scale {
    margins: [7.0, 15.0],
    agreements: [0.45, 0.6],
    most_noise: f32::INFINITY,
    better: Some("the built-in network"),
};
const BY_SMALL: Scale = Scale {
    margins: [3.0, 7.0],
    agreements: [0.55, 0.7],
    most_noise: f32::INFINITY,
    better: Some("KataGo's b10c128"),
};
const BY_MEDIUM: Scale = Scale {
    margins: [2.0, 3.0],
    agreements: [0.55, 0.7],
    most_noise: 2.0,
    better: Some("KataGo's b18c384nbt"),
};
/// The largest ones get so few visits that they are no surer than b10c128 of a 9-dan's moves.
const BY_LARGE: Scale = Scale { margins: [1.0, 3.5], better: None, ..BY_MEDIUM };

/// Each pair holds a figure for kyu-level players, and one for 9-dans.
struct Scale {
    margins: [f32; 2],
    agreements: [f32; 2],
    /// A slow network gets too few visits to read out a strong player's fight. Its searches then
    /// differ by more than this.
    most_noise: f32,
    better: Option<&'static str>,
}

/// What it takes for one player's move to count as a mistake or as a good move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thresholds {
    /// The least loss, in points, that is more than the evaluator's own error.
    pub margin: f32,
    /// The share of the player's moves that the evaluator found obvious or best.
    pub agreement: Option<f32>,
    most_noise: f32,
    /// If the player seems too strong for the evaluator, a network that would see more.
    pub better_network: Option<&'static str>,
}

impl Thresholds {
    /// `agreement` is the share of the player's moves that the evaluator found obvious or best, if
    /// there are enough to tell. The more it agrees, the likelier a disagreement is its own fault.
    pub fn of(network: Option<&Network>, agreement: Option<f32>) -> Self {
        let work = network
            .map(|network| network.multiply_adds(Size::STANDARD) / Size::STANDARD.area() as u64);
        let Scale { margins: [least, most], agreements: [kyu, dan], most_noise, better } =
            match work {
                None => BY_PLAYOUTS,
                Some(work) if work < MEDIUM_NETWORK => BY_SMALL,
                Some(work) if work < LARGE_NETWORK => BY_MEDIUM,
                Some(_) => BY_LARGE,
            };
        let strength = agreement.map_or(0.0, |share| ((share - kyu) / (dan - kyu)).clamp(0.0, 1.0));
        let margin = (2.0 * (least + strength * (most - least))).round() / 2.0;
        let is_stronger = strength > 2.0 / 3.0;
        let most_noise = if is_stronger { most_noise } else { f32::INFINITY };
        Self { margin, agreement, most_noise, better_network: better.filter(|_| is_stronger) }
    }

    /// Whether the move is a mistake beyond doubt.
    pub fn finds_fault(self, critique: &Critique) -> bool {
        critique.loss() - critique.noise >= self.margin && critique.noise <= self.most_noise
    }

    /// Whether the move seems to lose as much as a mistake does, however unsure that is.
    pub fn suspects_fault(self, critique: &Critique) -> bool {
        critique.loss() >= self.margin
    }

    /// Whether the move is clearly better than all that the search came up with. Half the margin is
    /// enough, because the player's choice is itself evidence for the move.
    pub fn finds_merit(self, critique: &Critique) -> bool {
        -critique.loss() - critique.noise >= self.margin / 2.0
    }
}
