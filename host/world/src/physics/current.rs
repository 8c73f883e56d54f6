//! How flowing water carries what is in it.

use glam::DVec3;
use mortar_data::{Block, BlockPos, BlockState, Face};

use crate::Blocks;

const PUSH: f64 = 0.014;
const FULL_DEPTH: u16 = 8;

/// Returns what the water in a block adds to a body's velocity in one tick. A source does not push.
#[cold]
pub(super) fn push_at(blocks: &Blocks, position: BlockPos) -> DVec3 {
    let Some(depth) = depth_of(blocks.get(position)).filter(|&depth| depth < FULL_DEPTH) else { return DVec3::ZERO };
    let slope = |side: Face| {
        let beside = side.neighbour(position);
        let is_edge =
            || blocks.get(beside).collision_boxes().is_empty() && blocks.get(Face::Down.neighbour(beside)).is_water();
        let other = depth_of(blocks.get(beside)).or_else(|| is_edge().then_some(0)).unwrap_or(depth);
        (beside.corner() - position.corner()) * (f64::from(depth) - f64::from(other))
    };
    [Face::North, Face::South, Face::West, Face::East].map(slope).iter().sum::<DVec3>().normalize_or_zero() * PUSH
}

fn depth_of(block: BlockState) -> Option<u16> {
    let level = block.is_water().then(|| block.id() - Block::WATER.default_state().id())?;
    Some(if level < FULL_DEPTH { FULL_DEPTH - level } else { FULL_DEPTH })
}
