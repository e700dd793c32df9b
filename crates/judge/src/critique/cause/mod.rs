//! Why a move lost points, in the words of a teacher.
//!
//! The `comparison` of the move with the best one shows where the points went. From that and the
//! board, each of the other modules puts forward claims of one kind, the most specific first. A claim
//! becomes the cause only if it passes its `trial`, which is a search with that one thing put right.

mod comparison;
mod cuts;
mod groups;
mod kind;
mod ko;
mod tactics;
#[cfg(test)]
mod tests;
mod timing;
mod trial;
mod zone;

use serde::{Deserialize, Serialize};
use tengen_board::Point;
use tengen_game::Game;

use self::comparison::Comparison;
pub use self::kind::CauseKind;
use self::trial::Claim;
pub(super) use self::trial::TRIAL_LOOK;
pub use self::zone::zone;
use super::{Critic, Critique};

/// After so many searches, only claims that need none can pass.
pub(super) const MOST_TRIALS: u32 = 5;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cause {
    pub kind: CauseKind,
    pub sentence: String,
    /// The place that the cause is about, unless that is the move itself.
    pub point: Option<Point>,
    /// The stones in question.
    pub stones: Vec<Point>,
    /// Whether what it says of a group has been read out.
    pub is_proved: bool,
}

impl Critic {
    /// Looks for the cause of a loss. If one holds, the line after the move becomes one that shows it.
    ///
    /// # Errors
    /// Why a search failed.
    pub async fn explain(&mut self, game: &Game, critique: &mut Critique) -> Result<(), String> {
        let Some(comparison) = Comparison::new(game, critique) else { return Ok(()) };
        // A threat is played for the ko, and says nothing of the stones that it threatens.
        let topics = if ko::best_is_a_threat(&comparison) { &[Topic::Ko][..] } else { &Topic::ALL };
        let mut trials = MOST_TRIALS;
        for topic in topics {
            for claim in topic.claims(&comparison).await {
                if let Some((cause, line)) = claim.try_out(self, &comparison, &mut trials).await? {
                    (critique.cause, critique.played.moves) = (Some(cause), line);
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

/// What claims are about. Some take reading, so each is taken up only if no earlier claim has held.
#[derive(Clone, Copy)]
enum Topic {
    Ko,
    Ladder,
    Capture,
    Race,
    Cut,
    LifeOrDeath,
    Weakness,
    Waste,
    Timing,
}

impl Topic {
    /// The most specific comes first.
    const ALL: [Self; 9] = [
        Self::Ko,
        Self::Ladder,
        Self::Capture,
        Self::Race,
        Self::Cut,
        Self::LifeOrDeath,
        Self::Weakness,
        Self::Waste,
        Self::Timing,
    ];

    async fn claims(self, comparison: &Comparison<'_>) -> Vec<Claim> {
        match self {
            Self::Ko => ko::claims(comparison),
            Self::Ladder => Vec::from_iter(tactics::failed_ladder(comparison)),
            Self::Capture => tactics::claims(comparison).await,
            Self::Race => Vec::from_iter(groups::race(comparison)),
            Self::Cut => Vec::from_iter(cuts::claims(comparison)),
            Self::LifeOrDeath => groups::life_or_death(comparison).await,
            Self::Weakness => groups::weakness(comparison),
            Self::Waste => Vec::from_iter(timing::wasted(comparison)),
            Self::Timing => timing::claims(comparison).collect(),
        }
    }
}
