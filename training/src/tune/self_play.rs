//! Quick games. Both players draw on one cache, and a game ends once they agree on its winner.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use tengen_board::{Color, Size};
use tengen_game::Game;
use tengen_mcts::{MemoryBudget, Pool, Report, Search, Slice};
use tengen_net::{Kernel, Network, Precision};
use tengen_puct::{BUILTIN, Params, Puct};
use tengen_storage::NetworkFile;

use super::queue::Queue;
use super::{Setting, changed};

/// An opening's moves are drawn by their priors to this power.
const OPENING_SHARPNESS: f32 = 0.6;
/// A game is decided when so many searches in a row give one side this chance.
const SURE_SEARCHES: usize = 3;
const SURE: f32 = 0.95;
/// The megabytes for all jobs together, and the least for one.
const MEMORY: usize = 4096;
const LEAST_MEMORY: usize = 48;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The network [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// The side of the board
    #[arg(long, value_name = "N", default_value_t = 9)]
    size: usize,
    /// New visits for each move
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = clap::value_parser!(u64).range(1..))]
    visits: u64,
    /// A constant for both players
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<Setting>,
    /// Decides the openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Pairs of games at a time: one for each core, or some thousands with a server
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    jobs: u16,
    /// Where `trainer.serve` runs the network on a GPU [default: run it here]
    #[arg(long, value_name = "HOST:PORT")]
    server: Option<String>,
}

/// Plays one job's games, a pair at a time.
pub struct SelfPlay {
    pub params: Params,
    queue: Option<Arc<Queue>>,
    pub random: SmallRng,
    puct: Puct,
    memory: MemoryBudget,
    pool: Pool,
    size: Size,
    visits: u64,
}

impl SelfPlay {
    pub fn for_each_job(options: &Options) -> Result<Vec<Self>> {
        let network = match &options.model {
            Some(path) => Network::load(&NetworkFile::new(path), Precision::Fast)?,
            None => Network::read(BUILTIN, Kernel::fastest(), Precision::Fast)?,
        };
        let size = Size::square(options.size)?;
        let (network, jobs) = (Arc::new(network), usize::from(options.jobs));
        let connect = |address| Queue::new(address, &network, size, jobs).map(Arc::new);
        let queue = options.server.as_deref().map(connect).transpose()?;
        let params = changed(Params::default(), &options.set)?;
        let mut random = SmallRng::seed_from_u64(options.seed);
        let job = |_| {
            let memory = MemoryBudget::megabytes((MEMORY / jobs).max(LEAST_MEMORY));
            let mut puct = Puct::new(network.clone(), memory.clone());
            puct.remote = queue.clone().map(|queue| queue as _);
            Ok(Self {
                params,
                queue: queue.clone(),
                random: SmallRng::from_rng(&mut random),
                puct,
                memory,
                pool: Pool::new(1)?,
                size,
                visits: options.visits,
            })
        };
        (0..jobs).map(job).collect()
    }

    /// Plays a new opening with both colours, and returns the first player's wins.
    pub fn pair(&mut self, [first, second]: [Params; 2]) -> Result<usize> {
        self.puct.clear_cache();
        let opening = self.opening()?;
        let as_black = self.winner(opening.clone(), [first, second])? == Color::Black;
        let as_white = self.winner(opening, [second, first])? == Color::White;
        Ok(usize::from(as_black) + usize::from(as_white))
    }

    /// Some likely moves, and the komi that makes them even.
    fn opening(&mut self) -> Result<Game> {
        let (mut game, mut search) = (Game::new(self.size), self.player(Params::default()));
        for _ in 0..self.size.width() / 2 + self.random.random_range(0..4) {
            let mut moves = self.think(&mut search, &game, 0)?.candidates;
            moves.retain(|found| found.mv.point().is_some());
            let drawn = moves
                .choose_weighted(&mut self.random, |found| found.prior.powf(OPENING_SHARPNESS));
            let Ok(drawn) = drawn else { break };
            game.play(game.to_move(), drawn.mv)?;
        }
        for _ in 0..2 {
            let black_lead = game.to_move().sign() * self.think(&mut search, &game, 16)?.lead;
            game.set_komi((game.komi() + black_lead).floor() + 0.5)?;
        }
        Ok(game)
    }

    fn winner(&mut self, mut game: Game, black_and_white: [Params; 2]) -> Result<Color> {
        let mut players = black_and_white.map(|params| self.player(params));
        let (mut leader, mut streak) = (Color::White, 0);
        while streak < SURE_SEARCHES
            && game.passes() < 2
            && game.turns().len() < 2 * self.size.area()
        {
            let color = game.to_move();
            let search = &mut players[usize::from(color == Color::White)];
            let choice = self.think(search, &game, self.visits)?.candidates.swap_remove(0);
            let ahead = if choice.win_rate > 0.5 { color } else { color.opponent() };
            let is_sure = choice.win_rate.max(1.0 - choice.win_rate) >= SURE;
            streak = if is_sure { if ahead == leader { streak + 1 } else { 1 } } else { 0 };
            leader = ahead;
            game.play(color, choice.mv)?;
        }
        Ok(leader)
    }

    fn player(&mut self, params: Params) -> Search<Puct> {
        Search::new(self.puct.sibling(params), self.memory.clone(), self.random.random())
    }

    fn think(&self, search: &mut Search<Puct>, game: &Game, visits: u64) -> Result<Report> {
        search.set_root(game, game.to_move(), &[]);
        search.advance(&self.pool, Slice::visits(visits))?;
        self.queue.as_deref().map_or(Ok(()), Queue::check)?;
        Ok(search.report())
    }
}
