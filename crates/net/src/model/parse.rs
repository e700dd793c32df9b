//! The order of a network file: header, trunk, policy head, value head.

use std::io::{BufRead, BufReader};

use flate2::bufread::MultiGzDecoder;

use super::layers::{ANY_WIDTH, Layers, exactly};
use super::tokens::Tokens;
use super::{Block, Cause, GLOBALS, Header, Model, NormConv, PLANES};
use super::{PolicyHead, Pool, Scales, ValueHead};

const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];
const MOST_BLOCKS: usize = 256;
const MOST_INNER_BLOCKS: usize = 16;

impl Model {
    /// Reads a network in any of its four encodings, which only the content tells apart.
    pub fn read(mut source: impl BufRead) -> Result<Self, Cause> {
        if source.fill_buf().map_err(Cause::Io)?.starts_with(&GZIP_MARK) {
            read_model(BufReader::with_capacity(1 << 16, MultiGzDecoder::new(source)))
        } else {
            read_model(source)
        }
    }
}

fn read_model(source: impl BufRead) -> Result<Model, Cause> {
    let mut tokens = Tokens::new(source);
    let header = header(&mut tokens)?;
    let mut layers = Layers { tokens, version: header.version };

    layers.tokens.begin_layer()?;
    let block_count = layers.tokens.count("the number of blocks", 1..=MOST_BLOCKS)?;
    let width = layers.tokens.count("the number of channels", ANY_WIDTH)?;
    // The widths inside the blocks, which the blocks repeat.
    for _ in 0..4 {
        layers.tokens.number::<i64>()?;
    }
    if header.version >= 15 {
        reserved(&mut layers.tokens, 6)?;
    }
    let model = Model {
        header,
        stem: layers.conv(1..=7, PLANES, exactly(width))?,
        globals: layers.matrix(GLOBALS, exactly(width))?,
        blocks: layers.blocks(block_count, width, false)?,
        tip: layers.norm(width)?,
        policy: layers.policy_head(width)?,
        value: layers.value_head(width)?,
    };
    layers.tokens.finish()?;
    Ok(model)
}

fn header(tokens: &mut Tokens<impl BufRead>) -> Result<Header, Cause> {
    let foreign = |cause| if matches!(cause, Cause::Io(_)) { cause } else { Cause::NotANetwork };
    let name = tokens.word().map_err(foreign)?.escape_debug().to_string();
    let version = match tokens.number::<i64>().map_err(foreign)? {
        version @ 8..=16 => version as u32,
        17 => return Err(Cause::TransformerVersion),
        version => return Err(Cause::Version(version)),
    };
    tokens.count("the number of input planes", exactly(PLANES))?;
    tokens.count("the number of global inputs", exactly(GLOBALS))?;
    let mut scales = [20.0, 20.0, 20.0, 20.0, 40.0, 0.25, 30.0];
    if version >= 13 {
        for scale in &mut scales {
            *scale = tokens.float()?;
            if *scale <= 0.0 {
                return Err(tokens.problem("an output multiplier is not positive"));
            }
        }
    }
    if version >= 15 {
        if tokens.number::<i64>()? != 0 {
            return Err(Cause::HumanStyle);
        }
        reserved(tokens, 7)?;
    }
    let [_, score_mean, score_deviation, lead, variance_time, value_error, score_error] = scales;
    let scales =
        Scales { score_mean, score_deviation, lead, variance_time, value_error, score_error };
    Ok(Header { name, version, scales })
}

/// Options of later networks, which would change the meaning of the rest.
fn reserved(tokens: &mut Tokens<impl BufRead>, count: usize) -> Result<(), Cause> {
    (0..count).try_for_each(|_| tokens.count("an unsupported option", exactly(0)).map(drop))
}

impl<R: BufRead> Layers<R> {
    fn blocks(&mut self, count: usize, width: usize, inner: bool) -> Result<Vec<Block>, Cause> {
        (0..count).map(|_| self.block(width, inner)).collect()
    }

    fn block(&mut self, width: usize, inner: bool) -> Result<Block, Cause> {
        let kind = self.tokens.word()?;
        self.tokens.begin_layer()?;
        match kind.as_str() {
            "ordinary_block" => {
                let first = self.norm_conv(width, ANY_WIDTH)?;
                let second = self.norm_conv(first.conv.outputs, exactly(width))?;
                Ok(Block::Ordinary { first, second })
            }
            "gpool_block" => {
                let first = self.norm_conv(width, ANY_WIDTH)?;
                let pool = self.pool(first.conv.side, width, first.conv.outputs)?;
                let second = self.norm_conv(first.conv.outputs, exactly(width))?;
                Ok(Block::Pooling { first, pool, second })
            }
            "nested_bottleneck_block" if !inner => {
                let count = self.tokens.count("the number of blocks", 1..=MOST_INNER_BLOCKS)?;
                let down = self.norm_conv(width, ANY_WIDTH)?;
                let blocks = self.blocks(count, down.conv.outputs, true)?;
                let up = self.norm_conv(down.conv.outputs, exactly(width))?;
                Ok(Block::Nested { down, blocks, up })
            }
            _ if kind.starts_with("transformer") => Err(Cause::Transformer(self.version)),
            _ => Err(self.tokens.problem(format_args!("the block kind {kind:?} is unsupported"))),
        }
    }

    fn pool(&mut self, side: usize, inputs: usize, biases: usize) -> Result<Pool, Cause> {
        let conv = self.conv(exactly(side), inputs, ANY_WIDTH)?;
        let norm = self.norm(conv.outputs)?;
        let to_bias = self.matrix(3 * conv.outputs, exactly(biases))?;
        Ok(Pool { conv, norm, to_bias })
    }

    fn policy_head(&mut self, width: usize) -> Result<PolicyHead, Cause> {
        let channels = exactly(match self.version {
            ..12 => 1,
            12..16 => 2,
            _ => 4,
        });
        self.tokens.begin_layer()?;
        let conv = self.conv(exactly(1), width, ANY_WIDTH)?;
        let pool = self.pool(1, width, conv.outputs)?;
        let moves = self.norm_conv(conv.outputs, channels.clone())?;
        let pooled = 3 * pool.conv.outputs;
        let pass = if self.version >= 15 {
            let hidden = self.hidden(pooled)?;
            let last = self.matrix(hidden.bias.len(), channels)?;
            vec![hidden, last]
        } else {
            vec![self.matrix(pooled, channels)?]
        };
        Ok(PolicyHead { conv, pool, moves, pass })
    }

    fn value_head(&mut self, width: usize) -> Result<ValueHead, Cause> {
        self.tokens.begin_layer()?;
        let conv = self.conv(exactly(1), width, ANY_WIDTH)?;
        let norm = self.norm(conv.outputs)?;
        let hidden = self.hidden(3 * conv.outputs)?;
        let outcome = self.affine(hidden.bias.len(), exactly(3))?;
        let scores = if self.version >= 9 { 6 } else { 4 };
        let score = self.affine(hidden.bias.len(), exactly(scores))?;
        let ownership = NormConv { norm, conv: self.conv(1..=3, conv.outputs, exactly(1))? };
        Ok(ValueHead { conv, hidden, outcome, score, ownership })
    }
}
