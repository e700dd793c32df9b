//! Writing a design in KataGo's format, with random weights.

use std::fmt::Display;

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use super::design::{Block, Design, Encoding, Heads, Rotation, Tip};
use crate::model::{GLOBALS, METADATA, PLANES};

struct Writer {
    design: Design,
    encoding: Encoding,
    bytes: Vec<u8>,
    random: SmallRng,
}

impl Design {
    /// The bytes of the network's file, uncompressed. The weights depend only on the design.
    pub fn file(self, encoding: Encoding) -> Vec<u8> {
        let random = SmallRng::seed_from_u64(self.version.into());
        let mut writer = Writer { design: self, encoding, bytes: Vec::new(), random };
        writer.header();
        writer.trunk();
        writer.policy_head();
        writer.value_head();
        writer.bytes
    }
}

impl Writer {
    fn header(&mut self) {
        let Design { version, is_human_style, assumes_suicide, .. } = self.design;
        let name = self.design.name();
        self.line(format_args!("tiny-{name}\n{version}\n{PLANES}\n{GLOBALS}"));
        if version >= 13 {
            self.line("20 19 18 17 40 0.25 150");
        }
        if version >= 15 {
            let [human, suicide] = [is_human_style, assumes_suicide].map(u8::from);
            self.line(format_args!("{human} {suicide} 0 0 0 0 0 0"));
        }
    }

    fn trunk(&mut self) {
        let Design { version, trunk, middle, pooled, blocks, tip, .. } = self.design;
        let count = blocks.len();
        self.line(format_args!("trunk {count} {trunk} {middle} {middle} {pooled} {pooled}"));
        if version >= 15 {
            self.line(format_args!("{} 0 0 0 0 0", u8::from(tip != Tip::Batch)));
        }
        self.conv(if version < 11 { 5 } else { 3 }, PLANES, trunk);
        self.matrix(GLOBALS, trunk);
        if self.design.is_human_style {
            self.line(format_args!("metadata {METADATA}"));
            for inputs in [METADATA, middle] {
                self.affine(inputs, middle);
                self.activation();
            }
            self.matrix(middle, trunk);
        }
        self.blocks(blocks, trunk);
        if tip == Tip::Batch {
            return self.norm(trunk);
        }
        self.line(format_args!("tip {trunk} 0.001 {} 0", u8::from(tip == Tip::RmsOfBoard)));
        self.weights(trunk, 1.0, 0.3);
        self.weights(trunk, 0.0, 0.3);
        self.activation();
    }

    fn blocks(&mut self, blocks: &[Block], width: usize) {
        for &block in blocks {
            match block {
                Block::Ordinary => self.block(width, false),
                Block::Pooling => self.block(width, true),
                Block::Nested(inner) => {
                    self.line(format_args!("nested_bottleneck_block nested {}", inner.len()));
                    self.norm_conv(1, width, self.design.middle);
                    self.blocks(inner, self.design.middle);
                    self.norm_conv(1, self.design.middle, width);
                }
                Block::Attention(heads, rotation) => self.attention(width, heads, rotation),
                Block::FeedForward(hidden) => {
                    self.line(format_args!("transformer_ffn_block forward {width} {hidden} 1"));
                    self.token_norm(width);
                    self.matrix(width, hidden);
                    self.matrix(width, hidden);
                    self.matrix(hidden, width);
                }
            }
        }
    }

    fn attention(&mut self, width: usize, heads: Heads, rotation: Option<Rotation>) {
        let Heads { count, groups, key, value } = heads;
        let [turns, learnt] =
            [rotation.is_some(), rotation == Some(Rotation::Learnt)].map(u8::from);
        self.line("transformer_attention_block attention");
        self.line(format_args!("{count} {groups} {key} {value} {turns} {learnt}"));
        self.token_norm(width);
        for outputs in [count * key, groups * key, groups * value] {
            self.matrix(width, outputs);
        }
        self.matrix(count * value, width);
        match rotation {
            None => {}
            Some(Rotation::Fixed) => self.line("base 100"),
            Some(Rotation::Learnt) => {
                self.line(format_args!("angles {groups} {} 2", key / 2));
                self.weights(groups * key, 0.0, 1.0);
            }
        }
    }

    fn token_norm(&mut self, channels: usize) {
        self.line(format_args!("rms {channels} 0.001"));
        self.weights(channels, 1.0, 0.3);
    }

    fn block(&mut self, width: usize, pooling: bool) {
        let middle = self.design.middle;
        self.line(if pooling { "gpool_block pooling" } else { "ordinary_block ordinary" });
        self.norm_conv(3, width, middle);
        if pooling {
            self.pool(3, width, middle);
        }
        self.norm_conv(3, middle, width);
    }

    fn policy_head(&mut self) {
        let Design { version, trunk, head, pooled, .. } = self.design;
        let channels = match version {
            ..12 => 1,
            16 => 4,
            17 if self.design.assumes_suicide => 4,
            _ => 2,
        };
        self.line("policy");
        if version >= 17 {
            self.line(format_args!("{channels} 0 0 0"));
        }
        self.conv(1, trunk, head);
        self.pool(1, trunk, head);
        self.norm_conv(1, head, channels);
        if version >= 15 {
            self.affine(3 * pooled, head);
            self.activation();
            self.matrix(head, channels);
        } else {
            self.matrix(3 * pooled, channels);
        }
    }

    fn value_head(&mut self) {
        let Design { version, trunk, middle, head, .. } = self.design;
        self.line("value");
        if version >= 17 {
            self.line("0 0 0");
        }
        self.conv(1, trunk, head);
        self.norm(head);
        self.affine(3 * head, middle);
        self.activation();
        self.affine(middle, 3);
        self.affine(middle, if version >= 9 { 6 } else { 4 });
        self.conv(1, head, 1);
    }

    fn pool(&mut self, side: usize, inputs: usize, biases: usize) {
        let pooled = self.design.pooled;
        self.conv(side, inputs, pooled);
        self.norm(pooled);
        self.matrix(3 * pooled, biases);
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
        self.line(match self.design.version {
            ..11 => "activation",
            11 | 13 | 15 => "activation ACTIVATION_MISH",
            17 => "activation ACTIVATION_SILU",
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
