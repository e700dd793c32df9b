//! From positions to evaluations, a batch at a time.

use std::sync::Arc;

use tengen_board::{Color, Size};
use tengen_game::Game;
use tengen_mcts::Position;

use crate::features::{Encoder, Past, Purpose, Situation};
use crate::{Evaluation, Input, Network, Output, Scratch, Symmetry};

/// One thread's way of asking a network.
pub struct Evaluator {
    network: Arc<Network>,
    encoder: Encoder,
    scratch: Scratch,
    /// The batch so far.
    requests: Vec<(Situation, Symmetry)>,
    inputs: Vec<Input>,
    outputs: Vec<Output>,
}

impl Evaluator {
    pub fn new(network: Arc<Network>) -> Self {
        Self {
            network,
            encoder: Encoder::default(),
            scratch: Scratch::default(),
            requests: Vec::new(),
            inputs: Vec::new(),
            outputs: Vec::new(),
        }
    }

    /// What the network says of a game's present position under each of `symmetries`, with no
    /// search and no cache. `None` if it does not support the board.
    pub fn evaluate(
        &mut self,
        game: &Game,
        to_move: Color,
        symmetries: &[Symmetry],
    ) -> Option<Vec<Evaluation>> {
        if !self.network.supports(game.size()) {
            return None;
        }
        let (past, position) = (Past::of(game), Position::new(game, to_move));
        let mut evaluations = Vec::new();
        for batch in symmetries.chunks(self.network.batch_size(game.size())) {
            self.clear();
            for &symmetry in batch {
                self.add(&past, &position, Situation::of(&position, Purpose::Raw), symmetry);
            }
            self.run(game.size());
            evaluations.extend((0..batch.len()).map(|index| self.result(index, &position)));
        }
        Some(evaluations)
    }

    pub(crate) fn clear(&mut self) {
        self.requests.clear();
        self.inputs.clear();
    }

    pub(crate) fn add(
        &mut self,
        past: &Past,
        position: &Position,
        situation: Situation,
        symmetry: Symmetry,
    ) {
        let mut input = Input::default();
        self.encoder.encode(past, position, &situation, symmetry, &mut input);
        self.inputs.push(input);
        self.requests.push((situation, symmetry));
    }

    pub(crate) fn run(&mut self, size: Size) {
        self.outputs.resize_with(self.inputs.len(), Output::default);
        let sides = (size.width(), size.height());
        self.network.run(sides, &self.inputs, &mut self.outputs, &mut self.scratch);
    }

    /// The evaluation of the position that was added as number `index`, once the batch has run.
    pub(crate) fn result(&self, index: usize, position: &Position) -> Evaluation {
        let (situation, symmetry) = &self.requests[index];
        Evaluation::new(&self.network.header, &self.outputs[index], position, situation, *symmetry)
    }
}
