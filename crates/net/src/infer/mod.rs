//! Running a network on the CPU.
//!
//! All code here is generic over [`pulp::Simd`] and compiled once for each [`Kernel`].
//! Activations are laid out as `[vector of channels][position][point]` and hold only the points
//! of the board in use, so no mask is needed.

mod activation;
mod arithmetic;
mod attention;
mod block;
mod buffer;
mod conv;
mod feed_forward;
mod gemm;
mod heads;
mod kernel;
mod norm;
mod pool;
#[cfg_attr(not(target_arch = "x86_64"), allow(unused, reason = "only x86 multiplies integers"))]
mod quantize;
#[cfg(test)]
mod reference;
mod rotary;
mod stem;
mod step;
#[cfg(test)]
mod tests;
#[cfg_attr(not(target_arch = "x86_64"), allow(unused, reason = "only x86 multiplies integers"))]
mod weights;
mod winograd;

use std::fmt;
use std::io::BufRead;

use pulp::Simd;

use self::block::{Block, DEPTH};
use self::buffer::Buffer;
use self::heads::Heads;
pub use self::kernel::Kernel;
use self::kernel::with_simd;
use self::pool::Summaries;
use self::stem::Stem;
use self::step::{Step, Workspace};
use self::weights::Packing;
use crate::model::{Cause, GLOBALS, Header, METADATA, Model};

/// The longest side that there is room for.
pub const MAX_SIDE: usize = 25;
pub const MAX_AREA: usize = MAX_SIDE * MAX_SIDE;

/// How the matrix products are computed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    /// In 16-bit integers where the processor gains by that, in half the memory.
    #[default]
    Fast,
    /// In 32-bit floats.
    Exact,
}

/// The features of a position. Points run row by row.
#[derive(Clone)]
pub struct Input {
    /// For each point, one bit for each plane.
    pub planes: [u32; MAX_AREA],
    pub globals: [f32; GLOBALS],
    /// Only a human-style network looks at these.
    pub metadata: [f32; METADATA],
}

impl Default for Input {
    fn default() -> Self {
        Self { planes: [0; MAX_AREA], globals: [0.0; GLOBALS], metadata: [0.0; METADATA] }
    }
}

/// A network's last layers for the side to move, before any softmax or scaling.
#[derive(Clone)]
pub struct Output {
    /// The plain and the optimistic logit of each point, then those of a pass.
    pub policy: [[f32; 2]; MAX_AREA + 1],
    /// Win, loss and no result.
    pub outcome: [f32; 3],
    /// Mean, deviation, lead, variance time, and from version 9 the errors of value and score.
    pub score: [f32; 6],
    pub ownership: [f32; MAX_AREA],
}

impl Default for Output {
    fn default() -> Self {
        let (policy, ownership) = ([[0.0; 2]; MAX_AREA + 1], [0.0; MAX_AREA]);
        Self { policy, outcome: [0.0; 3], score: [0.0; 6], ownership }
    }
}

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

#[derive(Clone, Copy)]
struct Shape {
    width: usize,
    height: usize,
    batch: usize,
}

impl Shape {
    fn area(self) -> usize {
        self.width * self.height
    }

    /// The points of the whole batch.
    fn points(self) -> usize {
        self.batch * self.area()
    }

    /// The tiles of one position.
    fn tiles(self) -> usize {
        self.width.div_ceil(winograd::TILE) * self.height.div_ceil(winograd::TILE)
    }
}

/// Rounds a number of channels up to whole panels.
fn padded(channels: usize, lanes: usize) -> usize {
    channels.next_multiple_of(gemm::PANEL * lanes)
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

    /// The multiply-adds in the matrix products of one evaluation.
    pub fn multiply_adds(&self, (width, height): (usize, usize)) -> usize {
        let shape = Shape { width, height, batch: 1 };
        let blocks: usize = self.blocks.iter().map(|block| block.multiply_adds(shape)).sum();
        blocks + self.heads.multiply_adds(shape)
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
