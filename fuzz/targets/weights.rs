//! A file of the prior's weights is refused, or else gives probabilities.

#![no_main]

use tengen_board::{Board, Color};
use tengen_playout::prior::Prior;
use tengen_playout::prior::weights::Weights;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(weights) = Weights::parse(data) else { return };
    let board: Board = ". X O .\n X O . .\n . X O .".parse().expect("a diagram");
    let mut prior = Prior::with_weights(weights);
    let total: f32 = prior.rate(&board, Color::Black, &[]).iter().map(|&(_, share)| share).sum();
    assert!((total - 1.0).abs() < 1e-3);
});
