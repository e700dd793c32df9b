//! From positions to evaluations, a batch at a time.

use std::sync::Arc;

use tengen_board::{Color, Size};
use tengen_game::Game;
use tengen_mcts::GameState;
use tengen_net::{Input, Network, Output, Scratch};

use crate::features::{CheapFeatures, Encoder, Purpose, RecentBoards};
use crate::{Profile, RawEvaluation, Symmetry};

const _: () = assert!(Size::MAX_AREA <= tengen_net::MAX_AREA);

/// A board's size as a network takes it.
pub fn sides(size: Size) -> (usize, usize) {
    (size.width(), size.height())
}

/// Runs a search's network somewhere else, as on the GPU that tunes it.
pub trait Remote: Send + Sync {
    fn run(&self, inputs: &[Input], outputs: &mut [Output]);
}

/// One thread's way of asking a network.
pub struct Evaluator {
    network: Arc<Network>,
    pub(crate) remote: Option<Arc<dyn Remote>>,
    /// Whom a human-style network imitates in [`Self::evaluate`].
    pub profile: Profile,
    /// [`evaluate`](Self::evaluate) says that Black searches two to this power times as much as White.
    pub black_advantage: f32,
    encoder: Encoder,
    scratch: Scratch,
    /// The batch so far.
    requests: Vec<(CheapFeatures, Symmetry)>,
    inputs: Vec<Input>,
    outputs: Vec<Output>,
}

impl Evaluator {
    pub fn new(network: Arc<Network>) -> Self {
        Self {
            encoder: Encoder::for_network(network.header()),
            network,
            remote: None,
            profile: Profile::default(),
            black_advantage: 0.0,
            scratch: Scratch::default(),
            requests: Vec::new(),
            inputs: Vec::new(),
            outputs: Vec::new(),
        }
    }

    /// What the network says of a game's present position under each of `symmetries`, with no
    /// search and no cache.
    pub fn evaluate(
        &mut self,
        game: &Game,
        to_move: Color,
        symmetries: &[Symmetry],
    ) -> Vec<RawEvaluation> {
        let (past, position) = (RecentBoards::of(game), GameState::new(game, to_move));
        let (mut cheap, mut evaluations) = (CheapFeatures::of(&position, Purpose::Raw), Vec::new());
        cheap.tell_advantage(to_move.sign() * self.black_advantage);
        cheap.fit_to(self.network.header(), self.profile);
        for batch in symmetries.chunks(self.network.batch_size(sides(game.size()))) {
            self.clear();
            for &symmetry in batch {
                self.add(&past, &position, cheap.clone(), symmetry);
            }
            self.run(game.size(), 0);
            evaluations.extend((0..batch.len()).map(|index| self.result(index, &position)));
        }
        evaluations
    }

    pub(crate) fn clear(&mut self) {
        self.requests.clear();
        self.inputs.clear();
    }

    pub(crate) fn add(
        &mut self,
        past: &RecentBoards,
        position: &GameState,
        cheap: CheapFeatures,
        symmetry: Symmetry,
    ) {
        let mut input = Input::default();
        self.encoder.encode(past, position, &cheap, symmetry, &mut input);
        self.inputs.push(input);
        self.requests.push((cheap, symmetry));
    }

    /// Evaluates the batch, which `helpers` further threads of the caller's pool share.
    pub(crate) fn run(&mut self, size: Size, helpers: usize) {
        self.scratch.share_among(1 + helpers);
        self.outputs.resize_with(self.inputs.len(), Output::default);
        let Self { inputs, outputs, scratch, .. } = self;
        match &self.remote {
            Some(remote) => remote.run(inputs, outputs),
            None => self.network.run(sides(size), inputs, outputs, scratch),
        }
    }

    /// The evaluation of the position that was added as number `index`, once the batch has run.
    pub(crate) fn result(&self, index: usize, position: &GameState) -> RawEvaluation {
        let (cheap, symmetry) = &self.requests[index];
        RawEvaluation::new(self.network.header(), &self.outputs[index], position, cheap, *symmetry)
    }
}
