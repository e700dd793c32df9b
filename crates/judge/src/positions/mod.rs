//! Generated positions whose outcome is known, to hold the verdict and the engine's play to.

mod endings;
mod sekis;

pub use endings::endings;
pub use sekis::{Seki, sekis};
