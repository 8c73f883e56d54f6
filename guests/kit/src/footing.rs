//! Where a body can stand among blocks.

use mortar_sdk::{
    blocks::{AIR, is_solid},
    prelude::*,
};

pub const WORLD_BOTTOM: i32 = -64;
const WORLD_TOP: i32 = 319;
/// The tops of a full block, of a carpet and its like, and of a slab, from the block's own bottom.
const FLOOR_HEIGHTS: [f64; 3] = [0.0, 0.2, 0.6];
const HEADROOM: f64 = 1.8;

/// Where to put feet that are meant for `feet`. If blocks fill that place, it is the first floor above.
pub fn out_of_the_floor(world: WorldId, feet: Vec3) -> Vec3 {
    let at = feet.block();
    let is_clear = |from: Vec3, height: f64| {
        combat::line_of_sight(world, from + Vec3::UP * 0.001, from + Vec3::UP * height) != Ok(false)
    };
    // A low ceiling alone is no reason to move: a small mob fits under it.
    if blocks::get_block(world, at) == Ok(AIR) || is_clear(feet, 0.99) {
        return feet;
    }
    let above = (0..=WORLD_TOP + 1 - at.y).flat_map(|blocks| FLOOR_HEIGHTS.map(|height| f64::from(blocks) + height));
    let mut places = above.map(|lift| Vec3 { y: f64::from(at.y) + lift, ..feet });
    places.find(|&place| place.y >= feet.y && is_clear(place, HEADROOM)).unwrap_or(feet)
}

/// Says whether nothing from a block down to `lowest_y` would stop a fall. Returns `None` if the land cannot be read.
pub fn is_over_the_void(world: WorldId, at: BlockPos, lowest_y: i32) -> Option<bool> {
    if at.y > lowest_y && has_floor(world, at) {
        return Some(false);
    }
    let column = blocks::get_blocks(world, BlockPos { y: lowest_y, ..at }, at).ok()?;
    // Water only slows the fall, and is left to the floor under it.
    Some(!column.into_iter().rev().any(is_solid))
}

/// `at`, or if its floor has been dug away down to the void, the nearest place at that height that still has one.
/// `worlds::safe_footing` might choose the dungeon's roof.
pub fn beside_any_hole(world: WorldId, at: BlockPos) -> BlockPos {
    const MOST_BLOCKS: i32 = 16;
    if is_over_the_void(world, at, WORLD_BOTTOM) != Some(true) {
        return at;
    }
    let span = || -MOST_BLOCKS..=MOST_BLOCKS;
    let mut ways: Vec<(i32, i32)> = span().flat_map(|x| span().map(move |z| (x, z))).collect();
    ways.sort_by_key(|(x, z)| x * x + z * z);
    let is_open = |at: BlockPos| blocks::get_block(world, at).is_ok_and(|block| !is_solid(block));
    let mut places = ways.into_iter().map(|(x, z)| BlockPos { x: at.x + x, z: at.z + z, ..at });
    places.find(|&place| has_floor(world, place) && is_open(place)).unwrap_or(at)
}

pub fn has_floor(world: WorldId, at: BlockPos) -> bool {
    blocks::get_block(world, BlockPos { y: at.y - 1, ..at }).is_ok_and(is_solid)
}
