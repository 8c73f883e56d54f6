//! Many entities in one call, for hot paths.
//!
//! ```no_run
//! # use mortar_sdk::prelude::*;
//! # fn drift() -> Result {
//! let mobs = entities::owned();
//! let moved: columns::Vectors = columns::positions(&mobs)?.iter().map(|at| at + Vec3::new(0.1, 0.0, 0.0)).collect();
//! columns::set_positions(&mobs, &moved)?;
//! # Ok(()) }
//! ```

use crate::Vec3;
pub use crate::bindings::mortar::plugin::columns::*;

impl Vectors {
    /// Lists the vectors one at a time, in the order of the columns.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Vec3> + '_ {
        self.xs.iter().zip(&self.ys).zip(&self.zs).map(|((&x, &y), &z)| Vec3::new(x, y, z))
    }
}

impl FromIterator<Vec3> for Vectors {
    fn from_iter<I: IntoIterator<Item = Vec3>>(vectors: I) -> Self {
        let (xs, ys, zs) = vectors.into_iter().map(|vector| (vector.x, vector.y, vector.z)).collect();
        Self { xs, ys, zs }
    }
}
