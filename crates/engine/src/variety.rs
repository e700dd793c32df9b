//! A choice by lot among equally good opening moves, so that a lost game cannot be replayed.

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use tengen_board::Move;
use tengen_game::Game;
use tengen_runtime::{Analysis, Candidate};

/// The opening has one move for so many points of the board.
const POINTS_A_MOVE: usize = 16;
/// A move is as good as the best if it has this share of its visits, and is no further behind.
const VISIT_SHARE: f32 = 0.2;
const WIN_RATE: f32 = 0.015;
const POINTS: f32 = 0.3;

/// Puts the drawn move first.
pub(crate) fn vary_opening(game: &Game, analysis: &mut Analysis, seed: u64) {
    let size = game.size();
    let stones = size.area() - game.board().empty_points().len();
    let is_opening = game.turns().len().max(stones / 2) < size.area() / POINTS_A_MOVE;
    let Some(best) = analysis.best().filter(|best| is_opening && best.mv != Move::Pass) else {
        return;
    };
    let is_as_good = |rival: &Candidate| {
        rival.mv != Move::Pass
            && rival.visits as f32 >= VISIT_SHARE * best.visits as f32
            && rival.win_rate >= best.win_rate - WIN_RATE
            && rival.score_lead >= best.score_lead - POINTS
    };
    let equals: Vec<_> =
        analysis.candidates.iter().enumerate().filter(|(_, rival)| is_as_good(rival)).collect();
    let mut random = SmallRng::seed_from_u64(seed);
    if let Ok(&(drawn, _)) = equals.choose_weighted(&mut random, |(_, rival)| rival.visits) {
        analysis.candidates[..=drawn].rotate_right(1);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use tengen_board::{Color, Size};

    use super::*;
    use crate::{Engine, Settings, Task};

    #[test]
    fn only_well_searched_moves_that_lose_nothing_are_drawn_and_only_in_the_opening() {
        let mut game = Game::new(Size::square(9).unwrap());
        let settings = Settings { threads: 1, analysis_playouts: Some(1), ..Settings::default() };
        let mut engine = Engine::new(game.clone(), settings).unwrap();
        let mut analysis =
            engine.analyze(&Task::new(Color::Black), |_| std::ops::ControlFlow::Continue(()));
        let found =
            [(100, 0.5, 1.0), (50, 0.49, 0.8), (50, 0.45, 1.0), (50, 0.5, 0.0), (5, 0.6, 2.0)];
        for (candidate, found) in analysis.candidates.iter_mut().zip(found) {
            (candidate.visits, candidate.win_rate, candidate.score_lead) = found;
        }
        let drawn = |game: &Game| -> BTreeSet<Move> {
            let draw = |seed| {
                let mut analysis = analysis.clone();
                vary_opening(game, &mut analysis, seed);
                analysis.candidates[0].mv
            };
            (0..50).map(draw).collect()
        };
        let first =
            |count: usize| analysis.candidates[..count].iter().map(|found| found.mv).collect();
        assert_eq!(drawn(&game), first(2));
        for point in game.size().points().take(5).collect::<Vec<_>>() {
            game.play(Color::Black, point.into()).unwrap();
        }
        assert_eq!(drawn(&game), first(1));
    }
}
