//! Places and directions on the grid of blocks.

use std::{fmt, str::FromStr};

use mortar_sdk::{BlockPos, Vec3};
use serde::{Deserialize, Serialize};

/// A block's place. A zombie's cell is the one that its feet are in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[i32; 3]", into = "[i32; 3]")]
pub struct Cell {
    pub x: i32,
    pub z: i32,
    pub y: i32,
}

impl Cell {
    /// Feet count as this much higher than they are, so that one who stands on a slab is in the cell above it.
    pub const LIFT: f64 = 0.5;

    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    #[inline]
    pub fn of_feet(feet: Vec3) -> Self {
        Self::new(feet.x.floor() as i32, (feet.y + Self::LIFT).floor() as i32, feet.z.floor() as i32)
    }

    pub const fn offset(self, x: i32, y: i32, z: i32) -> Self {
        Self::new(self.x + x, self.y + y, self.z + z)
    }

    pub const fn up(self, blocks: i32) -> Self {
        self.offset(0, blocks, 0)
    }

    pub const fn below(self) -> Self {
        self.up(-1)
    }

    pub const fn beside(self, side: Side) -> Self {
        self.offset(side.x, 0, side.z)
    }

    /// The middle of its floor.
    pub fn feet(self) -> Vec3 {
        BlockPos::from(self).bottom_centre()
    }

    pub fn middle(self) -> Vec3 {
        self.feet() + Vec3::new(0.0, 0.5, 0.0)
    }

    #[inline]
    pub fn distance_squared(self, other: Self) -> i64 {
        let square = |gap: i32| i64::from(gap) * i64::from(gap);
        square(self.x - other.x) + square(self.y - other.y) + square(self.z - other.z)
    }

    pub fn is_within(self, blocks: f64, other: Self) -> bool {
        self.distance_squared(other) as f64 <= blocks * blocks
    }
}

impl From<Cell> for BlockPos {
    fn from(cell: Cell) -> Self {
        Self::new(cell.x, cell.y, cell.z)
    }
}

impl From<BlockPos> for Cell {
    fn from(block: BlockPos) -> Self {
        Self::new(block.x, block.y, block.z)
    }
}

impl From<Cell> for [i32; 3] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y, cell.z]
    }
}

impl From<[i32; 3]> for Cell {
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self::new(x, y, z)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.x, self.y, self.z)
    }
}

impl FromStr for Cell {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let numbers: Vec<i32> = text.split(' ').map(str::parse).collect::<Result<_, _>>().map_err(drop)?;
        <[i32; 3]>::try_from(numbers).map(Self::from).map_err(drop)
    }
}

/// One of the four level directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    pub x: i32,
    pub z: i32,
}

impl Side {
    pub const WEST: Self = Self { x: -1, z: 0 };
    pub const EAST: Self = Self { x: 1, z: 0 };
    pub const NORTH: Self = Self { x: 0, z: -1 };
    pub const SOUTH: Self = Self { x: 0, z: 1 };
    pub const ALL: [Self; 4] = [Self::WEST, Self::EAST, Self::NORTH, Self::SOUTH];

    /// The nearest to a direction.
    pub fn towards(way: Vec3) -> Self {
        match (way.x.abs() >= way.z.abs(), way.x < 0.0, way.z < 0.0) {
            (true, true, _) => Self::WEST,
            (true, false, _) => Self::EAST,
            (false, _, true) => Self::NORTH,
            (false, _, false) => Self::SOUTH,
        }
    }

    pub const fn opposite(self) -> Self {
        Self { x: -self.x, z: -self.z }
    }

    pub const fn turned(self) -> Self {
        Self { x: -self.z, z: self.x }
    }
}

/// The steps that begin a cheapest way, as a distance field gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steps(pub u8);

impl Steps {
    pub const NONE: Self = Self(0);
    pub const DOWN: Self = Self(4);
    pub const UP: Self = Self(8);

    pub const fn to(side: Side) -> Self {
        Self(match side {
            Side::WEST => 1,
            Side::EAST => 2,
            Side::NORTH => 16,
            _ => 32,
        })
    }

    pub const fn has(self, step: Self) -> bool {
        self.0 & step.0 != 0
    }

    pub fn sides(self) -> impl Iterator<Item = Side> {
        Side::ALL.into_iter().filter(move |&side| self.has(Self::to(side)))
    }

    /// The level steps along x and along z, each -1, 0 or 1. Of two opposite ones, the first counts.
    #[inline]
    pub fn level(self) -> (i32, i32) {
        const OF_TWO_BITS: [i32; 4] = [0, -1, 1, -1];
        (OF_TWO_BITS[usize::from(self.0 & 3)], OF_TWO_BITS[usize::from(self.0 >> 4 & 3)])
    }
}
