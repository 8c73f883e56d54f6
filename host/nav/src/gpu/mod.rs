//! The solver for graphics cards, which the Cargo feature `gpu` builds.

#[cfg(feature = "gpu")]
mod card;
#[cfg(not(feature = "gpu"))]
mod left_out;

use std::fmt;

#[cfg(feature = "gpu")]
pub use self::card::Gpu;
#[cfg(not(feature = "gpu"))]
pub use self::left_out::Gpu;

/// Why a graphics card could not be opened, or gave no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GpuError {
    LeftOut,
    Missing,
    TooLarge,
    TooSlow,
    Failed(String),
}

impl fmt::Display for GpuError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LeftOut => f.write_str("this Mortar was built without the feature `gpu`"),
            Self::Missing => f.write_str("there is no graphics card, or no driver for it"),
            Self::TooLarge => f.write_str("a field is too large for the graphics card"),
            Self::TooSlow => f.write_str("the graphics card took too long"),
            Self::Failed(cause) => write!(f, "the graphics card failed: {cause}"),
        }
    }
}

impl std::error::Error for GpuError {}
