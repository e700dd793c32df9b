//! The layers that a network is made of, as plain data.

/// The number of binary features of a point.
pub const PLANES: usize = 22;
/// The number of features of the whole position.
pub const GLOBALS: usize = 19;
/// The number of features of the players and the occasion, which a human-style network is told.
pub const METADATA: usize = 192;

/// `B` is what each block was turned into as it was read.
pub struct Model<B = Block> {
    pub header: Header,
    pub stem: Conv,
    pub globals: Dense,
    /// From the metadata to a bias for the trunk. Only a human-style network has any.
    pub metadata: Vec<Dense>,
    pub blocks: Vec<B>,
    pub tip: Norm,
    pub policy: PolicyHead,
    pub value: ValueHead,
}

#[derive(Clone, Debug)]
pub struct Header {
    pub name: String,
    pub version: u32,
    pub scales: Scales,
    /// It predicts the moves of the people that its metadata describe.
    pub is_human_style: bool,
    /// It is shown the pass-alive areas that hold where suicide is legal, whatever the rules.
    pub assumes_suicide: bool,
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

/// A residual block: its result is added to its input.
pub enum Block {
    Ordinary { first: NormConv, second: NormConv },
    Pooling { first: NormConv, pool: GlobalPool, second: NormConv },
    Nested { down: NormConv, blocks: Vec<Block>, up: NormConv },
    Attention(Attention),
    FeedForward(FeedForward),
}

/// A side branch that sums up the whole board as one bias for each channel of the main branch.
pub struct GlobalPool {
    pub conv: Conv,
    pub norm: Norm,
    pub to_bias: Dense,
}

pub struct PolicyHead {
    pub conv: Conv,
    pub pool: GlobalPool,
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

/// Normalisation reduced to `x * scale + shift`, and the activation that follows it.
pub struct Norm {
    /// A division that comes before the scale and shift. Only a 1x1 convolution follows a norm that
    /// has it.
    pub rms: Option<Rms>,
    pub scale: Vec<f32>,
    pub shift: Vec<f32>,
    pub activation: Activation,
}

/// Division by the root of the channels' mean square.
#[derive(Clone, Copy)]
pub struct Rms {
    pub epsilon: f32,
    /// The mean is over all points, not one. Only the trunk's tip does this.
    pub is_over_board: bool,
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
    Silu,
}

/// Multi-head attention among the points of the board.
pub struct Attention {
    pub norm: Norm,
    pub heads: usize,
    /// The heads of keys and values. Each serves an equal share of the heads of queries.
    pub groups: usize,
    pub queries: Conv,
    pub keys: Conv,
    pub values: Conv,
    pub output: Conv,
    /// For each group, the rotation of each pair of neighbouring channels. It is empty without
    /// rotary positions.
    pub rotations: Vec<Rotation>,
}

/// The angle by which a pair of channels is turned, for each column and for each row.
#[derive(Clone, Copy)]
pub struct Rotation {
    pub x: f32,
    pub y: f32,
}

/// SwiGLU: `down` of the SiLU of `up`, times `gate`.
pub struct FeedForward {
    pub norm: Norm,
    pub up: Conv,
    pub gate: Conv,
    pub down: Conv,
}
