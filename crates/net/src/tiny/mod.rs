//! Networks with random weights in KataGo's format, for tests. KataGo itself loads them.

mod design;
mod writer;

use std::sync::Arc;

pub use self::design::{Design, Encoding};
use crate::infer::{Kernel, Network, Precision};

impl Design {
    pub fn loaded(self) -> Arc<Network> {
        let file = self.file(Encoding::Binary);
        let network = Network::read(&file[..], Kernel::fastest(), Precision::Exact);
        network.expect("a generated network is well formed").into()
    }
}

/// The file of [`Design::convolutional`].
pub fn network(version: u32, encoding: Encoding) -> Vec<u8> {
    Design::convolutional(version).file(encoding)
}

/// The same, loaded.
pub fn loaded(version: u32) -> Arc<Network> {
    Design::convolutional(version).loaded()
}
