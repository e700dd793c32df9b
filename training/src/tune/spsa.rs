//! Simultaneous perturbation: step every constant up or down at random, play that against the
//! opposite steps, and move a little towards the winner.

use std::io::{self, Write};

use anyhow::Result;
use rand::Rng;
use tengen_puct::Params;

use super::Setting;
use super::bout::{self, Bouts};

/// The share of a step that a won pair moves a constant at first. It falls to a quarter of that.
const RATE: f32 = 0.06;
const PAIRS_A_LINE: usize = 50;

#[derive(clap::Args)]
pub struct Options {
    /// A constant to tune, and a step that should cost or gain some ten Elo
    #[arg(long, value_name = "NAME=STEP", required = true)]
    vary: Vec<Setting>,
    /// Pairs of games. Each line of output can start another run
    #[arg(long, value_name = "N", default_value_t = 2000)]
    pairs: usize,
    #[command(flatten)]
    bouts: bout::Options,
}

pub fn run(options: &Options) -> Result<()> {
    let mut bouts = Bouts::new(&options.bouts)?;
    let (mut params, mut random) = (bouts.params, bouts.random.clone());
    for pair in 1..=options.pairs {
        let rate = RATE * (1.0 - 0.75 * pair as f32 / options.pairs as f32);
        params = step(params, &options.vary, rate, &mut random, |players| bouts.pair(players))?;
        if pair % PAIRS_A_LINE == 0 || pair == options.pairs {
            let flag = |Setting { param, .. }: &Setting| {
                format!(" --set {}={:.3}", param.name, (param.place)(&mut params))
            };
            writeln!(io::stdout(), "{pair}:{}", options.vary.iter().map(flag).collect::<String>())?;
        }
    }
    Ok(())
}

fn step(
    params: Params,
    steps: &[Setting],
    rate: f32,
    random: &mut impl Rng,
    play: impl FnOnce([Params; 2]) -> Result<usize>,
) -> Result<Params> {
    let signs: Vec<f32> = steps.iter().map(|_| if random.random() { 1.0 } else { -1.0 }).collect();
    let moved = |distance: f32| {
        let mut moved = params;
        for (Setting { param, value: step }, sign) in steps.iter().zip(&signs) {
            let value = (param.place)(&mut moved);
            *value =
                (*value + distance * sign * step).clamp(*param.range.start(), *param.range.end());
        }
        moved
    };
    let wins = play([moved(1.0), moved(-1.0)])?;
    Ok(moved(rate * (wins as f32 - 1.0)))
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::SmallRng;

    use super::*;

    #[test]
    fn it_finds_the_best_constants_through_the_luck_of_games() {
        let steps: [Setting; 2] =
            ["puct_exploration=0.5", "puct_growth=0.5"].map(|text| text.parse().unwrap());
        let misses = |mut params| {
            [(0, 3.0), (1, 2.0)].map(|(at, best)| *(steps[at].param.place)(&mut params) - best)
        };
        let [mut random, mut luck] = [1, 2].map(SmallRng::seed_from_u64);
        let mut params = Params::default();
        for _ in 0..3000 {
            let play = |players: [Params; 2]| {
                let [first, second] = players
                    .map(|player| misses(player).map(|miss: f32| miss * miss).iter().sum::<f32>());
                Ok((0..2).filter(|_| luck.random::<f32>() < 0.5 + 0.1 * (second - first)).count())
            };
            params = step(params, &steps, 0.02, &mut random, play).unwrap();
        }
        assert!(misses(params).iter().all(|miss| miss.abs() < 0.25), "{params:?}");
    }
}
