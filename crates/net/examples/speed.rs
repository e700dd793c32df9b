//! Measures inference alone, for tuning kernels: `speed FILE SIDE BATCH [fast|exact] [THREADS]`.
//!
//! It reports the fastest and the median batch of two seconds. The threads share each batch.

use std::error::Error;
use std::time::{Duration, Instant};

use tengen_net::{Input, Network, Output, Precision, Scratch};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [file, side, batch, rest @ ..] = &arguments[..] else {
        return Err("usage: speed FILE SIDE BATCH [fast|exact] [THREADS]".into());
    };
    let (side, batch): (usize, usize) = (side.parse()?, batch.parse()?);
    let is_exact = rest.first().is_some_and(|word| word == "exact");
    let threads = rest.get(1).map_or(Ok(1), |text| text.parse())?;

    let start = Instant::now();
    let network = Network::load(
        &std::fs::read(file)?,
        if is_exact { Precision::Exact } else { Precision::Fast },
    )?;
    let loading = start.elapsed().as_secs_f64();

    // Stones of either colour with a few liberty counts, about as varied as a middle game.
    let planes = std::array::from_fn(|point| 1 | ((point * 7919 % 31) as u32) << 1);
    let inputs = vec![Input { planes, ..Input::default() }; batch];
    let (mut outputs, mut scratch) = (vec![Output::default(); batch], Scratch::default());
    scratch.share_among(threads);
    let (start, mut rates) = (Instant::now(), Vec::new());
    rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| {
        while start.elapsed() < Duration::from_secs(2) {
            let call = Instant::now();
            network.run((side, side), &inputs, &mut outputs, &mut scratch);
            rates.push(batch as f64 / call.elapsed().as_secs_f64());
        }
    });
    rates.sort_by(|a, b| b.total_cmp(a));
    println!(
        "{} {side}x{side} batch {batch}: {:.1} evals/s at best, {:.1} in the median, \
         {:.0} million multiply-adds each, loaded in {loading:.2} s",
        network.kernel(),
        rates[0],
        rates[rates.len() / 2],
        network.multiply_adds((side, side)) as f64 / 1e6,
    );
    Ok(())
}
