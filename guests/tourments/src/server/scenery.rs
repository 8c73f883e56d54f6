//! Builds a level's blocks: a walled lane along x, with a place for each thing that its file names.

use mortar_sdk::prelude::*;

use crate::rules::enemies::Species;
use crate::rules::level::{Level, Placement, Thing};

/// Where the hero's feet start: the level's origin, and the spawn of a flat world.
pub const ORIGIN: BlockPos = BlockPos::new(0, 64, 0);
/// The lane has this many blocks to each side of its middle.
const HALF_WIDTH: i32 = 3;
/// Thick enough for a sentinel's niche.
const WALL_THICKNESS: i32 = 3;
const BLOCKS_BEHIND_START: i32 = 4;
const BLOCKS_BETWEEN_LAMPS: usize = 8;

/// The block in which a thing stands.
pub fn place_of(placement: &Placement) -> BlockPos {
    let z = match placement.thing {
        Thing::Enemy(Species::Rat | Species::Putride, _) => 0,
        Thing::Enemy(Species::Leech, _) | Thing::Lever(_) => -HALF_WIDTH,
        Thing::Enemy(Species::Sentinel, _) => HALF_WIDTH + 1,
    };
    BlockPos::new(ORIGIN.x + placement.x, ORIGIN.y + placement.y, ORIGIN.z + z)
}

pub fn build(world: WorldId, level: &Level) -> Result {
    // Corners are counted from the origin.
    let fill = |block: &str, from: [i32; 3], to: [i32; 3]| -> Result {
        let [from, to] = [from, to].map(|[x, y, z]| BlockPos::new(ORIGIN.x + x, ORIGIN.y + y, ORIGIN.z + z));
        Ok(blocks::fill(world, from, to, blocks::state_of(block)?)?)
    };
    let (start, exit, lane, outer) = (-BLOCKS_BEHIND_START, level.exit_x(), HALF_WIDTH, HALF_WIDTH + WALL_THICKNESS);
    let headroom = |placement: &Placement| match placement.thing {
        Thing::Enemy(Species::Sentinel, _) => placement.y + 4,
        _ => placement.y,
    };
    let top = level.placements.iter().map(headroom).max().unwrap_or(0).max(5);

    fill("deepslate_bricks", [start - 1, -1, -outer], [exit + 3, top, outer])?;
    fill("air", [start, 0, -lane], [exit + 2, top, lane])?;
    fill("polished_andesite", [start, -1, -lane], [exit + 2, -1, lane])?;
    fill("mossy_stone_bricks", [start, -1, -1], [exit + 2, -1, 1])?;
    fill("gold_block", [exit, -1, -lane], [exit + 2, -1, lane])?;
    for x in (0..exit).step_by(BLOCKS_BETWEEN_LAMPS) {
        fill("shroomlight", [x, 2, -lane - 1], [x, 2, -lane - 1])?;
    }
    for &Placement { x, y, ref thing } in &level.placements {
        match thing {
            Thing::Enemy(Species::Rat, _) => {}
            Thing::Enemy(Species::Leech, _) => fill("moss_block", [x - 1, y - 1, -lane - 1], [x + 1, y, -lane - 1])?,
            Thing::Enemy(Species::Sentinel, _) => {
                fill("air", [x - 1, y, lane + 1], [x + 1, y + 3, lane + 2])?;
                fill("chiseled_stone_bricks", [x - 1, y - 1, lane + 1], [x + 1, y - 1, lane + 2])?;
            }
            Thing::Enemy(Species::Putride, _) => fill("moss_block", [x - 3, -1, -lane], [x + 1, -1, lane])?,
            Thing::Lever(_) => fill("chiseled_stone_bricks", [x, -1, -lane], [x, y - 1, -lane])?,
        }
    }
    Ok(())
}
