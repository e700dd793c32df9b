//! Running the teacher: on this core, or on a server's GPU.

use std::sync::Arc;

use anyhow::Result;
use tengen_board::Size;
use tengen_net::{Header, Input, Network, Output, Scratch};
use tengen_puct::sides;

use crate::canvas::Canvas;
use crate::server::Server;

/// Enough lines to give every source a place.
pub const LOCAL_BATCH: usize = 50;

pub struct Teacher {
    network: Arc<Network>,
    scratch: Scratch,
    server: Option<Server>,
}

impl Teacher {
    pub fn new(network: Arc<Network>, address: Option<&str>) -> Result<Self> {
        let server = address.map(|it| Server::connect(it, network.clone())).transpose()?;
        Ok(Self { network, scratch: Scratch::default(), server })
    }

    pub fn header(&self) -> &Header {
        self.network.header()
    }

    /// How many positions to give [`Self::evaluate`].
    pub fn batch(&self) -> usize {
        self.server.as_ref().map_or(LOCAL_BATCH, Server::batch)
    }

    pub fn evaluate(
        &mut self,
        canvas: Canvas,
        sizes: &[Size],
        inputs: &[Input],
    ) -> Result<Vec<Output>> {
        let Some(server) = &mut self.server else { return Ok(self.run_here(sizes, inputs)) };
        let positions: Vec<_> = sizes.iter().copied().zip(inputs).collect();
        let mut outputs = Vec::with_capacity(inputs.len());
        server.evaluate(canvas, &positions, |output| outputs.push(output.clone()))?;
        Ok(outputs)
    }

    fn run_here(&mut self, sizes: &[Size], inputs: &[Input]) -> Vec<Output> {
        let mut outputs = vec![Output::default(); inputs.len()];
        let mut done = 0;
        for same in sizes.chunk_by(Size::eq) {
            for batch in same.chunks(self.network.batch_size(sides(same[0]))) {
                let range = done..done + batch.len();
                let (inputs, outputs) = (&inputs[range.clone()], &mut outputs[range]);
                self.network.run(sides(batch[0]), inputs, outputs, &mut self.scratch);
                done += batch.len();
            }
        }
        outputs
    }
}
