use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use super::buffer::Buffer;
use super::gemm::{Rows, Target};
use super::weights::{Packing, Weights};
use super::*;
use crate::model::{Model, PLANES};
use crate::tiny::{Design, Encoding};

fn random_input(random: &mut SmallRng) -> Input {
    let features = |_| (random.random::<u32>() & random.random::<u32>() | 1) % (1 << PLANES);
    let planes = std::array::from_fn(features);
    let globals = std::array::from_fn(|_| random.random_range(-1.0..1.0));
    Input { planes, globals, metadata: std::array::from_fn(|_| random.random()) }
}

fn values(output: &Output, area: usize) -> Vec<f32> {
    let policy = output.policy[..=area].as_flattened();
    [policy, &output.outcome, &output.score, &output.ownership[..area]].concat()
}

/// Runs each `(width, height, batch)` with one scratch, so that stale data would show.
fn check_kernels(design: Design, shapes: &[(usize, usize, usize)]) {
    let file = design.file(Encoding::Binary);
    let model = Model::read(&mut &file[..], |block| block).unwrap();
    let both =
        |kernel| [Precision::Fast, Precision::Exact].map(|it| Network::read(&file[..], kernel, it));
    let networks: Vec<_> = Kernel::available().flat_map(both).map(Result::unwrap).collect();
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
            let tolerance = if network.precision() == Precision::Exact { 5e-4 } else { 0.1 };
            for (found, expected) in found.zip(&expected) {
                assert!(
                    (found - expected).abs() < tolerance,
                    "{network:?} on {width}x{height}: {found} instead of {expected}"
                );
            }
        }
    }
}

#[test]
fn every_kernel_matches_the_reference_on_every_version() {
    Design::all().for_each(|design| check_kernels(design, &[(9, 9, 2)]));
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
    for design in [Design::convolutional(8), Design::HUMAN_STYLE, Design::TRANSFORMERS[1]] {
        check_kernels(design, &shapes);
    }
}

#[test]
fn neither_the_batch_nor_the_threads_that_share_it_change_a_result() {
    let mut random = SmallRng::seed_from_u64(2);
    let inputs = [(); 3].map(|()| random_input(&mut random));
    for design in [Design::convolutional(15).with_widths(70, 40), Design::TRANSFORMERS[1]] {
        let file = design.file(Encoding::Binary);
        for kernel in Kernel::available() {
            let network = Network::read(&file[..], kernel, Precision::Fast).unwrap();
            let last = |batch: usize, threads| {
                let (mut outputs, mut scratch) =
                    (vec![Output::default(); batch], Scratch::default());
                scratch.share_among(threads);
                network.run((11, 7), &inputs[3 - batch..], &mut outputs, &mut scratch);
                values(&outputs[batch - 1], 77)
            };
            for (batch, threads) in [(3, 1), (1, 2), (3, 3), (2, 8)] {
                assert!(last(batch, threads) == last(1, 1), "{network:?}, {batch}, {threads}");
            }
        }
    }
}

#[test]
fn all_integer_kernels_give_the_same_bits_for_a_convolutional_network() {
    let file = Design::convolutional(15).with_widths(70, 40).file(Encoding::Binary);
    let inputs = [random_input(&mut SmallRng::seed_from_u64(3))];
    let networks = Kernel::available().flat_map(|it| Network::read(&file[..], it, Precision::Fast));
    let run = |network: Network| {
        let mut outputs = [Output::default()];
        network.run((19, 19), &inputs, &mut outputs, &mut Scratch::default());
        values(&outputs[0], 361)
    };
    let results: Vec<_> =
        networks.filter(|it| it.precision() == Precision::Fast).map(run).collect();
    assert!(results.iter().all(|result| *result == results[0]));
}

/// A sum is largest when the row is a multiple of the weights, and an element when it stands alone.
#[test]
fn integers_overflow_for_no_input() {
    const WIDTH: usize = 4096;
    let patterns: [fn(usize) -> f32; 4] = [
        |_| 1.0,
        |channel| if channel % 3 == 0 { -1.0 } else { 0.9 },
        |channel| f32::from(channel == 17),
        |channel| -f32::from(channel % 16 == 0 && channel < 32),
    ];
    let weights = (0..WIDTH).flat_map(|channel| patterns.map(|it| it(channel))).collect();
    let conv = crate::model::Conv { side: 1, inputs: WIDTH, outputs: 4, weights };
    for kernel in Kernel::available() {
        let packed = Weights::pack(&[&conv], Packing::new(kernel, Precision::Fast));
        let (mut row, mut sums) = (Buffer::zeroed(WIDTH), Buffer::zeroed(32));
        for (column, pattern) in patterns.into_iter().enumerate() {
            for factor in [0.0, 1e-12, -1.0, 32768.0, 1e16] {
                (0..WIDTH)
                    .for_each(|channel| row.floats_mut()[channel] = factor * pattern(channel));
                let target = Target::new(sums.floats_mut(), 1);
                packed.multiply(0, Rows::of(row.floats(), 1), &mut Default::default(), target);
                let exact = factor * (0..WIDTH).map(|it| pattern(it).powi(2)).sum::<f32>();
                let found = sums.floats()[column];
                assert!((found - exact).abs() <= 0.003 * exact.abs(), "{kernel}: {found}, {exact}");
            }
        }
    }
}
