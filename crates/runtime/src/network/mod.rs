//! A network to search with: its weights, what it can do and what it costs.

mod choice;
mod human;
mod installed;

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};
use std::thread;
use std::time::Duration;

use tengen_board::{Color, Size};
use tengen_game::Game;
use tengen_net::{Kernel, LoadError};
use tengen_puct::{Evaluator, Symmetry, sides};
use web_time::Instant;

pub use self::choice::{DEFAULT_MOVE_TIME, Demand, NetworkChoice};
pub use self::human::HumanNetwork;
pub use self::installed::InstalledNetwork;
use crate::{Error, Evaluation, Precision, SearchOptions, Source};

/// KataGo's networks are trained on boards up to this side.
const LONGEST_KATAGO_SIDE: usize = 19;

/// Unpacked on first use, so that a program that never asks one does not wait for it.
static BUILTIN_FAST: LazyLock<Timed> = LazyLock::new(|| Timed::builtin(Precision::Fast));
static BUILTIN_EXACT: LazyLock<Timed> = LazyLock::new(|| Timed::builtin(Precision::Exact));

/// What a network can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capabilities {
    /// The longest side of a board that it was trained on.
    pub longest_side: usize,
    /// Whether it imitates people of a given rank.
    pub is_human_style: bool,
}

const BUILTIN_CAPABILITIES: Capabilities =
    Capabilities { longest_side: Size::MAX, is_human_style: false };

/// Tengen's own network or one of KataGo's. Clones share the weights, and are equal.
#[derive(Clone)]
pub struct Network(Origin);

#[derive(Clone)]
enum Origin {
    Builtin(Precision),
    File(Arc<Loaded>),
}

#[derive(Debug)]
struct Loaded {
    timed: Timed,
    source: Arc<dyn Source>,
    /// Read on first use, if the weights for searching are not exact.
    exact: OnceLock<Result<Arc<tengen_net::Network>, Error>>,
}

#[derive(Debug)]
struct Timed {
    weights: Arc<tengen_net::Network>,
    /// What one multiply-add took when the network was loaded.
    seconds_per_operation: f64,
}

impl Loaded {
    fn read(source: Arc<dyn Source>, precision: Precision) -> Result<Arc<Self>, Error> {
        let timed = Timed::new(tengen_net::Network::load(&*source, precision).map_err(refusal)?);
        Ok(Arc::new(Self { timed, source, exact: OnceLock::new() }))
    }
}

impl Timed {
    fn builtin(precision: Precision) -> Self {
        let weights = tengen_net::Network::read(tengen_puct::BUILTIN, usual_kernel(), precision);
        Self::new(weights.expect("the built-in network is well formed"))
    }

    fn new(weights: tengen_net::Network) -> Self {
        let weights = Arc::new(weights);
        let (mut evaluator, game) = (Evaluator::new(weights.clone()), Game::new(Size::STANDARD));
        let mut time_one = || {
            let began = Instant::now();
            evaluator.evaluate(&game, Color::Black, &[Symmetry::default()]);
            began.elapsed()
        };
        // The first evaluation also pays for its working memory, which only a quick one shows.
        let first = time_one();
        let time = if first < Duration::from_millis(50) { first.min(time_one()) } else { first };
        let seconds_per_operation = time.as_secs_f64() / weights.multiply_adds((19, 19)) as f64;
        Self { weights, seconds_per_operation }
    }
}

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Origin::Builtin(own), Origin::Builtin(other)) => own == other,
            (Origin::File(own), Origin::File(other)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Origin::File(file) => write!(f, "Network({:?})", file.timed.weights),
            Origin::Builtin(_) => write!(f, "Network(built in)"),
        }
    }
}

impl Network {
    /// The network that Tengen carries, and uses by default.
    pub fn builtin() -> Self {
        Self::builtin_with(Precision::default())
    }

    /// The same, to search in this precision.
    pub fn builtin_with(precision: Precision) -> Self {
        Self(Origin::Builtin(precision))
    }

    /// Reads a network of version 8 to 17, compressed or not, from the contents of its file.
    ///
    /// # Errors
    /// If they are damaged, or hold another kind of network.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::load(bytes.to_vec(), Precision::default())
    }

    /// The same from any source, to search in this precision. The source is kept, because
    /// [`evaluate`](Self::evaluate) may read it again.
    ///
    /// # Errors
    /// If it cannot be read, is damaged, or holds another kind of network.
    pub fn load(source: impl Source + 'static, precision: Precision) -> Result<Self, Error> {
        Self::of(Arc::new(source), precision)
    }

    /// Whether this is the one from [`builtin`](Self::builtin).
    pub fn is_builtin(&self) -> bool {
        matches!(self.0, Origin::Builtin(_))
    }

    /// What it can do.
    pub fn capabilities(&self) -> Capabilities {
        let Origin::File(file) = &self.0 else { return BUILTIN_CAPABILITIES };
        let is_human_style = file.timed.weights.header().is_human_style;
        Capabilities { longest_side: LONGEST_KATAGO_SIDE, is_human_style }
    }

    /// The name that the file gives itself.
    pub fn name(&self) -> &str {
        self.weights().name()
    }

    /// The vector instructions in use: `avx512`, `avx2`, `neon`, `wasm` or `portable`.
    pub fn kernel(&self) -> &'static str {
        self.weights().kernel().family()
    }

    /// The cost of one evaluation on this board.
    pub fn multiply_adds(&self, size: Size) -> u64 {
        self.weights().multiply_adds(sides(size))
    }

    /// Whether it can play on this board, as the built-in one can on all. On others the engine uses
    /// playouts.
    pub fn supports(&self, size: Size) -> bool {
        size.width().max(size.height()) <= self.capabilities().longest_side
    }

    /// What it says of the present position with `to_move` to play, when shown the board under
    /// KataGo's `symmetry` 0 to 7, and told the profile and the advantage in `options`.
    ///
    /// It is always exact. For that, a network that searches in [`Precision::Fast`] reads its source
    /// once more.
    ///
    /// # Errors
    /// For another symmetry or an unsupported board, and if the source has been overwritten or there
    /// is no memory for it.
    pub fn evaluate(
        &self,
        game: &Game,
        to_move: Color,
        symmetry: u8,
        options: SearchOptions,
    ) -> Result<Evaluation, Error> {
        if symmetry >= Symmetry::COUNT {
            return Err(Error::Setting { name: "a symmetry", range: "from 0 to 7" });
        }
        self.ask(&self.exact_weights()?, game, to_move, Symmetry::new(symmetry), options)
    }

    /// The same in the precision of a search.
    pub(crate) fn evaluate_quickly(
        &self,
        game: &Game,
        to_move: Color,
        options: SearchOptions,
    ) -> Result<Evaluation, Error> {
        self.ask(self.weights(), game, to_move, Symmetry::default(), options)
    }

    fn ask(
        &self,
        weights: &Arc<tengen_net::Network>,
        game: &Game,
        to_move: Color,
        symmetry: Symmetry,
        options: SearchOptions,
    ) -> Result<Evaluation, Error> {
        let mut evaluator = Evaluator::new(weights.clone());
        evaluator.profile = options.profile.unwrap_or_default();
        evaluator.black_advantage = options.black_advantage(to_move);
        if !self.supports(game.size()) {
            return Err(Error::Network("KataGo's networks know boards up to 19x19".into()));
        }
        let raw = evaluator.evaluate(game, to_move, &[symmetry]).remove(0);
        Ok(Evaluation::of(&raw, game.size(), to_move))
    }

    /// Measures the evaluations a second of the calling thread for about `time`, without a cache.
    /// `None` for an unsupported board.
    pub fn evaluations_per_second(&self, size: Size, time: Duration) -> Option<f64> {
        self.supports(size).then(|| tengen_puct::evaluations_per_second(self.weights(), size, time))
    }

    fn of(source: Arc<dyn Source>, precision: Precision) -> Result<Self, Error> {
        Ok(Self(Origin::File(Loaded::read(source, precision)?)))
    }

    fn timed(&self) -> &Timed {
        match &self.0 {
            Origin::Builtin(Precision::Fast) => &BUILTIN_FAST,
            Origin::Builtin(Precision::Exact) => &BUILTIN_EXACT,
            Origin::File(file) => &file.timed,
        }
    }

    /// The weights that it searches with.
    pub fn weights(&self) -> &Arc<tengen_net::Network> {
        &self.timed().weights
    }

    fn exact_weights(&self) -> Result<Arc<tengen_net::Network>, Error> {
        let Origin::File(file) = &self.0 else { return Ok(BUILTIN_EXACT.weights.clone()) };
        if file.timed.weights.precision() == Precision::Exact {
            return Ok(file.timed.weights.clone());
        }
        let load = || tengen_net::Network::load(&*file.source, Precision::Exact);
        file.exact.get_or_init(|| load().map(Arc::new).map_err(refusal)).clone()
    }

    /// Unpacks the built-in network while the client is still setting up, and so off the clock.
    pub fn prepare(&self) {
        if self.is_builtin() {
            // Without a thread, the first search does it.
            let network = self.clone();
            let _ = thread::Builder::new().name("unpack".into()).spawn(move || _ = network.timed());
        }
    }

    /// How long one batch is expected to take, which is how long a search cannot be stopped.
    pub(crate) fn batch_time(&self, size: Size) -> Duration {
        Duration::from_secs_f64(self.timed().seconds_per_operation * self.batch_operations(size))
    }

    /// The same at the kernel's nominal speed, for choices that must not vary from run to run.
    pub(crate) fn nominal_batch_time(&self, size: Size) -> Duration {
        Duration::from_secs_f64(
            self.batch_operations(size) / self.weights().kernel().nominal_speed(),
        )
    }

    fn batch_operations(&self, size: Size) -> f64 {
        let weights = self.weights();
        (weights.multiply_adds(sides(size)) * weights.batch_size(sides(size)) as u64) as f64
    }
}

/// The kernel that `TENGEN_KERNEL` names, or else the fastest.
fn usual_kernel() -> Kernel {
    Kernel::chosen().unwrap_or_else(|_| Kernel::fastest())
}

fn refusal(error: LoadError) -> Error {
    Error::Network(error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// White relies on this in a handicap game.
    #[test]
    fn the_built_in_network_expects_more_of_a_player_who_searches_more() {
        let (network, game) = (Network::builtin(), Game::new(Size::STANDARD));
        let mut evaluator = Evaluator::new(network.weights().clone());
        let [behind, even, ahead] = [-2.0, 0.0, 2.0].map(|doublings| {
            evaluator.black_advantage = doublings;
            evaluator.evaluate(&game, Color::Black, &[Symmetry::default()])[0].win
        });
        assert!(behind + 0.1 < even && even + 0.1 < ahead, "{behind}, {even}, {ahead}");
    }
}
