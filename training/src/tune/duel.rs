//! A sequential test of one set of constants against another.

use std::io::{self, Write};

use anyhow::{Context, Result};
use tengen_arena::{Estimate, Sprt, Trials};

use super::bout::{self, Bouts};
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
    bouts: bout::Options,
}

pub fn run(options: &Options) -> Result<()> {
    let mut bouts = Bouts::new(&options.bouts)?;
    let players = [changed(bouts.params, &options.first)?, changed(bouts.params, &options.second)?];
    let (mut trials, mut failure) = (Trials::default(), Ok(()));
    let pairs = (0..options.pairs).map_while(|_| {
        let quarters = 2 * bouts.pair(players).map_err(|error| failure = Err(error)).ok()?;
        trials.0[quarters] += 1;
        Some(quarters)
    });
    let state = options.sprt.follow(pairs, 2);
    failure?;
    let [lost, _, split, _, won] = trials.0;
    let Estimate { value, low, high } = trials.elo().context("no games were played")?;
    Ok(writeln!(
        io::stdout(),
        "{won} pairs won, {split} split, {lost} lost; Elo {value:+.0} ({low:+.0} to {high:+.0})\n{state}"
    )?)
}
