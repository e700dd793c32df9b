//! How well a set of weights predicts games, through the very code that plays.

use std::fmt;

use rayon::prelude::*;
use tengen_board::Move;
use tengen_playout::prior::Prior;
use tengen_playout::prior::weights::Weights;

use crate::corpus::{Moves, Replay};
use crate::progress;

/// For each position: how many other moves were rated at least as high, and the log-likelihood.
pub struct Measurement(Vec<(usize, f32)>);

pub fn measure(games: &[Moves], weights: Weights) -> Measurement {
    let bar = progress::bar("measuring", games.len());
    let positions = games.par_iter().flat_map_iter(|game| {
        let mut prior = Prior::with_weights(weights);
        let mut replay = Replay::new(game);
        bar.inc(1);
        std::iter::from_fn(move || {
            let example = replay.next_example()?;
            let moves = prior.rate(example.board, example.color, example.turns);
            let &(_, played) = moves.iter().find(|(mv, _)| *mv == Move::Play(example.played))?;
            Some((moves.iter().filter(|&&(_, other)| other >= played).count() - 1, played.ln()))
        })
    });
    Measurement(positions.collect())
}

impl fmt::Display for Measurement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let positions = self.0.len().max(1) as f64;
        writeln!(f, "positions: {}", self.0.len())?;
        for top in [1, 5, 20] {
            let hits = self.0.iter().filter(|&&(rivals, _)| rivals < top).count();
            writeln!(f, "top {top}: {:.2}%", 100.0 * hits as f64 / positions)?;
        }
        let total: f64 = self.0.iter().map(|&(_, log_likelihood)| f64::from(log_likelihood)).sum();
        write!(f, "mean log-likelihood: {:.3}", total / positions)
    }
}
