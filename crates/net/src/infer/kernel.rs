//! The instruction sets that the one generic implementation is compiled for.

use std::fmt;

#[cfg(target_arch = "x86_64")]
use pulp::x86::{V3, V4};

#[cfg(target_arch = "x86_64")]
use super::arithmetic::x86::Vnni;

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
    Neon(pulp::aarch64::Neon),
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
            $crate::infer::kernel::Instructions::Neon($simd) => $body,
            $crate::infer::kernel::Instructions::Portable($simd) => $body,
        }
    };
}
pub(super) use with_simd;

/// Evaluates `$body` with `$integers` bound to the kernel's integer arithmetic, if it has any.
macro_rules! with_integers {
    ($kernel:expr, $integers:ident => $body:expr, else $otherwise:expr) => {
        match $kernel.0 {
            #[cfg(target_arch = "x86_64")]
            $crate::infer::kernel::Instructions::Avx512(_, Some($integers)) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::infer::kernel::Instructions::Avx2(_, Some($integers)) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::infer::kernel::Instructions::Avx512(simd, None) => {
                let $integers = $crate::infer::arithmetic::x86::Pairs(simd);
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::infer::kernel::Instructions::Avx2(simd, None) => {
                let $integers = $crate::infer::arithmetic::x86::Pairs(simd);
                $body
            }
            _ => $otherwise,
        }
    };
}
pub(super) use with_integers;

impl Kernel {
    /// The environment variable that names a kernel to use instead of the fastest.
    pub const VARIABLE: &str = "TENGEN_KERNEL";

    /// The kernels that can run here, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let candidates = [
            #[cfg(target_arch = "x86_64")]
            Vnni::avx512().and_then(|vnni| Some(Instructions::Avx512(V4::try_new()?, Some(vnni)))),
            #[cfg(target_arch = "x86_64")]
            V4::try_new().map(|simd| Instructions::Avx512(simd, None)),
            #[cfg(target_arch = "x86_64")]
            Vnni::avx().and_then(|vnni| Some(Instructions::Avx2(V3::try_new()?, Some(vnni)))),
            #[cfg(target_arch = "x86_64")]
            V3::try_new().map(|simd| Instructions::Avx2(simd, None)),
            #[cfg(target_arch = "aarch64")]
            pulp::aarch64::Neon::try_new().map(Instructions::Neon),
            Some(Self::portable().0),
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
            _ => self.family(),
        }
    }

    /// The name without regard to VNNI.
    pub fn family(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(..) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(..) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon(_) => "neon",
            Instructions::Portable(_) => "portable",
        }
    }

    /// The multiply-adds a second that even an old core manages with it. Unlike a measurement,
    /// this is the same in every run.
    pub fn nominal_speed(self) -> f64 {
        if matches!(self.0, Instructions::Portable(_)) { 4e9 } else { 15e9 }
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
