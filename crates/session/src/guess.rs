//! A move that is tried in the place of a mistake, in the quiz or in a drill, and what it is worth.

use serde::{Deserialize, Serialize};
use tengen_board::Move;
use tengen_game::{Game, Turn};
use tengen_judge::{Cause, CauseKind, Critic};
use tengen_runtime::{Effort, Job, SearchSetup};

use crate::review::{ReviewedMove, effort_per_position};
use crate::study::Line;
use crate::wire::Vertex;

/// A guess is good if it loses no more than so many points.
const GOOD_POINTS: f32 = 2.0;
/// Up to so many points, or this share of what the game's move lost, it is too close to call. The
/// network's error grows with what is at stake, and a stronger one often prefers such a move.
const CLOSE_POINTS: f32 = 3.0;
const CLOSE_SHARE: f32 = 1.0 / 3.0;
/// Whatever loses more than this share of what the game's move did is worse.
const MOST_SHARE: f32 = 0.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Attempt {
    pub guess: Guess,
    /// The move, and the best play after it.
    pub line: Line,
}

/// What a guess is worth. A loss is in points, against the best move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Guess {
    BeingJudged,
    Best,
    /// It is about as good as the best.
    Good,
    /// It is far better than the game's move, and Tengen cannot tell whether it is as good as the best.
    TooCloseToCall,
    /// It is the move of the game.
    Played {
        loss: f32,
    },
    Worse {
        loss: f32,
        reason: Option<String>,
    },
}

/// The search that judges a guess. It fails with a sentence.
pub(crate) type Judging = Job<'static, Result<Attempt, String>>;

/// Whether the person is told the best move with the verdict on their guess.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Answer {
    Shown,
    /// They may try again, so a reason must not give it away.
    Hidden,
}

/// The most points that a guess may lose and still be good, or too close to call.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Tolerance {
    good: f32,
    close: f32,
}

impl Tolerance {
    /// That of a guess in the place of a move that lost so many points.
    pub fn after_losing(points: f32) -> Self {
        let most = MOST_SHARE * points;
        Self {
            good: GOOD_POINTS.min(most),
            close: CLOSE_POINTS.max(CLOSE_SHARE * points).min(most),
        }
    }

    fn verdict(self, loss: f32) -> Guess {
        if loss <= self.good {
            Guess::Good
        } else if loss <= self.close {
            Guess::TooCloseToCall
        } else {
            Guess::Worse { loss, reason: None }
        }
    }
}

impl Attempt {
    /// The review's word on a move that it names, which a second search could only contradict. `game`
    /// is the position before the `mistake`.
    pub(crate) fn known(game: &Game, mistake: &ReviewedMove, mv: Move) -> Option<Self> {
        let (vertex, details) = (Vertex::new(game.size(), mv), mistake.details.as_ref());
        let (guess, line) = if vertex == mistake.vertex {
            (Guess::Played { loss: mistake.points_lost }, mistake.played_line().cloned().collect())
        } else if vertex == mistake.best {
            (Guess::Best, mistake.best_line.clone())
        } else {
            let better = details?.better.iter().find(|it| it.vertex == vertex)?;
            let searched = details?.candidates.iter().find(|it| it.vertex == vertex)?;
            // The lesser rivals had one short search each, which settles only a clear case.
            (searched.points_lost <= GOOD_POINTS / 2.0)
                .then(|| (Guess::Good, better.line.clone()))?
        };
        Some(Self { guess, line: Line::spelt(game, mistake.color.into(), &line) })
    }

    /// Compares any other legal move with the review's best.
    pub(crate) fn judge(
        (setup, effort): (&SearchSetup, Effort),
        game: &Game,
        mistake: &ReviewedMove,
        mv: Move,
        answer: Answer,
    ) -> Judging {
        let (setup, game, mistake) = (setup.clone(), game.clone(), mistake.clone());
        let (color, best) =
            (mistake.color.into(), mistake.best.on(game.size()).unwrap_or(Move::Pass));
        let failed = |cause| format!("The search has failed: {cause}");
        Job::new(|control| async move {
            let mut critic = Critic::new(&setup, effort_per_position(effort), usize::MAX, control);
            let mut critique =
                critic.compare(&game, Turn { color, mv }, best).await.map_err(failed)?;
            let mut guess = Tolerance::after_losing(mistake.points_lost).verdict(critique.loss());
            if let Guess::Worse { reason, .. } = &mut guess {
                critic.explain(&game, &mut critique).await.map_err(failed)?;
                let tells =
                    |it: &Cause| it.kind == CauseKind::Bigger || names(&it.sentence, &mistake.best);
                let cause =
                    critique.cause.take().filter(|it| answer == Answer::Shown || !tells(it));
                *reason = cause.map(|it| it.sentence);
            }
            Ok(Self { guess, line: Line::new(&game, color, critique.played.moves) })
        })
    }
}

fn names(sentence: &str, vertex: &Vertex) -> bool {
    sentence.split(|letter: char| !letter.is_alphanumeric()).any(|word| word == vertex.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_doubt_about_a_guess_grows_with_the_mistake() {
        let verdicts = |lost| {
            [1.5, 2.5, 6.0].map(|loss| match Tolerance::after_losing(lost).verdict(loss) {
                Guess::Good => "good",
                Guess::TooCloseToCall => "close",
                _ => "worse",
            })
        };
        assert_eq!(verdicts(2.0), ["worse", "worse", "worse"]);
        assert_eq!(verdicts(4.0), ["good", "worse", "worse"]);
        assert_eq!(verdicts(8.0), ["good", "close", "worse"]);
        assert_eq!(verdicts(20.0), ["good", "close", "close"]);
    }

    #[test]
    fn a_point_is_named_only_by_a_whole_word() {
        let named = ["D1", "D16", "C3"].map(|it| names("White cuts at D16.", &Vertex(it.into())));
        assert_eq!(named, [false, true, false]);
    }
}
