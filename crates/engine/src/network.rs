//! A network for the engine to search with, and what it says before any search.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use tengen_board::{Color, Move, Point, Size};
use tengen_game::Game;
use tengen_net::{Kernel, LoadError};
use tengen_puct::{Evaluator, Symmetry, sides};

use crate::Error;

/// KataGo's networks are trained on boards up to this side.
const LONGEST_KATAGO_SIDE: usize = 19;

/// Unpacked on first use, so that a program that never asks it does not wait for it.
static BUILTIN: LazyLock<Loaded> = LazyLock::new(|| {
    let kernel = Kernel::chosen().unwrap_or_else(|_| Kernel::fastest());
    let weights = tengen_net::Network::read(tengen_puct::BUILTIN, kernel);
    Loaded::new(weights.expect("the built-in network is well formed"))
});

/// Tengen's own network or one of KataGo's, for [`Settings::network`](crate::Settings::network).
/// Clones share the weights, and are equal.
#[derive(Clone, PartialEq)]
pub struct Network {
    /// `None` for the built-in one.
    file: Option<Loaded>,
}

#[derive(Clone)]
struct Loaded {
    weights: Arc<tengen_net::Network>,
    /// What one multiply-add took when the network was loaded.
    seconds_per_operation: f64,
}

impl PartialEq for Loaded {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.weights, &other.weights)
    }
}

impl Loaded {
    fn new(weights: tengen_net::Network) -> Self {
        let weights = Arc::new(weights);
        let (mut evaluator, game) = (Evaluator::new(weights.clone()), Game::new(Size::STANDARD));
        let mut time_one = || {
            let began = Instant::now();
            evaluator.evaluate(&game, Color::Black, &[Symmetry::default()]);
            began.elapsed()
        };
        // The first evaluation also pays for its working memory.
        let seconds = time_one().min(time_one()).as_secs_f64();
        let seconds_per_operation = seconds / weights.multiply_adds((19, 19)) as f64;
        Self { weights, seconds_per_operation }
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "Network({:?})", file.weights),
            None => write!(f, "Network(built in)"),
        }
    }
}

impl Network {
    /// The network that Tengen carries, and uses by default.
    pub fn builtin() -> Self {
        Self { file: None }
    }

    /// Reads a convolutional network of version 8 to 16, compressed or not, and times it.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or holds another kind of network.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::of(tengen_net::Network::load(path.as_ref()))
    }

    /// Like [`load`](Self::load), from the contents of such a file.
    ///
    /// # Errors
    /// If they are damaged, or hold another kind of network.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::of(tengen_net::Network::from_bytes(bytes))
    }

    /// Whether this is the one from [`builtin`](Self::builtin).
    pub fn is_builtin(&self) -> bool {
        self.file.is_none()
    }

    /// The name that the file gives itself.
    pub fn name(&self) -> &str {
        self.weights().name()
    }

    /// The vector instructions in use: `avx512`, `avx2`, `neon` or `portable`.
    pub fn kernel(&self) -> &'static str {
        self.weights().kernel().name()
    }

    /// Whether it can play on this board, as the built-in one can on all. On others the engine uses
    /// playouts.
    pub fn supports(&self, size: Size) -> bool {
        self.is_builtin() || size.width().max(size.height()) <= LONGEST_KATAGO_SIDE
    }

    /// What it says of the present position with `to_move` to play, when shown the board under
    /// KataGo's `symmetry` 0 to 7. `None` for another symmetry or an unsupported board.
    pub fn evaluate(&self, game: &Game, to_move: Color, symmetry: u8) -> Option<Evaluation> {
        let symmetry = (symmetry < Symmetry::COUNT && self.supports(game.size()))
            .then(|| Symmetry::new(symmetry))?;
        let raw =
            Evaluator::new(self.weights().clone()).evaluate(game, to_move, &[symmetry])?.pop()?;
        let points = || game.size().points();
        let moves = points().map(Move::Play).chain([Move::Pass]);
        Some(Evaluation {
            to_move,
            win: raw.win,
            loss: raw.loss,
            no_result: raw.no_result,
            score_lead: raw.lead,
            final_score: raw.score,
            final_score_square: raw.score_square,
            variance_time: raw.errors.map(|errors| errors.variance_time),
            value_error: raw.errors.map(|errors| errors.value),
            score_error: raw.errors.map(|errors| errors.score),
            policy: moves.map(|mv| (mv, raw.prior(mv))).collect(),
            ownership: points().map(|point| (point, raw.ownership(point))).collect(),
        })
    }

    /// Measures the evaluations a second of the calling thread for about `time`, without a cache.
    /// `None` for an unsupported board.
    pub fn evaluations_per_second(&self, size: Size, time: Duration) -> Option<f64> {
        self.supports(size)
            .then(|| tengen_puct::evaluations_per_second(self.weights(), size, time))?
    }

    fn of(weights: Result<tengen_net::Network, LoadError>) -> Result<Self, Error> {
        let weights = weights.map_err(|error| Error::Network(error.to_string()))?;
        Ok(Self { file: Some(Loaded::new(weights)) })
    }

    fn loaded(&self) -> &Loaded {
        self.file.as_ref().unwrap_or_else(|| &BUILTIN)
    }

    pub(crate) fn weights(&self) -> &Arc<tengen_net::Network> {
        &self.loaded().weights
    }

    /// Unpacks the built-in network while the client is still setting up, and so off the clock.
    pub(crate) fn prepare(&self) {
        if self.is_builtin() {
            // Without a thread, the first search does it.
            let _ =
                thread::Builder::new().name("unpack".into()).spawn(|| LazyLock::force(&BUILTIN));
        }
    }

    /// How long one batch is expected to take, which is how long a search cannot be stopped.
    pub(crate) fn batch_time(&self, size: Size) -> Duration {
        Duration::from_secs_f64(self.loaded().seconds_per_operation * self.batch_operations(size))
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

/// A network's own judgement of a position, from the view of `to_move`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// Whose view it takes.
    pub to_move: Color,
    /// The probability of a win.
    pub win: f32,
    /// The probability of a loss.
    pub loss: f32,
    /// The probability that the game ends without a result, as in a triple ko.
    pub no_result: f32,
    /// The points by which komi would have to change to make the game even.
    pub score_lead: f32,
    /// The margin that the network expects at the end of a game against itself.
    pub final_score: f32,
    /// The expected square of that margin.
    pub final_score_square: f32,
    /// Roughly, how long it will take until the winner is clear. Not in version 8.
    pub variance_time: Option<f32>,
    /// How far off it expects `win - loss` to be. Not in version 8.
    pub value_error: Option<f32>,
    /// How far off it expects the score to be. Not in version 8.
    pub score_error: Option<f32>,
    /// Every point row by row and then the pass, with its probability if it is legal.
    pub policy: Vec<(Move, Option<f32>)>,
    /// Every point row by row, from 1 if `to_move` gets it to -1 if the opponent does.
    pub ownership: Vec<(Point, f32)>,
}
