//! Advice at full strength, from searches that leave the opponent's tree and rank alone.
//!
//! All of them are the [`Critic`]'s, as in a review, so that they hold under any komi.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tengen_board::{Color, Move, Size};
use tengen_engine::{Control, Effort, Engine};
use tengen_game::{Game, Turn};
use tengen_judge::{Critic, Critique, Line, Thresholds};

use super::messages::Event;
use crate::review::Cause;
use crate::wire::{Side, Vertex};

/// The longest that a hint, the score or a judgement takes.
const TIME: Duration = Duration::from_secs(2);
/// A judgement is many searches. Each gets this fraction of a move's visits, because an even share
/// would be too few to show anything.
const VISITS_SHARED_BY: u64 = 4;
/// A move that loses fewer points than this is as good as the best.
const SMALL_LOSS: f32 = 1.0;
/// A loss of so many points is worth an interruption if it is sure, and is never called playable.
const LARGE_LOSS: f32 = 5.0;
/// From this ownership on, a point is shown as somebody's.
const OWNED: f32 = 0.5;
const MOVES_SHOWN: usize = 6;

/// What the person wants to know of the position.
#[derive(Clone, Copy)]
pub(super) enum Topic {
    Hint,
    Score,
}

/// What a move is worth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Judgement {
    pub vertex: Vertex,
    /// The move, and the best play after it.
    pub line: Vec<Vertex>,
    pub grade: Grade,
}

/// A move against the best of the others. A loss is in points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Grade {
    Good,
    /// The loss is within the evaluator's own error.
    Playable {
        better: Vertex,
    },
    /// The move seems to lose much, but the searches do not confirm that.
    Doubtful {
        loss: f32,
        better: Vertex,
    },
    /// `reply` is the opponent's best answer, unless that is a pass.
    Mistake {
        loss: f32,
        better: Vertex,
        reply: Option<Vertex>,
        reason: Option<Cause>,
    },
}

impl Judgement {
    fn of(critique: &Critique, thresholds: Thresholds, size: Size) -> Self {
        let (played, loss) = (&critique.played, critique.loss());
        let grade = match critique.rivals.first().map(|rival| Vertex::new(size, rival.first())) {
            Some(better) if thresholds.finds_fault(critique) => {
                let reply = played.moves.get(1).and_then(|mv| mv.point());
                let reason = critique.cause.as_ref().map(|cause| Cause::new(size, cause));
                Grade::Mistake {
                    loss,
                    better,
                    reply: reply.map(|it| Vertex::new(size, it)),
                    reason,
                }
            }
            Some(better) if thresholds.suspects_fault(critique) || loss >= LARGE_LOSS => {
                Grade::Doubtful { loss, better }
            }
            Some(better) if loss >= SMALL_LOSS => Grade::Playable { better },
            _ => Grade::Good,
        };
        Self { vertex: Vertex::new(size, played.first()), line: first_moves(played, size), grade }
    }

    pub(super) fn deserves_a_warning(&self) -> bool {
        matches!(self.grade, Grade::Mistake { loss, .. } if loss >= LARGE_LOSS)
    }
}

impl Topic {
    /// The answer for the side to move, given the best line.
    pub fn answer(self, game: &Game, best: &Line) -> Event {
        let (standing, color) = (&best.standing, game.to_move());
        let lead = color.sign() * standing.black_lead;
        match self {
            Self::Hint => Event::Hint { line: first_moves(best, game.size()), lead },
            Self::Score => {
                let black = standing.black_win_rate;
                let win_rate = if color == Color::Black { black } else { 1.0 - black };
                let owners = standing.black_ownership.iter().copied().map(owner).collect();
                Event::Score { lead, win_rate, owners }
            }
        }
    }
}

/// The best line in the engine's game, or why the search failed.
pub(super) fn evaluate(engine: &Engine) -> impl Future<Output = Result<Line, String>> + use<> {
    let (mut critic, game) = (critic(engine, effort(engine)), engine.game().clone());
    async move { Ok(critic.quick_evaluation(&game, game.to_move()).await?.best) }
}

/// What a legal move of the side to move in `game` is worth, or why a search failed.
pub(super) fn judge(
    engine: &Engine,
    game: Game,
    mv: Move,
) -> impl Future<Output = Result<Judgement, String>> + use<> {
    let Effort { visits, time } = effort(engine);
    let visits = visits.map(|visits| visits.div_ceil(VISITS_SHARED_BY));
    let time = time.map(|time| time / (Critic::EXAMINATION + Critic::EXPLANATION));
    let mut critic = critic(engine, Effort { visits, time });
    let network = engine.search_setup().network_for(game.size());
    let thresholds = Thresholds::of(network, None);
    async move {
        let mut critique = critic.examine(&game, Turn { color: game.to_move(), mv }).await?;
        if thresholds.finds_fault(&critique) {
            critic.explain(&game, &mut critique).await?;
        }
        Ok(Judgement::of(&critique, thresholds, game.size()))
    }
}

fn critic(engine: &Engine, effort: Effort) -> Critic {
    Critic::new(engine.search_setup(), effort, usize::MAX, Control::default())
}

fn effort(engine: &Engine) -> Effort {
    let settings = engine.settings();
    let time = settings.move_time.map_or(TIME, |time| time.min(TIME));
    Effort { visits: settings.playouts, time: Some(time) }
}

fn first_moves(line: &Line, size: Size) -> Vec<Vertex> {
    line.moves.iter().take(MOVES_SHOWN).map(|&mv| Vertex::new(size, mv)).collect()
}

fn owner(black_ownership: f32) -> Option<Side> {
    if black_ownership >= OWNED {
        Some(Side::Black)
    } else if black_ownership <= -OWNED {
        Some(Side::White)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use tengen_engine::Network;
    use tengen_judge::Standing;

    use super::*;

    /// The grade of Black's A1 if it loses so much against E5.
    fn grade(network: Option<&Network>, loss: f32, noise: f32) -> Grade {
        let size = Size::square(9).unwrap();
        let line = |vertex, lead| {
            let mut standing = Standing::default();
            standing.set_lead(lead);
            Line { moves: vec![size.parse_vertex(vertex).unwrap()], standing }
        };
        let critique = Critique {
            color: Color::Black,
            played: line("A1", -loss),
            rivals: vec![line("E5", 0.0)],
            also_tried: Vec::new(),
            noise,
            cause: None,
        };
        Judgement::of(&critique, Thresholds::of(network, None), size).grade
    }

    #[test]
    fn a_large_loss_that_is_not_confirmed_is_doubtful_and_never_playable() {
        let (network, better) = (Network::builtin(), || Vertex("E5".into()));
        let by_network = |loss, noise| grade(Some(&network), loss, noise);
        assert_eq!(by_network(13.0, 11.0), Grade::Doubtful { loss: 13.0, better: better() });
        assert_eq!(by_network(4.0, 2.0), Grade::Doubtful { loss: 4.0, better: better() });
        assert_eq!(grade(None, 6.0, 0.0), Grade::Doubtful { loss: 6.0, better: better() });
        assert!(matches!(by_network(13.0, 1.0), Grade::Mistake { loss: 13.0, .. }));
        assert_eq!(by_network(2.0, 0.0), Grade::Playable { better: better() });
        assert_eq!(by_network(0.5, 0.0), Grade::Good);
    }
}
