//! A network as KataGo's files describe it, before anything is packed for a kernel.

mod error;
mod layers;
mod parse;
#[cfg(test)]
mod tests;
mod tokens;

pub use error::{Cause, LoadError};

/// The number of binary features of a point.
pub const PLANES: usize = 22;
/// The number of features of the whole position.
pub const GLOBALS: usize = 19;

pub struct Model {
    pub header: Header,
    pub stem: Conv,
    pub globals: Dense,
    pub blocks: Vec<Block>,
    pub tip: Norm,
    pub policy: PolicyHead,
    pub value: ValueHead,
}

#[derive(Clone, Debug)]
pub struct Header {
    pub name: String,
    pub version: u32,
    pub scales: Scales,
}

impl Header {
    /// Whether the network says how far off it expects to be.
    pub fn has_errors(&self) -> bool {
        self.version >= 9
    }

    pub fn has_optimistic_policy(&self) -> bool {
        self.version >= 12
    }
}

/// What the raw outputs are multiplied by.
#[derive(Clone, Copy, Debug)]
pub struct Scales {
    pub score_mean: f32,
    pub score_deviation: f32,
    pub lead: f32,
    pub variance_time: f32,
    pub value_error: f32,
    pub score_error: f32,
}

/// A residual block: its result is added to its input. A transformer block would be one more
/// variant here and in `infer::layers::Block`; nothing outside the two knows the kinds.
pub enum Block {
    Ordinary { first: NormConv, second: NormConv },
    Pooling { first: NormConv, pool: Pool, second: NormConv },
    Nested { down: NormConv, blocks: Vec<Block>, up: NormConv },
}

/// A side branch that sums up the whole board as one bias for each channel of the main branch.
pub struct Pool {
    pub conv: Conv,
    pub norm: Norm,
    pub to_bias: Dense,
}

pub struct PolicyHead {
    pub conv: Conv,
    pub pool: Pool,
    pub moves: NormConv,
    /// From the pooled features to the logits of a pass.
    pub pass: Vec<Dense>,
}

pub struct ValueHead {
    pub conv: Conv,
    pub hidden: Dense,
    pub outcome: Dense,
    pub score: Dense,
    /// Its norm also precedes the pooling that feeds `hidden`.
    pub ownership: NormConv,
}

pub struct NormConv {
    pub norm: Norm,
    pub conv: Conv,
}

/// A square convolution with weights ordered by row, column, input and output.
pub struct Conv {
    pub side: usize,
    pub inputs: usize,
    pub outputs: usize,
    pub weights: Vec<f32>,
}

/// Batch normalisation reduced to `x * scale + shift`, and the activation that follows it.
pub struct Norm {
    pub scale: Vec<f32>,
    pub shift: Vec<f32>,
    pub activation: Activation,
}

/// A fully connected layer with weights ordered by input and output.
pub struct Dense {
    pub weights: Vec<f32>,
    pub bias: Vec<f32>,
    pub activation: Activation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    Identity,
    Relu,
    Mish,
}
