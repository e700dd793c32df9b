//! A sequential test of one set of constants against another.

use std::io::{self, Write};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result};
use tengen_arena::{Interval, Sprt, Trials};

use super::self_play::{self, SelfPlay};
use super::{Setting, changed};

#[derive(clap::Args)]
pub struct Options {
    /// A constant for the first player alone
    #[arg(long, value_name = "NAME=VALUE")]
    first: Vec<Setting>,
    /// A constant for the second player alone
    #[arg(long, value_name = "NAME=VALUE")]
    second: Vec<Setting>,
    /// Stop once the first player is shown to lead by ELO1 rather than ELO0, or the reverse
    #[arg(long, value_name = "ELO0,ELO1", default_value = "0,30", allow_hyphen_values = true)]
    sprt: Sprt,
    /// The most pairs of games
    #[arg(long, value_name = "N", default_value_t = 2000)]
    pairs: usize,
    #[command(flatten)]
    games: self_play::Options,
}

pub fn run(options: &Options) -> Result<()> {
    let jobs = SelfPlay::for_each_job(&options.games)?;
    let both = jobs[0].params;
    let players = [changed(both, &options.first)?, changed(both, &options.second)?];
    let start = |mut self_play: SelfPlay| {
        let (sender, results) = mpsc::channel();
        thread::spawn(move || while sender.send(self_play.pair(players)).is_ok() {});
        results
    };
    let results: Vec<_> = jobs.into_iter().map(start).collect();
    let (mut trials, mut failure) = (Trials::default(), Ok(()));
    // The jobs are heard in turn, since taking pairs as they end would favour the short ones.
    let pairs = results.iter().cycle().take(options.pairs).map_while(|job| {
        let wins = job.recv().context("a job has failed").and_then(|wins| wins);
        let quarters = 2 * wins.map_err(|error| failure = Err(error)).ok()?;
        trials.0[quarters] += 1;
        Some(quarters)
    });
    let state = options.sprt.follow(pairs, 2);
    failure?;
    let [lost, _, split, _, won] = trials.0;
    let Interval { value, low, high } = trials.elo().context("no games were played")?;
    Ok(writeln!(
        io::stdout(),
        "{won} pairs won, {split} split, {lost} lost; Elo {value:+.0} ({low:+.0} to {high:+.0})\n{state}"
    )?)
}
