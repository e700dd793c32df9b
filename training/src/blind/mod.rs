//! The benchmark of blind spots: fights that a count of liberties decides, and a network misjudges.
//!
//! In each position whoever moves first wins the fight outright. The judge is the reader, with a
//! hundred times the nodes that a search gives it. It cannot tell whether a few stones are the largest
//! thing on the board, so there a strong network may excuse another move.

mod dame;
mod spot;

use std::io::Write;

use anyhow::{Result, bail};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use tengen_engine::Network;
use tengen_puct::Evaluator;

use self::spot::{Kind, Spot};
use crate::benchmark::{Benchmark, Options, Score};
use crate::corpus;

/// A kind of position that does not turn up in so many draws is not in these games.
const MOST_DRAWS: usize = 20_000;

pub fn run(options: &Options) -> Result<()> {
    let records = corpus::read(&options.games)?;
    let benchmark = Benchmark::new(options)?;
    let mut evaluator = Evaluator::new(Network::builtin().weights().clone());
    let (mut out, mut scores) = (std::io::stdout(), [Score::default(); Kind::ALL.len()]);
    for number in 0..options.positions {
        let mut random = SmallRng::seed_from_u64(options.seed << 32 | number as u64);
        let (kind, score) =
            (Kind::ALL[number % scores.len()], &mut scores[number % Kind::ALL.len()]);
        let draw = |_| Spot::draw(kind, &records, &mut evaluator, &mut random);
        let Some(spot) = (0..MOST_DRAWS).find_map(draw) else { bail!("no {kind} was found") };
        let mv = benchmark.engines_move(&spot.game)?;
        score.positions += 1;
        if spot.is_won_by(mv) {
            score.won += 1;
        } else if kind == Kind::ShortageOfLiberties
            && let Some(solution) = spot.solution()
            && benchmark.excuses(&spot.game, mv, solution)?
        {
            score.as_good += 1;
        } else {
            writeln!(out, "{number}: {} is wrong {spot}", spot.game.size().vertex(mv))?;
        }
    }
    for (kind, score) in Kind::ALL.into_iter().zip(scores) {
        writeln!(out, "{:28}{score}", kind.to_string())?;
    }
    Ok(())
}
