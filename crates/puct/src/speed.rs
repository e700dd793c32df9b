//! How fast a network evaluates real positions, features included and with no cache.

use std::sync::Arc;
use std::time::Duration;

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use tengen_board::{Move, Size};
use tengen_game::Game;
use tengen_mcts::GameState;
use tengen_net::Network;
use web_time::Instant;

use crate::features::{CheapFeatures, Purpose, RecentBoards};
use crate::{Evaluator, Symmetry, sides};

/// Evaluates games on one thread for about `time`, in the batches that a search uses. Returns the
/// evaluations a second.
pub fn evaluations_per_second(network: &Arc<Network>, size: Size, time: Duration) -> f64 {
    let game = Game::new(size);
    let (past, start) = (RecentBoards::of(&game), GameState::new(&game, game.to_move()));
    let mut positions = vec![start.clone(); network.batch_size(sides(size))];
    let (mut evaluator, mut random) = (Evaluator::new(network.clone()), SmallRng::seed_from_u64(1));
    let (began, mut count) = (Instant::now(), 0);
    while count == 0 || began.elapsed() < time {
        evaluator.clear();
        for position in &positions {
            let cheap = CheapFeatures::of(position, Purpose::Search);
            evaluator.add(&past, position, cheap, Symmetry::new(random.random()));
        }
        evaluator.run(size, 0);
        for (index, position) in positions.iter_mut().enumerate() {
            // The games follow the policy, so that they have the ladders and fights of real ones.
            let evaluation = evaluator.result(index, position);
            let empty = position.board().empty_points();
            let prior = |&point: &_| evaluation.prior(Move::Play(point));
            match empty.choose_weighted(&mut random, |point| prior(point).unwrap_or(0.0)) {
                Ok(&point) if position.depth() < size.area() * 3 / 4 => position.play(point.into()),
                _ => position.clone_from(&start),
            }
        }
        count += positions.len();
    }
    count as f64 / began.elapsed().as_secs_f64()
}
