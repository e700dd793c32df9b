//! Running a network on the CPU.
//!
//! All code here is generic over [`pulp::Simd`] and compiled once for each [`Kernel`].
//! Activations are laid out as `[vector of channels][position][point]` and hold only the points
//! of the board in use, so no mask is needed.
//!
//! A forward pass (`network`) runs the `stem`, each residual `block` and the `heads`. Nearly every
//! layer comes down to a matrix product (`gemm`): a 1x1 convolution directly, and a 3x3 one after
//! Winograd's transform (`winograd`). Weights are rearranged for that product when they are read
//! (`weights`), and both factors may be integers of 16 or 8 bits (`quantize`).

mod activated;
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
mod network;
mod norm;
mod pool;
mod quantize;
#[cfg(test)]
mod reference;
mod rotary;
mod shape;
mod simd;
mod softmax;
mod stem;
mod step;
mod tensors;
#[cfg(test)]
mod tests;
mod weights;
mod winograd;

pub use self::kernel::Kernel;
pub use self::network::{Network, Scratch};
pub use self::shape::{MAX_AREA, MAX_SIDE};
pub use self::tensors::{Input, Output};
pub use self::weights::Precision;
