//! What a network says of a position, in probabilities and points.

use tengen_board::{Move, Point, Size};
use tengen_game::{KoRule, Scoring};
use tengen_mcts::GameState;
use tengen_net::{Header, MAX_AREA, Output};

use crate::Symmetry;
use crate::features::{CheapFeatures, Purpose};

/// In a search a pass gets at most this many times the prior of all other moves, which is 95%.
const MOST_PASS_ODDS: f32 = 19.0;
/// Marks an illegal move in the policy.
const ILLEGAL: f32 = -1.0;

/// A network's judgement, from the view of the side to move.
#[derive(Clone, Debug)]
pub struct RawEvaluation {
    pub win: f32,
    pub loss: f32,
    pub no_result: f32,
    /// The points by which komi would have to change to make the game even.
    pub lead: f32,
    /// The final score that the network expects against itself, and that of its square.
    pub score: f32,
    pub score_square: f32,
    /// The errors that the network expects of itself. Networks of version 8 do not predict them.
    pub errors: Option<Errors>,
    size: Size,
    /// Each point, then the pass.
    policy: [f32; MAX_AREA + 1],
    ownership: [f32; MAX_AREA],
}

/// How unsure a network is of itself.
#[derive(Clone, Copy, Debug)]
pub struct Errors {
    /// Roughly, how long it will take until the winner is clear.
    pub variance_time: f32,
    pub value: f32,
    pub score: f32,
}

impl RawEvaluation {
    /// The probability of a move, if it is legal.
    pub fn prior(&self, mv: Move) -> Option<f32> {
        let index = mv.point().map_or(self.size.area(), |point| index(self.size, point));
        Some(self.policy[index]).filter(|&prior| prior != ILLEGAL)
    }

    /// From 1 if the side to move gets the point to -1 if its opponent does.
    pub fn ownership(&self, point: Point) -> f32 {
        self.ownership[index(self.size, point)]
    }

    /// The prior of each point, row by row, and then of the pass.
    pub(crate) fn priors(&self) -> impl Iterator<Item = Option<f32>> {
        self.policy[..=self.size.area()].iter().map(|&prior| (prior != ILLEGAL).then_some(prior))
    }

    /// The ownership of each point, row by row.
    pub(crate) fn owners(&self) -> &[f32] {
        &self.ownership[..self.size.area()]
    }

    /// Moves every value `share` of the way towards another evaluation of the same position.
    pub(crate) fn blend_with(&mut self, other: &Self, share: f32) {
        let lean = |(own, others): (&mut f32, &f32)| *own += (others - *own) * share;
        let Self { win, loss, no_result, lead, score, score_square, policy, ownership, .. } = self;
        let others =
            [other.win, other.loss, other.no_result, other.lead, other.score, other.score_square];
        [win, loss, no_result, lead, score, score_square].into_iter().zip(&others).for_each(lean);
        policy.iter_mut().zip(&other.policy).for_each(lean);
        ownership.iter_mut().zip(&other.ownership).for_each(lean);
    }

    pub fn new(
        header: &Header,
        output: &Output,
        position: &GameState,
        cheap: &CheapFeatures,
        symmetry: Symmetry,
    ) -> Self {
        let (size, rules, scales) = (position.board().size(), position.rules(), header.scales);
        let mut outcome = output.outcome.map(bounded);
        if rules.ko != KoRule::Simple && rules.scoring == Scoring::Area {
            outcome[2] = f32::NEG_INFINITY;
        }
        let highest = outcome.into_iter().fold(f32::MIN, f32::max);
        let odds = outcome.map(|logit| (logit - highest).exp());
        let [win, loss, no_result] = odds.map(|part| part / odds.iter().sum::<f32>());

        let [score, deviation, lead, time, value_error, score_error] = output.score.map(bounded);
        let score = bounded(score * scales.score_mean);
        let deviation = bounded(softplus(deviation) * scales.score_deviation);
        let error = |raw: f32, scale: f32, old_scale: f32| match header.version {
            14.. => softplus(raw / 2.0) * scale.sqrt(),
            10.. => (softplus(raw) * scale).sqrt(),
            _ => softplus(raw) * old_scale,
        };
        let errors = header.has_errors().then(|| Errors {
            variance_time: softplus(time) * scales.variance_time,
            value: error(value_error, scales.value_error, 1.0),
            score: error(score_error, scales.score_error, 10.0),
        });

        let mut ownership = [0.0; MAX_AREA];
        for (owner, point) in ownership.iter_mut().zip(size.points()) {
            *owner = tanh(bounded(output.ownership[symmetry.index(size, point)]));
        }
        // The scores are those of a game that has a result.
        let counted = 1.0 - no_result;
        Self {
            win,
            loss,
            no_result,
            lead: bounded(lead * scales.lead) * counted,
            score: score * counted,
            score_square: (score * score + deviation * deviation) * counted,
            errors,
            size,
            policy: policy(output, size, cheap, symmetry),
            ownership,
        }
    }
}

fn index(size: Size, point: Point) -> usize {
    Symmetry::default().index(size, point)
}

fn policy(
    output: &Output,
    size: Size,
    cheap: &CheapFeatures,
    symmetry: Symmetry,
) -> [f32; MAX_AREA + 1] {
    let logit = |seen_at: usize| {
        let [plain, optimistic] = output.policy[seen_at];
        bounded(plain + (optimistic - plain) * cheap.optimism)
    };
    let logits = || cheap.legal.iter().map(|point| (point, logit(symmetry.index(size, point))));
    let pass = logit(size.area());
    let highest = logits().map(|(_, logit)| logit).fold(pass, f32::max);

    let mut policy = [ILLEGAL; MAX_AREA + 1];
    let mut total = 0.0;
    for (point, logit) in logits() {
        let odds = (logit - highest).exp();
        policy[index(size, point)] = odds;
        total += odds;
    }
    let mut pass = (pass - highest).exp();
    if cheap.purpose == Purpose::Search {
        pass = pass.min(total * MOST_PASS_ODDS).max(1e-20);
    }
    policy[size.area()] = pass;
    policy.iter_mut().filter(|odds| **odds != ILLEGAL).for_each(|odds| *odds /= total + pass);
    policy
}

/// Finite weights can still overflow, and no such value may reach the tree.
fn bounded(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-1e4, 1e4) }
}

fn softplus(x: f32) -> f32 {
    if x > 20.0 { x } else { x.exp().ln_1p() }
}

/// Several times as fast as the library's, and exact to the seventh place.
fn tanh(x: f32) -> f32 {
    1.0 - 2.0 / ((2.0 * x).exp() + 1.0)
}
