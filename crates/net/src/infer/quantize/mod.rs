//! From floats to integers. Every scale follows from the values at hand, so nothing needs
//! calibrating, and from a bound on their products, so nothing can overflow.

pub mod bytes;
pub mod pairs;

use pulp::Simd;

use super::arithmetic::Format;
use super::buffer::Buffer;
use super::gemm::Rows;

/// Added to a sum of squares. It exceeds all that underflow can have lost.
const FLOOR: f32 = 1e-30;
/// Adding this leaves the nearest integer in a float's lowest bits.
const ROUNDER: f32 = 12_582_912.0;

/// Room for rows of activations as integers.
#[derive(Default)]
pub struct Quantizer {
    words: Buffer,
    units: Vec<f32>,
}

impl Quantizer {
    /// Converts rows of floats that lie one after another.
    pub fn rows<'a, S: Simd>(&'a mut self, simd: S, format: Format, rows: Rows<'a>) -> Rows<'a> {
        if format == Format::Floats {
            return rows;
        }
        let input: &[S::f32s] = bytemuck::cast_slice(rows.values);
        let words = self.words.room::<S>(input.len() / format.channels_per_word());
        self.units.resize(rows.count, 0.0);
        match format {
            Format::Pairs => pairs::rows(simd, input, words, &mut self.units),
            _ => bytes::rows(simd, format, input, words, &mut self.units),
        }
        Rows { values: bytemuck::cast_slice(words), units: &self.units, ..rows }
    }
}

/// The Euclidean length of values whose squares have this sum. It is never zero.
#[inline(always)]
pub fn length(squares: f32) -> f32 {
    (squares + FLOOR).sqrt()
}
