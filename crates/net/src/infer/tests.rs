use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use super::*;
use crate::model::PLANES;
use crate::tiny::{self, Encoding};

fn random_input(random: &mut SmallRng) -> Input {
    let features = |_| (random.random::<u32>() & random.random::<u32>() | 1) % (1 << PLANES);
    let planes = std::array::from_fn(features);
    Input { planes, globals: std::array::from_fn(|_| random.random_range(-1.0..1.0)) }
}

fn values(output: &Output, area: usize) -> Vec<f32> {
    let policy = output.policy[..=area].as_flattened();
    [policy, &output.outcome, &output.score, &output.ownership[..area]].concat()
}

/// Runs each `(width, height, batch)` with one scratch, so that stale data would show.
fn check_kernels(version: u32, shapes: &[(usize, usize, usize)]) {
    let file = tiny::network(version, Encoding::Binary);
    let model = Model::read(&file[..]).unwrap();
    let networks: Vec<_> =
        Kernel::available().map(|kernel| Network::read(&file[..], kernel).unwrap()).collect();
    let (mut random, mut scratch) = (SmallRng::seed_from_u64(1), Scratch::default());
    for &(width, height, batch) in shapes {
        let inputs: Vec<_> = (0..batch).map(|_| random_input(&mut random)).collect();
        let expected: Vec<_> = inputs
            .iter()
            .flat_map(|input| values(&reference::run(&model, width, height, input), width * height))
            .collect();
        assert!(expected.iter().any(|value| value.abs() > 0.1), "the network is silent");
        for network in &networks {
            let mut outputs = vec![Output::default(); batch];
            network.run((width, height), &inputs, &mut outputs, &mut scratch);
            let found = outputs.iter().flat_map(|output| values(output, width * height));
            for (found, expected) in found.zip(&expected) {
                assert!(
                    (found - expected).abs() < 5e-4,
                    "{network:?} on {width}x{height}: {found} instead of {expected}"
                );
            }
        }
    }
}

#[test]
fn every_kernel_matches_the_reference_on_every_version() {
    for version in 8..=16 {
        check_kernels(version, &[(9, 9, 2)]);
    }
}

#[test]
fn every_kernel_matches_the_reference_on_any_board_and_batch() {
    let shapes = [
        (19, 19, 2),
        (25, 25, 1),
        (2, 2, 1),
        (13, 13, 3),
        (5, 5, 7),
        (19, 3, 1),
        (6, 16, 1),
        (1, 1, 2),
    ];
    check_kernels(8, &shapes);
    check_kernels(15, &shapes);
}
