//! A whole network packed for one kernel, and its forward pass.

use std::fmt;
use std::io::BufRead;

use pulp::Simd;

use super::block::{Block, DEPTH};
use super::buffer::Buffer;
use super::heads::Heads;
use super::kernel::{Kernel, with_simd};
use super::pool::Summaries;
use super::shape::{MAX_SIDE, Shape};
use super::stem::Stem;
use super::step::{Step, Workspace};
use super::tensors::{Input, Output};
use super::weights::{Packing, Precision};
use crate::model::{Cause, Header, Model};

/// The working memory of one batch. It grows on first use and then allocates no more.
pub struct Scratch {
    trunk: Buffer,
    branches: [Buffer; DEPTH],
    work: Buffer,
    summaries: Summaries,
    workspaces: Vec<Workspace>,
}

impl Default for Scratch {
    fn default() -> Self {
        let (trunk, branches, work, summaries) = Default::default();
        Self { trunk, branches, work, summaries, workspaces: vec![Workspace::default()] }
    }
}

impl Scratch {
    /// Has so many threads of the caller's rayon pool share each batch.
    pub fn share_among(&mut self, threads: usize) {
        self.workspaces.resize_with(threads.max(1), Workspace::default);
    }
}

/// A KataGo network, ready to run. Threads share it.
pub struct Network {
    header: Header,
    packing: Packing,
    stem: Stem,
    blocks: Vec<Block>,
    heads: Heads,
}

impl Network {
    pub fn read(
        mut source: impl BufRead,
        kernel: Kernel,
        wanted: Precision,
    ) -> Result<Self, Cause> {
        Self::read_packed(&mut source, Packing::new(kernel, wanted))
    }

    fn read_packed(source: &mut dyn BufRead, packing: Packing) -> Result<Self, Cause> {
        let model = Model::read(source, |block| Block::pack(block, packing))?;
        Ok(Self {
            header: model.header,
            packing,
            stem: Stem::pack(&model.stem, model.globals, model.metadata, packing.lanes()),
            blocks: model.blocks,
            heads: Heads::pack(&model.tip, model.policy, model.value, packing),
        })
    }

    pub fn name(&self) -> &str {
        &self.header.name
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn kernel(&self) -> Kernel {
        self.packing.kernel
    }

    pub fn precision(&self) -> Precision {
        self.packing.precision
    }

    /// How many positions to evaluate together. With fewer than 16 tiles in a batch the core
    /// waits for the weights; more gain nothing, and make a search less selective.
    pub fn batch_size(&self, (width, height): (usize, usize)) -> usize {
        let tiles = Shape { width, height, batch: 1 }.tiles();
        16usize.div_ceil(tiles).min(4)
    }

    /// The multiply-adds in the matrix products of one evaluation. A large network has more than
    /// WebAssembly's `usize` holds.
    pub fn multiply_adds(&self, (width, height): (usize, usize)) -> u64 {
        let shape = Shape { width, height, batch: 1 };
        let blocks: u64 = self.blocks.iter().map(|block| block.multiply_adds(shape) as u64).sum();
        blocks + self.heads.multiply_adds(shape) as u64
    }

    /// Evaluates a batch of positions on boards of one size.
    ///
    /// # Panics
    ///
    /// If a side is not 1 to [`MAX_SIDE`], or there are not as many outputs as inputs.
    pub fn run(
        &self,
        (width, height): (usize, usize),
        inputs: &[Input],
        outputs: &mut [Output],
        scratch: &mut Scratch,
    ) {
        assert!((1..=MAX_SIDE).contains(&width) && (1..=MAX_SIDE).contains(&height));
        assert_eq!(inputs.len(), outputs.len());
        if !inputs.is_empty() {
            let shape = Shape { width, height, batch: inputs.len() };
            with_simd!(self.kernel(), simd => self.forward(simd, shape, inputs, outputs, scratch));
        }
    }

    fn forward<S: Simd>(
        &self,
        simd: S,
        shape: Shape,
        inputs: &[Input],
        outputs: &mut [Output],
        Scratch { trunk, branches, work, summaries, workspaces }: &mut Scratch,
    ) {
        let step = &mut Step { simd, shape, work, workspaces };
        let trunk = trunk.room::<S>(self.stem.outputs * shape.points());
        self.stem.run(step, inputs, summaries, trunk);
        for block in &self.blocks {
            block.run(step, trunk, branches, summaries);
        }
        self.heads.run(step, trunk, branches, summaries, outputs);
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (version {}, {})", self.header.name, self.header.version, self.kernel())
    }
}
