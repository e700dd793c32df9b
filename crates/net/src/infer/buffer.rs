//! Floats aligned for any vector.

use pulp::Simd;

pub const CACHE_LINE: usize = 64;

#[derive(Default)]
pub struct Buffer {
    storage: Vec<f32>,
    start: usize,
    length: usize,
}

impl Buffer {
    pub fn zeroed(length: usize) -> Self {
        let storage = vec![0.0; length + CACHE_LINE / size_of::<f32>()];
        let start = storage.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<f32>();
        Self { storage, start, length }
    }

    pub fn floats(&self) -> &[f32] {
        &self.storage[self.start..][..self.length]
    }

    pub fn floats_mut(&mut self) -> &mut [f32] {
        &mut self.storage[self.start..][..self.length]
    }

    #[inline(always)]
    pub fn vectors<S: Simd>(&self) -> &[S::f32s] {
        bytemuck::cast_slice(self.floats())
    }

    /// Room for `count` vectors of unspecified content. It allocates only to grow, so a buffer
    /// that is kept stops allocating after its first use.
    #[inline(always)]
    pub fn room<S: Simd>(&mut self, count: usize) -> &mut [S::f32s] {
        let length = count.max(1) * S::F32_LANES;
        if self.length < length {
            *self = Self::zeroed(length);
        }
        &mut bytemuck::cast_slice_mut(&mut self.floats_mut()[..length])[..count]
    }
}
