//! The order of a network file: header, trunk, policy head, value head.
//!
//! Tengen's own format is KataGo's after the line `@TENGEN@ 1`, where 1 is the format's version. In
//! it an array may be marked `@F16@` in place of `@BIN@`, and then holds little-endian 16-bit floats.

use std::io::{BufRead, BufReader};

use flate2::bufread::MultiGzDecoder;

use super::error::Cause;
use super::layers::{ANY_WIDTH, Layers, exactly};
use super::structure::{
    Block, Dense, GLOBALS, GlobalPool, Header, METADATA, Model, NormConv, PLANES, PolicyHead,
    Scales, ValueHead,
};
use super::tokens::Tokens;

const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];
const OWN_FORMAT_MARK: &str = "@TENGEN@";
const OWN_FORMAT_VERSION: usize = 1;
const MOST_BLOCKS: usize = 256;
const MOST_INNER_BLOCKS: usize = 16;

impl<B> Model<B> {
    /// Reads a network in any of its encodings, which only the content tells apart. Each block
    /// goes to `pack` as soon as it is read, so that a large network is never in memory twice.
    pub fn read(source: &mut dyn BufRead, pack: impl Fn(Block) -> B) -> Result<Self, Cause> {
        let mut unzipped;
        let source = if source.fill_buf().map_err(Cause::Io)?.starts_with(&GZIP_MARK) {
            unzipped = BufReader::with_capacity(1 << 16, MultiGzDecoder::new(source));
            &mut unzipped
        } else {
            source
        };
        let mut tokens = Tokens::new(source);
        let header = header(&mut tokens)?;
        Layers { tokens, version: header.version }.model(header, pack)
    }
}

fn header(tokens: &mut Tokens<impl BufRead>) -> Result<Header, Cause> {
    let foreign = |cause| if matches!(cause, Cause::Io(_)) { cause } else { Cause::NotANetwork };
    let mut name = tokens.word().map_err(foreign)?;
    if name == OWN_FORMAT_MARK {
        tokens.count("the version of Tengen's format", exactly(OWN_FORMAT_VERSION))?;
        tokens.allows_halves = true;
        name = tokens.word()?;
    }
    let name = name.escape_debug().to_string();
    let version = match tokens.number::<i64>().map_err(foreign)? {
        version @ 8..=17 => version as u32,
        version => return Err(Cause::Version(version)),
    };
    tokens.count("the number of input planes", exactly(PLANES))?;
    tokens.count("the number of global inputs", exactly(GLOBALS))?;
    let mut scales = [20.0, 20.0, 20.0, 20.0, 40.0, 0.25, 30.0];
    if version >= 13 {
        for scale in &mut scales {
            *scale = tokens.positive("an output multiplier")?;
        }
    }
    let is_human_style = version >= 15 && tokens.flag("the version of the metadata")?;
    let assumes_suicide = version >= 15 && tokens.flag("the pass-alive flag")?;
    if version >= 15 {
        // KataGo 1.18 keeps a flag here, which does not concern inference.
        tokens.flag("the first reserved field")?;
        tokens.reserved(5)?;
    }
    let [_, score_mean, score_deviation, lead, variance_time, value_error, score_error] = scales;
    let scales =
        Scales { score_mean, score_deviation, lead, variance_time, value_error, score_error };
    Ok(Header { name, version, scales, is_human_style, assumes_suicide })
}

impl<R: BufRead> Layers<R> {
    fn model<B>(mut self, header: Header, pack: impl Fn(Block) -> B) -> Result<Model<B>, Cause> {
        self.tokens.begin_layer()?;
        let blocks = self.tokens.count("the number of blocks", 1..=MOST_BLOCKS)?;
        let width = self.tokens.count("the number of channels", ANY_WIDTH)?;
        // The widths inside the blocks, which the blocks repeat.
        for _ in 0..4 {
            self.tokens.number::<i64>()?;
        }
        let has_rms_tip = self.version >= 15 && self.tokens.flag("the kind of the last norm")?;
        if self.version >= 15 {
            self.tokens.reserved(5)?;
        }
        let model = Model {
            stem: self.conv(1..=7, PLANES, exactly(width))?,
            globals: self.matrix(GLOBALS, exactly(width))?,
            metadata: if header.is_human_style { self.metadata(width)? } else { Vec::new() },
            blocks: (0..blocks)
                .map(|_| {
                    self.tokens.unpacked = 0;
                    self.block(width, false).map(&pack)
                })
                .collect::<Result<_, _>>()?,
            tip: if has_rms_tip { self.tip_norm(width)? } else { self.norm(width)? },
            policy: self.policy_head(width)?,
            value: self.value_head(width)?,
            header,
        };
        self.tokens.finish()?;
        Ok(model)
    }

    fn metadata(&mut self, width: usize) -> Result<Vec<Dense>, Cause> {
        self.tokens.begin_layer()?;
        self.tokens.count("the number of inputs", exactly(METADATA))?;
        let first = self.hidden(METADATA)?;
        let second = self.hidden(first.bias.len())?;
        let last = self.matrix(second.bias.len(), exactly(width))?;
        Ok(vec![first, second, last])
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
                let blocks = (0..count).map(|_| self.block(down.conv.outputs, true));
                let blocks = blocks.collect::<Result<_, _>>()?;
                let up = self.norm_conv(down.conv.outputs, exactly(width))?;
                Ok(Block::Nested { down, blocks, up })
            }
            "transformer_attention_block" => self.attention(width).map(Block::Attention),
            "transformer_ffn_block" => self.feed_forward(width).map(Block::FeedForward),
            _ => Err(self.tokens.problem(format_args!("the block kind {kind:?} is unsupported"))),
        }
    }

    fn pool(&mut self, side: usize, inputs: usize, biases: usize) -> Result<GlobalPool, Cause> {
        let conv = self.conv(exactly(side), inputs, ANY_WIDTH)?;
        let norm = self.norm(conv.outputs)?;
        let to_bias = self.matrix(3 * conv.outputs, exactly(biases))?;
        Ok(GlobalPool { conv, norm, to_bias })
    }

    fn policy_head(&mut self, width: usize) -> Result<PolicyHead, Cause> {
        self.tokens.begin_layer()?;
        let channels = exactly(match self.version {
            ..12 => 1,
            12..16 => 2,
            16 => 4,
            _ => self.tokens.count("the number of policies", 2..=4)?,
        });
        self.head_options()?;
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

    fn head_options(&mut self) -> Result<(), Cause> {
        self.tokens.reserved(if self.version >= 17 { 3 } else { 0 })
    }

    fn value_head(&mut self, width: usize) -> Result<ValueHead, Cause> {
        self.tokens.begin_layer()?;
        self.head_options()?;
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
