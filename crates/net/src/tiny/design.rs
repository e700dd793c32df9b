//! The shapes of the generated networks.

use self::Block::{Attention, FeedForward, Nested, Ordinary, Pooling};

/// How the weights of a file are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Binary,
    Text,
}

/// The activation is SiLU in version 17, and Mish in the odd ones from 11 to 15.
#[derive(Clone, Copy)]
pub struct Design {
    pub version: u32,
    /// Tells the designs of one version apart.
    pub(super) variant: &'static str,
    /// The channels of the trunk, inside its blocks, of the heads and of pooling.
    pub(super) trunk: usize,
    pub(super) middle: usize,
    pub(super) head: usize,
    pub(super) pooled: usize,
    pub(super) blocks: &'static [Block],
    pub(super) tip: Tip,
    pub is_human_style: bool,
    pub(super) assumes_suicide: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Block {
    Ordinary,
    Pooling,
    Nested(&'static [Block]),
    Attention(Heads, Option<Rotation>),
    /// With so many hidden channels.
    FeedForward(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Heads {
    pub(super) count: usize,
    pub(super) groups: usize,
    pub(super) key: usize,
    pub(super) value: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rotation {
    Fixed,
    Learnt,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tip {
    Batch,
    RmsOfPoint,
    RmsOfBoard,
}

/// No width is a multiple of a vector's, and some span more than one panel of any kernel.
const GROUPED: Heads = Heads { count: 4, groups: 2, key: 10, value: 3 };
const WIDE: Heads = Heads { count: 2, groups: 2, key: 36, value: 33 };

impl Design {
    pub const HUMAN_STYLE: Self =
        Self { variant: "-human", is_human_style: true, ..Self::convolutional(15) };

    /// Between them they have every kind of block, rotation and last norm.
    pub const TRANSFORMERS: [Self; 3] = [
        Self {
            variant: "-fixed",
            blocks: &[
                Attention(GROUPED, Some(Rotation::Fixed)),
                FeedForward(41),
                Attention(WIDE, Some(Rotation::Fixed)),
            ],
            tip: Tip::RmsOfPoint,
            ..Self::convolutional(17)
        },
        Self {
            variant: "-nested",
            blocks: &[
                Nested(&[Attention(GROUPED, Some(Rotation::Learnt)), FeedForward(7)]),
                Nested(&[Attention(WIDE, Some(Rotation::Learnt)), Pooling]),
            ],
            tip: Tip::RmsOfBoard,
            assumes_suicide: true,
            ..Self::convolutional(17)
        },
        Self {
            variant: "-mixed",
            blocks: &[Ordinary, Attention(GROUPED, None), Pooling, FeedForward(9)],
            ..Self::convolutional(17)
        },
    ];

    /// Not tiny: the shape of KataGo's b10c384h6, for measuring speed.
    pub const LARGE_TRANSFORMER: Self = {
        const LAYER: Block =
            Attention(Heads { count: 6, groups: 6, key: 32, value: 32 }, Some(Rotation::Learnt));
        Self {
            variant: "-b10c384h6",
            head: 48,
            pooled: 48,
            blocks: &[Nested(&[LAYER, FeedForward(512), LAYER, FeedForward(512)]); 10],
            tip: Tip::RmsOfBoard,
            ..Self::convolutional(17).with_widths(384, 192)
        }
    };

    /// A convolutional network of `version` 8 to 16, with every kind of block that it may have.
    pub const fn convolutional(version: u32) -> Self {
        Self {
            version,
            variant: "",
            trunk: 35,
            middle: 10,
            head: 6,
            pooled: 5,
            blocks: &[Ordinary, Pooling, Nested(&[Pooling, Ordinary])],
            tip: Tip::Batch,
            is_human_style: false,
            assumes_suicide: false,
        }
    }

    /// Every design that is tiny.
    pub fn all() -> impl Iterator<Item = Self> {
        (8..=16).map(Self::convolutional).chain([Self::HUMAN_STYLE]).chain(Self::TRANSFORMERS)
    }

    /// With this many channels in the trunk and inside its blocks.
    pub const fn with_widths(self, trunk: usize, middle: usize) -> Self {
        Self { trunk, middle, ..self }
    }

    pub fn name(self) -> String {
        format!("v{}{}", self.version, self.variant)
    }
}
