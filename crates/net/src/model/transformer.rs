//! Reading the blocks of a transformer, in which every point of the board is a token.

use std::io::BufRead;

use super::error::Cause;
use super::layers::{ANY_WIDTH, Layers, Width, exactly};
use super::structure::{Activation, Attention, Conv, FeedForward, Norm, Rms, Rotation};

const HEADS: Width = 1..=256;
const HEAD_WIDTH: Width = 1..=512;

impl<R: BufRead> Layers<R> {
    pub fn attention(&mut self, width: usize) -> Result<Attention, Cause> {
        let tokens = &mut self.tokens;
        let heads = tokens.count("the number of heads", HEADS)?;
        let groups = tokens.count("the number of heads of keys", 1..=heads)?;
        let key_width = tokens.count("the width of a key", HEAD_WIDTH)?;
        let value_width = tokens.count("the width of a value", HEAD_WIDTH)?;
        let rotates = tokens.flag("the rotation flag")?;
        let is_learnt = tokens.flag("the flag for learnt rotations")?;
        if heads % groups != 0 {
            return Err(tokens.problem("the heads do not form equal groups"));
        } else if rotates && key_width % 2 != 0 {
            return Err(tokens.problem("the channels of a key do not form pairs"));
        } else if !ANY_WIDTH.contains(&(heads * key_width.max(value_width).max(32))) {
            return Err(tokens.problem("the heads are too many for their width"));
        }
        Ok(Attention {
            norm: self.token_norm(width)?,
            heads,
            groups,
            queries: self.projection(width, heads * key_width)?,
            keys: self.projection(width, groups * key_width)?,
            values: self.projection(width, groups * value_width)?,
            output: self.projection(heads * value_width, width)?,
            rotations: match (rotates, is_learnt) {
                (false, _) => Vec::new(),
                (true, true) => self.learnt_rotations(groups, key_width / 2)?,
                (true, false) => self.fixed_rotations(key_width / 2)?.repeat(groups),
            },
        })
    }

    pub fn feed_forward(&mut self, width: usize) -> Result<FeedForward, Cause> {
        self.tokens.count("the number of channels", exactly(width))?;
        let hidden = self.tokens.count("the number of hidden channels", ANY_WIDTH)?;
        self.tokens.count("the SwiGLU flag", exactly(1))?;
        Ok(FeedForward {
            norm: self.token_norm(width)?,
            up: self.projection(width, hidden)?,
            gate: self.projection(width, hidden)?,
            down: self.projection(hidden, width)?,
        })
    }

    /// The RMS norm that may end a trunk, and its activation.
    pub fn tip_norm(&mut self, channels: usize) -> Result<Norm, Cause> {
        let epsilon = self.begin_rms_norm(channels)?;
        let is_over_board = self.tokens.flag("the spatial flag")?;
        self.tokens.count("the size of a group of channels", exactly(0))?;
        Ok(Norm {
            rms: Some(Rms { epsilon, is_over_board }),
            scale: self.tokens.weights(channels)?,
            shift: self.tokens.weights(channels)?,
            activation: self.activation()?,
        })
    }

    fn token_norm(&mut self, channels: usize) -> Result<Norm, Cause> {
        Ok(Norm {
            rms: Some(Rms { epsilon: self.begin_rms_norm(channels)?, is_over_board: false }),
            scale: self.tokens.weights(channels)?,
            shift: vec![0.0; channels],
            activation: Activation::Identity,
        })
    }

    /// Reads the start of an RMS norm, and returns its epsilon.
    fn begin_rms_norm(&mut self, channels: usize) -> Result<f32, Cause> {
        self.tokens.begin_layer()?;
        self.tokens.count("the number of channels", exactly(channels))?;
        self.tokens.positive("epsilon")
    }

    fn projection(&mut self, inputs: usize, outputs: usize) -> Result<Conv, Cause> {
        let weights = self.matrix(inputs, exactly(outputs))?.weights;
        Ok(Conv { side: 1, inputs, outputs, weights })
    }

    fn learnt_rotations(&mut self, groups: usize, pairs: usize) -> Result<Vec<Rotation>, Cause> {
        self.tokens.begin_layer()?;
        for extent in [groups, pairs, 2] {
            self.tokens.count("an extent of the rotations", exactly(extent))?;
        }
        let angles = self.tokens.weights(groups * pairs * 2)?;
        Ok(angles.as_chunks().0.iter().map(|&[x, y]| Rotation { x, y }).collect())
    }

    /// Half of the pairs turn with the row and the rest with the column, each slower than the last.
    fn fixed_rotations(&mut self, pairs: usize) -> Result<Vec<Rotation>, Cause> {
        self.tokens.begin_layer()?;
        let base = self.tokens.positive("the base of the rotations")?;
        let angle = |place: usize| base.powf(-2.0 * place as f32 / pairs as f32);
        let by_row = (0..pairs / 2).map(|place| Rotation { x: 0.0, y: angle(place) });
        let by_column = (0..pairs.div_ceil(2)).map(|place| Rotation { x: angle(place), y: 0.0 });
        Ok(by_row.chain(by_column).collect())
    }
}
