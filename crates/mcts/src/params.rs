//! A strategy's constants, by name, so that they can be tuned.

use std::ops::RangeInclusive;

/// One constant in a struct `P`.
pub struct Param<P> {
    pub name: &'static str,
    /// The values with which the search stays sound, if not strong.
    pub range: RangeInclusive<f32>,
    pub place: fn(&mut P) -> &mut f32,
}

impl<P> Param<P> {
    /// Gives the constant a new value in `params`.
    ///
    /// # Errors
    /// If the value is out of range.
    pub fn set(&self, params: &mut P, value: f32) -> Result<(), String> {
        let Param { name, range, place } = self;
        if !range.contains(&value) {
            return Err(format!("{name} must be from {} to {}", range.start(), range.end()));
        }
        *place(params) = value;
        Ok(())
    }
}

/// Declares `Params`, with each field as `name = usual value, range;`.
#[macro_export]
macro_rules! params {
    ($prefix:literal, $($(#[$doc:meta])* $name:ident = $usual:expr, $range:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Params {
            $($(#[$doc])* pub(crate) $name: f32,)*
        }

        impl Params {
            pub const ALL: &[$crate::Param<Self>] = &[$($crate::Param {
                name: concat!($prefix, "_", stringify!($name)),
                range: $range,
                place: |params| &mut params.$name,
            },)*];
        }

        impl Default for Params {
            fn default() -> Self {
                Self { $($name: $usual,)* }
            }
        }
    };
}
