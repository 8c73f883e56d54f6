use std::fmt;

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The lowest block of every world.
pub const MIN_Y: i32 = -64;
/// The highest block of every world.
pub const MAX_Y: i32 = 319;
/// How far a world reaches from its centre, as in Minecraft.
pub const MAX_XZ: i32 = 30_000_000;

/// A world's number. It is never given to another world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct WorldId(pub u32);

/// The place of a block in its world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BlockPos {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

impl BlockPos {
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// The block that a point lies in.
    #[inline]
    pub fn containing(point: DVec3) -> Self {
        Self::new(floor(point.x), floor(point.y), floor(point.z))
    }

    /// The chunk that this block lies in.
    #[inline]
    pub fn chunk(self) -> ChunkPos {
        ChunkPos::new(self.x >> 4, self.z >> 4)
    }

    /// The lower of two blocks' coordinates on each axis.
    pub fn lowest(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y), self.z.min(other.z))
    }

    /// The higher of two blocks' coordinates on each axis.
    pub fn highest(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y), self.z.max(other.z))
    }

    /// Whether a world reaches this far.
    pub fn is_in_world(self) -> bool {
        (MIN_Y..=MAX_Y).contains(&self.y) && [self.x, self.z].iter().all(|axis| (-MAX_XZ..MAX_XZ).contains(axis))
    }

    /// The block's corner with the lowest x, y and z.
    #[inline]
    pub fn corner(self) -> DVec3 {
        DVec3::new(self.x.into(), self.y.into(), self.z.into())
    }

    /// Where an entity that stands in this block has its feet.
    pub fn bottom_centre(self) -> DVec3 {
        self.corner() + DVec3::new(0.5, 0.0, 0.5)
    }
}

/// As `value.floor() as i32`, which calls the C library unless the processor is known to have an instruction for it.
#[inline]
fn floor(value: f64) -> i32 {
    /// A sum with this has no bits left for a fraction, so its low bits are the nearest whole number.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let value = value.clamp(i32::MIN.into(), i32::MAX.into());
    let sum = value + ROUNDER;
    sum.to_bits() as i32 - i32::from(sum - ROUNDER > value)
}

impl fmt::Display for BlockPos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.x, self.y, self.z)
    }
}

/// The place of a chunk, counted in chunks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ChunkPos {
    pub x: i32,
    pub z: i32,
}

impl ChunkPos {
    pub const fn new(x: i32, z: i32) -> Self {
        Self { x, z }
    }
}

/// A box of blocks inside the world, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockBox {
    min: BlockPos,
    max: BlockPos,
}

impl BlockBox {
    /// The box between two corners given in any order.
    pub fn between(a: BlockPos, b: BlockPos) -> crate::Result<Self> {
        if let Some(outside) = [a, b].into_iter().find(|corner| !corner.is_in_world()) {
            return Err(crate::Error::outside_world(outside));
        }
        Ok(Self { min: a.lowest(b), max: a.highest(b) })
    }

    /// The corner with the lowest x, y and z.
    pub fn min(self) -> BlockPos {
        self.min
    }

    /// The corner with the highest x, y and z.
    pub fn max(self) -> BlockPos {
        self.max
    }

    /// Whether a block is in the box.
    pub fn contains(self, pos: BlockPos) -> bool {
        pos.highest(self.min) == pos && pos.lowest(self.max) == pos
    }

    /// The blocks that two boxes share, if they share any.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.highest(other.min), self.max.lowest(other.max));
        (min.lowest(max) == min).then_some(Self { min, max })
    }

    /// Where a block of the box comes in [`positions`](Self::positions).
    pub fn index_of(self, pos: BlockPos) -> usize {
        let Self { min, max } = self;
        let [width, depth] = [max.x - min.x, max.z - min.z].map(|span| span as usize + 1);
        ((pos.y - min.y) as usize * depth + (pos.z - min.z) as usize) * width + (pos.x - min.x) as usize
    }

    /// How many blocks the box holds.
    pub fn volume(self) -> u64 {
        let Self { min, max } = self;
        [max.x - min.x, max.y - min.y, max.z - min.z].into_iter().map(|span| span as u64 + 1).product()
    }

    /// Every block, x fastest, then z, then y.
    pub fn positions(self) -> impl Iterator<Item = BlockPos> {
        let Self { min, max } = self;
        (min.y..=max.y)
            .flat_map(move |y| (min.z..=max.z).flat_map(move |z| (min.x..=max.x).map(move |x| BlockPos::new(x, y, z))))
    }

    /// The box cut along chunk borders.
    pub fn by_chunk(self) -> impl Iterator<Item = (ChunkPos, BlockBox)> {
        let Self { min, max } = self;
        let (first, last) = (min.chunk(), max.chunk());
        (first.z..=last.z).flat_map(move |z| {
            (first.x..=last.x).map(move |x| {
                let part = Self {
                    min: BlockPos::new(min.x.max(x * 16), min.y, min.z.max(z * 16)),
                    max: BlockPos::new(max.x.min(x * 16 + 15), max.y, max.z.min(z * 16 + 15)),
                };
                (ChunkPos::new(x, z), part)
            })
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn floor_agrees_with_the_standard_one() {
        for near in [0.0, 0.5, 1.0, 1.5, 2.5, 63.0, 3e7, 2_147_483_647.0, 2_147_483_648.0, 1e300, f64::INFINITY] {
            for value in [near.next_down(), near, near.next_up()].into_iter().flat_map(|value| [value, -value]) {
                assert_eq!(super::floor(value), value.floor() as i32, "{value}");
            }
        }
    }
}
