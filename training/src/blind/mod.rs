//! The benchmark of blind spots: fights that a count of liberties decides, and a network misjudges.
//!
//! In each position whoever moves first wins the fight outright. The judge is the reader, with a
//! hundred times the nodes that a search gives it. It cannot tell whether a few stones are the largest
//! thing on the board, so there a strong network may excuse another move.

mod dame;
mod spot;

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, bail};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use tengen_board::Move;
use tengen_engine::{Decision, Engine, Network, Precision, Settings, Task};
use tengen_puct::Evaluator;
use tengen_storage::NetworkFile;

use self::spot::{Kind, Spot};
use crate::corpus;

/// A kind of position that does not turn up in so many draws is not in these games.
const MOST_DRAWS: usize = 20_000;
/// The judging network searches so many visits after each of two moves, and finds them equally good
/// within so many points.
const JUDGES_VISITS: u64 = 32;
const AS_GOOD: f32 = 1.0;

#[derive(clap::Args)]
pub struct Options {
    /// SGF files of games that were played to the end, gzipped or not, and folders of them
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// How many positions to make
    #[arg(long, value_name = "N", default_value_t = 200)]
    positions: usize,
    #[arg(long, value_name = "N", default_value_t = 400)]
    visits: u64,
    /// Decides the positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// A strong network, which may find another move as good where only a few stones are at stake
    #[arg(long, value_name = "FILE")]
    judge: Option<PathBuf>,
    /// Leave it all to the network, for comparison
    #[arg(long)]
    no_reading: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let records = corpus::read(&options.games)?;
    let mut settings = Settings::default();
    (settings.threads, settings.playouts, settings.seed) = (1, Some(options.visits), Some(1));
    settings.resign = false;
    if options.no_reading {
        settings.tuning.set("puct_capture_prior", 0.0).map_err(anyhow::Error::msg)?;
    }
    let load = |path| Network::load(NetworkFile::new(path), Precision::Fast);
    let judge = options.judge.clone().map(load).transpose()?;
    let mut evaluator = Evaluator::new(Network::builtin().weights().clone());
    let (mut out, mut scores) = (std::io::stdout(), [Score::default(); Kind::ALL.len()]);
    for number in 0..options.positions {
        let mut random = SmallRng::seed_from_u64(options.seed << 32 | number as u64);
        let (kind, score) =
            (Kind::ALL[number % scores.len()], &mut scores[number % Kind::ALL.len()]);
        let draw = |_| Spot::draw(kind, &records, &mut evaluator, &mut random);
        let Some(spot) = (0..MOST_DRAWS).find_map(draw) else { bail!("no {kind} was found") };
        let mut engine = Engine::new(spot.game.clone(), settings.clone())?;
        let Decision::Move(mv) = engine.play(spot.game.to_move()) else { bail!("it resigned") };
        score.positions += 1;
        if spot.is_won_by(mv) {
            score.won += 1;
        } else if let Some(judge) = judge.as_ref().filter(|_| kind == Kind::ShortageOfLiberties)
            && let Some(solution) = spot.solution()
            && lead_after(&spot, mv, judge)? >= lead_after(&spot, solution, judge)? - AS_GOOD
        {
            score.as_good += 1;
        } else {
            writeln!(out, "{number}: {} is wrong {spot}", spot.game.size().vertex(mv))?;
        }
    }
    for (kind, Score { positions, won, as_good }) in Kind::ALL.into_iter().zip(scores) {
        writeln!(out, "{:28}{won} won and {as_good} as good, of {positions}", kind.to_string())?;
    }
    Ok(())
}

#[derive(Clone, Copy, Default)]
struct Score {
    positions: usize,
    won: usize,
    as_good: usize,
}

/// The mover's lead after a move, by a search with the `judge`. That search reads captures too, or
/// the judge would excuse whatever it is blind to itself.
fn lead_after(spot: &Spot, mv: Move, judge: &Network) -> Result<f32> {
    let (mut game, mut settings) = (spot.game.clone(), Settings::default());
    game.play(game.to_move(), mv)?;
    (settings.threads, settings.seed) = (1, Some(1));
    (settings.network, settings.analysis_playouts) = (Some(judge.clone()), Some(JUDGES_VISITS));
    let task = Task::new(game.to_move());
    Ok(-Engine::new(game, settings)?.analyze(&task, |_| ControlFlow::Continue(())).score_lead)
}
