use glam::DVec3;
use mortar_data::{BlockPos, Result, WorldId};

use super::Aabb;
use crate::{Worlds, check_position, check_range};

const FARTHEST_SIGHT: f64 = 256.0;

/// Whether a straight line meets no block's collision shape.
pub fn line_of_sight(worlds: &Worlds, world: WorldId, start: DVec3, end: DVec3) -> Result<bool> {
    Ok(first_block(worlds, world, start, end)?.is_none())
}

/// The first collision shape that a straight line meets: after what share of the line, in which block, and its box.
#[inline]
pub fn first_block(worlds: &Worlds, world: WorldId, start: DVec3, end: DVec3) -> Result<Option<(f64, BlockPos, Aabb)>> {
    check_position(start)?;
    check_position(end)?;
    let way = end - start;
    check_range("a line of sight's length", way.length(), 0.0, FARTHEST_SIGHT)?;
    let blocks = worlds.blocks(world)?;

    // Through the blocks on the line, each time over the face that it meets first.
    let (mut cell, last) = (start.floor(), end.floor());
    loop {
        let position = BlockPos::containing(cell);
        let met = Aabb::of_block(position, blocks.get(position))
            .filter_map(|shape| Some((shape.entered_at(start, way)?, position, shape)));
        if let Some(first) = met.min_by(|a, b| a.0.total_cmp(&b.0)) {
            return Ok(Some(first));
        }
        let share_to_face = |axis: usize| (cell[axis] + f64::from(way[axis] > 0.0) - start[axis]) / way[axis];
        let unfinished = (0..3).filter(|&axis| cell[axis] != last[axis]);
        let Some(axis) = unfinished.min_by(|&a, &b| share_to_face(a).total_cmp(&share_to_face(b))) else {
            return Ok(None);
        };
        cell[axis] += way[axis].signum();
    }
}

/// What a line of sight of this length costs.
pub fn fuel_to_see(distance: f64) -> u64 {
    100 + (distance.min(FARTHEST_SIGHT) * 80.0) as u64
}
