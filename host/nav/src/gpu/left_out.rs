//! What stands for a graphics card in a build without the feature `gpu`.

use std::time::Duration;

use super::GpuError;
use crate::{Grid, Solution};

/// A graphics card, of which this build can open none.
pub enum Gpu {}

impl Gpu {
    /// Fails, and names the feature.
    pub fn open_card() -> Result<Self, GpuError> {
        Err(GpuError::LeftOut)
    }

    /// Fails, and names the feature.
    pub fn open_any() -> Result<Self, GpuError> {
        Self::open_card()
    }

    /// No card exists to call this on.
    pub fn name(&self) -> &str {
        match *self {}
    }

    /// No card exists to call this on.
    pub fn solve(&self, _: &Grid, _: Duration) -> Result<Solution, GpuError> {
        match *self {}
    }

    #[cfg(test)]
    pub(crate) fn lose(&self) {
        match *self {}
    }
}
