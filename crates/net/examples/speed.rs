//! Measures inference alone, for tuning kernels: `speed FILE SIDE BATCH [SECONDS]`.
//!
//! It reports the fastest batch, which other load on the machine disturbs least, and how much of
//! the core's peak the matrix products of that batch amount to.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use pulp::Simd;
use tengen_net::{Input, Network, Output, Scratch};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [file, side, batch, rest @ ..] = &arguments[..] else {
        return Err("usage: speed FILE SIDE BATCH [SECONDS]".into());
    };
    let (side, batch): (usize, usize) = (side.parse()?, batch.parse()?);
    let time = Duration::try_from_secs_f64(rest.first().map_or(Ok(0.5), |text| text.parse())?)?;

    let start = Instant::now();
    let network = Network::load(file.as_ref())?;
    let loading = start.elapsed().as_secs_f64();

    // Stones of either colour with a few liberty counts, about as varied as a middle game.
    let planes = std::array::from_fn(|point| 1 | ((point * 7919 % 31) as u32) << 1);
    let inputs = vec![Input { planes, ..Input::default() }; batch];
    let (mut outputs, mut scratch) = (vec![Output::default(); batch], Scratch::default());
    let seconds = fastest(time, || network.run((side, side), &inputs, &mut outputs, &mut scratch));

    let rate = batch as f64 / seconds;
    let flops = 2.0 * network.multiply_adds((side, side)) as f64 * rate;
    let peak = match network.kernel().name() {
        #[cfg(target_arch = "x86_64")]
        "avx512" => pulp::x86::V4::try_new().map_or(f64::NAN, peak),
        #[cfg(target_arch = "x86_64")]
        "avx2" => pulp::x86::V3::try_new().map_or(f64::NAN, peak),
        #[cfg(target_arch = "aarch64")]
        "neon" => pulp::aarch64::Neon::try_new().map_or(f64::NAN, peak),
        _ => f64::NAN,
    };
    println!(
        "{} {side}x{side} batch {batch}: {rate:.1} evals/s, {:.0} of {:.0} GFLOP/s ({:.0}%), \
         loaded in {loading:.2} s",
        network.kernel(),
        flops / 1e9,
        peak / 1e9,
        100.0 * flops / peak,
    );
    Ok(())
}

/// The seconds that the fastest of repeated calls takes.
fn fastest(time: Duration, mut work: impl FnMut()) -> f64 {
    let (start, mut best) = (Instant::now(), Duration::MAX);
    while best == Duration::MAX || start.elapsed() < time {
        let call = Instant::now();
        work();
        best = best.min(call.elapsed());
    }
    best.as_secs_f64()
}

/// Floating-point operations a second, in independent multiply-adds that never leave registers.
fn peak<S: Simd>(simd: S) -> f64 {
    const CHAINS: usize = 12;
    const ROUNDS: usize = 200_000;
    let seconds = fastest(Duration::from_millis(30), || {
        simd.vectorize(
            #[inline(always)]
            || {
                let half = black_box(simd.splat_f32s(0.5));
                let mut sums = black_box([half; CHAINS]);
                for _ in 0..ROUNDS {
                    for sum in &mut sums {
                        *sum = simd.mul_add_e_f32s(*sum, half, half);
                    }
                }
                black_box(sums);
            },
        );
    });
    (2 * CHAINS * ROUNDS * S::F32_LANES) as f64 / seconds
}
