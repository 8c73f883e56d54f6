use serde::{Deserialize, Serialize};

use crate::BlockPos;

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
    /// In the game's order.
    pub const ALL: [Self; 6] = [Self::Down, Self::Up, Self::North, Self::South, Self::West, Self::East];
    const NAMES: [&str; 6] = ["down", "up", "north", "south", "west", "east"];

    /// The block that touches this face of `pos`.
    pub fn neighbour(self, pos: BlockPos) -> BlockPos {
        let (x, y, z) = [(0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1), (-1, 0, 0), (1, 0, 0)][self as usize];
        BlockPos::new(pos.x.saturating_add(x), pos.y.saturating_add(y), pos.z.saturating_add(z))
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub fn of_yaw(yaw: f32) -> Self {
        [Self::South, Self::West, Self::North, Self::East][((yaw / 90.0).round() as i64).rem_euclid(4) as usize]
    }
}
