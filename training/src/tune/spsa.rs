//! Simultaneous perturbation: step every constant up or down at random, play that against the
//! opposite steps, and move a little towards the winner.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use anyhow::{Context, Result};
use rand::Rng;
use tengen_puct::Params;

use super::Setting;
use super::self_play::{self, SelfPlay};

/// The share of a step that a won pair moves a constant at first. It falls to a quarter of that.
const RATE: f32 = 0.06;
/// The pairs under way do not know of each other, so the sum of their rates is limited to this.
const MOST_RATE_TOGETHER: f32 = 14.0;
const LINES: usize = 40;

#[derive(clap::Args)]
pub struct Options {
    /// A constant to tune, and a step that should cost or gain some ten Elo
    #[arg(long, value_name = "NAME=STEP", required = true)]
    vary: Vec<Setting>,
    /// Pairs of games. Each line of output can start another run
    #[arg(long, value_name = "N", default_value_t = 2000)]
    pairs: usize,
    #[command(flatten)]
    games: self_play::Options,
}

pub fn run(options: &Options) -> Result<()> {
    let jobs = SelfPlay::for_each_job(&options.games)?;
    let first_rate = RATE.min(MOST_RATE_TOGETHER / jobs.len() as f32);
    let shared = Arc::new(Mutex::new(jobs[0].params));
    let (sender, results) = mpsc::channel();
    for mut self_play in jobs {
        let (shared, sender, steps) = (shared.clone(), sender.clone(), options.vary.clone());
        let mut play = move || {
            let (params, perturbation) = (
                *shared.lock().expect(UNPOISONED),
                Perturbation::new(&steps, &mut self_play.random),
            );
            self_play
                .pair([perturbation.apply(params, 1.0), perturbation.apply(params, -1.0)])
                .map(|wins| (perturbation, wins))
        };
        thread::spawn(move || while sender.send(play()).is_ok() {});
    }
    drop(sender);
    for pair in 1..=options.pairs {
        let (perturbation, wins) = results.recv().context("every job has failed")??;
        let rate = first_rate * (1.0 - 0.75 * pair as f32 / options.pairs as f32);
        let mut params = shared.lock().expect(UNPOISONED);
        *params = perturbation.apply(*params, rate * (wins as f32 - 1.0));
        if pair % options.pairs.div_ceil(LINES) == 0 || pair == options.pairs {
            let flag = |Setting { param, .. }: &Setting| {
                format!(" --set {}={:.3}", param.name, (param.place)(&mut params))
            };
            writeln!(io::stdout(), "{pair}:{}", options.vary.iter().map(flag).collect::<String>())?;
        }
    }
    Ok(())
}

const UNPOISONED: &str = "nothing panics while it holds the constants";

/// A step up or down for each constant.
struct Perturbation(Vec<Setting>);

impl Perturbation {
    fn new(steps: &[Setting], random: &mut impl Rng) -> Self {
        let turned = |&step: &Setting| match random.random() {
            true => step,
            false => Setting { value: -step.value, ..step },
        };
        Self(steps.iter().map(turned).collect())
    }

    fn apply(&self, mut params: Params, distance: f32) -> Params {
        for Setting { param, value: step } in &self.0 {
            let value = (param.place)(&mut params);
            *value = (*value + distance * step).clamp(*param.range.start(), *param.range.end());
        }
        params
    }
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
            let perturbation = Perturbation::new(&steps, &mut random);
            let [first, second] = [1.0, -1.0].map(|side| {
                misses(perturbation.apply(params, side))
                    .map(|miss: f32| miss * miss)
                    .iter()
                    .sum::<f32>()
            });
            let wins =
                (0..2).filter(|_| luck.random::<f32>() < 0.5 + 0.1 * (second - first)).count();
            params = perturbation.apply(params, 0.02 * (wins as f32 - 1.0));
        }
        assert!(misses(params).iter().all(|miss| miss.abs() < 0.25), "{params:?}");
    }
}
