//! What one position says about the weights: the gradient of a sampled softmax.

use std::ops::Range;

use rand::Rng;
use rand::rngs::SmallRng;
use tengen_board::{ByColor, Point, PointMap};
use tengen_playout::prior::weights::{UNITS, Weights};
use tengen_playout::prior::{Features, is_candidate};

use crate::corpus::Example;

/// The weights of a feature, padded to fill vector registers.
pub type Units = [f32; UNITS.next_power_of_two()];

/// How each unit counts towards the logit. The padding does not.
const SIGNS: Units = {
    let mut signs = [0.0; UNITS.next_power_of_two()];
    let mut unit = 0;
    while unit < UNITS {
        signs[unit] = if unit < UNITS / 2 { 1.0 } else { -1.0 };
        unit += 1;
    }
    signs
};

/// The least chance that a move is rated.
const MIN_CHANCE: f32 = 0.06;
/// A move is sure to be rated if it had this probability at the player's last turn.
const SURE_PROBABILITY: f32 = 0.02;
/// Moves with a smaller error are not worth an update.
const MIN_ERROR: f32 = 0.004;

/// One row of weights in training. A cache miss for each is most of the cost of training.
#[derive(Clone, Copy, Default)]
#[repr(align(128))]
pub struct Row(pub Units);

/// A move that was rated.
struct Sample {
    point: Point,
    rows: Range<usize>,
    units: Units,
    logit: f32,
    /// How many moves it stands for, itself included.
    weight: f32,
}

/// The way that the units of one move should change, which holds for each of its rows.
pub struct Gradient {
    rows: Range<usize>,
    pub units: Units,
    pub square_norm: f32,
}

/// Works out gradients along one game.
///
/// Rating every move would take eight times as long, and most have no chance. So it rates those
/// near the last move, those that looked good a turn ago, and a weighted sample of the rest.
pub struct Learner {
    random: SmallRng,
    features: Features,
    last_probabilities: ByColor<PointMap<f32>>,
    rows: Vec<u32>,
    samples: Vec<Sample>,
    gradients: Vec<Gradient>,
}

impl Learner {
    pub fn new(random: SmallRng) -> Learner {
        Learner {
            random,
            features: Features::default(),
            last_probabilities: ByColor::default(),
            rows: Vec::new(),
            samples: Vec::new(),
            gradients: Vec::new(),
        }
    }

    /// The gradients of the last example, each with the rows that it is for.
    pub fn gradients(&self) -> impl Iterator<Item = (&Gradient, &[u32])> {
        self.gradients.iter().map(|gradient| (gradient, &self.rows[gradient.rows.clone()]))
    }

    /// Finds the gradients of an example, and returns an estimate of its log-likelihood.
    pub fn learn(&mut self, example: &Example, table: Weights, weights: &[Row]) -> f32 {
        self.sample_moves(example, table);
        for sample in &mut self.samples {
            let rows = self.rows[sample.rows.clone()].iter().map(|&row| &weights[row as usize].0);
            sample.units =
                rows.fold(Units::default(), |sum, row| std::array::from_fn(|i| sum[i] + row[i]));
            sample.logit =
                sample.units.iter().zip(SIGNS).map(|(unit, sign)| unit.max(0.0) * sign).sum();
        }
        let top = self.samples.iter().fold(f32::MIN, |top, sample| top.max(sample.logit));
        let total: f32 =
            self.samples.iter().map(|sample| sample.weight * (sample.logit - top).exp()).sum();

        self.gradients.clear();
        let mut log_likelihood = 0.0;
        for sample in &self.samples {
            let probability = (sample.logit - top).exp() / total;
            self.last_probabilities[example.color][sample.point] = probability;
            let mut error = -probability * sample.weight;
            if sample.point == example.played {
                error += 1.0;
                log_likelihood = sample.logit - top - total.ln();
            }
            // A small error is left out or rounded up at random, which keeps its mean.
            if error.abs() < MIN_ERROR {
                if self.random.random::<f32>() * MIN_ERROR >= error.abs() {
                    continue;
                }
                error = MIN_ERROR.copysign(error);
            }
            let units =
                std::array::from_fn(|i| if sample.units[i] > 0.0 { error * SIGNS[i] } else { 0.0 });
            self.gradients.push(Gradient {
                rows: sample.rows.clone(),
                units,
                square_norm: error * error,
            });
        }
        log_likelihood
    }

    fn sample_moves(&mut self, example: &Example, table: Weights) {
        let Example { board, color, turns, played } = *example;
        let size = board.size();
        self.features.prepare(board, color, turns);
        let chances = &mut self.last_probabilities[color];
        if let Some(last) = turns.last().and_then(|turn| turn.mv.point()) {
            let near = [size.adjacent(last), size.diagonals(last)];
            for &point in near.as_flattened().iter().filter(|&&point| size.contains(point)) {
                chances[point] = 1.0;
                size.adjacent(point)
                    .into_iter()
                    .for_each(|next| chances[next] += SURE_PROBABILITY / 4.0);
            }
        }
        self.rows.clear();
        self.samples.clear();
        for &point in board.empty_points() {
            let chance =
                if point == played { 1.0 } else { MIN_CHANCE + chances[point] / SURE_PROBABILITY };
            if self.random.random::<f32>() < chance && is_candidate(board, color, point) {
                let first = self.rows.len();
                self.features.visit(board, point, |key| {
                    table.row_of(key).inspect(|&row| self.rows.push(row as u32)).is_some()
                });
                let (rows, weight) = (first..self.rows.len(), 1.0 / chance.min(1.0));
                self.samples.push(Sample {
                    point,
                    rows,
                    units: Units::default(),
                    logit: 0.0,
                    weight,
                });
            }
        }
    }
}
