//! Reading single layers. Each is told its width, so a model that loads is consistent.

use std::io::BufRead;
use std::ops::RangeInclusive;

use super::error::Cause;
use super::structure::{Activation, Conv, Dense, Norm, NormConv};
use super::tokens::Tokens;

pub type Width = RangeInclusive<usize>;

pub const ANY_WIDTH: Width = 1..=4096;

pub fn exactly(count: usize) -> Width {
    count..=count
}

pub struct Layers<R> {
    pub tokens: Tokens<R>,
    pub version: u32,
}

impl<R: BufRead> Layers<R> {
    pub fn conv(&mut self, sides: Width, inputs: usize, outputs: Width) -> Result<Conv, Cause> {
        let tokens = &mut self.tokens;
        tokens.begin_layer()?;
        let side = tokens.count("the filter's height", sides)?;
        if side % 2 == 0 {
            return Err(tokens.problem("the filter has no centre"));
        }
        tokens.count("the filter's width", exactly(side))?;
        tokens.count("the number of inputs", exactly(inputs))?;
        let outputs = tokens.count("the number of outputs", outputs)?;
        for _ in 0..2 {
            tokens.count("the dilation", exactly(1))?;
        }
        Ok(Conv { side, inputs, outputs, weights: tokens.weights(side * side * inputs * outputs)? })
    }

    /// A batch norm and its activation.
    pub fn norm(&mut self, channels: usize) -> Result<Norm, Cause> {
        let tokens = &mut self.tokens;
        tokens.begin_layer()?;
        tokens.count("the number of channels", exactly(channels))?;
        let epsilon = tokens.float()?;
        let has_scale = tokens.flag("the scale flag")?;
        let has_shift = tokens.flag("the bias flag")?;
        let mean = tokens.weights(channels)?;
        let variance = tokens.weights(channels)?;
        let mut scale = if has_scale { tokens.weights(channels)? } else { vec![1.0; channels] };
        let mut shift = if has_shift { tokens.weights(channels)? } else { vec![0.0; channels] };
        for channel in 0..channels {
            scale[channel] /= (variance[channel] + epsilon).sqrt();
            shift[channel] -= scale[channel] * mean[channel];
        }
        if !scale.iter().chain(&shift).all(|value| value.is_finite()) {
            return Err(tokens.not_finite());
        }
        Ok(Norm { rms: None, scale, shift, activation: self.activation()? })
    }

    pub fn norm_conv(&mut self, inputs: usize, outputs: Width) -> Result<NormConv, Cause> {
        Ok(NormConv { norm: self.norm(inputs)?, conv: self.conv(1..=3, inputs, outputs)? })
    }

    pub fn matrix(&mut self, inputs: usize, outputs: Width) -> Result<Dense, Cause> {
        self.tokens.begin_layer()?;
        self.tokens.count("the number of inputs", exactly(inputs))?;
        let outputs = self.tokens.count("the number of outputs", outputs)?;
        let weights = self.tokens.weights(inputs * outputs)?;
        Ok(Dense { weights, bias: vec![0.0; outputs], activation: Activation::Identity })
    }

    /// A matrix and a bias.
    pub fn affine(&mut self, inputs: usize, outputs: Width) -> Result<Dense, Cause> {
        let matrix = self.matrix(inputs, outputs)?;
        self.tokens.begin_layer()?;
        let outputs = self.tokens.count("the number of channels", exactly(matrix.bias.len()))?;
        Ok(Dense { bias: self.tokens.weights(outputs)?, ..matrix })
    }

    /// A matrix, a bias and an activation.
    pub fn hidden(&mut self, inputs: usize) -> Result<Dense, Cause> {
        let affine = self.affine(inputs, ANY_WIDTH)?;
        Ok(Dense { activation: self.activation()?, ..affine })
    }

    pub fn activation(&mut self) -> Result<Activation, Cause> {
        self.tokens.begin_layer()?;
        if self.version < 11 {
            return Ok(Activation::Relu);
        }
        match self.tokens.word()?.as_str() {
            "ACTIVATION_IDENTITY" => Ok(Activation::Identity),
            "ACTIVATION_RELU" => Ok(Activation::Relu),
            "ACTIVATION_MISH" => Ok(Activation::Mish),
            "ACTIVATION_SILU" => Ok(Activation::Silu),
            other => {
                let problem = format!("the activation {other:?} is not ReLU, Mish or SiLU");
                Err(self.tokens.problem(problem))
            }
        }
    }
}
