//! When to pass and when to resign.

use std::time::Instant;

use rayon::ThreadPool;
use tengen_board::{Color, Move};
use tengen_game::Game;

use crate::verdict::Judge;
use crate::{Analysis, Decision, Settings, Status};

/// How many hopeless searches in a row it takes to resign.
const PATIENCE: u32 = 3;

/// All that is known once the search for a move has ended.
pub(crate) struct Situation<'a> {
    pub game: &'a Game,
    pub color: Color,
    /// From the view of `color`. Its first candidate is the search's choice.
    pub analysis: &'a Analysis,
    pub settings: &'a Settings,
    /// The opponent's dead stones must be captured before passing.
    pub clean_up: bool,
    /// Under a clock, when the decision is due. It may have passed already.
    pub deadline: Option<Instant>,
    pub pool: &'a ThreadPool,
}

/// What is remembered from one move of a game to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ending {
    /// For Black and for White.
    hopeless_searches: [u32; 2],
}

impl Ending {
    /// The search's choice, unless the game is over or hopeless.
    pub fn decide(&mut self, situation: &Situation, judge: &mut Judge) -> Decision {
        let Situation { game, color, analysis, settings, .. } = *situation;
        let is_hopeless =
            analysis.win_rate < settings.resign_threshold && analysis.score_lead < -2.0;
        let streak = &mut self.hopeless_searches[usize::from(color == Color::White)];
        *streak = if is_hopeless { *streak + 1 } else { 0 };
        if settings.resign && *streak >= PATIENCE {
            return Decision::Resign;
        }
        if game.passes() > 0 && is_won_as_it_stands(situation, judge) {
            return Decision::Move(Move::Pass);
        }
        Decision::Move(analysis.best().map_or(Move::Pass, |best| best.mv))
    }
}

fn is_won_as_it_stands(situation: &Situation, judge: &mut Judge) -> bool {
    let Situation { game, color, analysis, clean_up, deadline, pool, .. } = *situation;
    let verdict = judge.verdict(game, pool, deadline);
    let agrees_with_search = analysis
        .ownership_for(color)
        .all(|(point, owner)| owner < 0.7 || verdict.count().owner(point) == Some(color));
    let leaves_dead = game.size().points().any(|point| {
        game.board().stone(point) == Some(color.opponent())
            && verdict.status(point) == Some(Status::Dead)
    });
    let is_open = analysis.ownership.iter().filter(|owner| owner.abs() < 0.5).count();
    verdict.outcome().winner() == Some(color)
        && agrees_with_search
        && is_open <= game.size().area() / 10
        && !(clean_up && leaves_dead)
}
