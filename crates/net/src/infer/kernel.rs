//! The instruction sets that the one generic implementation is compiled for.

use std::fmt;

#[cfg(target_arch = "aarch64")]
use pulp::aarch64::Neon;
#[cfg(target_arch = "x86_64")]
use pulp::x86::{V3, V4};

#[cfg(target_arch = "aarch64")]
use super::arithmetic::arm::DotProducts;
#[cfg(test)]
use super::arithmetic::emulated;
#[cfg(target_arch = "x86_64")]
use super::arithmetic::x86::{Bytes, Pairs, Vnni};
use super::arithmetic::{Floats, Format};
use super::gemm::{self, Panels, Rows, Target};

/// A set of vector instructions that this CPU has.
#[derive(Clone, Copy, Debug)]
pub struct Kernel(pub(super) Instructions);

#[derive(Clone, Copy, Debug)]
pub(super) enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx512(V4, Option<Vnni<V4>>),
    #[cfg(target_arch = "x86_64")]
    Avx2(V3, Option<Vnni<V3>>),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon, Option<DotProducts>),
    #[cfg(target_feature = "simd128")]
    Wasm(pulp::wasm::Simd128),
    #[cfg(test)]
    Emulated(pulp::Scalar512b),
    Portable(pulp::Scalar128b),
}

/// Evaluates `$body` with `$simd` bound to the kernel's own [`pulp::Simd`] type.
macro_rules! with_simd {
    ($kernel:expr, $simd:ident => $body:expr) => {
        match $kernel.0 {
            #[cfg(target_arch = "x86_64")]
            $crate::infer::kernel::Instructions::Avx512($simd, _) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::infer::kernel::Instructions::Avx2($simd, _) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::infer::kernel::Instructions::Neon($simd, _) => $body,
            #[cfg(target_feature = "simd128")]
            $crate::infer::kernel::Instructions::Wasm($simd) => $body,
            #[cfg(test)]
            $crate::infer::kernel::Instructions::Emulated($simd) => $body,
            $crate::infer::kernel::Instructions::Portable($simd) => $body,
        }
    };
}
pub(super) use with_simd;

impl Kernel {
    /// The environment variable that names a kernel to use instead of the fastest.
    pub const VARIABLE: &str = "TENGEN_KERNEL";

    /// The kernels that can run here, the default first.
    pub fn available() -> impl Iterator<Item = Self> {
        let candidates = [
            #[cfg(target_arch = "x86_64")]
            Vnni::avx512().and_then(|vnni| Some(Instructions::Avx512(V4::try_new()?, Some(vnni)))),
            #[cfg(target_arch = "x86_64")]
            V4::try_new().map(|simd| Instructions::Avx512(simd, None)),
            #[cfg(target_arch = "x86_64")]
            V3::try_new().map(|simd| Instructions::Avx2(simd, None)),
            // This should be the faster of the two, but no emulator that the tests can use runs it.
            #[cfg(target_arch = "x86_64")]
            Vnni::avx().and_then(|vnni| Some(Instructions::Avx2(V3::try_new()?, Some(vnni)))),
            #[cfg(target_arch = "aarch64")]
            DotProducts::try_new()
                .and_then(|dot| Some(Instructions::Neon(Neon::try_new()?, Some(dot)))),
            #[cfg(target_arch = "aarch64")]
            Neon::try_new().map(|simd| Instructions::Neon(simd, None)),
            #[cfg(target_feature = "simd128")]
            pulp::wasm::Simd128::try_new().map(Instructions::Wasm),
            Some(Self::portable().0),
            #[cfg(test)]
            Some(Instructions::Emulated(pulp::Scalar512b)),
        ];
        candidates.into_iter().flatten().map(Self)
    }

    /// The one that runs everywhere.
    pub fn portable() -> Self {
        Self(Instructions::Portable(pulp::Scalar128b))
    }

    pub fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::portable())
    }

    /// The kernel that [`Self::VARIABLE`] names, or else the fastest.
    pub fn chosen() -> Result<Self, String> {
        let wanted = std::env::var_os(Self::VARIABLE).unwrap_or_default();
        let suits = |kernel: &Self| wanted.is_empty() || wanted.eq_ignore_ascii_case(kernel.name());
        Self::available().find(suits).ok_or_else(|| {
            let names: Vec<_> = Self::available().map(Self::name).collect();
            format!("{} is {wanted:?}, but this CPU runs {}", Self::VARIABLE, names.join(", "))
        })
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(_, Some(_)) => "avx512-vnni",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_, Some(_)) => "avx2-vnni",
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon(_, Some(_)) => "neon-dot",
            _ => self.family(),
        }
    }

    /// The name without regard to VNNI or dot products.
    pub fn family(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(..) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(..) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon(..) => "neon",
            #[cfg(target_feature = "simd128")]
            Instructions::Wasm(_) => "wasm",
            #[cfg(test)]
            Instructions::Emulated(_) => "emulated",
            Instructions::Portable(_) => "portable",
        }
    }

    /// The multiply-adds a second that even an old core manages with it. Unlike a measurement,
    /// this is the same in every run.
    pub fn nominal_speed(self) -> f64 {
        if matches!(self.0, Instructions::Portable(_)) { 4e9 } else { 15e9 }
    }

    /// Whether it multiplies 16-bit integers faster than floats.
    pub(super) fn has_pairs(self) -> bool {
        !matches!(self.family(), "neon" | "portable")
    }

    /// How it multiplies 8-bit integers, if it gains by them.
    pub(super) fn bytes(self) -> Option<Format> {
        match self.name() {
            "avx2" => Some(Format::NarrowBytes),
            "avx2-vnni" | "avx512-vnni" | "emulated" => Some(Format::UnsignedBytes),
            "neon-dot" => Some(Format::SignedBytes),
            _ => None,
        }
    }

    /// Computes a matrix product whose factors are in a format that it has.
    pub(super) fn multiply(self, format: Format, rows: &[Rows], panels: Panels, target: Target) {
        macro_rules! with {
            ($arithmetic:expr) => {
                gemm::multiply($arithmetic, rows, panels, target)
            };
        }
        match (self.0, format) {
            (_, Format::Floats) => with_simd!(self, simd => with!(Floats(simd))),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx512(_, Some(vnni)), Format::Pairs) => with!(Pairs(vnni)),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx512(_, Some(vnni)), Format::UnsignedBytes) => with!(Bytes(vnni)),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx512(simd, None), Format::Pairs) => with!(Pairs(simd)),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2(_, Some(vnni)), Format::Pairs) => with!(Pairs(vnni)),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2(_, Some(vnni)), Format::UnsignedBytes) => with!(Bytes(vnni)),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2(simd, None), Format::Pairs) => with!(Pairs(simd)),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2(simd, None), Format::NarrowBytes) => with!(Bytes(simd)),
            #[cfg(target_arch = "aarch64")]
            (Instructions::Neon(_, Some(dot_products)), Format::SignedBytes) => with!(dot_products),
            #[cfg(target_feature = "simd128")]
            (Instructions::Wasm(simd), Format::Pairs) => {
                with!(super::arithmetic::wasm::Pairs(simd))
            }
            #[cfg(test)]
            (Instructions::Emulated(_), Format::Pairs) => with!(emulated::Vnni::<false>),
            #[cfg(test)]
            (Instructions::Emulated(_), Format::UnsignedBytes) => with!(emulated::Vnni::<true>),
            _ => unreachable!("{self} has no {format:?}"),
        }
    }

    /// The floats in a vector.
    pub(super) fn lanes(self) -> usize {
        fn of<S: pulp::Simd>(_: S) -> usize {
            S::F32_LANES
        }
        with_simd!(self, simd => of(simd))
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
