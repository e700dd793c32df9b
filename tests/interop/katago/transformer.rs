//! The real b10c384, which `TENGEN_TRANSFORMER` names. No registry has a KataGo that runs it, so it is
//! held to another of KataGo's networks, and its integers to its floats.

use std::path::PathBuf;
use std::process::Command;

use tengen_board::Move;
use tengen_engine::{Network, Precision};
use tengen_puct::{Evaluator, RawEvaluation, Symmetry};

use super::{B28, GAMES, installed};
use crate::TENGEN;

fn transformer() -> PathBuf {
    std::env::var_os("TENGEN_TRANSFORMER").expect("TENGEN_TRANSFORMER is not set").into()
}

/// For some positions on each board: the win rate, and the prior of every move.
fn opinions(path: PathBuf, precision: Precision) -> Vec<(f32, Vec<f32>)> {
    let network = Network::load(std::fs::read(path).unwrap(), precision).unwrap();
    let mut evaluator = Evaluator::new(network.weights().clone());
    let games = GAMES.iter().step_by(GAMES.len() / 30).map(|case| &case.game);
    let opinion = |game: &tengen_game::Game| {
        let found: RawEvaluation =
            evaluator.evaluate(game, game.to_move(), &[Symmetry::default()]).remove(0);
        let moves = game.size().points().map(Move::Play).chain([Move::Pass]);
        (0.5 + (found.win - found.loss) / 2.0, moves.filter_map(|mv| found.prior(mv)).collect())
    };
    games.map(opinion).collect()
}

/// The mean difference of the win rates, and the mean KL divergence of the policies.
fn distance(first: &[(f32, Vec<f32>)], second: &[(f32, Vec<f32>)]) -> [f32; 2] {
    let mut sums = [0.0; 2];
    for ((rate, policy), (other_rate, other_policy)) in first.iter().zip(second) {
        let terms =
            policy.iter().zip(other_policy).map(|(p, q)| p * (p.max(1e-20) / q.max(1e-20)).ln());
        sums = [sums[0] + (rate - other_rate).abs(), sums[1] + terms.sum::<f32>()];
    }
    sums.map(|sum| sum / first.len() as f32)
}

#[test]
#[ignore = "needs KataGo's networks"]
fn the_real_transformer_thinks_like_b28_in_floats_and_in_integers() {
    let exact = opinions(transformer(), Precision::Exact);
    let [rate, policy] = distance(&exact, &opinions(installed(B28), Precision::Fast));
    println!("From b28: {rate} in the win rate, and a KL of {policy}");
    assert!(rate < 0.08 && policy < 0.3);
    let [rate, policy] = distance(&exact, &opinions(transformer(), Precision::Fast));
    println!("From its integers: {rate} in the win rate, and a KL of {policy}");
    assert!(rate < 0.005 && policy < 0.002);
}

#[test]
#[ignore = "needs KataGo's networks"]
fn the_real_transformer_has_the_catalogues_checksum() {
    let data = tempfile::tempdir().unwrap();
    let mut tengen = Command::new(TENGEN);
    tengen.args(["networks", "install", "b10c384", "--from"]).arg(transformer());
    assert!(tengen.env("TENGEN_DATA", data.path()).status().unwrap().success());
}
