//! `tengen bench`: how fast this machine plays out and searches the empty board.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::json;
use tengen_board::{Color, Size};
use tengen_engine::Network;
use tengen_game::Game;
use tengen_mcts::{MemoryBudget, Pool, Search, Slice, Strategy};
use tengen_net::tiny::{self, Encoding};
use tengen_net::{Kernel, Precision};
use tengen_playout::{Playout, Playouts, Policy};
use tengen_puct::Puct;

use crate::options::EngineOptions;
use crate::process::print;

const SEED: u64 = 1;
/// The work behind the signature and the length of a playout, which must not depend on speed.
const FIXED_PLAYOUTS: u32 = 1000;
const FIXED_VISITS: u32 = 200;
/// The slices are as short as the engine's own, so that their cost is part of the figure.
const SLICE: Slice = Slice { visits: u64::MAX, time: Duration::from_millis(8) };

#[derive(clap::Args)]
pub struct Args {
    /// The side of the board
    #[arg(long, value_name = "N", default_value_t = 19)]
    size: usize,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, options: &EngineOptions) -> Result<()> {
    let engine = options.engine()?;
    let mut game = engine.game().clone();
    game.restart(Size::square(args.size)?);
    let settings = options.settings();
    let time = settings.move_time.unwrap_or(Duration::from_secs(2));

    let network = engine.network();
    let evaluations = network
        .map(|network| evaluation_rate(network, game.size(), settings.threads, time))
        .transpose()?;

    let mut figures = vec![
        ("size", json!(args.size)),
        ("threads", json!(settings.threads)),
        ("light_playouts_per_s", json!(playout_rate(&game, Policy::Light, time)?)),
        ("policy_playouts_per_s", json!(playout_rate(&game, Policy::Tactical, time)?)),
        (
            "search_playouts_per_s",
            json!(search_rate(&game, settings.threads, settings.memory_mb, time)?),
        ),
        ("moves_per_playout", json!(moves_per_playout(&game))),
        ("signature", json!(signature(&game, Playouts::default(), FIXED_PLAYOUTS)?)),
        ("network_signature", json!(network_signature(&game)?)),
    ];
    if let Some((network, evaluations)) = network.zip(evaluations) {
        figures.extend([("kernel", json!(network.kernel())), ("evals_per_s", json!(evaluations))]);
    }
    if args.json {
        return print(format_args!("{}\n", figures.into_iter().collect::<serde_json::Value>()));
    }
    figures.iter().try_for_each(|(name, value)| print(format_args!("{name:24}{value}\n")))
}

/// How many times a second `work` gets something done, given how many it did in each call.
fn rate(time: Duration, mut work: impl FnMut() -> Result<u64>) -> Result<u64> {
    let began = Instant::now();
    let mut done = work()?;
    while began.elapsed() < time {
        done += work()?;
    }
    Ok((done as f64 / began.elapsed().as_secs_f64()).round() as u64)
}

fn playout_rate(game: &Game, policy: Policy, time: Duration) -> Result<u64> {
    let mut playout = Playout::new(SEED);
    rate(time, || {
        playout.run(policy, game.board(), Color::Black, &[]);
        // A playout is not done until it has been counted.
        let owners =
            game.size().points().filter(|&point| playout.owner(point) == Some(Color::Black));
        std::hint::black_box(owners.count());
        Ok(1)
    })
}

/// The mean length of a light playout, which shows that it is played to the end.
fn moves_per_playout(game: &Game) -> f64 {
    let mut playout = Playout::new(SEED);
    let lengths = (0..FIXED_PLAYOUTS).map(|_| {
        playout.run(Policy::Light, game.board(), Color::Black, &[]);
        playout.moves().len()
    });
    lengths.sum::<usize>() as f64 / f64::from(FIXED_PLAYOUTS)
}

fn new_search<S: Strategy>(game: &Game, strategy: S, memory_mb: usize) -> Search<S> {
    let mut search = Search::new(strategy, MemoryBudget::megabytes(memory_mb), SEED);
    search.set_root(game, Color::Black, &[]);
    search
}

fn search_rate(game: &Game, threads: usize, memory_mb: usize, time: Duration) -> Result<u64> {
    let pool = Pool::new(threads)?;
    let mut search = new_search(game, Playouts::default(), memory_mb);
    rate(time, || Ok(search.advance(&pool, SLICE)?))
}

/// The evaluations a second of all threads together, without the cache.
fn evaluation_rate(network: &Network, size: Size, threads: usize, time: Duration) -> Result<f64> {
    let mut rates = vec![None; threads];
    Pool::new(threads)?.for_each(&mut rates, |it| *it = network.evaluations_per_second(size, time));
    let total: Option<f64> = rates.into_iter().sum();
    Ok((total.context("KataGo's networks know boards up to 19x19")? * 10.0).round() / 10.0)
}

/// The signature of the network search. A generated network and the portable kernel keep it apart
/// from the training and from the processor.
fn network_signature(game: &Game) -> Result<u32> {
    let file = tiny::network(8, Encoding::Binary);
    let network = tengen_net::Network::read(&file[..], Kernel::portable(), Precision::Exact)?;
    signature(game, Puct::new(network.into(), MemoryBudget::megabytes(64)), FIXED_VISITS)
}

/// A number that any change in the board, the evaluations or the search would change.
fn signature(game: &Game, strategy: impl Strategy, playouts: u32) -> Result<u32> {
    let pool = Pool::new(1)?;
    let mut search = new_search(game, strategy, 64);
    search.advance(&pool, Slice::visits(playouts.into()))?;
    let candidates = search.report().candidates;
    let facts = candidates.iter().filter(|candidate| candidate.visits > 0).flat_map(|candidate| {
        let point = candidate.mv.point().map_or(0, |point| point.index());
        [point as u32, candidate.visits as u32, candidate.lead.to_bits()]
    });
    Ok(facts.fold(0, |hash: u32, fact| hash.wrapping_mul(0x0100_0193) ^ fact))
}
