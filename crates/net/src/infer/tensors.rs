//! What goes into a network for one position, and what comes out.

use super::shape::MAX_AREA;
use crate::model::{GLOBALS, METADATA};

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
