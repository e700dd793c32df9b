//! What the benchmarks of positions share: their options, the engine under test, and its judge.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, bail};
use tengen_board::Move;
use tengen_engine::{Decision, Engine, Network, Precision, Settings, Task};
use tengen_game::Game;
use tengen_storage::NetworkFile;

/// The judging network finds two moves equally good within so many points.
const AS_GOOD: f32 = 1.0;

#[derive(clap::Args)]
pub struct Options {
    /// SGF files of games, gzipped or not, and folders of them
    #[arg(required = true)]
    pub games: Vec<PathBuf>,
    /// How many positions to make
    #[arg(long, value_name = "N", default_value_t = 200)]
    pub positions: usize,
    #[arg(long, value_name = "N", default_value_t = 400)]
    visits: u64,
    /// Decides the positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// A strong network, which may find another move as good
    #[arg(long, value_name = "FILE")]
    judge: Option<PathBuf>,
    /// The visits that it searches after each of the two moves
    #[arg(long, value_name = "N", default_value_t = 32)]
    judge_visits: u64,
    /// Leave it all to the network, for comparison
    #[arg(long)]
    no_reading: bool,
}

pub struct Benchmark {
    settings: Settings,
    judge: Option<Settings>,
}

#[derive(Clone, Copy, Default)]
pub struct Score {
    pub positions: usize,
    pub won: usize,
    pub as_good: usize,
}

impl std::fmt::Display for Score {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} won and {} as good, of {}", self.won, self.as_good, self.positions)
    }
}

impl Benchmark {
    pub fn new(options: &Options) -> Result<Self> {
        let mut settings = Settings::default();
        (settings.threads, settings.seed, settings.resign) = (1, Some(1), false);
        // The judge's search reads captures in any case, or it would excuse what it is blind to itself.
        let mut judge = settings.clone();
        let load = |path| Network::load(NetworkFile::new(path), Precision::Fast);
        judge.network = options.judge.clone().map(load).transpose()?;
        judge.analysis_playouts = Some(options.judge_visits);
        settings.playouts = Some(options.visits);
        for name in ["puct_capture_prior", "puct_vital_prior"].iter().filter(|_| options.no_reading)
        {
            settings.tuning.set(name, 0.0).map_err(anyhow::Error::msg)?;
        }
        Ok(Self { settings, judge: options.judge.is_some().then_some(judge) })
    }

    pub fn engines_move(&self, game: &Game) -> Result<Move> {
        match Engine::new(game.clone(), self.settings.clone())?.play(game.to_move()) {
            Decision::Move(mv) => Ok(mv),
            Decision::Resign => bail!("the engine resigned"),
        }
    }

    /// Whether there is a judge, and it finds `mv` as good as the `solution`.
    pub fn excuses(&self, game: &Game, mv: Move, solution: Move) -> Result<bool> {
        let Some(judge) = &self.judge else { return Ok(false) };
        let lead_after = |mv| -> Result<f32> {
            let mut game = game.clone();
            game.play(game.to_move(), mv)?;
            let task = Task::new(game.to_move());
            let mut engine = Engine::new(game, judge.clone())?;
            Ok(-engine.analyze(&task, |_| ControlFlow::Continue(())).score_lead)
        };
        Ok(lead_after(mv)? >= lead_after(solution)? - AS_GOOD)
    }
}
