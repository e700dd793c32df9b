//! How closely one network follows another on the positions of recorded games.

use std::fmt;
use std::sync::Arc;

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;
use tengen_board::Move;
use tengen_game::{Game, Rules};
use tengen_net::Network;
use tengen_puct::{Evaluator, RawEvaluation, Symmetry};

use crate::corpus::Moves;

/// Sums over positions.
#[derive(Default)]
pub struct Agreement {
    positions: usize,
    same_first_move: usize,
    policy_divergence: f64,
    lead_error: f64,
    win_rate_error: f64,
    largest_win_rate_error: f64,
}

/// Compares on `positions` random positions, which go through the games in turn. Half are under
/// Japanese rules and half under Chinese, with the usual komi.
pub fn compare(games: &[Moves], networks: [Arc<Network>; 2], positions: usize) -> Agreement {
    let evaluators = || networks.clone().map(Evaluator::new);
    let one = |[teacher, student]: &mut [Evaluator; 2], number: usize| {
        let (record, mut random) =
            (&games[number % games.len()], SmallRng::seed_from_u64(number as u64));
        let mut game = Game::new(record.size);
        game.set_rules(if random.random() { Rules::JAPANESE } else { Rules::CHINESE });
        record.replay_into(&mut game, random.random_range(0..=record.turns.len()));
        let symmetry = [Symmetry::new(random.random())];
        let ask =
            |network: &mut Evaluator| network.evaluate(&game, game.to_move(), &symmetry).remove(0);
        Agreement::of(&game, &ask(teacher), &ask(student))
    };
    let each: Vec<_> = (0..positions).into_par_iter().map_init(evaluators, one).collect();
    each.into_iter().fold(Agreement::default(), Agreement::add)
}

impl Agreement {
    fn of(game: &Game, teacher: &RawEvaluation, student: &RawEvaluation) -> Self {
        let moves = game.size().points().map(Move::Play).chain([Move::Pass]);
        let priors: Vec<[f32; 2]> =
            moves.filter_map(|mv| Some([teacher.prior(mv)?, student.prior(mv)?])).collect();
        let first = |who: usize| {
            (0..priors.len()).max_by(|&a, &b| priors[a][who].total_cmp(&priors[b][who]))
        };
        let divergence = priors.iter().map(|&[p, q]| p * (p.max(1e-20) / q.max(1e-20)).ln());
        let value = |evaluation: &RawEvaluation| evaluation.win - evaluation.loss;
        let win_rate_error = ((value(teacher) - value(student)).abs() / 2.0).into();
        Self {
            positions: 1,
            same_first_move: usize::from(first(0) == first(1)),
            policy_divergence: divergence.sum::<f32>().into(),
            lead_error: (teacher.lead - student.lead).abs().into(),
            win_rate_error,
            largest_win_rate_error: win_rate_error,
        }
    }

    fn add(self, other: Self) -> Self {
        Self {
            positions: self.positions + other.positions,
            same_first_move: self.same_first_move + other.same_first_move,
            policy_divergence: self.policy_divergence + other.policy_divergence,
            lead_error: self.lead_error + other.lead_error,
            win_rate_error: self.win_rate_error + other.win_rate_error,
            largest_win_rate_error: self.largest_win_rate_error.max(other.largest_win_rate_error),
        }
    }
}

impl fmt::Display for Agreement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let count = self.positions.max(1) as f64;
        writeln!(f, "positions        {}", self.positions)?;
        writeln!(f, "same first move  {:.1}%", 100.0 * self.same_first_move as f64 / count)?;
        writeln!(f, "policy KL        {:.6}", self.policy_divergence / count)?;
        writeln!(f, "lead error       {:.2} points", self.lead_error / count)?;
        writeln!(f, "win rate error   {:.3}%", 100.0 * self.win_rate_error / count)?;
        write!(f, "  at most        {:.3}%", 100.0 * self.largest_win_rate_error)
    }
}
