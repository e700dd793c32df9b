use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use super::arithmetic::Format;
use super::buffer::Buffer;
use super::gemm::{Rows, Target};
use super::kernel::with_simd;
use super::shape::Shape;
use super::step::{Step, Workspace};
use super::weights::{Packing, Weights};
use super::*;
use crate::model::{Activation, Conv, Model, Norm, PLANES};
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
    check_kernels_within(0.1, design, shapes);
}

/// The same, where integers may be off by `fast`.
fn check_kernels_within(fast: f32, design: Design, shapes: &[(usize, usize, usize)]) {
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
            let tolerance = if network.precision() == Precision::Exact { 5e-4 } else { fast };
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
fn every_kernel_matches_the_reference_where_layers_are_wide_enough_for_bytes() {
    // The outputs reach ten, and bytes are off by a percent or two.
    check_kernels_within(0.4, Design::convolutional(15).with_widths(192, 192), &[(4, 3, 2)]);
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
fn all_x86_kernels_give_the_same_bits_for_a_network_without_bytes_or_attention() {
    let file = Design::convolutional(15).with_widths(70, 40).file(Encoding::Binary);
    let inputs = [random_input(&mut SmallRng::seed_from_u64(3))];
    let networks = Kernel::available().flat_map(|it| Network::read(&file[..], it, Precision::Fast));
    let run = |network: Network| {
        let mut outputs = [Output::default()];
        network.run((19, 19), &inputs, &mut outputs, &mut Scratch::default());
        values(&outputs[0], 361)
    };
    let results: Vec<_> =
        networks.filter(|it| it.kernel().name().starts_with("avx")).map(run).collect();
    assert!(results.iter().all(|result| *result == results[0]));
}

/// The products of `rows` with the `columns` of a 1x1 convolution, by each kernel in its fast format.
fn products(
    columns: &[Vec<f32>],
    rows: &[Vec<f32>],
    bears_bytes: bool,
) -> Vec<(Kernel, Format, Vec<Vec<f32>>)> {
    let (inputs, outputs) = (columns[0].len(), columns.len());
    let weights =
        (0..inputs).flat_map(|channel| columns.iter().map(move |it| it[channel])).collect();
    let conv = Conv { side: 1, inputs, outputs, weights };
    let by = |kernel: Kernel| {
        let packing = Packing::new(kernel, Precision::Fast).bearing_bytes(bears_bytes);
        let (packed, lanes) = (Weights::pack(&[&conv], packing), kernel.lanes());
        let place = |row, channel| (channel / lanes * rows.len() + row) * lanes + channel % lanes;
        let mut input = Buffer::zeroed(inputs * rows.len());
        for (row, values) in rows.iter().enumerate() {
            for (channel, &value) in values.iter().enumerate() {
                input.floats_mut()[place(row, channel)] = value;
            }
        }
        let mut sums = Buffer::zeroed(packed.outputs * lanes * rows.len());
        let target = Target::new(sums.floats_mut(), rows.len());
        packed.multiply(Rows::of(input.floats(), rows.len()), &mut Default::default(), target);
        let of_row = |row| (0..outputs).map(|column| sums.floats()[place(row, column)]).collect();
        (kernel, packed.format, (0..rows.len()).map(of_row).collect())
    };
    Kernel::available().map(by).collect()
}

/// A sum is largest when the row is a multiple of the weights, and an element when it stands alone.
#[test]
fn integers_overflow_for_no_input() {
    const WIDTH: usize = 4096;
    let patterns: [fn(usize) -> f32; 6] = [
        |_| 1.0,
        |channel| if channel % 3 == 0 { -1.0 } else { 0.9 },
        |channel| f32::from(channel == 17),
        |channel| -f32::from(channel % 16 == 0 && channel < 32),
        // The Hadamard transform of bytes makes these two as even as the first.
        |channel| f32::from(channel % 32 < 8),
        |channel| f32::from(channel % 64 < 16),
    ];
    let columns = patterns.map(|pattern| (0..WIDTH).map(pattern).collect::<Vec<_>>());
    for (bears_bytes, tolerance) in [(false, 0.003), (true, 0.05)] {
        for factor in [0.0, 1e-12, -1.0, 32768.0, 1e16] {
            let rows = columns.clone().map(|it| it.iter().map(|value| factor * value).collect());
            for (kernel, _, sums) in products(&columns, &rows, bears_bytes) {
                for (index, column) in columns.iter().enumerate() {
                    let exact = factor * column.iter().map(|it| it * it).sum::<f32>();
                    let found = sums[index][index];
                    assert!(
                        (found - exact).abs() <= tolerance * exact.abs(),
                        "{kernel}: {found}, {exact}"
                    );
                }
            }
        }
    }
}

#[test]
fn bytes_are_off_by_a_percent_or_two_for_any_number_of_rows() {
    let mut random = SmallRng::seed_from_u64(4);
    let mut vectors = |count: usize| -> Vec<Vec<f32>> {
        (0..count).map(|_| (0..192).map(|_| random.random_range(-1.0..1.0)).collect()).collect()
    };
    let columns = vectors(40);
    for count in 1..20 {
        let rows = vectors(count);
        for (kernel, format, sums) in products(&columns, &rows, true) {
            assert_eq!(Some(format).filter(|it| it.channels_per_word() == 4), kernel.bytes());
            let (mut errors, mut squares) = (0.0, 0.0);
            for (row, sums) in rows.iter().zip(sums) {
                for (column, found) in columns.iter().zip(sums) {
                    let exact: f32 = row.iter().zip(column).map(|(a, b)| a * b).sum();
                    (errors, squares) = (errors + (found - exact).powi(2), squares + exact * exact);
                }
            }
            assert!((errors / squares).sqrt() < 0.02, "{kernel}: {errors} of {squares}");
        }
    }
}

/// A checkered board with all channels alike brings the terms nearest to their bounds, and a single
/// channel the elements.
#[test]
fn winograds_terms_overflow_for_no_input() {
    const WIDTH: usize = 256;
    let (scale, shift) = (vec![1.0; WIDTH], vec![0.0; WIDTH]);
    let norm = Norm { rms: None, scale, shift, activation: Activation::Identity };
    let conv = Conv { side: 3, inputs: WIDTH, outputs: 1, weights: vec![1.0; 9 * WIDTH] };
    let shape = Shape { width: 12, height: 12, batch: 1 };
    let signs: [fn(usize) -> f32; 3] =
        [|_| 1.0, |it| [1.0, -1.0][it % 2], |it| [1.0, 1.0, -1.0, -1.0, 1.0][it % 5]];
    for kernel in Kernel::available() {
        let packed = conv::Conv::pack(&norm, &[&conv], Packing::new(kernel, Precision::Fast));
        for (sign, channels) in signs.into_iter().flat_map(|sign| [(sign, 1), (sign, WIDTH)]) {
            let (lanes, mut input) = (kernel.lanes(), Buffer::zeroed(WIDTH * shape.area()));
            for (index, value) in input.floats_mut().iter_mut().enumerate() {
                let (vector, point) = (index / lanes / shape.area(), index / lanes % shape.area());
                let is_used = vector * lanes + index % lanes < channels;
                *value = f32::from(is_used) * sign(point % 12) * sign(point / 12);
            }
            let (mut work, mut output) = (Buffer::default(), Buffer::default());
            with_simd!(kernel, simd => {
                let workspaces = &mut [Workspace::default()];
                let step = &mut Step { simd, shape, work: &mut work, workspaces };
                packed.write(step, bytemuck::cast_slice(input.floats()), &mut output);
            });
            let along = |it: usize| (it.max(1) - 1..12.min(it + 2)).map(sign).sum::<f32>();
            for point in 0..shape.area() {
                let found = output.floats()[point * lanes] / channels as f32;
                let exact = along(point % 12) * along(point / 12);
                assert!((found - exact).abs() < 0.3, "{kernel}: {found} instead of {exact}");
            }
        }
    }
}

/// A run under an emulator names the kernel that it is for, which must not be skipped in silence.
#[test]
fn the_kernel_that_the_environment_names_is_available() {
    Kernel::chosen().unwrap();
}
