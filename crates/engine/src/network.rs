//! A network for the engine to search with.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use tengen_board::{Color, Size};
use tengen_game::Game;
use tengen_net::{Kernel, LoadError, Source};
use tengen_puct::{Evaluator, Symmetry, sides};

use crate::{Error, Evaluation, Slant};

/// KataGo's networks are trained on boards up to this side.
pub(crate) const LONGEST_KATAGO_SIDE: usize = 19;

/// Unpacked on first use, so that a program that never asks one does not wait for it.
static BUILTIN_FAST: LazyLock<Timed> = LazyLock::new(|| Timed::builtin(Precision::Fast));
static BUILTIN_EXACT: LazyLock<Timed> = LazyLock::new(|| Timed::builtin(Precision::Exact));

/// How a search's evaluations are computed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Precision {
    /// In 16-bit integers where the processor gains by that, in half the memory.
    #[default]
    Fast,
    /// In 32-bit floats.
    Exact,
}

impl Precision {
    fn of_kernels(self) -> tengen_net::Precision {
        match self {
            Self::Fast => tengen_net::Precision::Fast,
            Self::Exact => tengen_net::Precision::Exact,
        }
    }
}

/// Tengen's own network or one of KataGo's, for [`Settings::network`](crate::Settings::network).
/// Clones share the weights, and are equal.
#[derive(Clone)]
pub struct Network(Origin);

#[derive(Clone)]
enum Origin {
    Builtin(Precision),
    File(Arc<Loaded>),
}

struct Loaded {
    timed: Timed,
    source: Source,
    /// Read on first use, if the weights for searching are not exact.
    exact: OnceLock<Result<Arc<tengen_net::Network>, Error>>,
}

struct Timed {
    weights: Arc<tengen_net::Network>,
    /// What one multiply-add took when the network was loaded.
    seconds_per_operation: f64,
}

impl Timed {
    fn builtin(precision: Precision) -> Self {
        let kernel = Kernel::chosen().unwrap_or_else(|_| Kernel::fastest());
        let weights =
            tengen_net::Network::read(tengen_puct::BUILTIN, kernel, precision.of_kernels());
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

    /// Reads a network of version 8 to 17, compressed or not, and times it. The file is kept open.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or holds another kind of network.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_with(path, Precision::default())
    }

    /// The same, to search in this precision.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn load_with(path: impl AsRef<Path>, precision: Precision) -> Result<Self, Error> {
        Self::of(Source::open(path.as_ref()).map_err(refusal)?, precision)
    }

    /// Like [`load`](Self::load), from the contents of such a file.
    ///
    /// # Errors
    /// If they are damaged, or hold another kind of network.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::of(Source::bytes(bytes.to_vec()), Precision::default())
    }

    /// Whether this is the one from [`builtin`](Self::builtin).
    pub fn is_builtin(&self) -> bool {
        matches!(self.0, Origin::Builtin(_))
    }

    /// Whether it imitates people of a given rank.
    #[doc(hidden)]
    pub fn is_human_style(&self) -> bool {
        !self.is_builtin() && self.weights().header().is_human_style
    }

    /// The name that the file gives itself.
    pub fn name(&self) -> &str {
        self.weights().name()
    }

    /// The vector instructions in use: `avx512`, `avx2`, `neon` or `portable`.
    pub fn kernel(&self) -> &'static str {
        self.weights().kernel().family()
    }

    /// The multiply-adds of one evaluation on 19x19.
    #[doc(hidden)]
    pub fn work(&self) -> usize {
        self.weights().multiply_adds((19, 19))
    }

    /// Whether it can play on this board, as the built-in one can on all. On others the engine uses
    /// playouts.
    pub fn supports(&self, size: Size) -> bool {
        self.is_builtin() || size.width().max(size.height()) <= LONGEST_KATAGO_SIDE
    }

    /// What it says of the present position with `to_move` to play, when shown the board under
    /// KataGo's `symmetry` 0 to 7. `None` for another symmetry or an unsupported board.
    ///
    /// It is always exact. For that, a network that searches in [`Precision::Fast`] reads its file
    /// once more, and gives `None` if that has been overwritten or there is no memory for it.
    pub fn evaluate(&self, game: &Game, to_move: Color, symmetry: u8) -> Option<Evaluation> {
        self.evaluate_exactly(game, to_move, symmetry, Slant::default()).ok()
    }

    /// The same for the slant's profile and advantage, and with the reason for a failure.
    #[doc(hidden)]
    pub fn evaluate_exactly(
        &self,
        game: &Game,
        to_move: Color,
        symmetry: u8,
        slant: Slant,
    ) -> Result<Evaluation, Error> {
        if symmetry >= Symmetry::COUNT {
            return Err(Error::Setting { name: "a symmetry", range: "from 0 to 7" });
        }
        self.ask(&self.exact_weights()?, game, to_move, Symmetry::new(symmetry), slant)
    }

    /// The same in the precision of a search.
    pub(crate) fn glance(
        &self,
        game: &Game,
        to_move: Color,
        slant: Slant,
    ) -> Result<Evaluation, Error> {
        self.ask(self.weights(), game, to_move, Symmetry::default(), slant)
    }

    fn ask(
        &self,
        weights: &Arc<tengen_net::Network>,
        game: &Game,
        to_move: Color,
        symmetry: Symmetry,
        slant: Slant,
    ) -> Result<Evaluation, Error> {
        let mut evaluator = Evaluator::new(weights.clone());
        evaluator.profile = slant.profile.unwrap_or_default();
        evaluator.black_advantage = slant.black_advantage(weights.header(), to_move);
        let raw = self
            .supports(game.size())
            .then(|| evaluator.evaluate(game, to_move, &[symmetry]).remove(0));
        let refusal = || Error::Network("KataGo's networks know boards up to 19x19".into());
        Ok(Evaluation::of(&raw.ok_or_else(refusal)?, game.size(), to_move))
    }

    /// Measures the evaluations a second of the calling thread for about `time`, without a cache.
    /// `None` for an unsupported board.
    pub fn evaluations_per_second(&self, size: Size, time: Duration) -> Option<f64> {
        self.supports(size).then(|| tengen_puct::evaluations_per_second(self.weights(), size, time))
    }

    fn of(source: Source, precision: Precision) -> Result<Self, Error> {
        let timed = Timed::new(source.load(precision.of_kernels()).map_err(refusal)?);
        Ok(Self(Origin::File(Arc::new(Loaded { timed, source, exact: OnceLock::new() }))))
    }

    fn timed(&self) -> &Timed {
        match &self.0 {
            Origin::Builtin(Precision::Fast) => &BUILTIN_FAST,
            Origin::Builtin(Precision::Exact) => &BUILTIN_EXACT,
            Origin::File(file) => &file.timed,
        }
    }

    pub(crate) fn weights(&self) -> &Arc<tengen_net::Network> {
        &self.timed().weights
    }

    fn exact_weights(&self) -> Result<Arc<tengen_net::Network>, Error> {
        let exact = tengen_net::Precision::Exact;
        let Origin::File(file) = &self.0 else { return Ok(BUILTIN_EXACT.weights.clone()) };
        if file.timed.weights.precision() == exact {
            return Ok(file.timed.weights.clone());
        }
        file.exact.get_or_init(|| file.source.load(exact).map(Arc::new).map_err(refusal)).clone()
    }

    /// Unpacks the built-in network while the client is still setting up, and so off the clock.
    pub(crate) fn prepare(&self) {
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
        (weights.multiply_adds(sides(size)) * weights.batch_size(sides(size))) as f64
    }
}

fn refusal(error: LoadError) -> Error {
    Error::Network(error.to_string())
}
