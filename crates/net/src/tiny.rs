//! Tiny networks with random weights in KataGo's format, for tests. KataGo itself loads them.

use std::fmt::Display;
use std::sync::Arc;

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::model::{GLOBALS, PLANES};
use crate::{Kernel, Network};

/// How the weights of a file are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Binary,
    Text,
}

const POOLED: usize = 5;
const HEAD: usize = 6;

/// An uncompressed network of `version` 8 to 16 with every kind of block. Its activation is Mish
/// in the odd versions from 11 on, and its weights depend only on the version.
pub fn network(version: u32, encoding: Encoding) -> Vec<u8> {
    // No width is a multiple of a vector's, and the trunk spans more than one panel of any kernel.
    with_widths::<35, 10>(version, encoding)
}

/// Like [`network`], with this many channels in the trunk and inside its blocks.
pub fn with_widths<const TRUNK: usize, const MIDDLE: usize>(
    version: u32,
    encoding: Encoding,
) -> Vec<u8> {
    let random = SmallRng::seed_from_u64(version.into());
    let mut file = Writer::<TRUNK, MIDDLE> { bytes: Vec::new(), version, encoding, random };
    file.line(format_args!("tiny-v{version}\n{version}\n{PLANES}\n{GLOBALS}"));
    if version >= 13 {
        file.line("20 19 18 17 40 0.25 150");
    }
    if version >= 15 {
        file.line("0 0 0 0 0 0 0 0");
    }
    file.trunk();
    file.policy_head();
    file.value_head();
    file.bytes
}

struct Writer<const TRUNK: usize, const MIDDLE: usize> {
    bytes: Vec<u8>,
    version: u32,
    encoding: Encoding,
    random: SmallRng,
}

impl<const TRUNK: usize, const MIDDLE: usize> Writer<TRUNK, MIDDLE> {
    fn trunk(&mut self) {
        self.line(format_args!("trunk 3 {TRUNK} {MIDDLE} {MIDDLE} {POOLED} {POOLED}"));
        if self.version >= 15 {
            self.line("0 0 0 0 0 0");
        }
        self.conv(if self.version < 11 { 5 } else { 3 }, PLANES, TRUNK);
        self.matrix(GLOBALS, TRUNK);
        self.block(TRUNK, false);
        self.block(TRUNK, true);
        self.line("nested_bottleneck_block nested 2");
        self.norm_conv(1, TRUNK, MIDDLE);
        self.block(MIDDLE, true);
        self.block(MIDDLE, false);
        self.norm_conv(1, MIDDLE, TRUNK);
        self.norm(TRUNK);
    }

    fn block(&mut self, width: usize, pooling: bool) {
        self.line(if pooling { "gpool_block pooling" } else { "ordinary_block ordinary" });
        self.norm_conv(3, width, MIDDLE);
        if pooling {
            self.pool(3, width, MIDDLE);
        }
        self.norm_conv(3, MIDDLE, width);
    }

    fn policy_head(&mut self) {
        let channels = 1 << (u32::from(self.version >= 12) + u32::from(self.version >= 16));
        self.line("policy");
        self.conv(1, TRUNK, HEAD);
        self.pool(1, TRUNK, HEAD);
        self.norm_conv(1, HEAD, channels);
        if self.version >= 15 {
            self.affine(3 * POOLED, HEAD);
            self.activation();
            self.matrix(HEAD, channels);
        } else {
            self.matrix(3 * POOLED, channels);
        }
    }

    fn value_head(&mut self) {
        self.line("value");
        self.conv(1, TRUNK, HEAD);
        self.norm(HEAD);
        self.affine(3 * HEAD, MIDDLE);
        self.activation();
        self.affine(MIDDLE, 3);
        self.affine(MIDDLE, if self.version >= 9 { 6 } else { 4 });
        self.conv(1, HEAD, 1);
    }

    fn pool(&mut self, side: usize, inputs: usize, biases: usize) {
        self.conv(side, inputs, POOLED);
        self.norm(POOLED);
        self.matrix(3 * POOLED, biases);
    }

    fn norm_conv(&mut self, side: usize, inputs: usize, outputs: usize) {
        self.norm(inputs);
        self.conv(side, inputs, outputs);
    }

    fn conv(&mut self, side: usize, inputs: usize, outputs: usize) {
        self.line(format_args!("conv {side} {side} {inputs} {outputs} 1 1"));
        self.layer_weights(side * side * inputs, outputs);
    }

    fn norm(&mut self, channels: usize) {
        self.line(format_args!("norm {channels} 0.001 1 1"));
        for centre in [0.0, 1.0, 1.0, 0.0] {
            self.weights(channels, centre, 0.3);
        }
        self.activation();
    }

    fn activation(&mut self) {
        self.line(match self.version {
            ..11 => "activation",
            11 | 13 | 15 => "activation ACTIVATION_MISH",
            _ => "activation ACTIVATION_RELU",
        });
    }

    fn matrix(&mut self, inputs: usize, outputs: usize) {
        self.line(format_args!("matrix {inputs} {outputs}"));
        self.layer_weights(inputs, outputs);
    }

    fn affine(&mut self, inputs: usize, outputs: usize) {
        self.matrix(inputs, outputs);
        self.line(format_args!("bias {outputs}"));
        self.weights(outputs, 0.0, 0.3);
    }

    /// Weights that keep the signal's size, so that every layer shows in the result.
    fn layer_weights(&mut self, inputs: usize, outputs: usize) {
        self.weights(inputs * outputs, 0.0, (5.0 / inputs as f32).sqrt());
    }

    fn weights(&mut self, count: usize, centre: f32, spread: f32) {
        if self.encoding == Encoding::Binary {
            self.bytes.extend(b"@BIN@");
        }
        for _ in 0..count {
            let weight = centre + self.random.random_range(-spread..spread);
            match self.encoding {
                Encoding::Binary => self.bytes.extend(weight.to_le_bytes()),
                Encoding::Text => self.bytes.extend(format!("{weight} ").bytes()),
            }
        }
        self.bytes.push(b'\n');
    }

    fn line(&mut self, text: impl Display) {
        self.bytes.extend(format!("{text}\n").bytes());
    }
}

/// The network of `version`, loaded.
pub fn loaded(version: u32) -> Arc<Network> {
    let network = Network::read(&network(version, Encoding::Binary)[..], Kernel::fastest());
    network.expect("a generated network is well formed").into()
}
