//! Builds a level's blocks: a walled lane along x, with its floors, and a place for each thing that its file names.

use mortar_sdk::prelude::*;

use crate::rules::enemies::Species;
use crate::rules::level::{Floor, Level, Placement, Thing};

/// Where the hero's feet start: the level's origin, and the spawn of a flat world.
pub const ORIGIN: BlockPos = BlockPos::new(0, 64, 0);
/// The lane has this many blocks to each side of its middle.
const HALF_WIDTH: i32 = 3;
/// Thick enough for a sentinel's niche.
const WALL_THICKNESS: i32 = 3;
const BLOCKS_BEHIND_START: i32 = 4;
const BLOCKS_BETWEEN_LAMPS: usize = 8;
const LEAST_WALL_HEIGHT: i32 = 5;
/// The walls rise this far to each side of whatever is high, so that no jump from it gets onto them.
const WALL_MARGIN: i32 = 12;
const GATE_OPENING_BLOCKS: i32 = 4;

/// The block in which a thing stands.
pub fn place_of(placement: &Placement) -> BlockPos {
    let z = match placement.thing {
        Thing::Enemy(Species::Rat | Species::Putride, _) | Thing::Floor(..) | Thing::Gate(_) => 0,
        Thing::Enemy(Species::Leech, _) | Thing::Lever(_) => -HALF_WIDTH,
        Thing::Enemy(Species::Sentinel, _) => HALF_WIDTH + 1,
    };
    BlockPos::new(ORIGIN.x + placement.x, ORIGIN.y + placement.y, ORIGIN.z + z)
}

/// Says whether a point is in the lane or in one of its niches.
pub fn is_between_the_walls(point: Vec3) -> bool {
    let BlockPos { x, z, .. } = point.block() - ORIGIN;
    x >= -BLOCKS_BEHIND_START && (-HALF_WIDTH..HALF_WIDTH + WALL_THICKNESS).contains(&z)
}

pub fn raise_gate(world: WorldId, foot: BlockPos) -> Result {
    let (from, to) = (BlockPos::new(0, 0, -HALF_WIDTH), BlockPos::new(0, GATE_OPENING_BLOCKS - 1, HALF_WIDTH));
    Ok(blocks::fill(world, foot + from, foot + to, blocks::AIR)?)
}

/// Returns the y of the walls' highest block at each x, from the wall behind the start to the one past the exit.
fn wall_tops(level: &Level) -> Vec<(i32, i32)> {
    let xs = -BLOCKS_BEHIND_START - 1..=level.exit_x() + 3;
    let mut tops: Vec<(i32, i32)> = xs.map(|x| (x, LEAST_WALL_HEIGHT)).collect();
    for placement in &level.placements {
        let needed = match placement.thing {
            Thing::Floor(..) | Thing::Gate(_) => placement.y + LEAST_WALL_HEIGHT,
            Thing::Enemy(Species::Sentinel, _) => placement.y + 4,
            _ => placement.y,
        };
        let index = |x: i32| tops.partition_point(|&(other, _)| other < x);
        let near = index(placement.x - WALL_MARGIN)..index(placement.last_x() + WALL_MARGIN + 1);
        tops[near].iter_mut().for_each(|(_, top)| *top = needed.max(*top));
    }
    tops
}

/// Joins neighbours of one height, and gives the first x, the last x and the height of each stretch.
fn stretches(heights: &[(i32, i32)]) -> impl Iterator<Item = (i32, i32, i32)> {
    heights.chunk_by(|a, b| a.1 == b.1).filter_map(|run| Some((run.first()?.0, run.last()?.0, run.first()?.1)))
}

pub fn build(world: WorldId, level: &Level) -> Result {
    // Corners are counted from the origin.
    let fill = |block: &str, from: [i32; 3], to: [i32; 3]| -> Result {
        let [from, to] = [from, to].map(|[x, y, z]| BlockPos::new(ORIGIN.x + x, ORIGIN.y + y, ORIGIN.z + z));
        Ok(blocks::fill(world, from, to, blocks::state_of(block)?)?)
    };
    let (start, exit, lane, outer) = (-BLOCKS_BEHIND_START, level.exit_x(), HALF_WIDTH, HALF_WIDTH + WALL_THICKNESS);
    let tops = wall_tops(level);
    for (from, to, top) in stretches(&tops) {
        fill("deepslate_bricks", [from, -1, -outer], [to, top, outer])?;
        let (from, to) = (from.max(start), to.min(exit + 2));
        if from <= to {
            fill("air", [from, 0, -lane], [to, top, lane])?;
        }
    }
    let ground: Vec<(i32, i32)> = (start..=exit + 2).map(|x| (x, level.ground_at(x))).collect();
    for (from, to, y) in stretches(&ground) {
        fill("polished_andesite", [from, -1, -lane], [to, y - 1, lane])?;
        fill("mossy_stone_bricks", [from, y - 1, -1], [to, y - 1, 1])?;
    }
    fill("gold_block", [exit, -1, -lane], [exit + 2, -1, lane])?;
    for x in (0..exit).step_by(BLOCKS_BETWEEN_LAMPS) {
        let y = level.ground_at(x) + 2;
        fill("shroomlight", [x, y, -lane - 1], [x, y, -lane - 1])?;
    }
    for placement @ &Placement { x, y, ref thing } in &level.placements {
        let last_x = placement.last_x();
        match thing {
            Thing::Enemy(Species::Rat, _) | Thing::Floor(Floor::Terrace, _) => {}
            Thing::Floor(Floor::Platform, _) => {
                fill("oak_planks", [x, y - 1, -1], [last_x, y - 1, 1])?;
                // It is dusk, and the lamps are far below.
                let middle = x.midpoint(last_x);
                fill("shroomlight", [middle, y - 1, 0], [middle, y - 1, 0])?;
            }
            Thing::Floor(Floor::Ledge, _) => fill("stone_bricks", [x, y - 1, lane - 1], [last_x, y - 1, lane])?,
            Thing::Gate(_) => {
                let top = tops.iter().find(|(other, _)| *other == x).map_or(y, |&(_, top)| top);
                fill("iron_bars[north=true,south=true]", [x, y, -lane], [x, top - 1, lane])?;
                fill("chiseled_stone_bricks", [x, top, -lane], [x, top, lane])?;
            }
            Thing::Enemy(Species::Leech, _) => fill("moss_block", [x - 1, y - 1, -lane - 1], [x + 1, y, -lane - 1])?,
            Thing::Enemy(Species::Sentinel, _) => {
                fill("air", [x - 1, y, lane + 1], [x + 1, y + 3, lane + 2])?;
                fill("chiseled_stone_bricks", [x - 1, y - 1, lane + 1], [x + 1, y - 1, lane + 2])?;
            }
            Thing::Enemy(Species::Putride, _) => {
                let y = level.ground_at(x) - 1;
                fill("moss_block", [x - 3, y, -lane], [x + 1, y, lane])?;
            }
            Thing::Lever(_) => fill("chiseled_stone_bricks", [x, -1, -lane], [x, y - 1, -lane])?,
        }
    }
    Ok(())
}
