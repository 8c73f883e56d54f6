//! Boxes, room shapes and quarter turns.

use mortar_sdk::BlockPos;
use serde::{Deserialize, Serialize};

pub const ORIGIN: BlockPos = BlockPos::new(0, 0, 0);

/// A block to stand in, and which way to look.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub at: BlockPos,
    pub yaw: f32,
    pub pitch: f32,
}

/// A box of blocks, with both corners in it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub min: BlockPos,
    pub max: BlockPos,
}

impl Area {
    pub fn between(a: BlockPos, b: BlockPos) -> Self {
        Self {
            min: BlockPos::new(a.x.min(b.x), a.y.min(b.y), a.z.min(b.z)),
            max: BlockPos::new(a.x.max(b.x), a.y.max(b.y), a.z.max(b.z)),
        }
    }

    pub fn sized(min: BlockPos, size: BlockPos) -> Self {
        Self { min, max: min + size - BlockPos::new(1, 1, 1) }
    }

    pub fn size(self) -> BlockPos {
        self.max - self.min + BlockPos::new(1, 1, 1)
    }

    pub fn volume(self) -> u64 {
        let BlockPos { x, y, z } = self.size();
        x as u64 * y as u64 * z as u64
    }

    pub fn middle(self) -> BlockPos {
        let BlockPos { x, y, z } = self.size();
        self.min + BlockPos::new(x / 2, y / 2, z / 2)
    }

    pub fn contains(self, at: BlockPos) -> bool {
        self.overlaps(Self { min: at, max: at })
    }

    pub fn overlaps(self, other: Self) -> bool {
        let reaches = |low: BlockPos, high: BlockPos| low.x <= high.x && low.y <= high.y && low.z <= high.z;
        reaches(self.min, other.max) && reaches(other.min, self.max)
    }

    /// The smallest box around both.
    pub fn joined(self, other: Self) -> Self {
        Self { min: Self::between(self.min, other.min).min, max: Self::between(self.max, other.max).max }
    }

    pub fn grown(self, blocks: i32) -> Self {
        let margin = BlockPos::new(blocks, blocks, blocks);
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn shifted(self, by: BlockPos) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// Full-height columns of at most `side` by `side` blocks that together make this box.
    pub fn tiles(self, side: i32) -> impl Iterator<Item = Self> {
        let Self { min, max } = self;
        let steps = move |from: i32, to: i32| (from..=to).step_by(side as usize);
        steps(min.z, max.z).flat_map(move |z| {
            steps(min.x, max.x).map(move |x| Self {
                min: BlockPos::new(x, min.y, z),
                max: BlockPos::new(max.x.min(x + side - 1), max.y, max.z.min(z + side - 1)),
            })
        })
    }
}

/// A box, or a polygon extruded from its lowest vertex to its highest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub bounds: Area,
    /// Each vertex's x and z. A box has none.
    outline: Vec<(i32, i32)>,
}

impl Shape {
    pub fn of_box(bounds: Area) -> Self {
        Self { bounds, outline: Vec::new() }
    }

    pub fn of_polygon(vertices: &[BlockPos]) -> Option<Self> {
        let bounds = vertices.iter().map(|&at| Area::between(at, at)).reduce(Area::joined)?;
        (vertices.len() >= 3).then(|| Self { bounds, outline: vertices.iter().map(|at| (at.x, at.z)).collect() })
    }

    pub fn shifted(&self, by: BlockPos) -> Self {
        let outline = self.outline.iter().map(|(x, z)| (x + by.x, z + by.z)).collect();
        Self { bounds: self.bounds.shifted(by), outline }
    }

    /// The blocks on a polygon's edge are inside it.
    pub fn contains(&self, at: BlockPos) -> bool {
        self.bounds.contains(at) && (self.outline.is_empty() || self.encloses(at.x, at.z))
    }

    fn encloses(&self, x: i32, z: i32) -> bool {
        let from_here = |&(vertex_x, vertex_z): &(i32, i32)| (i64::from(vertex_x - x), i64::from(vertex_z - z));
        let corners = self.outline.iter().map(from_here);
        let mut is_inside = false;
        for ((ax, az), (bx, bz)) in corners.clone().zip(corners.cycle().skip(1)) {
            let side = ax * bz - az * bx;
            if side == 0 && ax * bx + az * bz <= 0 {
                return true;
            }
            // Each edge that crosses the ray towards +x takes it in or out.
            is_inside ^= (az > 0) != (bz > 0) && (side > 0) == (bz > az);
        }
        is_inside
    }
}

/// A direction on the ground, as quarter turns clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facing(u8);

impl Facing {
    pub const NAMES: [&str; 4] = ["north", "east", "south", "west"];
    pub const NORTH: Self = Self(0);

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|&known| known == name).map(|turns| Self(turns as u8))
    }

    pub fn of_yaw(yaw: f32) -> Self {
        Self(((yaw / 90.0).round() as i32 + 2).rem_euclid(4) as u8)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[usize::from(self.0)]
    }

    pub fn turned(self, turns: u8) -> Self {
        Self((self.0 + turns) % 4)
    }

    pub fn turns_to(self, other: Self) -> u8 {
        (other.0 + 4 - self.0) % 4
    }

    pub fn steps(self, blocks: i32) -> BlockPos {
        let (x, z) = [(0, -1), (1, 0), (0, 1), (-1, 0)][usize::from(self.0)];
        BlockPos::new(x * blocks, 0, z * blocks)
    }
}

/// Where a box of a template goes: turned clockwise, with its lowest corner at `corner`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub source: Area,
    pub turns: u8,
    pub corner: BlockPos,
}

impl Pose {
    pub fn moved(source: Area, by: BlockPos) -> Self {
        Self { source, turns: 0, corner: source.min + by }
    }

    pub fn area(self) -> Area {
        Area::between(self.place(self.source.min), self.place(self.source.max))
    }

    pub fn place(self, at: BlockPos) -> BlockPos {
        let (BlockPos { x, y, z }, last) = (at - self.source.min, self.source.max - self.source.min);
        let (x, z) = match self.turns {
            0 => (x, z),
            1 => (last.z - z, x),
            2 => (last.x - x, last.z - z),
            _ => (z, last.x - x),
        };
        self.corner + BlockPos::new(x, y, z)
    }

    pub fn place_spot(self, spot: Spot) -> Spot {
        Spot { at: self.place(spot.at), yaw: (spot.yaw + 90.0 * f32::from(self.turns)) % 360.0, ..spot }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_polygon_holds_its_edges_and_not_its_notch() {
        let corners = [(0, 1, 0), (8, 1, 0), (8, 1, 3), (3, 4, 3), (3, 1, 8), (0, 1, 8)];
        let shape = Shape::of_polygon(&corners.map(|(x, y, z)| BlockPos::new(x, y, z))).unwrap();
        for (x, z) in (-1..10).flat_map(|x| (-1..10).map(move |z| (x, z))) {
            let is_in_the_l = (0..=8).contains(&x) && (0..=8).contains(&z) && (x <= 3 || z <= 3);
            assert_eq!(shape.contains(BlockPos::new(x, 2, z)), is_in_the_l, "{x} {z}");
        }
        assert_eq!([0, 1, 4, 5].map(|y| shape.contains(BlockPos::new(1, y, 1))), [false, true, true, false]);
    }

    #[test]
    fn a_quarter_turn_takes_the_north_wall_to_the_east() {
        let source = Area::sized(ORIGIN, BlockPos::new(5, 2, 3));
        let pose = Pose { source, turns: 1, corner: BlockPos::new(10, 0, 20) };
        assert_eq!(pose.area().size(), BlockPos::new(3, 2, 5));
        assert_eq!(pose.place(BlockPos::new(1, 1, 0)), BlockPos::new(12, 1, 21));
        let looking_north = Spot { at: ORIGIN, yaw: 180.0, pitch: 0.0 };
        assert_eq!(Facing::of_yaw(pose.place_spot(looking_north).yaw).name(), "east");
    }

    #[test]
    fn tiles_cover_a_box_once() {
        let area = Area::sized(BlockPos::new(-3, 0, 5), BlockPos::new(33, 4, 16));
        assert_eq!(area.tiles(16).map(Area::volume).collect::<Vec<_>>(), [1024, 1024, 64]);
    }
}
