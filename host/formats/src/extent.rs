//! The size of a schematic or structure.

use std::fmt;

use mortar_data::{BlockPos, MAX_Y};

use crate::error::Cause;

/// From y = 0 to the top of the world.
const MAX_HEIGHT: i64 = MAX_Y as i64 + 1;
/// Sections rather than blocks, since memory goes by sections: at most 512 MiB. It allows 1024 x 256 x 1024.
const MAX_SECTIONS: i64 = 1 << 16;

/// A box with its minimum corner at the origin that fits in a world and in memory.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    size: [i32; 3],
}

impl Extent {
    pub fn new(size: [i32; 3]) -> Result<Self, Cause> {
        let extent = Self { size };
        let [_, height, _] = size;
        if size.iter().any(|&side| side < 1) {
            return Err(Cause::Unsupported(format!("its size, {extent}, holds no blocks")));
        }
        if i64::from(height) > MAX_HEIGHT {
            return Err(Cause::TooLarge(format!(
                "it is {height} blocks tall, and only {MAX_HEIGHT} fit between y=0 and the top of the world"
            )));
        }
        if extent.size_in_sections().iter().map(|&side| side as i64).product::<i64>() > MAX_SECTIONS {
            return Err(Cause::TooLarge(format!(
                "its size, {extent}, is over the limit of {MAX_SECTIONS} cubes of 16 x 16 x 16; use a world folder"
            )));
        }
        Ok(extent)
    }

    pub fn size(self) -> [i32; 3] {
        self.size
    }

    pub fn contains(self, pos: BlockPos) -> bool {
        [pos.x, pos.y, pos.z].iter().zip(self.size).all(|(axis, side)| (0..side).contains(axis))
    }

    pub fn size_in_sections(self) -> [usize; 3] {
        self.size.map(|side| (side as usize).div_ceil(16))
    }

    /// Every block, x fastest, then z, then y.
    pub fn positions(self) -> impl Iterator<Item = BlockPos> {
        let [width, height, length] = self.size;
        (0..height).flat_map(move |y| (0..length).flat_map(move |z| (0..width).map(move |x| BlockPos::new(x, y, z))))
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height, length] = self.size;
        write!(f, "{width} x {height} x {length}")
    }
}
