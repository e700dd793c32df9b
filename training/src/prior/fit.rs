//! Gradient descent. The result depends on the seed, and not on the number of threads.

use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;
use tengen_playout::prior::weights::{SCALE, UNITS, Weights, WeightsFile};

use super::dictionary;
use super::gradient::{Learner, Row};
use crate::corpus::{Moves, Replay};
use crate::progress;

/// How many games are in progress at once. A batch is one position from each, so that it is varied
/// without any position being stored.
const LANES: usize = 96;
/// The features that start with random weights, which sets the units apart. The rest start at zero.
const COMMON_ROWS: usize = 2000;
const START_WEIGHT: f32 = 0.08;
/// The size of the steps, which falls to nothing over the second half of the run.
const RATE: f32 = 0.12;
/// What each row's sum of squared gradients starts at. It keeps rare features from jumping.
const DAMPING: f32 = 80.0;
/// The largest weight that the file can hold.
const MAX_WEIGHT: f32 = i8::MAX as f32 / SCALE;

#[derive(clap::Args)]
pub struct Options {
    /// How many times each position is learned from, on average
    #[arg(long, default_value_t = 1.0, value_parser = epochs)]
    epochs: f32,
    /// The same seed and games give the same weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn epochs(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|epochs| (0.01..=100.0).contains(epochs))
        .ok_or("give a number from 0.01 to 100")
}

/// Adagrad's state: a row's steps shrink as its squared gradients add up.
struct Model {
    weights: Vec<Row>,
    square_sums: Vec<f32>,
}

/// One of the streams of examples that make a batch. It works through its share of the games.
struct Lane<'a> {
    games: Vec<&'a Moves>,
    replay: Option<Replay<'a>>,
    /// The share of positions that it learns from.
    share: f32,
    random: SmallRng,
    learner: Learner,
    /// The log-likelihood of the last example, or `None` once the games have run out.
    log_likelihood: Option<f32>,
}

pub fn fit(mut games: Vec<Moves>, options: &Options) -> WeightsFile {
    let mut random = SmallRng::seed_from_u64(options.seed);
    games.shuffle(&mut random);
    let (mut file, counts) = dictionary::build(&games, options.seed);
    let mut model = Model::new(&counts, &mut random);
    let mut lanes = Lane::deal(&games, options.epochs, &mut random);

    let positions: usize = games.iter().map(|game| game.turns.len()).sum();
    let examples = (positions as f32 * options.epochs).ceil() as usize;
    let bar = progress::bar("fitting", examples);
    let (mut done, mut recent_log_likelihood) = (0, -6.0);
    // Entering the pool once spares each batch the waking of its threads.
    rayon::scope(|_| {
        while !lanes.is_empty() {
            lanes.par_iter_mut().for_each(|lane| lane.step(file.weights(), &model.weights));
            lanes.retain(|lane| lane.log_likelihood.is_some());
            model
                .update(&lanes, RATE * (2.0 - 2.0 * done as f32 / examples as f32).clamp(0.0, 1.0));

            done += lanes.len();
            for log_likelihood in lanes.iter().filter_map(|lane| lane.log_likelihood) {
                recent_log_likelihood += (log_likelihood - recent_log_likelihood) * 1e-5;
            }
            bar.set_position(done as u64);
            bar.set_message(format!("log-likelihood {recent_log_likelihood:.3}"));
        }
    });
    model.weights.iter().enumerate().for_each(|(row, weights)| file.set(row, &weights.0));
    file
}

impl<'a> Lane<'a> {
    fn deal(games: &'a [Moves], epochs: f32, random: &mut SmallRng) -> Vec<Lane<'a>> {
        let mut order = Vec::new();
        for _ in 0..epochs.ceil() as usize {
            order.extend(games);
            let first = order.len() - games.len();
            order[first..].shuffle(random);
        }
        let lane = |number: usize| Lane {
            games: order.iter().skip(number).step_by(LANES).copied().collect(),
            replay: None,
            share: epochs / epochs.ceil(),
            random: SmallRng::from_rng(random),
            learner: Learner::new(SmallRng::from_rng(random)),
            log_likelihood: None,
        };
        (0..LANES).map(lane).collect()
    }

    fn step(&mut self, table: Weights, weights: &[Row]) {
        self.log_likelihood = loop {
            if let Some(example) = self.replay.as_mut().and_then(Replay::next_example) {
                if self.random.random::<f32>() < self.share {
                    break Some(self.learner.learn(&example, table, weights));
                }
            } else {
                let Some(game) = self.games.pop() else { break None };
                self.replay = Some(Replay::new(game));
            }
        };
    }
}

impl Model {
    fn new(counts: &[u32], random: &mut SmallRng) -> Model {
        let mut weights = vec![Row::default(); counts.len()];
        let mut rows: Vec<usize> = (0..counts.len()).filter(|&row| counts[row] > 0).collect();
        rows.sort_by_key(|&row| counts[row]);
        for &row in rows.iter().rev().take(COMMON_ROWS) {
            weights[row].0[..UNITS].fill_with(|| random.random_range(-START_WEIGHT..START_WEIGHT));
        }
        Model { weights, square_sums: vec![DAMPING; counts.len()] }
    }

    /// Each thread takes a range of rows and applies their gradients in the lanes' order.
    fn update(&mut self, lanes: &[Lane], rate: f32) {
        let share = self.weights.len().div_ceil(rayon::current_num_threads());
        let shares = self.weights.par_chunks_mut(share).zip(self.square_sums.par_chunks_mut(share));
        shares.enumerate().for_each(|(number, (weights, square_sums))| {
            let mut own_rows = Vec::new();
            for (gradient, rows) in lanes.iter().flat_map(|lane| lane.learner.gradients()) {
                // This thread's rows are picked out without a branch, which could not be predicted.
                own_rows.resize(rows.len(), 0);
                let mut count = 0;
                for &row in rows {
                    own_rows[count] = (row as usize).wrapping_sub(number * share);
                    count += usize::from(own_rows[count] < share);
                }
                for &row in &own_rows[..count] {
                    square_sums[row] += gradient.square_norm;
                    let step = rate / square_sums[row].sqrt();
                    for (weight, slope) in weights[row].0.iter_mut().zip(&gradient.units) {
                        *weight = (*weight + step * slope).clamp(-MAX_WEIGHT, MAX_WEIGHT);
                    }
                }
            }
        });
    }
}
