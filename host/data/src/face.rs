use serde::{Deserialize, Serialize};

use crate::BlockPos;

/// One of the six sides of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Face {
    Down,
    Up,
    North,
    South,
    West,
    East,
}

impl Face {
    /// All six faces, in the game's order.
    pub const ALL: [Self; 6] = [Self::Down, Self::Up, Self::North, Self::South, Self::West, Self::East];
    const NAMES: [&str; 6] = ["down", "up", "north", "south", "west", "east"];

    /// The block that touches this face of `pos`.
    pub fn neighbour(self, pos: BlockPos) -> BlockPos {
        let (x, y, z) = [(0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1), (-1, 0, 0), (1, 0, 0)][self as usize];
        BlockPos::new(pos.x.saturating_add(x), pos.y.saturating_add(y), pos.z.saturating_add(z))
    }

    /// The name that this face has as the value of a block's property.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The face on the other side of the block.
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The horizontal face that is nearest to the way a yaw looks.
    pub fn of_yaw(yaw: f32) -> Self {
        [Self::South, Self::West, Self::North, Self::East][((yaw / 90.0).round() as i64).rem_euclid(4) as usize]
    }
}
